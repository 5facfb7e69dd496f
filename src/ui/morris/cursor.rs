//! Where the arrows lead on the Morris board.

use crate::games::morris::board::Point;
use crate::term::event::Arrow;
use crate::ui::kit::canvas::Spot;

/// Where the cursor first appears: the top centre of the second square.
pub const HOME: Spot = 4;

/// The next point straight that way, across the middle if need be; or else the nearest that way.
pub fn towards(from: Point, arrow: Arrow) -> Point {
    let cell = |point: Point| (point.cell().0 as i8, point.cell().1 as i8);
    from.board().nth(arrow.nearest(cell(from), from.board().every_point().map(cell)).unwrap_or(from.index()))
}

/// The point that a disc reaches by sliding that way.
pub fn along_line(from: Point, arrow: Arrow) -> Option<Point> {
    let (to, is_level) = (towards(from, arrow), arrow.step().1 == 0);
    let is_straight = if is_level { to.cell().1 == from.cell().1 } else { to.cell().0 == from.cell().0 };
    (is_straight && to.is_in(from.neighbours())).then_some(to)
}
