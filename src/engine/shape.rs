//! The shape of a solve: which of its moves were long chains. It names no place, so it gives no solution away.

use serde::{Deserialize, Serialize};

/// For a move of one step, of two, and of more.
const SIGNS: [char; 3] = ['·', '○', '●'];
const EMOJI: [char; 3] = ['⬜', '🟨', '🟩'];
const EMOJI_IN_A_ROW: usize = 5;

/// A digit in base 4 for each move, from 1 to 3, with the first move highest. So of two shapes, the one with
/// fewer moves is the lesser.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shape(u64);

impl Shape {
    /// `chains` are the steps in each move. More than 32 moves have no shape.
    pub fn of(mut chains: impl Iterator<Item = usize>) -> Option<Self> {
        chains.try_fold(0, |digits: u64, steps| Some(digits.checked_mul(4)? + steps.clamp(1, 3) as u64)).map(Self)
    }

    pub fn moves(self) -> u32 {
        (u64::BITS - self.0.leading_zeros()).div_ceil(2)
    }

    fn spelled(self, marks: [char; 3]) -> Vec<char> {
        let digit = |place: u32| (self.0 >> (2 * place)) as usize % 4;
        (0..self.moves()).rev().map(|place| marks[digit(place).saturating_sub(1)]).collect()
    }

    /// For the screen, where every character is one column wide.
    pub fn in_signs(self) -> String {
        self.spelled(SIGNS).into_iter().collect()
    }

    /// For a chat.
    pub fn in_emoji(self) -> String {
        self.spelled(EMOJI).chunks(EMOJI_IN_A_ROW).map(String::from_iter).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_tells_single_jumps_from_chains_and_sorts_by_its_moves() {
        let shape = Shape::of([1, 2, 7, 1, 1, 3].into_iter()).unwrap();
        assert_eq!((shape.moves(), shape.in_signs().as_str()), (6, "·○●··●"));
        assert_eq!(shape.in_emoji(), "⬜🟨🟩⬜⬜\n🟩");
        assert!(Shape::of([3; 5].into_iter()) < Shape::of([1; 6].into_iter()));
        assert_eq!(Shape::of([3; 32].into_iter()).map(Shape::moves), Some(32));
        assert_eq!(Shape::of([1; 33].into_iter()), None);
    }
}
