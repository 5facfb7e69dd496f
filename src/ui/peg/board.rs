//! Draws a peg board, as large as the room allows.

use ratatui_core::layout::Rect;

use crate::engine::matches::Match;
use crate::games::peg::board::{Board, Lattice};
use crate::games::peg::hole::{Hole, Jump};
use crate::games::peg::parity;
use crate::games::peg::position::Position;
use crate::ui::kit::canvas::{Canvas, Hit, centre};
use crate::ui::kit::pieces::{self, Mark, Size};
use crate::ui::kit::theme;
use crate::ui::play::view::{BREAK, Drawing, Fact, Marks, Panel};

/// The columns and rows from one hole to the next, and the size of a peg. Largest first.
type Scale = (u16, u16, Size);

const SQUARE: [Scale; 5] =
    [(8, 4, Size::Large), (6, 3, Size::Medium), (4, 2, Size::Glyph), (3, 1, Size::Glyph), (2, 1, Size::Glyph)];
const TRIANGLE: [Scale; 4] = [(12, 5, Size::Large), (8, 3, Size::Medium), (6, 2, Size::Glyph), (4, 2, Size::Glyph)];

struct Layout {
    scale: Scale,
    lattice: Lattice,
    rows: u16,
    /// The wood around a peg.
    padding: (u16, u16),
    /// The board without its labels.
    area: Rect,
}

impl Layout {
    fn new(board: &Board, canvas: &Canvas, room: Rect) -> Self {
        let (cols, rows) = (board.size().0 as u16, board.size().1 as u16);
        let (scales, labels): (&[Scale], _) = match board.lattice {
            Lattice::Square => (&SQUARE, (6, 2)),
            Lattice::Triangle => (&TRIANGLE, (0, 0)),
        };
        let measure = |scale @ (across, down, size): Scale| {
            let (width, height) = size.cells();
            let padding = if down == 1 { (1, 0) } else { (((across - width).div_ceil(2)).max(2), 1) };
            let whole = ((cols - 1) * across + width + 2 * padding.0, (rows - 1) * down + height + 2 * padding.1);
            (scale, padding, whole)
        };
        let fits = |&((.., size), _, (width, height)): &(Scale, _, (u16, u16))| {
            size.suits(canvas) && width + labels.0 <= room.width && height + labels.1 <= room.height
        };
        let smallest = measure(scales[scales.len() - 1]);
        let (scale, padding, whole) = scales.iter().copied().map(measure).find(fits).unwrap_or(smallest);
        // A board of 16 rows gives up its lower letters before its upper ones.
        let frame = centre(room, whole.0 + labels.0, whole.1 + labels.1);
        let area = Rect::new(frame.x + labels.0 / 2, frame.y + labels.1 / 2, whole.0, whole.1);
        Self { scale, lattice: board.lattice, rows, padding, area }
    }

    fn peg(&self, hole: Hole) -> Rect {
        let (across, down, size) = self.scale;
        let (col, row) = (hole.col as u16, hole.row as u16);
        let indent = if self.lattice == Lattice::Triangle { (self.rows - 1 - row) * across / 2 } else { 0 };
        size.at(self.area.x + self.padding.0 + indent + col * across, self.area.y + self.padding.1 + row * down)
    }

    fn wood(&self, hole: Hole) -> Rect {
        let (peg, (x, y)) = (self.peg(hole), self.padding);
        let below = (self.scale.1 - peg.height).max(y);
        let below = if hole.row as u16 + 1 == self.rows { y } else { below };
        Rect::new(peg.x - x, peg.y - y, peg.width + 2 * x, peg.height + y + below)
    }

    /// The cells that count as a click on `hole`.
    fn reach(&self, hole: Hole) -> Rect {
        let (peg, (across, down, _)) = (self.peg(hole), self.scale);
        Rect::new(peg.x - (across - peg.width) / 2, peg.y, across, down)
    }
}

impl Drawing for Position {
    fn facts(game: &Match<Self>, panel: Panel) -> Vec<Fact> {
        let game = game.position();
        let pegs = ("Pegs left", game.pegs_left().to_string());
        let turns = ("Turns taken", game.jumps().to_string());
        let moves = ("Moves", game.moves().to_string());
        let open = ("Jumps open", game.open_jumps().count().to_string());
        let goal = ("Goal", game.board().goal_text());
        if panel == Panel::Narrow {
            return vec![pegs, moves, open, BREAK, turns, goal];
        }
        let caveat = parity::rules_out_goal(game.board(), game.pegs()).then(|| ("", "(ruled out)".to_owned()));
        [pegs, turns, moves, open, BREAK, goal].into_iter().chain(caveat).collect()
    }

    fn draw(&self, marks: &Marks<Jump>, canvas: &mut Canvas, area: Rect) {
        draw(self, marks, canvas, area);
    }

    fn text(&self) -> String {
        in_text(self)
    }
}

fn draw(game: &Position, marks: &Marks<Jump>, canvas: &mut Canvas, room: Rect) {
    let board = game.board();
    let layout = Layout::new(board, canvas, room);
    let size = layout.scale.2;
    board.holes().iter().for_each(|&hole| canvas.fill(layout.wood(hole), theme::WOOD));
    draw_labels(board, &layout, canvas);

    let selected = marks.held.piece().map(|spot| board.holes()[spot]);
    let targets: Vec<_> = selected.iter().flat_map(|&from| game.jumps_from(from)).map(|jump| jump.to).collect();
    let mut marked = Vec::new();
    for (spot, &hole) in board.holes().iter().enumerate() {
        let mark = Mark::strongest([
            (marks.last.is_some_and(|jump| jump.to == hole), Mark::Last),
            (marks.hint.is_some_and(|jump| jump.from == hole), Mark::Hint),
            (marks.cursor == Some(spot), Mark::Cursor),
            (selected == Some(hole), Mark::Selected),
        ]);
        let (shape, style) = match mark {
            Some(mark) if game.has_peg(hole) && mark != Mark::Cursor => (pieces::ROUND, mark.style()),
            _ if game.has_peg(hole) => (pieces::ROUND, theme::PEG),
            _ if targets.contains(&hole) => (pieces::TARGET, theme::SELECTED),
            _ if marks.hint.is_some_and(|jump| jump.to == hole) => (pieces::TARGET, theme::HINT),
            _ => (pieces::EMPTY, theme::GROOVE),
        };
        shape.draw(canvas, size, layout.peg(hole), style);
        canvas.clickable(layout.reach(hole), || Hit::Spot(spot));
        marked.extend(mark.map(|mark| (mark, spot)));
    }
    // On the smallest scale neighbours share a bracket's cell, so the stronger mark goes on last.
    marked.sort_unstable();
    marked.into_iter().for_each(|(mark, spot)| mark.draw(canvas, layout.peg(board.holes()[spot])));
}

/// A board with no room for its labels, two rows to a line.
pub(super) fn draw_outline(game: &Position, canvas: &mut Canvas, room: Rect) {
    let (cols, rows) = game.board().size();
    let area = centre(room, cols as u16, (rows as u16).div_ceil(2));
    for at in area.positions() {
        let (col, row) = ((at.x - area.x) as i8, 2 * (at.y - area.y) as i8);
        let mark = match (game.has_peg(Hole::new(col, row)), game.has_peg(Hole::new(col, row + 1))) {
            (true, true) => ':',
            (true, false) => '\'',
            (false, true) => '.',
            (false, false) => ' ',
        };
        canvas.put(at.x, at.y, mark, theme::ACCENT);
    }
}

fn draw_labels(board: &Board, layout: &Layout, canvas: &mut Canvas) {
    if board.lattice == Lattice::Triangle {
        for &hole in board.holes() {
            let (peg, number) = (layout.peg(hole), board.spell(hole));
            canvas.text(peg.x + (peg.width - 1) / 2, peg.bottom(), &number, theme::GROOVE);
        }
        return;
    }
    let ((cols, rows), area) = (board.size(), layout.area);
    for col in 0..cols {
        let peg = layout.peg(Hole::new(col, 0));
        for y in [area.y.saturating_sub(1), area.bottom()] {
            canvas.put(peg.x + (peg.width - 1) / 2, y, letter(col), theme::QUIET);
        }
    }
    for row in 0..rows {
        let peg = layout.peg(Hole::new(0, row));
        let y = peg.y + (peg.height - 1) / 2;
        canvas.text(area.x.saturating_sub(3), y, &format!("{:>2}", row + 1), theme::QUIET);
        canvas.text(area.right() + 1, y, &(row + 1).to_string(), theme::QUIET);
    }
}

fn letter(col: i8) -> char {
    char::from(b'A' + col as u8)
}

/// The labelled board in plain ASCII.
fn in_text(game: &Position) -> String {
    let board = game.board();
    let (cols, rows) = board.size();
    let mark = |hole| match board.index(hole) {
        Some(_) if game.has_peg(hole) => " o",
        Some(_) => " .",
        None => "  ",
    };
    let marks = |row| (0..cols).map(|col| mark(Hole::new(col, row))).collect::<String>();
    if board.lattice == Lattice::Triangle {
        let line = |row| {
            let numbers: String = (0..=row).map(|col| format!("{:>4}", board.spell(Hole::new(col, row)))).collect();
            let indent = " ".repeat((rows - row) as usize);
            format!("{:14}{indent}{indent}{numbers}\n", indent.clone() + marks(row).trim_end())
        };
        return (0..rows).map(line).collect();
    }
    let letters: String = (0..cols).flat_map(|col| [' ', letter(col)]).collect();
    let lines: String = (0..rows).map(|row| format!("{0:>2} {1}  {0}\n", row + 1, marks(row))).collect();
    format!("   {letters}\n{lines}   {letters}\n")
}
