mod index;
pub mod merge;
