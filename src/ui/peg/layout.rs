//! Where a peg board's holes go, as large as the room allows.

use ratatui_core::layout::{Rect, Size as Extent};

use crate::games::peg::board::{Board, Lattice};
use crate::games::peg::hole::Hole;
use crate::ui::kit::canvas::{Canvas, centre};
use crate::ui::kit::glyphs::LARGEST_PIECE;
use crate::ui::kit::pieces::Size;
use crate::ui::play::view::Wishes;

/// The columns and rows from one hole to the next, and the size of a peg.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub across: u16,
    pub down: u16,
    pub size: Size,
}

const fn scale(across: u16, down: u16, size: Size) -> Scale {
    Scale { across, down, size }
}

/// A square board in our own font, with so many rows from hole to hole.
const fn marbles(pitch: u16) -> Scale {
    scale(2 * pitch, pitch, Size::Font(if pitch < LARGEST_PIECE { pitch } else { LARGEST_PIECE }))
}

/// Largest first.
const SQUARE: [Scale; 5] = [
    scale(8, 4, Size::Large),
    scale(6, 3, Size::Medium),
    scale(4, 2, Size::Glyph),
    scale(3, 1, Size::Glyph),
    scale(2, 1, Size::Glyph),
];
const TRIANGLE: [Scale; 4] =
    [scale(12, 5, Size::Large), scale(8, 3, Size::Medium), scale(6, 2, Size::Glyph), scale(4, 2, Size::Glyph)];
const SQUARE_IN_FONT: [Scale; 6] = [marbles(6), marbles(5), marbles(4), marbles(3), marbles(2), marbles(1)];
const TRIANGLE_IN_FONT: [Scale; 4] =
    [scale(10, 5, Size::Font(4)), scale(8, 4, Size::Font(3)), scale(6, 3, Size::Font(2)), scale(4, 2, Size::Font(1))];

/// A board this wide fills a phone's narrowest screen, and one this tall is as tall as it should ask to be.
const FILLS_A_PHONE: u16 = 37;
const TALLEST: u16 = 33;
const TALLEST_SIDEWAYS: u16 = 27;

pub struct Layout {
    pub scale: Scale,
    lattice: Lattice,
    rows: u16,
    /// The wood around a peg.
    padding: Extent,
    /// The board without its labels or its rim.
    pub area: Rect,
    /// Whether it has a rim of half a row above and below.
    pub has_rim: bool,
    pub has_lower_labels: bool,
}

impl Scale {
    fn is_font(self) -> bool {
        matches!(self.size, Size::Font(_))
    }

    fn padding(self, lattice: Lattice) -> Extent {
        let (width, height) = self.size.cells();
        match lattice {
            Lattice::Square if self.is_font() => Extent::new((self.across - width) / 2 + 1, (self.down - height) / 2),
            _ if self.is_font() => Extent::new(2, 0),
            _ if self.down == 1 => Extent::new(1, 0),
            _ => Extent::new((self.across - width).div_ceil(2).max(2), 1),
        }
    }

    fn wood(self, board: &Board) -> Extent {
        let (cols, rows) = (board.size().0 as u16, board.size().1 as u16);
        let ((width, height), padding) = (self.size.cells(), self.padding(board.lattice));
        let numbers = u16::from(self.is_font() && board.lattice == Lattice::Triangle);
        Extent::new(
            (cols - 1) * self.across + width + 2 * padding.width,
            (rows - 1) * self.down + height + 2 * padding.height + numbers,
        )
    }

    /// The board with its labels, and in our font its rim.
    fn whole(self, board: &Board) -> Extent {
        let (across, down) = match (board.lattice, self.is_font()) {
            (Lattice::Square, false) => (6, 2),
            (Lattice::Square, true) => (if board.size().1 > 9 { 6 } else { 4 }, 3),
            (Lattice::Triangle, is_font) => (0, 2 * u16::from(is_font)),
        };
        Extent::new(self.wood(board).width + across, self.wood(board).height + down)
    }
}

fn scales(lattice: Lattice, has_font: bool) -> &'static [Scale] {
    match (lattice, has_font) {
        (Lattice::Square, false) => &SQUARE,
        (Lattice::Square, true) => &SQUARE_IN_FONT,
        (Lattice::Triangle, false) => &TRIANGLE,
        (Lattice::Triangle, true) => &TRIANGLE_IN_FONT,
    }
}

/// The room that shows a board best in our font.
pub fn wishes(board: &Board) -> Wishes {
    let wholes = || scales(board.lattice, true).iter().map(|scale| scale.whole(board));
    let no_taller_than = |rows| wholes().filter(move |whole| whole.height <= rows);
    let smallest = wholes().next_back().unwrap_or_default();
    let upright =
        no_taller_than(TALLEST).rfind(|whole| whole.width >= FILLS_A_PHONE).or(no_taller_than(TALLEST).next());
    // Marbles of one row are too small where there is room for more.
    let tallest = TALLEST_SIDEWAYS.max(wholes().nth_back(1).unwrap_or_default().height);
    Wishes { upright: upright.unwrap_or(smallest), sideways: no_taller_than(tallest).next().unwrap_or(smallest) }
}

impl Layout {
    pub fn new(board: &Board, canvas: &Canvas, room: Rect) -> Self {
        let scales = scales(board.lattice, canvas.look.font);
        let fits = |scale: &&Scale| {
            scale.size.suits(canvas)
                && scale.whole(board).width <= room.width
                && scale.whole(board).height <= room.height
        };
        let scale = *scales.iter().find(fits).unwrap_or(&scales[scales.len() - 1]);
        let (wood, whole) = (scale.wood(board), scale.whole(board));
        let has_rim = scale.is_font() && whole.height <= room.height;
        let rims = 2 * u16::from(has_rim);
        // A board that is short of rows gives up its lower letters before its upper ones.
        let letters = if board.lattice == Lattice::Square {
            room.height.saturating_sub(wood.height + rims).clamp(1, 2)
        } else {
            0
        };
        let frame = centre(room, whole.width, wood.height + rims + letters);
        let area = Rect::new(
            frame.x + (whole.width - wood.width) / 2,
            frame.y + rims / 2 + letters.min(1),
            wood.width,
            wood.height,
        );
        let (lattice, rows) = (board.lattice, board.size().1 as u16);
        Self { scale, lattice, rows, padding: scale.padding(lattice), area, has_rim, has_lower_labels: letters == 2 }
    }

    pub fn peg(&self, hole: Hole) -> Rect {
        let Scale { across, down, size } = self.scale;
        let (col, row) = (hole.col as u16, hole.row as u16);
        let indent = if self.lattice == Lattice::Triangle { (self.rows - 1 - row) * across / 2 } else { 0 };
        size.at(
            self.area.x + self.padding.width + indent + col * across,
            self.area.y + self.padding.height + row * down,
        )
    }

    pub fn wood(&self, hole: Hole) -> Rect {
        let (peg, Extent { width: x, height: y }) = (self.peg(hole), self.padding);
        let below = (self.scale.down - peg.height - if self.scale.is_font() { y } else { 0 }).max(y);
        Rect::new(peg.x - x, peg.y - y, peg.width + 2 * x, peg.height + y + below).intersection(self.area)
    }

    /// The cells that count as a click on `hole`.
    pub fn reach(&self, hole: Hole) -> Rect {
        let (peg, Scale { across, down, .. }) = (self.peg(hole), self.scale);
        let above = if self.scale.is_font() { self.padding.height } else { 0 };
        Rect::new(peg.x - (across - peg.width) / 2, peg.y - above, across, down)
    }
}
