//! Proves the fewest moves, by a breadth-first search from both ends that goes a whole move at a time.
//!
//! Once one side has every position within `a` moves of the start, and the other every position within `b` moves of
//! the goal, any line of `a + b` moves passes through a position that both have.

use std::ops::Range;

use super::pagodas::Pagodas;
use super::position_map::PositionMap;
use super::regions::Regions;
use super::space::Space;
use super::task::Task;
use crate::engine::search::Search;
use crate::engine::threads::Threads;
use crate::games::peg::board::{Board, Pegs};
use crate::games::peg::hole::Jump;
use crate::games::peg::position::Position;

/// With more pegs than this there is no hope of a proof, and the time is better spent on a shorter line.
const MOST_PEGS: usize = 36;
/// The most positions that are kept, which bounds the memory whatever the budget.
const MOST_KEPT: usize = 40_000_000;
const BATCH: usize = 4096;
const POSITIONS_PER_TASK: usize = 64;
/// On an open board, a peg has more chains than could ever be listed. A task that meets this many gives up.
const MOST_CHAINS: usize = 20_000;

// Indices into `Bidirectional::sides`. The side opposite `at` is `1 - at`.
const FROM_START: usize = 0;
const FROM_GOAL: usize = 1;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// A line with fewer moves than the one to beat, and with the fewest that there can be.
    Shorter(Vec<Jump>),
    NoneShorter,
    /// The search can be taken up again.
    OutOfBudget,
    TooLarge,
}

pub struct Bidirectional<'a> {
    position: &'a Position,
    /// From the start, and from the goal. The second has pegs and holes swapped.
    sides: [Side; 2],
    /// The side whose frontier is only partly expanded, because the budget ran out.
    growing: Option<usize>,
    pub generated: u64,
}

struct Side {
    space: Space,
    regions: Regions,
    pagodas: Pagodas,
    /// The pegs at the other end.
    floor: u32,
    /// The fewest moves to each position that has been met.
    reached: PositionMap<Option<u8>>,
    /// Every position within so many moves has been met.
    moves: u8,
    /// The positions that take just that many, how many of them have been expanded, and what that has found.
    frontier: Vec<Pegs>,
    expanded: usize,
    next: Vec<Pegs>,
}

/// What one thread has found.
#[derive(Default)]
struct Findings {
    to_keep: Vec<(Pegs, ())>,
    meeting: Option<Pegs>,
    chains: usize,
}

impl<'a> Bidirectional<'a> {
    /// There is none for a position that is too large, or for a goal that can be met in too many ways.
    pub fn new(position: &'a Position, threads: Threads) -> Option<Self> {
        let (board, pegs) = (position.board(), position.pegs());
        let ends = Task::from_every_end(board, pegs).filter(|_| position.pegs_left() <= MOST_PEGS)?;
        let landed = position.landed().filter(|_| position.is_mid_chain()).map_or(0, |hole| board.bit(hole));
        let kept = [pegs, board.goal.holes(), landed];
        let tasks = [Task::forwards(pegs, board.goal), *ends.first()?];
        let mut sides = tasks.map(|task| Side::new(board, task, &kept, threads));
        // The peg that is on the move leaves its region for nothing.
        sides[FROM_GOAL].regions.all.retain(|region| region & landed == 0);
        let mut prover = Self { position, sides, growing: None, generated: 0 };

        // A move that is under way goes on for nothing.
        let mut starts = vec![pegs];
        prover.sides[FROM_START].each_chain(pegs, prover.jumps_going_on(), &mut Vec::new(), &mut |pegs, _| {
            starts.push(pegs);
            starts.len() < MOST_CHAINS
        });
        // Meetings are looked for only after a move, so a goal that the chain under way can reach would be missed.
        let is_provable = starts.len() < MOST_CHAINS && !starts.iter().any(|&pegs| board.goal.is_met(pegs));
        let ends = ends.into_iter().map(|end| end.from).collect();
        for (side, roots) in prover.sides.iter_mut().zip([starts, ends]) {
            let roots = roots.into_iter().map(|pegs| (side.space.canonical(pegs, 0).0, ())).collect();
            side.keep(&[roots], 0);
            side.frontier = std::mem::take(&mut side.next);
        }
        is_provable.then_some(prover)
    }

    /// `to_beat` is the moves of a line that is known. It may not grow from one call to the next.
    pub fn run(&mut self, to_beat: usize, search: &mut Search) -> Outcome {
        loop {
            let [forwards, backwards] = &self.sides;
            let moves_ruled_out = usize::from(forwards.moves + backwards.moves);
            if moves_ruled_out + 1 >= to_beat || forwards.frontier.is_empty() || backwards.frontier.is_empty() {
                return Outcome::NoneShorter;
            }
            let smaller = if backwards.frontier.len() < forwards.frontier.len() { FROM_GOAL } else { FROM_START };
            let at = *self.growing.get_or_insert(smaller);
            if let Some(outcome) = self.grow(at, to_beat, search) {
                return outcome;
            }
            self.growing = None;
        }
    }

    /// Takes one side a move further, unless something stops that.
    fn grow(&mut self, at: usize, to_beat: usize, search: &mut Search) -> Option<Outcome> {
        while self.sides[at].expanded < self.sides[at].frontier.len() {
            let side = &mut self.sides[at];
            if search.remaining() == 0 {
                return Some(Outcome::OutOfBudget);
            }
            let batch = side.expanded..side.frontier.len().min(side.expanded + BATCH);
            side.expanded = batch.end;

            let chunks = self.sides[at].frontier[batch].chunks(POSITIONS_PER_TASK);
            let found = search.threads.map(chunks, |chunk| self.expand(at, chunk, to_beat));
            self.generated += found.iter().map(|found| found.chains as u64).sum::<u64>();
            if let Some(meeting) = found.iter().find_map(|found| found.meeting) {
                return Some(self.line_through(meeting, at).map_or(Outcome::TooLarge, Outcome::Shorter));
            }
            let kept = self.sides.iter().map(|side| side.reached.len()).sum::<usize>();
            if kept > MOST_KEPT || found.iter().any(|found| found.chains >= MOST_CHAINS) {
                return Some(Outcome::TooLarge);
            }
            let side = &mut self.sides[at];
            let to_keep: Vec<_> = found.into_iter().map(|found| found.to_keep).collect();
            // The nodes are the positions that are kept, so that the budget bounds the memory. The last move keeps
            // none, so a batch costs at least a quarter of the positions that it expands.
            let newly_kept = side.keep(&to_keep, side.moves + 1);
            search.steps(newly_kept.max(to_keep.len() * POSITIONS_PER_TASK / 4));
        }
        let side = &mut self.sides[at];
        (side.moves, side.frontier, side.expanded) = (side.moves + 1, std::mem::take(&mut side.next), 0);
        side.pagodas.learn(side.frontier.len(), &|at| side.frontier[at], search.threads);
        None
    }

    fn expand(&self, at: usize, positions: &[Pegs], to_beat: usize) -> Findings {
        let (side, other, all) = (&self.sides[at], &self.sides[1 - at], self.position.board().all());
        let moves = usize::from(side.moves) + 1;
        // What the other side has not met is further than this from its end.
        let least_left = usize::from(other.moves) + 1;
        let (mut found, mut chain) = (Findings::default(), Vec::new());
        for &pegs in positions.iter().filter(|&&pegs| !side.pagodas.rule_out(pegs)) {
            side.each_chain(pegs, side.space.all_jumps(), &mut chain, &mut |pegs, _| {
                found.chains += 1;
                if found.chains >= MOST_CHAINS || side.pagodas.rule_out(pegs) {
                    return false;
                }
                let bound = side.regions.least_moves(pegs, None);
                if bound < least_left && other.moves_to(all & !pegs).is_some() {
                    found.meeting.get_or_insert(pegs);
                } else if moves + bound.max(least_left) < to_beat {
                    found.to_keep.push((side.space.canonical(pegs, 0).0, ()));
                }
                true
            });
        }
        found
    }

    /// The whole line through a position that the side `at` has just met, and that the other side has.
    fn line_through(&self, meeting: Pegs, at: usize) -> Option<Vec<Jump>> {
        let all = self.position.board().all();
        let pegs = if at == FROM_START { meeting } else { all & !meeting };
        let moves = |side: usize| self.sides[side].moves + u8::from(side == at);
        let (first, mut before) = self.way_back(FROM_START, pegs, moves(FROM_START))?;
        let (_, after) = self.way_back(FROM_GOAL, all & !pegs, moves(FROM_GOAL))?;
        before.reverse();
        let going_on = if first == self.position.pegs() {
            Vec::new()
        } else {
            self.sides[FROM_START].find_chain(self.position.pegs(), self.jumps_going_on(), |pegs| pegs == first)?.1
        };
        Some([going_on, before, after].concat())
    }

    /// Where one side began a line of so many moves to `pegs`, and that line's jumps from the last to the first.
    fn way_back(&self, at: usize, mut pegs: Pegs, moves: u8) -> Option<(Pegs, Vec<Jump>)> {
        let (side, other, all) = (&self.sides[at], &self.sides[1 - at], self.position.board().all());
        let mut jumps = Vec::new();
        for earlier in (0..moves).rev() {
            // The other side's moves are this side's, taken back.
            let is_earlier = |swapped: Pegs| side.moves_to(all & !swapped) == Some(earlier);
            let (swapped, chain) = other.find_chain(all & !pegs, other.space.all_jumps(), is_earlier)?;
            pegs = all & !swapped;
            jumps.extend(chain);
        }
        Some((pegs, jumps))
    }

    /// The jumps that would be a part of the position's last move.
    fn jumps_going_on(&self) -> Range<usize> {
        let landed = self.position.landed().and_then(|hole| self.position.board().index(hole));
        landed.map_or(0..0, |hole| self.sides[FROM_START].space.jumps_from(hole as u8))
    }
}

impl Side {
    fn new(board: &Board, task: Task, kept: &[Pegs], threads: Threads) -> Self {
        Self {
            space: Space::keeping(board, task.direction, kept),
            regions: Regions::new(board, task),
            pagodas: Pagodas::new(board, task.goal),
            floor: task.goal.pegs() as u32,
            reached: PositionMap::new(threads),
            moves: 0,
            frontier: Vec::new(),
            expanded: 0,
            next: Vec::new(),
        }
    }

    fn moves_to(&self, pegs: Pegs) -> Option<u8> {
        *self.reached.get(self.space.canonical(pegs, 0).0)?
    }

    /// Notes that these positions can be reached in so many moves, and returns how many of them are new.
    fn keep(&mut self, positions: &[Vec<(Pegs, ())>], moves: u8) -> usize {
        let before = self.next.len();
        let is_new = |known: &mut Option<u8>, _: &()| known.is_none() && known.replace(moves).is_none();
        self.next
            .extend(self.reached.update(positions, is_new).filter(|&(_, is_new)| is_new).map(|(&(pegs, _), _)| pegs));
        self.next.len() - before
    }

    /// Visits the position after each chain that begins with one of `jumps`. `visit` says whether to go on with it.
    fn each_chain(
        &self,
        pegs: Pegs,
        jumps: Range<usize>,
        chain: &mut Vec<Jump>,
        visit: &mut dyn FnMut(Pegs, &[Jump]) -> bool,
    ) {
        if pegs.count_ones() <= self.floor {
            return;
        }
        for jump in self.space.jumps[jumps].iter().filter(|jump| jump.is_open(pegs)) {
            chain.push(jump.jump);
            if visit(pegs ^ jump.flips, chain) {
                self.each_chain(pegs ^ jump.flips, self.space.jumps_from(jump.ends), chain, visit);
            }
            chain.pop();
        }
    }

    fn find_chain(
        &self,
        pegs: Pegs,
        jumps: Range<usize>,
        is_wanted: impl Fn(Pegs) -> bool,
    ) -> Option<(Pegs, Vec<Jump>)> {
        let (mut found, mut chains) = (None, 0);
        self.each_chain(pegs, jumps, &mut Vec::new(), &mut |pegs, chain| {
            if found.is_none() && is_wanted(pegs) {
                found = Some((pegs, chain.to_vec()));
            }
            chains += 1;
            found.is_none() && chains < MOST_CHAINS
        });
        found
    }
}
