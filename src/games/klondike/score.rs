//! The two ways of keeping score.

use super::notation::{Move, Source, Target};
use super::outlook;
use super::position::Position;
use super::visible::Visible;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scoring {
    #[default]
    Standard,
    Vegas,
}

impl Scoring {
    pub const NAMES: [(&str, Self); 2] = [("standard", Self::Standard), ("vegas", Self::Vegas)];

    /// "615", or in Vegas "-$47".
    pub fn spell(self, points: i32) -> String {
        match self {
            Self::Standard => points.to_string(),
            Self::Vegas => format!("{}${}", if points < 0 { "-" } else { "" }, points.abs()),
        }
    }
}

/// What a legal move from `position` adds to the standard score.
pub fn gain(position: &Position, mv: Move) -> i32 {
    let before = position.visible();
    let Move::Carry(source, target) = mv else {
        // A game that is decided finishes by itself, so its draws are not the player's choice.
        let is_charged = before.stock_left() == 0 && before.rules.draw == 1 && !outlook::is_decided(position);
        return if is_charged { -100 } else { 0 };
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
