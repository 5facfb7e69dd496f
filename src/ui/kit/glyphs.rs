//! The characters that only our own font has. scripts/make_font.py draws them, and says how they work:
//! each row of a thing is one character, in the row's last cell, that reaches back over the others.

use super::pieces::{Mark, Piece};

/// The rows of the largest piece. A piece is twice as many cells wide as it is tall.
pub const LARGEST_PIECE: u16 = 4;

/// A Morris point two cells wide, and the lines to it: across a cell's middle, and down its left edge.
pub const POINT: char = '\u{e100}';
pub const LINE_ACROSS: char = '\u{e101}';
pub const LINE_DOWN: char = '\u{e102}';

/// Half a cell of board with a rounded corner: top left, top right, bottom left and bottom right.
pub const CORNERS: [char; 4] = ['\u{e130}', '\u{e131}', '\u{e132}', '\u{e133}'];

fn at(code: u16) -> char {
    char::from_u32(code.into()).unwrap_or(' ')
}

/// One row of a piece that is `size` rows tall.
pub fn piece(piece: Piece, mark: Option<Mark>, size: u16, row: u16) -> char {
    let (marks, rows) = (Mark::Selected as u16 + 2, LARGEST_PIECE * (LARGEST_PIECE + 1) / 2);
    let design = piece as u16 * marks + mark.map_or(0, |mark| mark as u16 + 1);
    at(0xe000 + design * rows + size * (size - 1) / 2 + row)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CardRow {
    Top,
    Middle,
    Bottom,
}

/// What rounds off one row of a card 5, 7 or 9 cells wide. It is drawn in the colour behind the card.
pub fn card_edge(width: u16, row: CardRow) -> char {
    at(0xe110 + 3 * (width.clamp(5, 9) / 2 - 2) + row as u16)
}

/// The two rows of a large suit sign, which is centred on the cell before them.
pub fn pip(suit: u16) -> [char; 2] {
    [0, 1].map(|row| at(0xe120 + 2 * suit + row))
}
