//! Lays out the figures that go with a board.

use ratatui_core::layout::Rect;

use super::view::{BREAK, Fact};
use crate::ui::kit::canvas::{Canvas, centre, split_left, split_top, width};
use crate::ui::kit::theme;

const PANEL: u16 = 21;

/// The labelled facts on one line, for plain mode.
pub fn in_words(facts: &[Fact]) -> String {
    facts.iter().filter(|(label, _)| !label.is_empty()).map(spelled).collect::<Vec<_>>().join("   ")
}

/// Draws the facts in a column, and returns the room left for the board.
pub fn draw_beside(canvas: &mut Canvas, area: Rect, facts: &[Fact]) -> Rect {
    let (panel, board) = split_left(area, PANEL);
    draw_column(canvas, centre(panel, PANEL, 15), facts);
    board
}

pub fn draw_column(canvas: &mut Canvas, panel: Rect, facts: &[Fact]) {
    for (fact, y) in facts.iter().zip(panel.y..panel.bottom()) {
        draw_fact(canvas, panel.x, y, fact);
    }
}

/// Draws the facts in rows, and returns the room left for the board.
pub fn draw_above(canvas: &mut Canvas, area: Rect, facts: &[Fact]) -> Rect {
    let rows = || facts.split(|fact| *fact == BREAK);
    for (row, y) in rows().zip(area.y..) {
        let used = |facts: &[Fact]| facts.iter().map(|fact| width(&spelled(fact))).sum::<u16>();
        // The last in a row matter least, and one that would be cut short is left out.
        let fits = |&count: &usize| used(&row[..count]) + count as u16 <= area.width + 1;
        let row = &row[..(1..=row.len()).rev().find(fits).unwrap_or(row.len())];
        let spare = area.width.saturating_sub(used(row));
        let gap = (spare / (row.len() as u16).saturating_sub(1).max(1)).clamp(1, 3);
        row.iter().fold(area.x, |x, fact| draw_fact(canvas, x, y, fact) + gap);
    }
    // A board may have the margins too.
    let board = split_top(area, rows().count() as u16).1;
    Rect { x: canvas.grid.area.x, width: canvas.grid.area.width, ..board }
}

fn spelled((label, value): &Fact) -> String {
    if label.is_empty() { value.clone() } else { format!("{label}: {value}") }
}

fn draw_fact(canvas: &mut Canvas, x: u16, y: u16, (label, value): &Fact) -> u16 {
    if label.is_empty() {
        return canvas.text(x, y, value, theme::TEXT);
    }
    let x = canvas.text(x, y, label, theme::QUIET);
    let x = canvas.text(x, y, ": ", theme::QUIET);
    canvas.text(x, y, value, theme::TEXT)
}
