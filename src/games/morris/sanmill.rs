//! Positions as the program Sanmill writes them, such as `***O**@*/@****@*O/OO@***@O b m p 5 0 5 0`.
//!
//! The three rings come first, from the inner one, each clockwise from its top centre. `O` is the first player's disc,
//! which is red here. Then come the turn, the phase, the action, and each side's discs on the board and in hand.

use super::bitboards::points_of;
use super::board::Board;
use super::colour::Colour;
use super::setup::Setup;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadPosition {
    #[error("it must begin with three rings of eight points, each O, @ or *, with / between them")]
    Rings,
    #[error("the rings must be followed by w or b, the phase, the action and four numbers of discs")]
    Fields,
    #[error("it is in the middle of a move, with a disc still to be taken")]
    MidMove,
    #[error("it gives {colour} {said} on the board, but its rings have {shown}")]
    Count { colour: Colour, said: u8, shown: u32 },
}

/// The first such position in a file, whether it is on a line of its own or in a record's tag.
pub fn find(text: &str) -> Option<Result<Setup, BadPosition>> {
    let is_rings =
        |word: &str| word.matches('/').count() == 2 && word.matches(['O', '@', '*']).count() >= 16 && word.len() <= 32;
    let mut lines = text.lines().map(|line| line.split([' ', '\t', '"', ',', ';']).filter(|word| !word.is_empty()));
    let words = lines.find(|words| words.clone().any(is_rings))?;
    Some(read(&words.skip_while(|word| !is_rings(word)).take(8).collect::<Vec<_>>()))
}

fn read(words: &[&str]) -> Result<Setup, BadPosition> {
    let &[rings, turn, _phase, action, red, red_hand, blue, blue_hand] = words else { return Err(BadPosition::Fields) };
    if !rings.split('/').all(|ring| ring.len() == 8 && ring.chars().all(|mark| "O@*".contains(mark))) {
        return Err(BadPosition::Rings);
    }
    let marks = || rings.chars().filter(|&mark| mark != '/').zip(0..);
    let discs =
        ['O', '@'].map(|own| points_of(marks().filter(|&(mark, _)| mark == own).map(|(_, bit)| 1 << bit).sum()));
    let number = |word: &str| word.parse::<u8>().ok().filter(|&number| number < 100).ok_or(BadPosition::Fields);
    for (colour, said) in Colour::BOTH.into_iter().zip([number(red)?, number(blue)?]) {
        let shown = discs[colour as usize].count_ones();
        if shown != u32::from(said) {
            return Err(BadPosition::Count { colour, said, shown });
        }
    }
    let turn = match (turn, action) {
        (_, "r") => return Err(BadPosition::MidMove),
        ("w", _) => Colour::Red,
        ("b", _) => Colour::Blue,
        _ => return Err(BadPosition::Fields),
    };
    Ok(Setup { board: Board::Nine, discs, hands: [number(red_hand)?, number(blue_hand)?], turn })
}
