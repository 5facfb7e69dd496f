//! What the screen says about peg solitaire.

use crate::engine::game::Game;
use crate::engine::matches::Match;
use crate::engine::text::{count, sentence};
use crate::engine::turn::Outcome;
use crate::games::peg::board::{Goal, Lattice};
use crate::games::peg::hole::Jump;
use crate::games::peg::position::Position;
use crate::games::peg::start::{BoardName, Start};
use crate::games::peg::{notation, parity};
use crate::ui::kit::canvas::Spot;
use crate::ui::kit::chrome::Button;
use crate::ui::kit::commands;
use crate::ui::kit::intent::{Action, Intent};
use crate::ui::play::view::{Ending, Manual, Wording};

impl Wording for Position {
    fn subtitle(start: &Start) -> String {
        start.board.title()
    }

    fn manual(&self) -> Manual {
        let board = self.board();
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
        let jump = self.legal_moves().first().copied();
        let typed = match (board.lattice, jump) {
            (Lattice::Square, Some(jump)) => {
                format!(
                    "A hole, then u, d, l or r ({}), or two holes ({}).",
                    notation::shortest(self, jump),
                    self.write(jump)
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
            words: vec![
                ("empty", "Choose the starting hole", Intent::Act(Action::Edit)),
                ("daily", "Play today's puzzle", Intent::start(Start::on(BoardName::Today))),
                ("random", "Play a random puzzle", Intent::start(Start::on(BoardName::Random))),
            ],
        }
    }

    fn welcome(game: &Match<Self>) -> String {
        let goal = || format!("Jump pegs until you have {}.", game.position().board().goal_text());
        warning(game.position()).map_or_else(goal, str::to_owned)
    }

    fn progress(game: &Match<Self>) -> String {
        count(game.position().pegs_left(), "peg")
    }

    fn describe(&self, jump: Jump, _: &Self) -> String {
        let (from, to) = (self.board().name(jump.from), self.board().name(jump.to));
        match notation::direction(jump).filter(|_| self.board().lattice == Lattice::Square) {
            Some(way) => format!("{from} jumps {way} to {to}."),
            None => sentence(&format!("{from} jumps to {to}")),
        }
    }

    fn example(&self, _: Option<Jump>) -> Option<String> {
        self.open_jumps().next().map(|jump| notation::shortest(self, jump))
    }

    fn read_out(&self, spot: Spot) -> String {
        let hole = self.board().holes()[spot];
        format!("{}, {}", self.board().name(hole), if self.has_peg(hole) { "peg" } else { "empty" })
    }

    fn ending(game: &Match<Self>, outcome: Outcome) -> Ending {
        if outcome == Outcome::Stuck {
            return Ending { text: shortfall(game.position()), offer: Some(commands::REVIEW.button()) };
        }
        let (position, next) = (game.position(), game.start().next_level());
        let onward = next.as_ref().map_or(String::new(), |next| format!(" {} is next.", next.board.title()));
        let text =
            format!("You left {}, in {}.{onward}", position.board().goal_text(), count(position.moves(), "move"));
        Ending { text, offer: next.map(|next| Button::new("next", "level", Intent::start(next))) }
    }
}

/// What parity says of the goal, if it rules it out.
pub fn warning(game: &Position) -> Option<&'static str> {
    parity::rules_out_goal(game.board(), game.pegs()).then(|| match parity::fewest(game.board(), game.pegs()) {
        1 => "Parity rules out a last peg on that hole.",
        _ => "Parity rules out one peg from this start: two at best.",
    })
}

/// How a game with no jump left falls short of its goal.
fn shortfall(game: &Position) -> String {
    let (board, left) = (game.board(), game.pegs_left());
    let pegs = count(left, "peg");
    match (board.goal, game.filled().next()) {
        (Goal::Finish(goal), Some(last)) if left == 1 => {
            format!("So close: one peg, but on {} and not {}.", board.name(last), board.name(goal))
        }
        _ if left == parity::fewest(board, game.pegs()) => format!("{pegs} left, the fewest that parity allows."),
        _ => format!("No jumps left, and {pegs} remain. The goal was {}.", board.goal_text()),
    }
}
