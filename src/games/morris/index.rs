//! Numbers the states densely, with one number for all sixteen images of a state.
//!
//! The symmetries are the square's eight, each with or without swapping the two squares. A state is
//! turned so that the mover's discs take their least form, which names a class. The other side's
//! discs are then ranked among the points that are left.

use super::board::{DISCS, Point, Points, points};
use super::state::State;

const COUNTS: usize = DISCS as usize + 1;
const STAGES: usize = 2 * DISCS as usize + 1;

const CHOOSE: [[u32; COUNTS + 1]; 17] = {
    let (mut choose, mut n) = ([[0; COUNTS + 1]; 17], 0);
    while n <= 16 {
        choose[n][0] = 1;
        let mut k = 1;
        while n > 0 && k <= COUNTS {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    choose
};

pub struct Index {
    /// For each symmetry, the images of a set's low and high bytes.
    images: Vec<[[Points; 256]; 2]>,
    /// For each set of discs: its class, and the symmetries that take it to its least form.
    classes: Vec<(u16, u16)>,
    /// For each number of discs, the least form of each class.
    forms: [Vec<Points>; COUNTS],
    /// Where the states begin, by discs unplaced, the mover's discs and the other's.
    offsets: [[[u32; COUNTS]; COUNTS]; STAGES],
    pub len: usize,
}

/// The numbers of discs that the mover and the other can have on the board, with `unplaced` in hand.
/// A mover with fewer than three in all has lost, and needs no entry.
fn counts(unplaced: u8) -> impl Iterator<Item = (usize, usize)> {
    let on_board = |hand: u8| usize::from(3u8.saturating_sub(hand))..=usize::from(DISCS - hand);
    on_board(unplaced.div_ceil(2)).flat_map(move |mine| on_board(unplaced / 2).map(move |theirs| (mine, theirs)))
}

fn moved(symmetry: usize, point: Point) -> Points {
    let (col, row) = point.cell();
    let scale = |n: u8| if symmetry & 8 == 0 { n } else { [1, 0, 2, 4, 3][usize::from(n)] };
    let flip = |n: u8, bit: usize| if symmetry & bit == 0 { n } else { 4 - n };
    let (x, y) = (flip(scale(col), 1), flip(scale(row), 2));
    if symmetry & 4 == 0 { Point::at(x, y) } else { Point::at(y, x) }.map_or(0, Point::bit)
}

impl Index {
    pub fn new() -> Self {
        let byte = |symmetry, shift: u32| {
            std::array::from_fn(|set| points((set as Points) << shift).map(|p| moved(symmetry, p)).sum())
        };
        let images = (0..16).map(|symmetry| [byte(symmetry, 0), byte(symmetry, 8)]).collect();
        let (forms, offsets) = Default::default();
        let mut index = Self { images, classes: vec![(0, 0); 1 << 16], forms, offsets, len: 0 };
        for set in (0..=Points::MAX).filter(|set| set.count_ones() <= DISCS.into()) {
            let least = index.images(set).min().unwrap_or(set);
            let onto = index.images(set).zip(0..).map(|(image, symmetry)| u16::from(image == least) << symmetry).sum();
            let forms = &mut index.forms[set.count_ones() as usize];
            if least == set {
                index.classes[usize::from(set)].0 = forms.len() as u16;
                forms.push(set);
            }
            index.classes[usize::from(set)] = (index.classes[usize::from(least)].0, onto);
        }
        for unplaced in 0..STAGES {
            for (mine, theirs) in counts(unplaced as u8) {
                index.offsets[unplaced][mine][theirs] = index.len as u32;
                index.len += index.forms[mine].len() * CHOOSE[16 - mine][theirs] as usize;
            }
        }
        index
    }

    #[inline]
    fn image(&self, symmetry: usize, set: Points) -> Points {
        let [low, high] = &self.images[symmetry];
        low[usize::from(set & 255)] | high[usize::from(set >> 8)]
    }

    pub fn images(&self, set: Points) -> impl Iterator<Item = Points> {
        (0..16).map(move |symmetry| self.image(symmetry, set))
    }

    /// The class of the mover's discs, and both sides' discs in their least form.
    #[inline]
    fn reduce(&self, state: State) -> (u16, Points, Points) {
        let (class, onto) = self.classes[usize::from(state.mine)];
        let theirs = points(onto).map(|symmetry| self.image(symmetry.index(), state.theirs)).min();
        (class, self.image(onto.trailing_zeros() as usize, state.mine), theirs.unwrap_or(0))
    }

    /// The number of a state that passed `Setup::check`, and whose mover is not short of discs.
    #[inline]
    pub fn of(&self, state: State) -> usize {
        let (class, mine, theirs) = self.reduce(state);
        let (mut rank, mut placed) = (0, 0);
        for point in points(theirs) {
            placed += 1;
            rank += CHOOSE[point.index() - (mine & (point.bit() - 1)).count_ones() as usize][placed];
        }
        let own = mine.count_ones() as usize;
        (self.offsets[usize::from(state.unplaced)][own][placed] + u32::from(class) * CHOOSE[16 - own][placed] + rank)
            as usize
    }

    /// One state for each number with `unplaced` discs in hand.
    pub fn for_each(&self, unplaced: u8, mut visit: impl FnMut(State)) {
        for (own, other) in counts(unplaced) {
            let sets: Vec<Points> = (0..=Points::MAX).filter(|set| set.count_ones() as usize == other).collect();
            for &mine in &self.forms[own] {
                let states =
                    sets.iter().filter(|&&theirs| theirs & mine == 0).map(|&theirs| State { mine, theirs, unplaced });
                states.filter(|&state| self.reduce(state).2 == state.theirs).for_each(&mut visit);
            }
        }
    }
}
