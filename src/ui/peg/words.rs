//! What the screen says about peg solitaire.

use crate::engine::game::Game;
use crate::engine::options::Options;
use crate::engine::text::{count, sentence};
use crate::games::peg::board::{Board, Goal, Lattice};
use crate::games::peg::hole::Jump;
use crate::games::peg::position::Position;
use crate::games::peg::{catalog, notation, parity};
use crate::ui::help::Manual;
use crate::ui::screen::Button;
use crate::ui::view::Ending;

pub fn manual(game: &Position) -> Manual {
    let board = game.board();
    let ways =
        if board.lattice == Lattice::Square { "up, down, left or right" } else { "along any of the three lines" };
    let rule = format!(
        "A peg jumps over its neighbour, {ways}, into the empty hole beyond. The neighbour is taken. \
         The game ends when no jump is left."
    );
    let mut goal = format!("The goal here is {}.", board.goal_text());
    if parity::fewest(board, board.start) > 1 {
        goal += " One peg is impossible: paint the diagonals in three colours, and every jump changes \
            each colour's count of pegs by one. From this start the counts are all even or all odd, and \
            stay so, but a single peg would make just one odd.";
    }
    let jump = game.legal_moves().first().copied();
    let typed = match (board.lattice, jump) {
        (Lattice::Square, Some(jump)) => {
            format!(
                "A hole, then u, d, l or r ({}), or two holes ({}).",
                notation::shortest(game, jump),
                game.write(jump)
            )
        }
        (Lattice::Square, None) => "A hole, then u, d, l or r; or two holes with a dash between.".to_owned(),
        (Lattice::Triangle, _) => "The numbers of two holes, with a dash between.".to_owned(),
    };
    Manual {
        rules: vec![rule, goal, "Turns count jumps. A chain of jumps by one peg is one move.".to_owned()],
        moves: vec![
            ("Type", typed),
            ("Arrows", "Enter picks up a peg; an arrow then jumps it.".to_owned()),
            ("Click", "A peg, then a ringed hole. Dragging works too.".to_owned()),
        ],
        words: &[
            ("empty", "Choose the starting hole"),
            ("daily", "Play today's puzzle"),
            ("random", "Play a random puzzle"),
        ],
    }
}

/// What parity says of the goal, if it rules it out.
pub fn warning(game: &Position) -> Option<&'static str> {
    parity::rules_out_goal(game.board(), game.pegs()).then(|| match parity::fewest(game.board(), game.pegs()) {
        1 => "Parity rules out a last peg on that hole.",
        _ => "Parity rules out one peg from this start: two at best.",
    })
}

pub fn welcome(game: &Position) -> String {
    warning(game).map_or_else(|| format!("Jump pegs until you have {}.", game.board().goal_text()), str::to_owned)
}

pub fn describe(board: &Board, jump: Jump) -> String {
    let (from, to) = (board.name(jump.from), board.name(jump.to));
    match notation::direction(jump).filter(|_| board.lattice == Lattice::Square) {
        Some(way) => format!("{from} jumps {way} to {to}."),
        None => sentence(&format!("{from} jumps to {to}")),
    }
}

pub fn ending(game: &Position, options: &Options) -> Option<Ending> {
    let (board, left, won) = (game.board(), game.pegs_left(), game.is_won());
    if !won && !game.legal_moves().is_empty() {
        return None;
    }
    let (pegs, moves) = (count(left, "peg"), count(game.moves(), "move"));
    let next = catalog::next_level(options.get("board").unwrap_or_default());
    let text = match (board.goal, game.filled().next()) {
        _ if won => {
            let onward = next.map_or(String::new(), |level| format!(" {} is next.", level.title));
            format!("You left {}, in {moves}.{onward}", board.goal_text())
        }
        (Goal::Finish(goal), Some(last)) if left == 1 => {
            format!("So close: one peg, but on {} and not {}.", board.name(last), board.name(goal))
        }
        _ if left == parity::fewest(board, game.pegs()) => {
            format!("{pegs} left, the fewest that parity allows.")
        }
        _ => format!("No jumps left, and {pegs} remain. The goal was {}.", board.goal_text()),
    };
    let offer = if won { next.map(|_| Button::new("next", "level", "next")) } else { Some(Button::word("review")) };
    Some(Ending { well_done: won, won, text, left: Some(left), moves: game.moves(), offer })
}
