//! A Morris board in words, for someone who cannot see it.

use crate::engine::text::{listed, quote};
use crate::games::morris::board::{Board, Point, Points};
use crate::games::morris::colour::Colour;
use crate::games::morris::position::Position;
use crate::games::morris::setup::Setup;
use crate::ui::kit::canvas::Spot;
use crate::ui::play::view::Speech;

impl Speech for Position {
    fn introduce(&self) -> String {
        let points = match self.board() {
            Board::Six => "16 points on two squares, from A1 to E5",
            Board::Nine => "24 points on three squares, from A1 to G7",
        };
        format!("{points}. Three in a line take a disc, and the goal is to leave the other side with two, or no move.")
    }

    fn read_position(&self, part: &str) -> Result<String, String> {
        read(&self.setup(), part)
    }

    fn read_out(&self, spot: Spot) -> String {
        read_out(&self.setup(), self.board().nth(spot))
    }
}

/// The whole position, its `lines`, a row, a column, or a point with its neighbours.
pub fn read(setup: &Setup, part: &str) -> Result<String, String> {
    let board = setup.board;
    let each = |set: Points| board.points(set).map(|point| read_out(setup, point)).collect::<Vec<_>>().join("; ");
    let name = part.trim_start_matches("row").trim_start_matches("column").trim();
    let is_named = |point: &Point| name.len() == 1 && point.to_string().contains(name);
    match (board.every_point().filter(is_named).map(Point::bit).sum(), board.read_point(name)) {
        _ if part.is_empty() => Ok(whole(setup)),
        _ if part == "lines" => Ok(lines(board)),
        (_, Ok(point)) => Ok(format!("{}. Next to {}.", each(point.bit()), each(point.neighbours()))),
        (0, _) => Err(format!("name a row, a column, a point or the lines, not {}", quote(part))),
        (set, _) => Ok(each(set) + "."),
    }
}

pub fn read_out(setup: &Setup, point: Point) -> String {
    format!("{}, {}", point.name(), setup.disc(point).map_or("empty", Colour::word))
}

pub fn names(board: Board, set: Points, last: &str) -> String {
    listed(board.points(set).map(Point::name).collect(), last)
}

fn whole(setup: &Setup) -> String {
    let side = |colour: Colour| {
        let own = setup.discs[colour as usize];
        let places = if own == 0 { "none on the board".to_owned() } else { names(setup.board, own, "and") };
        match setup.hands[colour as usize] {
            0 => format!("{colour}: {places}."),
            held => format!("{colour}: {places}; {held} in hand."),
        }
    };
    format!("{} {} to move. Add lines, a row or a point to hear more.", Colour::BOTH.map(side).join(" "), setup.turn)
}

fn lines(board: Board) -> String {
    let all = |lines: &[Points]| {
        let name = |&line: &Points| board.points(line).map(Point::name).collect::<Vec<_>>().join(" ");
        lines.iter().map(name).collect::<Vec<_>>().join("; ")
    };
    let mills = format!("Lines of three: {}.", all(&board.mills()));
    match &board.bridges()[..] {
        [] => mills,
        bridges => format!("{mills} The squares are joined at {}.", all(bridges)),
    }
}
