//! A peg board in words, for someone who cannot see it.

use super::words;
use crate::engine::text::{count, listed, quote, sentence};
use crate::games::peg::board::{Board, Pegs};
use crate::games::peg::goal::Goal;
use crate::games::peg::lattice::Lattice;
use crate::games::peg::position::Position;
use crate::games::peg::sheet::Sheet;
use crate::ui::kit::canvas::Spot;
use crate::ui::play::view::Speech;

/// A goal with more holes than this is left for `board goal`.
const SHORT_GOAL: usize = 8;

impl Speech for Position {
    fn introduce(&self) -> String {
        let (board, (cols, rows)) = (self.board(), self.board().size());
        let names = match board.lattice {
            Lattice::Triangle => format!("{}, numbered from the top", count(rows as usize, "row")),
            _ => format!("columns A to {} and rows 1 to {rows}", char::from(b'A' + cols as u8 - 1)),
        };
        let diagonals = words::diagonals(board);
        let (pegs, holes) = (count(self.pegs_left(), "peg"), count(board.holes().len(), "hole"));
        format!("{pegs} in {holes}, in {names}.{diagonals} {}", goal(board, SHORT_GOAL))
    }

    fn read_position(&self, part: &str) -> Result<String, String> {
        let board = self.board();
        let rows = board.size().1;
        match part.trim_start_matches("row").trim() {
            "" => Ok(self.read_whole()),
            "goal" => Ok(goal(board, usize::MAX)),
            number => match number.parse() {
                Ok(row @ 1..) if row <= rows => Ok(self.read_row(row - 1)),
                _ => Err(format!("name a row from 1 to {rows}, or the goal, not {}", quote(part))),
            },
        }
    }

    fn read_out(&self, spot: Spot) -> String {
        let hole = self.board().holes()[spot];
        let goal = if self.board().goal.holes() & self.board().bit(hole) != 0 { ", goal" } else { "" };
        format!("{}, {}{goal}", self.board().name(hole), if self.has_peg(hole) { "peg" } else { "empty" })
    }
}

impl Position {
    /// It names the pegs or the empty holes, whichever are fewer.
    fn read_whole(&self) -> String {
        let (board, pegs) = (self.board(), count(self.pegs_left(), "peg"));
        let which = match board.all() & !self.pegs() {
            _ if self.pegs() == 0 => "No pegs.".to_owned(),
            0 => format!("{pegs}, and no empty hole."),
            empty if empty.count_ones() < self.pegs().count_ones() => {
                format!("{pegs}. Empty: {}.", board.list(empty, "and"))
            }
            _ => format!("{pegs}, on {}.", board.list(self.pegs(), "and")),
        };
        if board.lattice != Lattice::Triangle {
            return format!("{which} Add a number to hear one row.");
        }
        let rows = (0..board.size().1).filter_map(|row| span(board, row)).collect();
        format!("{which} The rows are {}.", listed(rows, "and"))
    }

    fn read_row(&self, row: i8) -> String {
        let (board, holes) = (self.board(), in_row(self.board(), row));
        let part =
            |name, set: Pegs| if set == 0 { String::new() } else { format!(" {name}: {}.", board.list(set, "and")) };
        let span = span(board, row).unwrap_or("no holes".to_owned());
        format!("Row {}, {span}.{}{}", row + 1, part("Pegs", holes & self.pegs()), part("Empty", holes & !self.pegs()))
    }
}

/// A draft's places go by the editor's own columns and rows, on every lattice.
pub fn read_sheet(sheet: &Sheet, part: &str) -> Result<String, String> {
    let places = (0..sheet.places.len()).filter(|&at| sheet.places[at].is_hole);
    let cells: Vec<_> = places.clone().map(|at| (sheet.label(at), sheet.places[at].has_peg)).collect();
    let mut board = Board::new(Lattice::Square, &cells);
    board.goal = match places.filter(|&at| sheet.places[at].is_goal).map(|at| board.bit(sheet.label(at))).sum() {
        0 => Goal::Anywhere(sheet.anywhere),
        pattern => Goal::Pattern(pattern),
    };
    Position::new(board).read_position(part)
}

fn in_row(board: &Board, row: i8) -> Pegs {
    board.holes().iter().filter(|hole| hole.row == row).map(|&hole| board.bit(hole)).sum()
}

/// "C1 to E1".
fn span(board: &Board, row: i8) -> Option<String> {
    let mut names = board.holes_in(in_row(board, row)).map(|hole| board.spell(hole).to_ascii_uppercase());
    let first = names.next()?;
    Some(names.last().map_or(first.clone(), |last| format!("{first} to {last}")))
}

fn goal(board: &Board, most: usize) -> String {
    let pegs = count(board.goal.pegs(), "peg");
    sentence(&match board.goal.holes() {
        0 => format!("the goal is {pegs}, anywhere"),
        _ if board.goal.pegs() > most => format!("the goal is {pegs}, in holes that board goal names"),
        holes => format!("the goal is {pegs} on {}", board.list(holes, "and")),
    })
}
