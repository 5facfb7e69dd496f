//! The rows of Klondike's statistics.

use std::fmt::{self, Display};

use super::visible::Rules;
use crate::engine::daily;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Unlimited { draw: u8 },
    Limited { draw: u8 },
    Vegas { draw: u8 },
    Daily,
}

impl Variant {
    pub fn all() -> Vec<Self> {
        let of_draw = |(_, draw)| [Self::Unlimited { draw }, Self::Limited { draw }, Self::Vegas { draw }];
        Rules::DRAWS.into_iter().flat_map(of_draw).chain([Self::Daily]).collect()
    }
}

impl Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unlimited { draw } => write!(f, "draw-{draw}"),
            Self::Limited { draw } => write!(f, "draw-{draw}-limited"),
            Self::Vegas { draw } => write!(f, "draw-{draw}-vegas"),
            Self::Daily => f.write_str(daily::VARIANT),
        }
    }
}
