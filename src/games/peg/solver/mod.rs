//! Finds the best result from a position, and proves it best where it can. See docs/solver.md.

mod beam;
mod english;
mod score;
mod space;

use self::beam::Beam;
use self::score::Style;
use self::space::Space;
use super::board::Goal;
use super::hole::Jump;
use super::parity;
use super::position::Position;
use crate::engine::search::{Search, Verdict};

pub const DEFAULT_BUDGET: u64 = 2_000_000;
/// A position of the English game gets this many nodes before the table is worth building.
const BEFORE_TABLE: u64 = 8000;
/// The most positions that one pass keeps, which bounds its memory.
const MAX_KEPT: usize = 3_000_000;
const MAX_WIDTH: usize = 200_000;

/// Why no line can do better.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    Parity,
    Exhaustion,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    /// Whether the board's goal can be met.
    pub verdict: Verdict,
    pub line: Vec<Jump>,
    pub pegs_left: usize,
    pub proof: Option<Proof>,
    pub generated: u64,
}

/// How long to go on once the goal is proved out of reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnLoss {
    FindFewest,
    Spend(u64),
}

struct Solver<'a> {
    position: &'a Position,
    space: Space,
    best: Solution,
    /// No line leaves fewer pegs, for the reason given.
    bound: (usize, Proof),
}

pub fn solve(position: &Position, on_loss: OnLoss, search: &mut Search) -> Solution {
    let (board, pegs) = (position.board(), position.pegs());
    let verdict = match () {
        () if position.is_won() => Verdict::Win,
        () if parity::rules_out_goal(board, pegs) => Verdict::Loss,
        () => Verdict::Unknown,
    };
    let mut solver = Solver {
        position,
        space: Space::new(board),
        best: Solution { verdict, line: Vec::new(), pegs_left: position.pegs_left(), proof: None, generated: 0 },
        bound: (parity::fewest(board, pegs), Proof::Parity),
    };
    solver.check_bound();
    if english::covers(board) {
        // `peg solve` must give the same line whether or not the table is there. A hint need not.
        if on_loss == OnLoss::FindFewest || !english::is_built() {
            search.within(BEFORE_TABLE, |search| solver.widen(search));
        }
        if solver.best.verdict == Verdict::Unknown && search.remaining() > 0 {
            solver.consult_table(search);
        }
    }
    match on_loss {
        OnLoss::Spend(nodes) if solver.best.verdict == Verdict::Loss => search.within(nodes, |s| solver.widen(s)),
        _ => solver.widen(search),
    }
    solver.best
}

impl Solver<'_> {
    /// Runs ever wider beams until the best line is proved best or the budget is spent.
    fn widen(&mut self, search: &mut Search) {
        let (board, pegs) = (self.position.board(), self.position.pegs());
        let widest = MAX_WIDTH.min(MAX_KEPT / self.position.pegs_left());
        let finishes = parity::finishes(board, pegs);
        let target = match board.goal {
            Goal::Finish(hole) if finishes & board.bit(hole) != 0 => Some(hole),
            _ => None,
        };
        let mut width = 4;
        for style in Style::ALL.into_iter().cycle() {
            if self.best.proof.is_some() || search.remaining() == 0 {
                break;
            }
            let score = style.on(board, target);
            let pass = Beam { board, space: &self.space, score: &score, width }.run(pegs, search);
            self.best.generated += pass.generated;
            self.offer(pass.line, pass.meets_goal);
            if pass.exhaustive && self.best.proof.is_none() {
                self.best.proof = Some(Proof::Exhaustion);
                if self.best.verdict == Verdict::Unknown {
                    self.best.verdict = Verdict::Loss;
                }
            }
            if width == widest {
                break;
            }
            width = (width * 2).min(widest);
        }
    }

    fn consult_table(&mut self, search: &mut Search) {
        match english::winning_line(&self.space, self.position.pegs(), search) {
            Some(line) => self.offer(line, true),
            None => {
                self.best.verdict = Verdict::Loss;
                self.bound = (2, Proof::Exhaustion);
                self.check_bound();
            }
        }
    }

    fn offer(&mut self, line: Vec<Jump>, meets_goal: bool) {
        if line.len() > self.best.line.len() || meets_goal && self.best.verdict != Verdict::Win {
            self.best.pegs_left = self.position.pegs_left() - line.len();
            self.best.line = line;
        }
        if meets_goal {
            self.best.verdict = Verdict::Win;
        }
        self.check_bound();
    }

    fn check_bound(&mut self) {
        let (fewest, proof) = self.bound;
        if self.best.pegs_left <= fewest && self.best.verdict != Verdict::Unknown {
            self.best.proof = Some(proof);
        }
    }
}
