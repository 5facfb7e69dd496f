//! Draws the Morris board, for play and for the editor.

use ratatui_core::layout::Rect;

use crate::games::morris::board::{Colour, Point, Points, points};
use crate::games::morris::setup::Setup;
use crate::games::morris::state::Move;
use crate::term::event::Arrow;
use crate::ui::kit::canvas::{Canvas, Hit, Spot, centre};
use crate::ui::kit::pieces::{self, Mark, Size};
use crate::ui::kit::theme;
use crate::ui::play::view::Marks;

/// Where the cursor first appears: c4.
pub const HOME: Spot = 4;

/// The columns and rows from one grid line to the next, and the size of a disc. Largest first.
const SCALES: [(u16, u16, Size); 8] = [
    (14, 7, Size::Large),
    (10, 5, Size::Medium),
    (9, 4, Size::Medium),
    (7, 4, Size::Medium),
    (9, 3, Size::Medium),
    (7, 4, Size::Glyph),
    (7, 3, Size::Glyph),
    (6, 2, Size::Glyph),
];

pub struct Scene {
    pub setup: Setup,
    /// Discs that may be taken, or that are at fault.
    pub threatened: Points,
    /// Where the selected disc can slide.
    pub targets: Points,
}

impl Scene {
    pub fn draw(&self, marks: &Marks<Move>, canvas: &mut Canvas, room: Rect) {
        let whole =
            |(across, down, size): (u16, u16, Size)| (4 * across + size.cells().0 + 4, 4 * down + size.cells().1 + 2);
        let fits = |&scale: &(u16, u16, Size)| {
            scale.2.suits(canvas) && whole(scale).0 + 4 <= room.width && whole(scale).1 + 2 <= room.height
        };
        let scale @ (across, down, size) = SCALES.into_iter().find(fits).unwrap_or(SCALES[SCALES.len() - 1]);
        let wood = centre(room, whole(scale).0, whole(scale).1);
        let disc =
            |(col, row): (u8, u8)| size.at(wood.x + 2 + u16::from(col) * across, wood.y + 1 + u16::from(row) * down);
        let middle = |cell| (disc(cell).x + (disc(cell).width - 1) / 2, disc(cell).y + (disc(cell).height - 1) / 2);

        canvas.fill(wood, theme::WOOD);
        for n in 0..5 {
            let (x, y) = middle((n, n));
            for y in [wood.y.saturating_sub(1), wood.bottom()] {
                canvas.put(x, y, char::from(b'A' + n), theme::QUIET);
            }
            for x in [wood.x.saturating_sub(2), wood.right() + 1] {
                canvas.put(x, y, char::from(b'5' - n), theme::QUIET);
            }
        }
        for point in points(Points::MAX) {
            let (x, y) = middle(point.cell());
            for (to_x, to_y) in points(point.neighbours()).map(|next| middle(next.cell())) {
                (x..to_x).for_each(|x| canvas.put(x, y, '─', theme::GROOVE));
                (y..to_y).for_each(|y| canvas.put(x, y, '│', theme::GROOVE));
            }
        }
        for point in points(Points::MAX) {
            let at = disc(point.cell());
            self.draw_point(point, marks, canvas, size, at);
            let reach = Rect::new(
                at.x.saturating_sub((across - at.width) / 2),
                at.y.saturating_sub((down - at.height) / 2),
                across,
                down,
            );
            canvas.clickable(reach, || Hit::Spot(point.index()));
        }
    }

    fn draw_point(&self, point: Point, marks: &Marks<Move>, canvas: &mut Canvas, size: Size, at: Rect) {
        let hint = marks.hint;
        let mark = Mark::strongest([
            (marks.last.is_some_and(|mv| mv.to == point), Mark::Last),
            (hint.is_some_and(|mv| mv.from.unwrap_or(mv.to) == point), Mark::Hint),
            (point.is_in(self.threatened) || hint.is_some_and(|mv| mv.takes == Some(point)), Mark::Threat),
            (marks.cursor == Some(point.index()), Mark::Cursor),
            (marks.held.piece() == Some(point.index()), Mark::Selected),
        ]);
        let piece = match self.setup.disc(point) {
            Some(Colour::Red) => Some((pieces::ROUND, theme::RED_DISC)),
            Some(Colour::Blue) => Some((pieces::SQUARE, theme::BLUE_DISC)),
            None if point.is_in(self.targets) => Some((pieces::TARGET, theme::SELECTED)),
            None if hint.is_some_and(|mv| mv.to == point) => Some((pieces::TARGET, theme::HINT)),
            None => None,
        };
        match piece {
            Some((shape, style)) => {
                canvas.fill(Rect { x: at.x - 1, width: at.width + 2, ..at }, theme::WOOD);
                shape.draw(canvas, size, at, style);
            }
            None => canvas.put(at.x + (at.width - 1) / 2, at.y + (at.height - 1) / 2, junction(point), theme::GROOVE),
        }
        mark.inspect(|mark| mark.draw(canvas, at));
    }
}

/// The box-drawing character for the lines that meet at an empty point.
fn junction(point: Point) -> char {
    let ways = [Arrow::Up, Arrow::Down, Arrow::Left, Arrow::Right].map(|arrow| along_line(point, arrow).is_some());
    match ways {
        [false, _, false, _] => '┌',
        [false, _, _, false] => '┐',
        [_, false, false, _] => '└',
        [_, false, _, false] => '┘',
        [false, ..] => '┬',
        [_, false, ..] => '┴',
        [_, _, false, _] => '├',
        _ => '┤',
    }
}

/// The next point straight that way, across the middle if need be; or else the nearest that way.
pub fn towards(from: Point, arrow: Arrow) -> Point {
    let cell = |point: Point| (point.cell().0 as i8, point.cell().1 as i8);
    Point::nth(arrow.nearest(cell(from), points(Points::MAX).map(cell)).unwrap_or(from.index()))
}

/// The point that a disc reaches by sliding that way.
pub fn along_line(from: Point, arrow: Arrow) -> Option<Point> {
    let (to, is_level) = (towards(from, arrow), arrow.step().1 == 0);
    let is_straight = if is_level { to.cell().1 == from.cell().1 } else { to.cell().0 == from.cell().0 };
    (is_straight && to.is_in(from.neighbours())).then_some(to)
}

pub fn read_out(setup: &Setup, point: Point) -> String {
    format!("{}, {}", point.name(), setup.disc(point).map_or("empty", Colour::word))
}

/// The board in plain ASCII, with R and B for the discs.
pub fn in_text(setup: &Setup) -> String {
    const DIAGRAM: &str = "\
5  ?-------?-------?
4  |   ?---?---?   |
3  ?---?       ?---?
2  |   ?---?---?   |
1  ?-------?-------?
   A   B   C   D   E
";
    let mut marks = points(Points::MAX).map(|point| match setup.disc(point) {
        Some(Colour::Red) => 'R',
        Some(Colour::Blue) => 'B',
        None => '.',
    });
    DIAGRAM.chars().map(|c| if c == '?' { marks.next().unwrap_or(c) } else { c }).collect()
}
