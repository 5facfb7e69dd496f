//! Takes a line to the goal, and looks for one of fewer moves.

use super::beam;
use super::bidirectional::{Bidirectional, Outcome};
use super::few_moves::{BACKWARDS, FORWARDS, PassConfig};
use super::local_search::LocalSearch;
use crate::engine::search::Search;
use crate::games::peg::hole::Jump;
use crate::games::peg::position::Position;

const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 4;
/// A round of passes is followed by this many times its nodes for the proof, or if that has no hope, for a local
/// search.
const SHARE: u64 = 12;
/// Until the passes are this wide, wider ones do more good than a local search.
const LOCAL_WIDTH: usize = 1000;

const ROUND: [PassConfig; 3] = [BACKWARDS, PassConfig { kept: 40, ..FORWARDS }, FORWARDS];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shortest {
    pub line: Vec<Jump>,
    /// The moves that it adds to the game's.
    pub moves: usize,
    /// Whether no line to the goal has fewer.
    pub is_proved: bool,
    pub generated: u64,
}

struct Shortener<'a> {
    position: &'a Position,
    best: Shortest,
}

impl Shortest {
    /// A line from `position` that no search has tried to better.
    pub fn given(position: &Position, line: Vec<Jump>, is_proved: bool) -> Self {
        let moves = position.moves_in(&line);
        Self { line, moves, is_proved: is_proved || moves == 0, generated: 0 }
    }
}

/// A round of passes, once it is over.
struct Round {
    width: usize,
    nodes: u64,
}

/// The line of `best` must lead from `position` to the goal.
pub fn shorten(position: &Position, best: Shortest, search: &mut Search) -> Shortest {
    let mut shortener = Shortener { position, best };
    shortener.run_rounds(search, &mut |_, _, _| {});
    shortener.best
}

/// The same with a proof from both ends and a local search, which repay only a budget of millions.
pub fn shorten_at_length(position: &Position, best: Shortest, search: &mut Search) -> Shortest {
    // `prove` drops the prover if the position turns out too large for it.
    let (mut prover, mut local_search) = (Bidirectional::new(position, search.threads), LocalSearch::new());
    let mut shortener = Shortener { position, best };
    shortener.run_rounds(search, &mut |shortener, Round { width, nodes }, search| {
        search.within(SHARE * nodes, |search| shortener.prove(&mut prover, search));
        if width >= LOCAL_WIDTH {
            let share = if prover.is_some() { 1 } else { SHARE };
            search.within(share * nodes, |search| shortener.search_locally(&mut local_search, search));
        }
    });
    shortener.prove(&mut prover, search);
    shortener.search_locally(&mut local_search, search);
    shortener.best
}

impl Shortener<'_> {
    fn run_rounds(&mut self, search: &mut Search, after_each: &mut dyn FnMut(&mut Self, Round, &mut Search)) {
        for width in beam::widths(FIRST_WIDTH, GROWTH, self.position.pegs_left()) {
            let before = search.spent();
            ROUND.into_iter().for_each(|config| self.pass(config, width, search));
            after_each(self, Round { width, nodes: search.spent() - before }, search);
        }
    }

    fn goes_on(&self, search: &Search) -> bool {
        !self.best.is_proved && search.remaining() > 0
    }

    fn offer(&mut self, line: &[Jump]) {
        let moves = self.position.moves_in(line);
        if moves < self.best.moves {
            (self.best.moves, self.best.line) = (moves, line.to_vec());
        }
    }

    fn pass(&mut self, config: PassConfig, width: usize, search: &mut Search) {
        // On an awkward board, saving moves can strand pegs. Then the pass is run again with moves at half the cost.
        for config in [config, PassConfig { costs: config.costs.map(&mut |cost| cost / 2), ..config }] {
            if !self.goes_on(search) {
                return;
            }
            let outcome = config.run(self.position, &self.best.line, self.best.moves, width, search);
            outcome.line.inspect(|line| self.offer(line));
            self.best.is_proved = outcome.saw_all;
            self.best.generated += outcome.generated;
            if !outcome.is_stranded {
                return;
            }
        }
    }

    fn search_locally(&mut self, local_search: &mut LocalSearch, search: &mut Search) {
        while self.goes_on(search) {
            let shortest = local_search.step(self.position, &self.best.line, search).map(<[_]>::to_vec);
            shortest.inspect(|line| self.offer(line));
            self.best.generated += std::mem::take(&mut local_search.generated);
        }
    }

    fn prove(&mut self, slot: &mut Option<Bidirectional>, search: &mut Search) {
        let Some(prover) = slot.as_mut().filter(|_| !self.best.is_proved) else { return };
        let outcome = prover.run(self.best.moves, search);
        self.best.generated += std::mem::take(&mut prover.generated);
        match outcome {
            Outcome::Shorter(line) => {
                self.best = Shortest { moves: self.position.moves_in(&line), line, is_proved: true, ..self.best };
            }
            Outcome::NoneShorter => self.best.is_proved = true,
            Outcome::OutOfBudget => {}
            Outcome::TooLarge => *slot = None,
        }
    }
}
