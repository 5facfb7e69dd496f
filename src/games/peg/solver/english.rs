//! Every winning position of the English game, from the centre to the centre.
//!
//! Swapping pegs and holes turns a game played forwards into one played backwards, and the start
//! into the finish. So only the first half is searched: a position with 17 pegs wins if a jump
//! leads to the complement of another reachable one, and the second half of the table is the
//! complement of the first.

use std::sync::OnceLock;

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

pub fn is_built() -> bool {
    TABLE.get().is_some()
}

/// A line from `pegs` to the centre, if there is one.
pub fn winning_line(space: &Space, pegs: Pegs, search: &mut Search) -> Option<Vec<Jump>> {
    let table = TABLE.get_or_init(|| build(space, search));
    let wins = |pegs: Pegs| {
        let early = if pegs.count_ones() > 16 { pegs } else { pegs ^ Pegs::from(ALL) };
        table[32 - early.count_ones() as usize].binary_search(&(space.canonical(early) as u32)).is_ok()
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
            all[1..].iter_mut().zip(space.images(pegs)).for_each(|(slot, image)| *slot = image as u64);
            all
        };
        let open = |set: Pegs, shift: u32| {
            let allowed = space.jumps.iter().map(|jump| (set << shift ^ jump.needs) & jump.flips & 0x7ff << shift == 0);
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
    fn children(&self, pegs: u64, complement: bool) -> impl Iterator<Item = u64> {
        let [a, b, c] = [0, 11, 22].map(|shift| (pegs >> shift & 0x7ff) as usize);
        let invert = if complement { ALL } else { 0 };
        let images: Images =
            std::array::from_fn(|n| (self.images[a][0][n] | self.images[b][1][n] | self.images[c][2][n]) ^ invert);
        members(self.open[a][0] & self.open[b][1] & self.open[c][2])
            .map(move |jump| images.iter().zip(&self.flips[jump]).fold(ALL, |least, (a, b)| least.min(a ^ b)))
    }
}

/// One bit for each position of the start's parity class. The class fixes what is in c1, d1, c2 and
/// d2 once the other holes are known, which leaves 29 bits of address.
struct Reached(Vec<u64>);

impl Reached {
    #[inline]
    fn slot(&mut self, pegs: u64) -> (&mut u64, u64) {
        let address = pegs >> 5 << 1 | pegs >> 2 & 1;
        (&mut self.0[(address >> 6) as usize], 1 << (address & 63))
    }

    /// Gives the bit `value` for each child of `layer`, or each child's complement, and lists those
    /// for which that was a change. Nothing here branches on a bit, so the cache misses overlap.
    fn turn(&mut self, stepper: &Stepper, layer: &[u64], complement: bool, value: bool) -> Vec<u64> {
        let (mut changed, mut batch) = (Vec::new(), Vec::new());
        for parents in layer.chunks(256) {
            batch.clear();
            for &pegs in parents {
                batch.extend(stepper.children(pegs, complement));
            }
            let mut kept = 0;
            for at in 0..batch.len() {
                let (word, bit) = self.slot(batch[at]);
                let differs = (*word & bit != 0) != value;
                *word ^= bit * u64::from(differs);
                batch[kept] = batch[at];
                kept += usize::from(differs);
            }
            changed.extend_from_slice(&batch[..kept]);
        }
        changed
    }
}

/// Weights for the holes, such that no jump raises the sum over the pegs. A position that weighs
/// less than the finish cannot win, so its children are not worth listing.
#[rustfmt::skip]
const PAGODA: [i32; 33] = [
           -1, 0, -1,
            1, 1,  1,
    -1, 1,  0, 1,  0, 1, -1,
     0, 1,  1, 2,  1, 1,  0,
    -1, 1,  0, 1,  0, 1, -1,
            1, 1,  1,
           -1, 0, -1,
];

fn build(space: &Space, search: &mut Search) -> Table {
    let (stepper, mut reached) = (Stepper::new(space), Reached(vec![0; 1 << 23]));
    let weights =
        [-1, 1, 2].map(|weight| (weight, (0..33).map(|at| u64::from(PAGODA[at] == weight) << at).sum::<u64>()));
    let weigh =
        |pegs: u64| weights.iter().map(|(weight, holes)| weight * (pegs & holes).count_ones() as i32).sum::<i32>();
    let mut layer = vec![START];
    for jumps in 1..=HALF {
        layer = reached.turn(&stepper, &layer, false, true);
        layer.retain(|&pegs| weigh(pegs) >= weigh(ALL ^ START));
        search.building(jumps.pow(6) * 50 / HALF.pow(6));
    }
    let mut table = vec![vec![START as u32]; HALF + 1];
    for jumps in (1..=HALF).rev() {
        layer = reached.turn(&stepper, &layer, true, false);
        table[jumps] = layer.iter().map(|&pegs| pegs as u32).collect();
        table[jumps].sort_unstable();
        // The children of a complement are the complements of the parents.
        layer.iter_mut().for_each(|pegs| *pegs ^= ALL);
        search.building(100 - jumps);
    }
    table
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
