//! Pagoda functions, which prove positions lost, and which a search finds for itself as it goes.
//!
//! A pagoda function gives each hole a weight, such that no jump raises the sum over the pegs. A position that weighs
//! less than the goal cannot reach it. Linear programming finds such a function for a position if there is one, but
//! slowly. So it is asked of a few positions in each layer, and its answers are tried on all the rest.

use super::simplex::{self, Column};
use crate::engine::threads::Threads;
use crate::games::peg::board::{Board, Pegs, members};
use crate::games::peg::goal::Goal;

/// So many functions are added up side by side, which the compiler turns into vector instructions.
const LANES: usize = 16;
/// Once there are this many functions, a new one takes the place of the oldest.
const MOST: usize = 8 * LANES;
/// The weights of 128 holes then add up within an `i16`.
const LARGEST_SCALE: i16 = 120;
/// A linear program takes about as long as searching one position for each so many of its cells, times its rows.
const WORK_PER_NODE: usize = 500;

type Lanes = [i16; LANES];

/// A function for each lane.
#[derive(Clone)]
struct Group {
    /// For each eight holes, the weight of any pegs in them.
    by_byte: Vec<[Lanes; 256]>,
    of_goal: Lanes,
}

pub struct Pagodas {
    holes: usize,
    /// A goal that names no holes gets no functions.
    goal: Pegs,
    /// What each jump takes from the board.
    jumps: Vec<Column>,
    groups: Vec<Group>,
    found: usize,
    /// The positions that have been searched since the last linear program.
    credit: usize,
}

impl Pagodas {
    pub fn new(board: &Board, goal: Goal) -> Self {
        let at = |hole| board.index(hole).unwrap_or(0);
        let jumps = board.jumps().map(|jump| [(at(jump.from), 1.0), (at(jump.over()), 1.0), (at(jump.to), -1.0)]);
        let (holes, goal) = (board.holes().len(), goal.holes());
        Self { holes, goal, jumps: jumps.collect(), groups: Vec::new(), found: 0, credit: 0 }
    }

    #[inline]
    pub fn rule_out(&self, pegs: Pegs) -> bool {
        self.groups.iter().any(|group| {
            let mut surplus = group.of_goal.map(|weight| -weight);
            for (table, byte) in group.by_byte.iter().zip(pegs.to_le_bytes()) {
                surplus.iter_mut().zip(table[usize::from(byte)]).for_each(|(sum, weight)| *sum += weight);
            }
            surplus.into_iter().fold(0, i16::min) < 0
        })
    }

    /// Looks for functions that rule out some of `count` positions, taking a share of the time that searching them
    /// will.
    pub fn learn(&mut self, count: usize, position: &dyn Fn(usize) -> Pegs, threads: Threads) {
        if self.goal == 0 {
            return;
        }
        let cost = self.holes * self.holes * self.jumps.len() / WORK_PER_NODE + 1;
        self.credit += count;
        let samples = (self.credit / cost).min(MOST).min(count);
        self.credit %= cost;
        let sampled = (0..samples).map(|at| position(at * (count / samples))).filter(|&pegs| !self.rule_out(pegs));
        for (pegs, weights) in threads.map(sampled, |pegs| (pegs, self.function_against(pegs))) {
            if let Some(weights) = weights.filter(|_| !self.rule_out(pegs)) {
                self.add(&weights);
            }
        }
    }

    /// Integer weights that are a pagoda function, and by which `pegs` weigh less than the goal.
    fn function_against(&self, pegs: Pegs) -> Option<Vec<i16>> {
        let to_take: Vec<_> =
            (0..self.holes).map(|at| f64::from((pegs >> at & 1) as i8 - (self.goal >> at & 1) as i8)).collect();
        let fractions = simplex::separating_weights(&self.jumps, &to_take)?;
        // They are mostly fractions with a small denominator, so try the scales that bring all within 1e-4 of integers.
        let makes_integers =
            |&scale: &i16| fractions.iter().all(|fraction| ((fraction * f64::from(scale)).abs() + 1e-4).fract() < 2e-4);
        let scale = (1..LARGEST_SCALE).find(makes_integers).unwrap_or(LARGEST_SCALE);
        let mut weights: Vec<_> =
            fractions.iter().map(|fraction| (fraction.clamp(-1.0, 1.0) * f64::from(scale)).round() as i16).collect();
        // Each jump takes one peg, so adding to every weight makes up for whatever rounding has let a jump gain.
        let gain = |[(from, _), (over, _), (to, _)]: &Column| weights[*to] - weights[*from] - weights[*over];
        let greatest_gain = self.jumps.iter().map(gain).fold(0, i16::max);
        (greatest_gain <= 1).then_some(())?;
        weights.iter_mut().for_each(|weight| *weight += greatest_gain);
        (weigh(&weights, pegs) < weigh(&weights, self.goal)).then_some(weights)
    }

    fn add(&mut self, weights: &[i16]) {
        let (at, lane) = (self.found % MOST / LANES, self.found % LANES);
        self.found += 1;
        if at == self.groups.len() {
            self.groups.push(Group { by_byte: vec![[[0; LANES]; 256]; self.holes.div_ceil(8)], of_goal: [0; LANES] });
        }
        let group = &mut self.groups[at];
        group.of_goal[lane] = weigh(weights, self.goal);
        for (table, weights) in group.by_byte.iter_mut().zip(weights.chunks(8)) {
            (0..1 << weights.len()).for_each(|pegs| table[pegs][lane] = weigh(weights, pegs as Pegs));
        }
    }
}

fn weigh(weights: &[i16], pegs: Pegs) -> i16 {
    members(pegs).map(|at| weights[at]).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::peg::tests::on_board;
    use crate::testing::{random_game, seeded};

    proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn what_is_learned_from_other_games_never_rules_out_a_game_that_reaches_the_goal(seed: u64, board in 0..4usize) {
            let start = on_board(["wiegleb", "diamond", "hexagon37", "english lattice=diagonal"][board]);
            let (line, end) = random_game(&start, seed, 25);
            let mut pagodas = Pagodas::new(start.board(), Goal::Pattern(end.pegs()));
            let other_game = |at: usize| random_game(&start, seed ^ at as u64, at % 24).1.pegs();
            pagodas.learn(100_003, &other_game, Threads::ONE);
            prop_assert!(pagodas.found > 0);
            prop_assert!((0..=line.len()).all(|jumps| !pagodas.rule_out(start.after(&line[..jumps]).pegs())));
        }
    }
}
