//! The rows of peg solitaire's statistics.

use std::fmt::{self, Display};

use super::catalog::{NAMED, Named};
use crate::engine::daily;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Named(&'static Named),
    /// The problems that are not named boards.
    Book,
    Daily,
    Random,
    /// A drawn board, or any other that has been altered.
    Custom,
}

impl Variant {
    pub fn all() -> Vec<Self> {
        NAMED.iter().map(Self::Named).chain([Self::Book, Self::Daily, Self::Random, Self::Custom]).collect()
    }
}

impl Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Named(named) => named.name,
            Self::Book => "book",
            Self::Daily => daily::VARIANT,
            Self::Random => "random",
            Self::Custom => "custom",
        })
    }
}
