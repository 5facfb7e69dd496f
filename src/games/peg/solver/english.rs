//! Every winning position of the English game, from the centre to the centre.
//!
//! Swapping pegs and holes turns a game played forwards into one played backwards, and the start
//! into the finish. So only the first half is searched: a position with 17 pegs wins if a jump
//! leads to the complement of another reachable one, and the second half of the table is the
//! complement of the first.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::space::Space;
use crate::engine::search::Search;
use crate::games::peg::board::{Board, Goal, Pegs, members};
use crate::games::peg::hole::{Hole, Jump};

const ALL: u64 = (1 << 33) - 1;
const START: u64 = ALL ^ 1 << 16;
const HALF: usize = 15;

/// For each number of jumps up to `HALF`, the winning positions, sorted. With the number of pegs
/// known, 32 of a position's 33 bits name it.
type Table = Vec<Vec<u32>>;

static TABLE: OnceLock<Table> = OnceLock::new();

/// Whether the table answers for every position of this board's game.
///
/// Parity lets a last peg stand only in the centre or three holes from it, and the jump to such a
/// hole could have gone to the centre instead. So "one peg anywhere" is the same question.
pub fn covers(board: &Board) -> bool {
    let goal = matches!(board.goal, Goal::Pegs(1) | Goal::Finish(Hole { col: 3, row: 3 }));
    goal && board.start == Pegs::from(START) && board.is_english()
}

/// A line from `pegs` to the centre, if there is one.
pub fn winning_line(space: &Space, pegs: Pegs, search: &mut Search) -> Option<Vec<Jump>> {
    let table = TABLE.get_or_init(|| build(space, search));
    let wins = |pegs: Pegs| {
        let early = if pegs.count_ones() > 16 { pegs } else { pegs ^ Pegs::from(ALL) };
        table[32 - early.count_ones() as usize]
            .binary_search(&(space.canonical(early) as u32))
            .is_ok()
    };
    let mut pegs = pegs;
    let mut line = Vec::new();
    while pegs.count_ones() > 1 {
        let next = space.jumps.iter().find(|jump| jump.is_open(pegs) && wins(pegs ^ jump.flips))?;
        pegs ^= next.flips;
        line.push(next.jump);
    }
    Some(line)
}

/// A position under all eight symmetries.
type Images = [u64; 8];

/// Lookups by eleven holes at a time, which make a position's children in a few instructions each.
struct Stepper {
    images: Vec<[Images; 3]>,
    /// The jumps that these holes do not forbid.
    open: Vec<[u128; 3]>,
    flips: Vec<Images>,
}

impl Stepper {
    fn new(space: &Space) -> Self {
        let images = |pegs: Pegs| {
            let mut all = [pegs as u64; 8];
            all[1..]
                .iter_mut()
                .zip(space.images(pegs))
                .for_each(|(slot, image)| *slot = image as u64);
            all
        };
        let open = |set: Pegs, shift: u32| {
            let allowed = space
                .jumps
                .iter()
                .map(|jump| (set << shift ^ jump.needs) & jump.flips & 0x7ff << shift == 0);
            allowed.zip(0..).map(|(allowed, at)| u128::from(allowed) << at).sum()
        };
        Self {
            images: (0..2048).map(|set| [0, 11, 22].map(|shift| images(set << shift))).collect(),
            open: (0..2048).map(|set| [0, 11, 22].map(|shift| open(set, shift))).collect(),
            flips: space.jumps.iter().map(|jump| images(jump.flips)).collect(),
        }
    }

    /// The canonical form of each child of `pegs`, or of each child's complement.
    #[inline]
    fn children(&self, pegs: u64, complement: bool) -> impl Iterator<Item = u32> {
        let [a, b, c] = [0, 11, 22].map(|shift| (pegs >> shift & 0x7ff) as usize);
        let invert = if complement { ALL } else { 0 };
        let images: Images = std::array::from_fn(|n| {
            (self.images[a][0][n] | self.images[b][1][n] | self.images[c][2][n]) ^ invert
        });
        members(self.open[a][0] & self.open[b][1] & self.open[c][2]).map(move |jump| {
            images.iter().zip(&self.flips[jump]).fold(ALL, |least, (a, b)| least.min(a ^ b)) as u32
        })
    }
}

/// Puts back the bit that the table leaves out.
fn whole(low: u32, jumps: usize) -> u64 {
    u64::from(low) | u64::from(low.count_ones() as usize != 32 - jumps) << 32
}

fn build(space: &Space, search: &mut Search) -> Table {
    let stepper = Stepper::new(space);
    let sorted = |set: &FxHashSet<u32>| {
        let mut list: Vec<_> = set.iter().copied().collect();
        list.sort_unstable();
        list
    };
    let mut layers = vec![vec![START as u32]];
    let mut reached = FxHashSet::default();
    for jumps in 0..HALF {
        search.building(jumps.pow(4) * 60 / HALF.pow(4));
        reached = FxHashSet::with_capacity_and_hasher(layers[jumps].len() * 2, Default::default());
        for &pegs in &layers[jumps] {
            stepper.children(whole(pegs, jumps), false).for_each(|child| _ = reached.insert(child));
        }
        layers.push(sorted(&reached));
    }
    search.building(60);
    layers[HALF].retain(|&pegs| {
        stepper.children(whole(pegs, HALF), true).any(|child| reached.contains(&child))
    });
    drop(reached);
    for jumps in (0..HALF).rev() {
        search.building(100 - jumps);
        // The children of a complement are the complements of the parents.
        let parents = layers[jumps + 1]
            .iter()
            .flat_map(|&pegs| stepper.children(whole(pegs, jumps + 1) ^ ALL, true));
        let parents: FxHashSet<u32> = parents.collect();
        layers[jumps].retain(|pegs| parents.contains(pegs));
    }
    layers.iter().map(|layer| layer.to_vec()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::peg::tests::on_board;

    #[test]
    fn the_table_holds_the_published_number_of_winning_positions() {
        let space = Space::new(on_board("english").board());
        assert!(winning_line(&space, START.into(), &mut Search::unwatched(0)).is_some());
        assert_eq!(2 * TABLE.get().unwrap().iter().map(Vec::len).sum::<usize>(), 1_679_072);
    }
}
