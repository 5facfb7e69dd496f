mod entry;
mod export;
mod index;
pub mod merge;
