//! The sixteen points, the lines between them, and the mills.

use std::fmt::{self, Display};

use crate::engine::pairs::name_of;
use crate::engine::turn::Side;

/// A set of points: bit `n` is the `n`th point in reading order.
pub type Points = u16;

pub const DISCS: u8 = 6;
pub const POINTS: usize = 16;

/// Each point's column and row, from 0 at the top left.
const CELLS: [(u8, u8); POINTS] = {
    let (mut cells, mut found, mut cell) = ([(0, 0); 16], 0, 0u8);
    while cell < 25 {
        let (col, row) = (cell % 5, cell / 5);
        let (x, y) = (col.abs_diff(2), row.abs_diff(2));
        // The corners and mid-points of the two squares.
        if x + y > 0 && (x == y || x == 0 || y == 0) {
            cells[found] = (col, row);
            found += 1;
        }
        cell += 1;
    }
    cells
};

/// The sides of the two squares, each from corner to corner.
const SIDES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [10, 11, 12], [13, 14, 15], [0, 6, 13], [3, 7, 10], [5, 8, 12], [2, 9, 15]];
/// The lines that join the squares.
const BRIDGES: [[usize; 2]; 4] = [[1, 4], [6, 7], [8, 9], [11, 14]];

const MILLS: [Points; 8] = {
    let (mut mills, mut side) = ([0; 8], 0);
    while side < 8 {
        let [a, b, c] = SIDES[side];
        mills[side] = 1 << a | 1 << b | 1 << c;
        side += 1;
    }
    mills
};

const NEIGHBOURS: [Points; POINTS] = {
    let (mut neighbours, mut line) = ([0; 16], 0);
    while line < 20 {
        let [a, b] = if line < 16 { [SIDES[line / 2][1], SIDES[line / 2][line % 2 * 2]] } else { BRIDGES[line - 16] };
        neighbours[a] |= 1 << b;
        neighbours[b] |= 1 << a;
        line += 1;
    }
    neighbours
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(u8);

impl Point {
    /// The `n`th point in reading order.
    pub fn nth(n: usize) -> Self {
        Self(n as u8 % 16)
    }

    pub fn at(col: u8, row: u8) -> Option<Self> {
        CELLS.iter().position(|&cell| cell == (col, row)).map(Self::nth)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn cell(self) -> (u8, u8) {
        CELLS[self.index()]
    }

    pub fn bit(self) -> Points {
        1 << self.0
    }

    pub fn is_in(self, set: Points) -> bool {
        set & self.bit() != 0
    }

    pub fn neighbours(self) -> Points {
        NEIGHBOURS[self.index()]
    }

    /// As a sentence names it.
    pub fn name(self) -> String {
        self.to_string().to_ascii_uppercase()
    }
}

/// Coordinates, with a1 at the bottom left.
impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (col, row) = self.cell();
        write!(f, "{}{}", char::from(b'a' + col), 5 - row)
    }
}

/// The lines on which mills are made.
pub fn sides() -> [Points; 8] {
    MILLS
}

pub fn bridges() -> [Points; 4] {
    BRIDGES.map(|[a, b]| 1 << a | 1 << b)
}

pub fn points(mut set: Points) -> impl Iterator<Item = Point> + Clone {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| Point(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        first
    })
}

/// The low and the high byte of a set, for looking it up in two small tables.
#[inline]
pub fn halves(set: Points) -> [usize; 2] {
    [usize::from(set & 255), usize::from(set >> 8)]
}

/// By one byte: the mills whose points among the low eight are in it; the same for the high eight; and the
/// points of the mills that it names.
const MILL_PARTS: [(u8, u8, Points); 256] = {
    let (mut parts, mut at) = ([(0, 0, 0); 256], 0);
    while at < 256 * 8 {
        let (byte, mill) = (at / 8, at % 8);
        let [low, high] = MILLS[mill].to_le_bytes();
        parts[byte].0 |= ((low & !(byte as u8) == 0) as u8) << mill;
        parts[byte].1 |= ((high & !(byte as u8) == 0) as u8) << mill;
        parts[byte].2 |= if byte >> mill & 1 == 1 { MILLS[mill] } else { 0 };
        at += 1;
    }
    parts
};

/// Those of `discs` that stand in a mill.
#[inline]
pub fn in_mills(discs: Points) -> Points {
    let [low, high] = halves(discs);
    MILL_PARTS[usize::from(MILL_PARTS[low].0 & MILL_PARTS[high].1)].2
}

/// How many points are in a set. Processors need not have an instruction for it.
#[inline]
pub fn size(set: Points) -> usize {
    const SIZES: [u8; 256] = {
        let (mut sizes, mut byte) = ([0; 256], 0);
        while byte < 256 {
            sizes[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        sizes
    };
    let [low, high] = halves(set);
    usize::from(SIZES[low] + SIZES[high])
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    Red,
    Blue,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];
    pub const NAMES: [(&str, Self); 2] = [("red", Self::Red), ("blue", Self::Blue)];

    pub fn other(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }

    pub fn word(self) -> &'static str {
        name_of(&self, &Self::NAMES)
    }

    pub fn side(self) -> Side {
        match self {
            Self::Red => Side::One,
            Self::Blue => Side::Two,
        }
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Red => "Red",
            Self::Blue => "Blue",
        })
    }
}
