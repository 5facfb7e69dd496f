//! A Morris board in words, for someone who cannot see it.

use crate::engine::text::{listed, quote};
use crate::games::morris::board::{Colour, Point, Points, bridges, points, sides};
use crate::games::morris::position::Position;
use crate::games::morris::setup::Setup;
use crate::ui::kit::canvas::Spot;
use crate::ui::play::view::Speech;

impl Speech for Position {
    fn introduce(&self) -> String {
        "16 points on two squares, from A1 to E5. Three in a line take a disc, and the goal is to leave the other side \
         with two, or no move."
            .to_owned()
    }

    fn read_position(&self, part: &str) -> Result<String, String> {
        read(&self.setup(), part)
    }

    fn read_out(&self, spot: Spot) -> String {
        read_out(&self.setup(), Point::nth(spot))
    }
}

/// The whole position, its `lines`, a row, a column, or a point with its neighbours.
pub fn read(setup: &Setup, part: &str) -> Result<String, String> {
    let each = |set: Points| points(set).map(|point| read_out(setup, point)).collect::<Vec<_>>().join("; ");
    let name = part.trim_start_matches("row").trim_start_matches("column").trim();
    let is_named = |point: &Point| name.len() == 1 && point.to_string().contains(name);
    match (points(Points::MAX).filter(is_named).map(Point::bit).sum(), name.parse::<Point>()) {
        _ if part.is_empty() => Ok(whole(setup)),
        _ if part == "lines" => Ok(lines()),
        (_, Ok(point)) => Ok(format!("{}. Next to {}.", each(point.bit()), each(point.neighbours()))),
        (0, _) => Err(format!("name a row, a column, a point or the lines, not {}", quote(part))),
        (set, _) => Ok(each(set) + "."),
    }
}

pub fn read_out(setup: &Setup, point: Point) -> String {
    format!("{}, {}", point.name(), setup.disc(point).map_or("empty", Colour::word))
}

pub fn names(set: Points, last: &str) -> String {
    listed(points(set).map(Point::name).collect(), last)
}

fn whole(setup: &Setup) -> String {
    let side = |colour: Colour| {
        let own = points(Points::MAX).filter(|&point| setup.disc(point) == Some(colour)).map(Point::bit).sum();
        let places = if own == 0 { "none on the board".to_owned() } else { names(own, "and") };
        match setup.hands[colour as usize] {
            0 => format!("{colour}: {places}."),
            held => format!("{colour}: {places}; {held} in hand."),
        }
    };
    format!("{} {} to move. Add lines, a row or a point to hear more.", Colour::BOTH.map(side).join(" "), setup.turn)
}

fn lines() -> String {
    let all = |lines: &[Points]| {
        let name = |&line: &Points| points(line).map(Point::name).collect::<Vec<_>>().join(" ");
        lines.iter().map(name).collect::<Vec<_>>().join("; ")
    };
    format!("Lines of three: {}. The squares are joined at {}.", all(&sides()), all(&bridges()))
}
