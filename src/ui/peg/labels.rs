//! The letters and numbers that name a board's holes.

use super::layout::{Labels, Layout};
use crate::games::peg::board::{Board, Pegs};
use crate::games::peg::hole::Hole;
use crate::games::peg::lattice::Lattice;
use crate::ui::kit::canvas::{Canvas, width};
use crate::ui::kit::theme;

pub fn draw(board: &Board, layout: &Layout, canvas: &mut Canvas) {
    match layout.outline.labels {
        Labels::Grid => draw_grid(layout, canvas),
        Labels::Numbers => draw_numbers(board, layout, canvas),
        Labels::None => {}
    }
}

fn draw_numbers(board: &Board, layout: &Layout, canvas: &mut Canvas) {
    if layout.scale.has_rows_between() {
        for &hole in board.holes() {
            let (peg, number) = (layout.peg(hole), board.spell(hole));
            canvas.text(peg.x + (peg.width - 1) / 2, peg.bottom(), &number, theme::GROOVE);
        }
        return;
    }
    // With no room under the holes, each row has the numbers of its first and its last.
    for row in board.holes().chunk_by(|a, b| a.row == b.row) {
        let (first, last) = (row[0], row[row.len() - 1]);
        let (left, number) = (layout.wood(first), board.spell(first));
        canvas.text(left.x.saturating_sub(width(&number) + 1), left.y, &number, theme::QUIET);
        canvas.text(layout.wood(last).right() + 1, left.y, &board.spell(last), theme::QUIET);
    }
}

/// A letter for each column, and a number for each row.
pub fn draw_grid(layout: &Layout, canvas: &mut Canvas) {
    let (area, rim) = (layout.area, u16::from(layout.has_rim));
    let (above, below) = (area.y.saturating_sub(1 + rim), layout.has_lower_labels.then(|| area.bottom() + rim));
    for col in 0..=layout.outline.span / 2 {
        let peg = layout.at(2 * col, 0);
        for y in std::iter::once(above).chain(below) {
            canvas.label_column(peg, y, letter(col as i8), theme::QUIET);
        }
    }
    for row in 0..layout.outline.rows {
        let (peg, number) = (layout.at(0, row), (row + 1).to_string());
        if layout.has_left_labels {
            canvas.label_row(area.x.saturating_sub(1 + width(&number)), peg, &number, theme::QUIET);
        }
        canvas.label_row(area.right() + 1, peg, &number, theme::QUIET);
    }
}

fn letter(col: i8) -> char {
    char::from(b'A' + col as u8)
}

/// A grid of marks in plain ASCII, with its letters and numbers.
pub fn around_text((cols, rows): (i8, i8), mark: impl Fn(Hole) -> char) -> String {
    let marks = |row| (0..cols).flat_map(|col| [' ', mark(Hole::new(col, row))]).collect::<String>();
    let letters: String = (0..cols).flat_map(|col| [' ', letter(col)]).collect();
    let lines: String = (0..rows).map(|row| format!("{0:>2} {1}  {0}\n", row + 1, marks(row))).collect();
    format!("   {letters}\n{lines}   {letters}\n")
}

/// The labelled board in plain ASCII.
pub fn in_text(board: &Board, pegs: Pegs) -> String {
    let mark = |hole| match board.bit(hole) {
        0 => ' ',
        bit if pegs & bit != 0 => 'o',
        _ => '.',
    };
    if board.lattice != Lattice::Triangle {
        return around_text(board.size(), mark);
    }
    // The numbers are a second drawing, beside the first and twice as wide.
    let (left, right) = board.edges();
    let line = |row: &[Hole]| {
        let (mut marks, mut numbers) = (String::new(), String::new());
        for &hole in row {
            let across = (board.lattice.across(hole) - left) as usize;
            marks = format!("{marks:0$}{1}", across + 2, mark(hole));
            numbers = format!("{numbers:0$}{1:>4}", 2 * across + 2, board.spell(hole));
        }
        format!("{marks:0$}{numbers}\n", (right - left) as usize + 6)
    };
    board.holes().chunk_by(|a, b| a.row == b.row).map(line).collect()
}
