//! Files of deals, in each form that programs write them. See docs/klondike.md.

pub mod digits;
mod json;
mod layout;
pub mod numbers;
pub mod text;

pub use self::json::Json;
use super::deal::Deal;
use crate::engine::reading::notes::Noted;

pub fn looks_like_deals(text: &str) -> bool {
    json::is_in(text) || text::is_in(text) || digits::is_in(text)
}

/// Reads one deal or many.
pub fn read(text: &str) -> Result<Noted<Vec<Deal>>, String> {
    match () {
        () if text::is_in(text) => text::read(text),
        () if digits::is_in(text) => digits::read(text),
        () => json::read(text),
    }
}

/// The deal to play from a file, which must hold just one.
pub fn only<T>(deals: &[T]) -> Result<&T, String> {
    if let [deal] = deals { Ok(deal) } else { Err(format!("that file holds {} deals, and a game is one", deals.len())) }
}
