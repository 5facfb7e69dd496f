//! Numbers the states densely, with one number for all sixteen images of a state.
//!
//! The symmetries are the square's eight, each with or without swapping the two squares. A state is
//! turned so that the mover's discs take their least form, which names a class. The other side's
//! discs are then ranked among the points that are left.

use super::board::{DISCS, Point, Points, halves, points, size};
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
    /// For each byte of taken points and each byte of others, those others with the taken ones closed up.
    squeezed: Vec<[u8; 256]>,
    /// For each number of discs, the sets of that size, in order.
    sets: [Vec<Points>; COUNTS],
    /// Each set's place among those.
    ranks: Vec<u16>,
    /// Where the states begin, by discs unplaced, the mover's discs and the other's.
    offsets: [[[u32; COUNTS]; COUNTS]; STAGES],
    pub len: usize,
}

/// The numbers of discs that the mover and the other can have on the board, with `unplaced` in hand.
/// A mover with fewer than three in all has lost, and needs no entry.
pub fn counts(unplaced: u8) -> impl Iterator<Item = (usize, usize)> {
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
        let (forms, sets, offsets) = Default::default();
        let squeeze = |taken: usize, set: usize| {
            let free = points(!taken as Points & 255).zip(0..);
            free.map(|(point, at)| u8::from(point.is_in(set as Points)) << at).sum()
        };
        let squeezed = (0..256).map(|taken| std::array::from_fn(|set| squeeze(taken, set))).collect();
        let (ranks, classes) = (vec![0; 1 << 16], vec![(0, 0); 1 << 16]);
        let mut index = Self { images, squeezed, sets, ranks, classes, forms, offsets, len: 0 };
        for set in (0..=Points::MAX).filter(|&set| size(set) < COUNTS) {
            index.ranks[usize::from(set)] = index.sets[size(set)].len() as u16;
            index.sets[size(set)].push(set);
            let least = index.images(set).min().unwrap_or(set);
            let onto = index.images(set).zip(0..).map(|(image, symmetry)| u16::from(image == least) << symmetry).sum();
            let forms = &mut index.forms[size(set)];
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

    /// The states in which the mover has `mine`, the other side so many discs, and so many are in hand.
    #[inline]
    pub fn row(&self, mine: Points, theirs: usize, unplaced: u8) -> Row<'_> {
        let ((class, onto), own) = (self.classes[usize::from(mine)], size(mine));
        let first = self.offsets[usize::from(unplaced)][own][theirs] + u32::from(class) * CHOOSE[16 - own][theirs];
        let [low, high] = halves(self.image(onto.trailing_zeros() as usize % 16, mine));
        let squeezed = [&self.squeezed[low], &self.squeezed[high]];
        Row { index: self, first: first as usize, onto, squeezed, free_in_low: 8 - size(low as Points) }
    }

    /// The number of a state that passed `Setup::check`, and whose mover is not short of discs.
    #[inline]
    pub fn of(&self, state: State) -> usize {
        self.row(state.mine, size(state.theirs), state.unplaced).of(state.theirs)
    }

    /// One set of so many discs for each class.
    pub fn forms(&self, discs: usize) -> &[Points] {
        &self.forms[discs]
    }

    /// Each way to put so many discs beside `others`, in the order of a row.
    pub fn beside(&self, others: Points, discs: usize) -> impl Iterator<Item = Points> {
        let [low, high] = spreads(!others);
        let choices = &self.sets[discs][..CHOOSE[16 - size(others)][discs] as usize];
        choices.iter().map(move |&choice| low[usize::from(choice & 255)] | high[usize::from(choice >> 8)])
    }

    /// Each number with no disc in hand, and one of its states.
    pub fn for_each_sliding(&self, mut visit: impl FnMut(usize, State)) {
        for (own, other) in counts(0) {
            for &mine in self.forms(own) {
                let row = self.row(mine, other, 0);
                for (at, theirs) in (row.first..).zip(self.beside(mine, other)) {
                    if row.least(theirs) == theirs {
                        visit(at, State { mine, theirs, unplaced: 0 });
                    }
                }
            }
        }
    }
}

/// For the low and the high byte of a choice among the `free` points, the points that it chooses.
fn spreads(free: Points) -> [[Points; 256]; 2] {
    let mut spreads = [[0; 256]; 2];
    for (point, at) in points(free).zip(0..) {
        let (spread, bit) = (&mut spreads[at / 8], 1 << (at % 8));
        (0..bit).for_each(|choice| spread[bit + choice] = spread[choice] | point.bit());
    }
    spreads
}

/// The numbers of the states that differ only in where the other side's discs are.
pub struct Row<'a> {
    index: &'a Index,
    first: usize,
    /// The symmetries that take the mover's discs to their least form.
    onto: u16,
    squeezed: [&'a [u8; 256]; 2],
    free_in_low: usize,
}

impl Row<'_> {
    #[inline]
    fn least(&self, theirs: Points) -> Points {
        points(self.onto)
            .fold(Points::MAX, |least, symmetry| least.min(self.index.image(symmetry.index() % 16, theirs)))
    }

    #[inline]
    pub fn of(&self, theirs: Points) -> usize {
        let [low, high] = halves(self.least(theirs));
        let choice = usize::from(self.squeezed[0][low]) | usize::from(self.squeezed[1][high]) << self.free_in_low;
        self.first + usize::from(self.index.ranks[choice])
    }
}
