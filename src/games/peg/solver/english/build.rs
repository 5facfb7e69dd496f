//! Works out the first half of the English table.
//!
//! It lists what can be reached in 15 jumps. A position there wins if one more jump gives the complement
//! of another. The winning positions before those are the reached ones that lead to them.

use super::HALF;
use super::keys::{ALL, CENTRE, Key, Keys, Lookup};
use super::position_set::PositionSet;
use crate::engine::search::Search;
use crate::games::peg::board::{Board, members};

/// Weights for the holes, such that no jump raises the sum over the pegs. A position that weighs
/// less than the finish cannot win.
#[rustfmt::skip]
const PAGODA: [i8; 33] = [
           -1, 0, -1,
            1, 1,  1,
    -1, 1,  0, 1,  0, 1, -1,
     0, 1,  1, 2,  1, 1,  0,
    -1, 1,  0, 1,  0, 1, -1,
            1, 1,  1,
           -1, 0, -1,
];

pub fn winning_levels(board: &Board, keys: &Keys, search: &mut Search) -> Vec<Vec<Key>> {
    let mut stepper = Stepper::new(board, keys);
    let weights = Lookup::new(|pegs, _| members(pegs.into()).map(|hole| PAGODA[hole]).sum::<i8>());
    let weigh = |pegs: u64| weights.parts(pegs).into_iter().sum::<i8>();
    let (finish, full) = (weigh(CENTRE), weigh(ALL));

    let mut levels = vec![vec![keys.least(ALL ^ CENTRE)]];
    for jumps in 1..=HALF {
        let parents = levels[jumps - 1].iter().map(|&key| keys.pegs(key));
        levels.push(stepper.step(parents, 0, |key| weigh(keys.pegs(key)) >= finish));
        search.building(jumps.pow(6) * 70 / HALF.pow(6));
    }

    // Two positions that meet weigh at least as much as a full board, so the few heavy ones find every pair.
    let middle = || levels[HALF].iter().map(|&key| keys.pegs(key));
    let heavy = middle().filter(|&pegs| 2 * weigh(pegs) >= full);
    let mut winners = stepper.step(heavy, ALL, among(&levels[HALF]));
    winners.extend(stepper.step(winners.iter().map(|&key| keys.pegs(key)), ALL, among(&levels[HALF])));
    winners.sort_unstable();
    winners.dedup();
    levels[HALF] = winners;

    for jumps in (0..HALF).rev() {
        // The parents of a position are the complements of its complement's children.
        let complements = levels[jumps + 1].iter().map(|&key| keys.pegs(key) ^ ALL);
        levels[jumps] = stepper.step(complements, ALL, among(&levels[jumps]));
        search.building(100 - 2 * jumps);
    }
    levels
}

/// Tells whether each key is in a sorted list. It must be asked of the highest key first.
fn among(mut sorted: &[Key]) -> impl FnMut(Key) -> bool {
    move |key| {
        while let [lower @ .., highest] = sorted
            && *highest > key
        {
            sorted = lower;
        }
        sorted.last() == Some(&key)
    }
}

struct Stepper<'a> {
    keys: &'a Keys,
    /// The jumps that these holes do not forbid.
    open: Lookup<[u64; 2]>,
    /// What each jump changes in a position's keys.
    flips: [[[Key; 8]; 64]; 2],
    position_set: PositionSet<'a>,
}

impl<'a> Stepper<'a> {
    fn new(board: &Board, keys: &'a Keys) -> Self {
        let bit = |hole| board.bit(hole) as u64;
        let jumps: Vec<_> = board.jumps().map(|jump| (bit(jump.from) | bit(jump.over()), bit(jump.to))).collect();
        let open = Lookup::new(|pegs, holes| {
            let mut open = [0; 2];
            for (at, &(needs, to)) in jumps.iter().enumerate() {
                open[at / 64] |= u64::from((pegs ^ needs) & (needs | to) & holes == 0) << (at % 64);
            }
            open
        });
        let mut flips = [[[0; 8]; 64]; 2];
        for (at, &(needs, to)) in jumps.iter().enumerate() {
            flips[at / 64][at % 64] = keys.images(needs | to);
        }
        Self { keys, open, flips, position_set: PositionSet::new(keys) }
    }

    /// The wanted children of `parents`, sorted, with pegs and holes changing places in `swapped`.
    fn step(
        &mut self,
        parents: impl Iterator<Item = u64>,
        swapped: u64,
        is_wanted: impl FnMut(Key) -> bool,
    ) -> Vec<Key> {
        for pegs in parents {
            let (images, [a, b, c]) = (self.keys.images(pegs ^ swapped), self.open.parts(pegs));
            for (half, flips) in self.flips.iter().enumerate() {
                let mut open = a[half] & b[half] & c[half];
                while open != 0 {
                    let flips = &flips[open.trailing_zeros() as usize];
                    self.position_set.add(|symmetry| images[symmetry] ^ flips[symmetry]);
                    open &= open - 1;
                }
            }
        }
        self.position_set.take(is_wanted)
    }
}
