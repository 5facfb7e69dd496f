//! The two ways of keeping score.

use super::notation::{Move, Source, Target};
use super::visible::Visible;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scoring {
    #[default]
    Standard,
    Vegas,
}

impl Scoring {
    pub const NAMES: [(&str, Self); 2] = [("standard", Self::Standard), ("vegas", Self::Vegas)];
}

/// What a legal move from `before` adds to the standard score.
pub fn gain(before: &Visible, mv: Move) -> i32 {
    let Move::Carry(source, target) = mv else {
        return if before.stock_left() == 0 && before.rules.draw == 1 { -100 } else { 0 };
    };
    let for_the_card = match (source, target) {
        (_, Target::Foundation) => 10,
        (Source::Waste, _) => 5,
        (Source::Foundation(_), _) => -15,
        (Source::Pile(_), _) => 0,
    };
    for_the_card + if before.turns_one_up(source, target) { 5 } else { 0 }
}

/// In dollars: the pack costs 52, and each card home pays 5.
pub fn vegas(seen: &Visible) -> i32 {
    5 * seen.cards_home() as i32 - 52
}
