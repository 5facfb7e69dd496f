//! One frame of the screen, cell by cell.
//!
//! ratatui's `Buffer` does this job with a string in every cell. That is too slow to make, read
//! and drop for every key, and no screen here needs more than a `char`.

use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Color, Modifier, Style};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pen {
    /// One of the 256 colours, or the terminal's own.
    pub fg: Option<u8>,
    pub bg: Option<u8>,
    pub bold: bool,
    pub reversed: bool,
}

impl From<Style> for Pen {
    fn from(style: Style) -> Self {
        let index = |colour| if let Some(Color::Indexed(index)) = colour { Some(index) } else { None };
        let has = |modifier| style.add_modifier.contains(modifier);
        Self { fg: index(style.fg), bg: index(style.bg), bold: has(Modifier::BOLD), reversed: has(Modifier::REVERSED) }
    }
}

/// A character that is one column wide, and its look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub c: char,
    pub pen: Pen,
}

impl Cell {
    pub const BLANK: Self = Self { c: ' ', pen: Pen { fg: None, bg: None, bold: false, reversed: false } };

    /// A space shows only its background, so two that look alike are made equal.
    pub fn new(c: char, pen: Pen) -> Self {
        Self { c, pen: if c == ' ' && !pen.reversed { Pen { bg: pen.bg, ..Pen::default() } } else { pen } }
    }
}

pub struct Grid {
    pub area: Rect,
    cells: Vec<Cell>,
}

impl Grid {
    pub fn new(area: Rect) -> Self {
        Self { area, cells: vec![Cell::BLANK; area.area() as usize] }
    }

    /// The cell at a place on the terminal, if the grid covers it.
    pub fn cell(&mut self, at: Position) -> Option<&mut Cell> {
        let Rect { x, y, width, .. } = self.area;
        self.area
            .contains(at)
            .then(|| &mut self.cells[usize::from(at.y - y) * usize::from(width) + usize::from(at.x - x)])
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.area.width.max(1).into())
    }
}
