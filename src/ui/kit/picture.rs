//! A drawing of a fixed size, for a page or the title screen.

use std::ops::Range;

use ratatui_core::layout::{Position, Rect, Size};
use ratatui_core::style::Style;

use super::canvas::Canvas;
use super::pieces::{self, Mark, Piece};
use super::theme::Appearance;
use super::{rim, theme};

pub struct Picture {
    pub size: Size,
    paint: Paint,
}

type Paint = Box<dyn Fn(&mut Canvas, Rect) + Send>;

/// One place in a picture of a move.
pub type Place = (Piece, Style, Option<Mark>);

/// The columns for the arrow between before and after.
const ARROW: u16 = 3;

impl Picture {
    pub fn new(width: u16, height: u16, paint: impl Fn(&mut Canvas, Rect) + Send + 'static) -> Self {
        Self { size: Size::new(width, height), paint: Box::new(paint) }
    }

    /// A strip of board before a move, and the same strip after it.
    pub fn of_move<const N: usize>(before: [Place; N], after: [Place; N], appearance: Appearance) -> Self {
        let (size, pitch, rim) =
            if appearance.font { (pieces::Size::Font(2), 4, 1) } else { (pieces::Size::Glyph, 3, 0) };
        let (strip, rows) = (N as u16 * pitch + 2, size.cells().1);
        Self::new(2 * strip + ARROW, rows + 2 * rim, move |canvas, area| {
            for (places, x) in [(before, area.x), (after, area.x + strip + ARROW)] {
                let wood = Rect::new(x, area.y + rim, strip, rows);
                if rim > 0 {
                    rim::draw_rim(canvas, &[wood], theme::WOOD);
                }
                canvas.fill(wood, theme::WOOD);
                let first = x + 1 + (pitch - size.cells().0) / 2;
                for ((piece, style, mark), x) in places.into_iter().zip((first..).step_by(pitch.into())) {
                    piece.draw(canvas, size, size.at(x, wood.y), style, mark);
                    mark.inspect(|mark| mark.draw(canvas, size, size.at(x, wood.y)));
                }
            }
            canvas.label_row(area.x + strip + ARROW / 2, area, "→", theme::ACCENT);
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, at: Position) {
        self.draw_rows(canvas, at, 0..self.size.height);
    }

    /// Draws just `rows`, with the first of them at `at`.
    pub fn draw_rows(&self, canvas: &mut Canvas, at: Position, rows: Range<u16>) {
        let area = Rect::new(0, 0, self.size.width, self.size.height);
        let mut whole = Canvas::new(area, canvas.appearance, None);
        (self.paint)(&mut whole, area);
        for (row, y) in whole.grid.rows().take(rows.end.into()).skip(rows.start.into()).zip(at.y..) {
            for (&drawn, x) in row.iter().zip(at.x..) {
                if let Some(cell) = canvas.grid.cell(Position::new(x, y)) {
                    *cell = drawn;
                }
            }
        }
    }
}
