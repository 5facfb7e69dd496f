//! Pegs and discs in three sizes, and the brackets that mark them without colour.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::canvas::Canvas;
use super::theme;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Glyph,
    Medium,
    Large,
}

impl Size {
    pub fn cells(self) -> (u16, u16) {
        match self {
            Self::Glyph => (1, 1),
            Self::Medium => (4, 2),
            Self::Large => (6, 3),
        }
    }

    /// Block characters have no good ASCII stand-in.
    pub fn suits(self, canvas: &Canvas) -> bool {
        self == Self::Glyph || !canvas.look.ascii
    }

    pub fn at(self, x: u16, y: u16) -> Rect {
        Rect::new(x, y, self.cells().0, self.cells().1)
    }
}

/// The rows of a shape, for each size.
pub struct Shape([&'static [&'static str]; 3]);

pub const ROUND: Shape = Shape([&["●"], &["▟██▙", "▜██▛"], &["▗▟██▙▖", "██████", "▝▜██▛▘"]]);
pub const SQUARE: Shape = Shape([&["■"], &["█▀▀█", "█▄▄█"], &["██████", "██  ██", "██████"]]);
pub const EMPTY: Shape = Shape([&["·"], &[" ▗▖ ", " ▝▘ "], &["      ", "  ()  ", "      "]]);
pub const TARGET: Shape = Shape([&["○"], &["╭──╮", "╰──╯"], &["╭────╮", "│    │", "╰────╯"]]);

impl Shape {
    pub fn draw(&self, canvas: &mut Canvas, size: Size, at: Rect, style: Style) {
        for (row, y) in self.0[size as usize].iter().zip(at.y..) {
            canvas.text(at.x, y, row, style);
        }
    }
}

/// Why a place stands out. Of two reasons, the later one here is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Last,
    Hint,
    /// A disc that may be taken, or one at fault in the editor.
    Threat,
    Cursor,
    Selected,
}

impl Mark {
    /// The strongest of the marks that apply.
    pub fn strongest(marks: impl IntoIterator<Item = (bool, Self)>) -> Option<Self> {
        marks.into_iter().filter(|&(applies, _)| applies).map(|(_, mark)| mark).max()
    }

    pub fn brackets(self) -> (char, char) {
        match self {
            Self::Last => ('‹', '›'),
            Self::Hint => ('»', '«'),
            Self::Threat => ('x', 'x'),
            Self::Cursor => ('[', ']'),
            Self::Selected => ('(', ')'),
        }
    }

    pub fn style(self) -> Style {
        match self {
            Self::Last => theme::LAST,
            Self::Hint => theme::HINT,
            Self::Threat | Self::Cursor => theme::CURSOR,
            Self::Selected => theme::SELECTED,
        }
    }

    /// Draws the brackets on either side of a piece.
    pub fn draw(self, canvas: &mut Canvas, piece: Rect) {
        let (left, right) = self.brackets();
        for y in piece.top()..piece.bottom() {
            canvas.put(piece.x.saturating_sub(1), y, left, self.style());
            canvas.put(piece.right(), y, right, self.style());
        }
    }
}
