//! The rows of Morris's statistics.

use std::fmt::{self, Display};

use super::opponent::Opponent;
use crate::engine::pairs::name_of;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    /// From the empty board.
    Against(Opponent),
    SetUp,
    SetUpForTwo,
}

impl Variant {
    pub fn all() -> Vec<Self> {
        let opponents = Opponent::NAMES.into_iter().map(|(_, opponent)| Self::Against(opponent));
        opponents.chain([Self::SetUp, Self::SetUpForTwo]).collect()
    }
}

impl Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Against(opponent) => name_of(opponent, &Opponent::NAMES),
            Self::SetUp => "set-up",
            Self::SetUpForTwo => "set-up-human",
        })
    }
}
