//! A list of game numbers.

use super::{looks_like_deals, without_comments};
use crate::engine::reading::notes::{Noted, passed_over};

/// The words of a list of game numbers, each with its line, if that is what `text` is.
pub fn words_in(text: &str) -> Option<Noted<Vec<(usize, String)>>> {
    let is_deal = |word: &str| word.contains(char::is_numeric) || word.eq_ignore_ascii_case("daily");
    let (mut found, mut titles, code) = (Vec::new(), Vec::new(), without_comments(text));
    if code.contains('{') || looks_like_deals(text) {
        return None;
    }
    for (line, number) in code.lines().zip(1..) {
        let list = line.split_once(':').filter(|(label, _)| !is_deal(label)).map_or(line, |(_, list)| list);
        let is_separator = |c: char| c.is_whitespace() || ",;|\"[]".contains(c);
        let mut words = list.split(is_separator).filter(|word| !word.is_empty()).peekable();
        match words.peek() {
            Some(word) if found.is_empty() && !is_deal(word) => titles.push(number),
            _ => found.extend(words.map(|word| (number, word.to_owned()))),
        }
    }
    (!found.is_empty()).then(|| Noted { value: found, notes: Vec::from_iter(passed_over("", &titles)) })
}
