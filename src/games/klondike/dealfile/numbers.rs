//! A list of game numbers.

/// The words of a list of game numbers, each with its line, if that is what `text` is. A title, and a
/// comment after `#` and a space, are passed over.
pub fn words_in(text: &str) -> Option<Vec<(usize, &str)>> {
    let is_title = |&(line, _): &(&str, usize)| words(line).next().is_none_or(|word| !word.contains(char::is_numeric));
    let body = text.lines().zip(1..).skip_while(is_title);
    let found: Vec<_> = body.flat_map(|(line, at)| words(line).map(move |word| (at, word))).collect();
    (!super::looks_like_deals(text) && !text.contains('{') && !found.is_empty()).then_some(found)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"[]".contains(c);
    line.split(is_separator).filter(|word| !word.is_empty()).take_while(|&word| word != "#")
}
