//! Lays out the figures that go with a board.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::view::{BREAK, Fact};
use crate::ui::kit::canvas::{Canvas, centre, split_left, split_top, width};
use crate::ui::kit::theme;

const PANEL: u16 = 21;
const PANEL_ROWS: u16 = 15;

/// The labelled facts on one line, for plain mode.
pub fn in_words(facts: &[Fact]) -> String {
    facts.iter().filter(|(label, _)| !label.is_empty()).map(spelled).collect::<Vec<_>>().join("   ")
}

/// A game's facts, and the signs and words in them that have their own colours.
pub struct Facts {
    pub facts: Vec<Fact>,
    pub coloured: &'static [(&'static str, Style)],
}

impl Facts {
    /// Draws them in a column, and returns the room left for the board. `board_width` tells what it needs of that.
    pub fn draw_beside(&self, canvas: &mut Canvas, area: Rect, board_width: impl Fn(&Canvas, Rect) -> u16) -> Rect {
        // Our page is wider than most boards, so there the two are centred together.
        let (_, room) = split_left(area, PANEL);
        let board = if canvas.appearance.font { board_width(canvas, room) } else { room.width };
        let (panel, board) = split_left(centre(area, PANEL + board, area.height), PANEL);
        self.draw_column(canvas, centre(panel, PANEL, PANEL_ROWS));
        board
    }

    pub fn draw_column(&self, canvas: &mut Canvas, panel: Rect) {
        for (fact, y) in self.facts.iter().zip(panel.y..panel.bottom()) {
            self.draw_fact(canvas, panel.x, y, fact);
        }
    }

    /// Draws them in rows, and returns the room left for the board.
    pub fn draw_above(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let rows = || self.facts.split(|fact| *fact == BREAK);
        for (row, y) in rows().zip(area.y..) {
            let used = |facts: &[Fact]| facts.iter().map(|fact| width(&spelled(fact))).sum::<u16>();
            // The last in a row matter least, and one that would be cut short is left out.
            let fits = |&count: &usize| used(&row[..count]) + count as u16 <= area.width + 1;
            let row = &row[..(1..=row.len()).rev().find(fits).unwrap_or(row.len())];
            let spare = area.width.saturating_sub(used(row));
            let gap = (spare / (row.len() as u16).saturating_sub(1).max(1)).clamp(1, 3);
            row.iter().fold(area.x, |x, fact| self.draw_fact(canvas, x, y, fact) + gap);
        }
        // A board may have the margins too.
        let board = split_top(area, rows().count() as u16).1;
        Rect { x: canvas.grid.area.x, width: canvas.grid.area.width, ..board }
    }

    fn draw_fact(&self, canvas: &mut Canvas, x: u16, y: u16, (label, value): &Fact) -> u16 {
        let mut x = x;
        if !label.is_empty() {
            x = canvas.text(x, y, label, theme::QUIET);
            x = canvas.text(x, y, ": ", theme::QUIET);
        }
        let end = canvas.text(x, y, value, theme::TEXT);
        for &(word, style) in self.coloured {
            value.match_indices(word).for_each(|(at, _)| _ = canvas.text(x + width(&value[..at]), y, word, style));
        }
        end
    }
}

fn spelled((label, value): &Fact) -> String {
    if label.is_empty() { value.clone() } else { format!("{label}: {value}") }
}
