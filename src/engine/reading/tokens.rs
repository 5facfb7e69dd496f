//! Splits a line of moves, as people write one, into tokens. It knows no game's notation.

const DASHES: [char; 10] = ['-', '*', '>', '→', '⇒', '–', '—', '−', '‐', '‑'];

/// All but numbering and punctuation. Whatever joined the parts of a move is a `-` here.
pub fn of(line: &str) -> Vec<String> {
    let joined = join_moves(line);
    let separator = |c: char| c.is_whitespace() || ",;|/([{\"“”‘’'`•".contains(c);
    let words: Vec<_> = joined.split(separator).filter(|word| !word.is_empty()).map(whole).collect();
    // Without punctuation after it, "Move 3" or "Solution" could be a mistake, so it stays.
    let label = match words[..] {
        [word, _, ..] if word.len() > 3 && word.strip_suffix(':').is_some_and(is_word) => 1,
        [word, number, _, ..] if word.len() > 3 && is_word(word) && numbering(number) == Some("") => 1,
        _ => 0,
    };
    let has_bracketed_moves = words.iter().all(|word| word.ends_with([')', ']']));
    let last = words.len().saturating_sub(1);
    let unnumbered = words.iter().enumerate().skip(label).map(|(at, &word)| match numbering(word) {
        // A move may be all digits: "35." at the end of a line, or "(35)" where other moves are in brackets too.
        Some("") if at == last && !word.ends_with(':') || has_bracketed_moves && word.ends_with([')', ']']) => word,
        Some(rest) => rest,
        None => word,
    });
    let bare = unnumbered.map(|word| word.trim_end_matches([')', ']', '}', '.']).trim_start_matches('.'));
    bare.filter(|word| word.chars().any(|c| !"-=_".contains(c))).map(str::to_owned).collect()
}

/// Turns each arrow, dash or star into `-`.
pub fn with_dashes(line: &str) -> String {
    with_undecoded_as_punctuation(line).replace("->", "-").replace("=>", "-").replace(DASHES, "-")
}

/// A character that could not be decoded is a dash if it joins two words. Anywhere else it is a quote or a bullet.
fn with_undecoded_as_punctuation(line: &str) -> String {
    let mut parts = line.split(char::REPLACEMENT_CHARACTER);
    let mut before = parts.next().unwrap_or_default();
    let mut text = before.to_owned();
    for after in parts {
        let ends_word = before.trim_end().ends_with(|c: char| c.is_alphanumeric() || ")]".contains(c));
        let begins_word = after.trim_start().starts_with(|c: char| c.is_alphanumeric() || "([".contains(c));
        // An opening quote has a space only before it, and a closing one only after.
        let is_evenly_spaced = before.ends_with(' ') == after.starts_with(' ');
        text.push(if ends_word && begins_word && is_evenly_spaced { '-' } else { ' ' });
        text.push_str(after);
        before = after;
    }
    text
}

/// A spreadsheet writes 4 as `4.0`.
pub fn whole(word: &str) -> &str {
    word.split_once('.')
        .filter(|(units, rest)| is_number(units) && matches!(*rest, "0" | "00"))
        .map_or(word, |(units, _)| units)
}

/// Closes the spaces around whatever joins the parts of a move.
fn join_moves(line: &str) -> String {
    let dashed = with_dashes(line).replace(" to ", "-");
    let parts = dashed.split('-');
    // An empty part is a doubled dash or a bullet, unless the move was left unfinished.
    let unfinished = parts.clone().next_back().is_some_and(|part| part.trim().is_empty());
    let parts: Vec<_> = parts.map(str::trim).filter(|part| !part.is_empty()).collect();
    parts.join("-") + if unfinished { "-" } else { "" }
}

/// What follows a move number such as `12.`, `12:` or `12)`.
fn numbering(word: &str) -> Option<&str> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < word.len()).then(|| rest.strip_prefix(['.', ':', ')', ']']))?
}

fn is_word(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_and_numbering_fall_away() {
        for line in [
            "d2-d4 d5-d3",
            "d2-d4/d5-d3",
            "1. d2 -> d4; 2. d5 → d3.",
            "(d2*d4, d5–d3)",
            "- d2 to d4 | 2) d5 - d3",
            "Solution: \"d2-d4\",\"d5=>d3\"",
            "d2-d4 1: d5-d3 2:",
            "Move 1:\td2--d4 (2) d5>d3",
        ] {
            assert_eq!(of(line), ["d2-d4", "d5-d3"], "{line}");
        }
    }

    #[test]
    fn a_windows_1252_line_keeps_its_dashes_and_loses_its_quotes_and_bullets() {
        for line in [
            &b"d2\x96d4 d5 \x97 d3"[..],
            b"\x95 \x93d2\x96d4\x94 \x93d5-d3\x94",
            b"d2-d4 \x91d5-d3\x92",
            b"\x91d2-d4\x92 d5-d3",
        ] {
            assert_eq!(of(&crate::engine::text::decode(line).unwrap()), ["d2-d4", "d5-d3"], "{line:?}");
        }
    }

    #[test]
    fn a_number_before_the_closing_full_stop_is_a_move() {
        assert_eq!(of("1. w3 2. 35."), ["w3", "35"]);
    }
}
