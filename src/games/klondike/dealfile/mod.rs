//! Files of deals, in each form that programs write them. See docs/klondike.md.

pub mod digits;
mod json;
mod layout;
pub mod numbers;
pub mod text;

pub use self::json::{Json, MAX_JSON_DEAL};
use super::deal::Deal;
use super::error::DealError;
use crate::engine::reading::notes::Noted;

pub fn looks_like_deals(text: &str) -> bool {
    let text = &without_comments(text);
    json::looks_like_json(text) || text::is_in(text) || digits::is_in(text)
}

/// `#24` is a number, `##` a hidden card, and a sign in quotes is a part of a string.
fn without_comments(text: &str) -> String {
    let code = |line: &str| {
        let mut is_quoted = false;
        let begins_comment = |&(at, c): &(usize, char)| {
            is_quoted ^= c == '"';
            let is_in_word = line[..at].ends_with('#') || line[at..].starts_with("##") && at > 0;
            let is_hash = c == '#' && !is_in_word && !line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
            !is_quoted && (is_hash || line[at..].starts_with("//"))
        };
        line[..line.char_indices().find(begins_comment).map_or(line.len(), |(at, _)| at)].to_owned() + "\n"
    };
    text.lines().map(code).collect()
}

/// Reads one deal or many.
pub fn read(text: &str) -> Result<Noted<Vec<Deal>>, DealError> {
    let text = &without_comments(text);
    match () {
        () if text::is_in(text) => text::read(text),
        () if digits::is_in(text) => digits::read(text),
        () => json::read(text),
    }
}

/// The deal to play from a file, which must hold just one.
pub fn only<T>(deals: &[T]) -> Result<&T, DealError> {
    if let [deal] = deals { Ok(deal) } else { Err(DealError::NotOneDeal(deals.len())) }
}
