//! Short names for the positions of the English game.

use crate::games::peg::board::{Board, Pegs};
use crate::games::peg::parity;
use crate::games::peg::solver::space::image;

pub const ALL: u64 = (1 << 33) - 1;
pub const CENTRE: u64 = 1 << 16;

/// A position, in 29 bits: the parity class fixes what is in a block of four holes once the rest is known.
pub type Key = u32;

/// The bit that each hole has in a key, counted from the block that is left out. With the twelve holes at
/// the ends of the arms highest, the least of a position's keys begins in one of only 570 ways.
#[rustfmt::skip]
const BITS: [u8; 33] = [
            32, 24, 31,
            20, 12, 19,
    30, 18,  0,  1,  5, 17, 29,
    23, 11,  2,  3,  6, 10, 22,
    28, 16,  7,  8,  4, 15, 27,
            14,  9, 13,
            26, 21, 25,
];
const LEFT_OUT: u32 = 4;
pub const ENDS: u32 = 12;
/// The bits of a key below those of the ends.
pub const INNER: u32 = 17;

/// Something about a set of up to 33 bits, looked up eleven at a time.
pub struct Lookup<T>(Box<[[T; 2048]; 3]>);

impl<T> Lookup<T> {
    /// `of` is given some bits, and the eleven that they are among.
    pub fn new(of: impl Fn(u64, u64) -> T) -> Self {
        Self(Box::new([0, 11, 22].map(|shift| std::array::from_fn(|set| of((set as u64) << shift, 0x7ff << shift)))))
    }

    #[inline]
    pub fn parts(&self, set: u64) -> [&T; 3] {
        [0, 1, 2].map(|part| &self.0[part][(set >> (11 * part) & 0x7ff) as usize])
    }
}

pub struct Keys {
    /// From pegs to their key under each symmetry.
    images: Lookup<[Key; 8]>,
    /// From a key to its pegs, with the block filled so that they have the class of an empty board.
    pegs: Lookup<u64>,
}

impl Keys {
    pub fn new(board: &Board) -> Self {
        let symmetries = board.symmetries();
        let key = |pegs: Pegs| (image(&BITS, pegs) >> LEFT_OUT) as Key;
        let images = Lookup::new(|pegs, _| std::array::from_fn(|n| key(image(&symmetries[n], pegs.into()))));

        let holes: Vec<u8> = (0..33).flat_map(|bit| (0..33).find(|&hole| BITS[usize::from(hole)] == bit)).collect();
        let mut blocks = [0; 1 << LEFT_OUT];
        for block in (0..1 << LEFT_OUT).map(|bits| image(&holes, bits)) {
            blocks[usize::from(parity::class(board, block))] = block;
        }
        let pegs = Lookup::new(|key, _| {
            let rest = image(&holes, (key << LEFT_OUT & ALL).into());
            (rest | blocks[usize::from(parity::class(board, rest))]) as u64
        });
        Self { images, pegs }
    }

    /// The first is the position's own key.
    #[inline]
    pub fn images(&self, pegs: u64) -> [Key; 8] {
        let [a, b, c] = self.images.parts(pegs);
        std::array::from_fn(|n| a[n] | b[n] | c[n])
    }

    /// The key that a position shares with its images.
    pub fn least(&self, pegs: u64) -> Key {
        self.images(pegs).into_iter().fold(Key::MAX, Key::min)
    }

    /// The position with this key in the game's class, which is that of a peg in the centre.
    #[inline]
    pub fn pegs(&self, key: Key) -> u64 {
        let [a, b, c] = self.pegs.parts(key.into());
        a ^ b ^ c ^ CENTRE
    }
}
