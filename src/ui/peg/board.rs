//! Draws a peg board.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::layout::{self, Layout};
use crate::engine::matches::Match;
use crate::games::peg::board::{Board, Lattice};
use crate::games::peg::hole::{Hole, Jump};
use crate::games::peg::parity;
use crate::games::peg::position::Position;
use crate::ui::kit::canvas::{Canvas, Hit, centre};
use crate::ui::kit::pieces::{Mark, Piece, Size};
use crate::ui::kit::rim;
use crate::ui::kit::theme;
use crate::ui::play::view::{BREAK, Drawing, Fact, Marks, Panel, Wishes};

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

    fn wishes(&self) -> Wishes {
        layout::wishes(self.board())
    }

    fn text(&self) -> String {
        in_text(self)
    }
}

fn draw(game: &Position, marks: &Marks<Jump>, canvas: &mut Canvas, room: Rect) {
    let (board, layout) = (game.board(), Layout::new(game.board(), canvas, room));
    let (size, planks): (_, Vec<_>) =
        (layout.scale.size, board.holes().iter().map(|&hole| layout.wood(hole)).collect());
    if layout.has_rim {
        let is_at_edge = |hole| (board.neighbours(hole).count_ones() as usize) < board.steps().len();
        let edge = board.holes().iter().zip(&planks).filter(|&(&hole, _)| is_at_edge(hole));
        rim::draw_rim(canvas, &edge.map(|(_, &plank)| plank).collect::<Vec<_>>(), theme::WOOD);
    }
    planks.into_iter().for_each(|plank| canvas.fill(plank, theme::WOOD));
    draw_labels(board, &layout, canvas);

    let selected = marks.held.piece().map(|spot| board.holes()[spot]);
    let targets: Vec<_> = selected.iter().flat_map(|&from| game.jumps_from(from)).map(|jump| jump.to).collect();
    let mut marked = Vec::new();
    for (spot, &hole) in board.holes().iter().enumerate() {
        let mark = Mark::strongest([
            (marks.flight.is_none() && marks.last.is_some_and(|jump| jump.to == hole), Mark::Last),
            (marks.hint.is_some_and(|jump| jump.from == hole), Mark::Hint),
            (marks.cursor == Some(spot), Mark::Cursor),
            (selected == Some(hole), Mark::Selected),
        ]);
        let (piece, style) = match mark {
            _ if shows_peg(game, marks, hole) => (Piece::Marble, peg_style(mark, size)),
            _ if targets.contains(&hole) => (Piece::Target, theme::SELECTED),
            _ if marks.hint.is_some_and(|jump| jump.to == hole) => (Piece::Target, theme::HINT),
            _ => (Piece::Hole, theme::GROOVE),
        };
        piece.draw(canvas, size, layout.peg(hole), style, mark);
        canvas.clickable(layout.reach(hole), || Hit::Spot(spot));
        marked.extend(mark.map(|mark| (mark, spot)));
    }
    // On the smallest scale neighbours share a bracket's cell, so the stronger mark goes on last.
    marked.sort_unstable();
    marked.into_iter().for_each(|(mark, spot)| mark.draw(canvas, size, layout.peg(board.holes()[spot])));
    if let Some(flight) = marks.flight {
        let mut at = flight.between(layout.peg(flight.mv.from), layout.peg(flight.mv.to));
        let can_rise = flight.mv.from.row == flight.mv.to.row && at.height > 1;
        at.y = at.y.saturating_sub(u16::from(can_rise && flight.is_halfway()));
        Piece::Marble.draw(canvas, size, at, theme::LAST, None);
    }
    forgive_a_near_miss(game, selected, &targets, &layout, canvas);
}

/// While a peg is in the air it is in no hole, and the one that it takes stays until it has been passed.
fn shows_peg(game: &Position, marks: &Marks<Jump>, hole: Hole) -> bool {
    match marks.flight {
        Some(flight) if hole == flight.mv.to => false,
        Some(flight) if hole == flight.mv.over() => !flight.is_past_halfway(),
        _ => game.has_peg(hole),
    }
}

fn peg_style(mark: Option<Mark>, size: Size) -> Style {
    match (mark, size) {
        (None | Some(Mark::Cursor), _) | (Some(Mark::Last), Size::Font(_)) => theme::PEG,
        (Some(mark), _) => mark.style(),
    }
}

/// Where holes are smaller than a finger, a touch goes to the nearest target or peg that can jump,
/// if that is no further than the next hole.
fn forgive_a_near_miss(
    game: &Position,
    selected: Option<Hole>,
    targets: &[Hole],
    layout: &Layout,
    canvas: &mut Canvas,
) {
    let Some(touch) = canvas.probe.filter(|_| canvas.look.touch && layout.scale.down <= 2) else { return };
    // In half columns, since a row is as tall as two columns are wide.
    let distance = |hole: Hole| {
        let reach = layout.reach(hole);
        let across = (2 * touch.x + 1).abs_diff(2 * reach.x + reach.width);
        let down = 2 * (2 * touch.y + 1).abs_diff(2 * reach.y + reach.height);
        u32::from(across).pow(2) + u32::from(down).pow(2)
    };
    let useful = targets.iter().copied().chain(selected).chain(game.open_jumps().map(|jump| jump.from));
    let furthest = (3 * u32::from(layout.scale.across) + 1).pow(2);
    // Of two that are as near, the first is a target.
    let nearest = useful.min_by_key(|&hole| distance(hole)).filter(|&hole| distance(hole) <= furthest);
    if let Some(spot) = nearest.and_then(|hole| game.board().index(hole)) {
        canvas.hit = Some(Hit::Spot(spot));
    }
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
    let rim = u16::from(layout.has_rim);
    let (above, below) = (area.y.saturating_sub(1 + rim), layout.has_lower_labels.then(|| area.bottom() + rim));
    for col in 0..cols {
        let peg = layout.peg(Hole::new(col, 0));
        for y in std::iter::once(above).chain(below) {
            canvas.put(peg.x + (peg.width - 1) / 2, y, letter(col), theme::QUIET);
        }
    }
    for row in 0..rows {
        let peg = layout.peg(Hole::new(0, row));
        let y = peg.y + (peg.height - 1) / 2;
        let number = (row + 1).to_string();
        canvas.text(area.x.saturating_sub(1 + number.len() as u16), y, &number, theme::QUIET);
        canvas.text(area.right() + 1, y, &number, theme::QUIET);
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
