//! The two sides.

use std::fmt::{self, Display};

use crate::engine::pairs::name_of;
use crate::engine::turn::Side;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    Red,
    Blue,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];
    pub const NAMES: [(&str, Self); 2] = [("red", Self::Red), ("blue", Self::Blue)];

    pub fn other(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }

    pub fn word(self) -> &'static str {
        name_of(&self, &Self::NAMES)
    }

    pub fn side(self) -> Side {
        match self {
            Self::Red => Side::One,
            Self::Blue => Side::Two,
        }
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Red => "Red",
            Self::Blue => "Blue",
        })
    }
}
