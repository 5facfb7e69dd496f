//! Splits a move list, as people write one, into tokens. It knows no game's notation.

use super::text::uncommented;

/// A reader gives up, and says so, long before it has used this many words. Splitting no more than
/// that keeps a file of junk from costing much time or memory.
const MAX_WORDS: usize = 30_000;

/// The tokens on one line. Whatever joined the parts of a move is a `-` here.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub tokens: Vec<String>,
}

/// The lines that hold anything but comments, numbering and punctuation.
pub fn rows(text: &str) -> Vec<Row> {
    let mut total = 0;
    let lines = text.lines().map(uncommented).zip(1..).filter(|(code, _)| !code.trim().is_empty()).take(MAX_WORDS);
    let rows = lines.map(|(code, line)| Row { line, tokens: tokens(code) }).filter(|row| !row.tokens.is_empty());
    let has_room = |row: &Row| {
        total += row.tokens.len();
        total - row.tokens.len() < MAX_WORDS
    };
    rows.take_while(has_room).collect()
}

fn tokens(code: &str) -> Vec<String> {
    let joined = join_moves(code);
    let separator = |c: char| c.is_whitespace() || ",;|([{\"“”‘’'`•".contains(c);
    let words: Vec<_> = joined.split(separator).filter(|word| !word.is_empty()).take(MAX_WORDS).collect();
    // Without punctuation after it, "Move 3" or "Solution" could be a mistake, so it stays.
    let label = match words[..] {
        [word, _, ..] if word.len() > 3 && word.strip_suffix(':').is_some_and(is_word) => 1,
        [word, number, _, ..] if word.len() > 3 && is_word(word) && numbering(number) == Some("") => 1,
        _ => 0,
    };
    let last = words.len().saturating_sub(1);
    let unnumbered = words.iter().enumerate().skip(label).map(|(at, &word)| match numbering(word) {
        // At the end of a line, "35." is a Klondike move and a full stop.
        Some("") if at == last && !word.ends_with(':') => word,
        Some(rest) => rest,
        None => word,
    });
    let bare = unnumbered.map(|word| word.trim_end_matches([')', ']', '}', '.']));
    bare.filter(|word| word.chars().any(|c| !"-=_".contains(c))).map(str::to_owned).collect()
}

/// Turns each arrow, dash or star into `-`, and closes the spaces around it.
fn join_moves(line: &str) -> String {
    let arrows = line.replace("->", "-").replace("=>", "-").replace(" to ", "-");
    let parts = arrows.split(['-', '*', '>', '→', '⇒', '–', '—', '−', '‐', '‑']);
    // An empty part is a doubled dash or a bullet, unless the move was left unfinished.
    let unfinished = parts.clone().next_back().is_some_and(|part| part.trim().is_empty());
    let parts: Vec<_> = parts.map(str::trim).filter(|part| !part.is_empty()).take(2 * MAX_WORDS).collect();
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
            "1. d2 -> d4; 2. d5 → d3.",
            "(d2*d4, d5–d3) # a comment",
            "- d2 to d4 | 2) d5 - d3",
            "Solution: \"d2-d4\",\"d5=>d3\"",
            "d2-d4 1: d5-d3 2:",
            "Move 1:\td2--d4 (2) d5>d3 // why",
        ] {
            assert_eq!(rows(line)[0].tokens, ["d2-d4", "d5-d3"], "{line}");
        }
    }

    #[test]
    fn a_number_before_the_closing_full_stop_is_a_move() {
        assert_eq!(tokens("1. w3 2. 35."), ["w3", "35"]);
    }

    #[test]
    fn rows_keep_their_line_numbers() {
        assert_eq!(rows("\n# note\n-----\nd2-\n"), [Row { line: 4, tokens: vec!["d2-".into()] }]);
    }
}
