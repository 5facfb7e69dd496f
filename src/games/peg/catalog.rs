//! The boards that have names.

use super::board::Board;
use super::error::BoardError;
use super::goal::Goal;
use super::grid;
use super::hole::Hole;
use super::lattice::Lattice;

const SOLITERM: &str = "\
    _____ooooo_____/_____ooooo_____/_____ooooo_____/_____ooooo_____/_____ooooo_____/\
    ooooooooooooooo/ooooooooooooooo/ooooooo.ooooooo/ooooooooooooooo/ooooooooooooooo/\
    _____ooooo_____/_____ooooo_____/_____ooooo_____/_____ooooo_____/_____ooooo_____";
const ENGLISH: &str = "__ooo__/__ooo__/ooooooo/ooo.ooo/ooooooo/__ooo__/__ooo__";
const EUROPEAN: &str = "__ooo__/_ooooo_/ooo.ooo/ooooooo/ooooooo/_ooooo_/__ooo__";
const WIEGLEB: &str = "\
    ___ooo___/___ooo___/___ooo___/ooooooooo/oooo.oooo/\
    ooooooooo/___ooo___/___ooo___/___ooo___";
const ASYMMETRIC: &str = "__ooo___/__ooo___/__ooo___/oooooooo/ooo.oooo/oooooooo/__ooo___/__ooo___";
const SOLO: &str = "\
    _____ooooo_____/_____oo.oo_____/_____ooooo_____/_____ooooo_____/_____ooooo_____/\
    ooooooooooooooo/ooooooooooooooo/ooooooo.ooooooo/ooooooooooooooo/ooooooooooooooo/\
    _____ooooo_____/_____ooooo_____/_____ooooo_____/_____ooooo_____/_____ooooo_____";
const DIAMOND: &str = "\
    ____o____/___ooo___/__oo.oo__/_ooooooo_/ooooooooo/\
    _ooooooo_/__ooooo__/___ooo___/____o____";
const DIAMOND_CENTRE: &str = "\
    ____o____/___ooo___/__ooooo__/_ooooooo_/oooo.oooo/\
    _ooooooo_/__ooooo__/___ooo___/____o____";
const HEXAGON: &str = "oooo/ooooo/oo.ooo/ooooooo/_oooooo/__ooooo/___oooo";
const SQUARE: &str = "oooooo/oooooo/oo.ooo/oooooo/oooooo/oooooo";

#[derive(Debug, PartialEq, Eq)]
pub struct Named {
    pub name: &'static str,
    pub title: &'static str,
    /// Rows split by `/`.
    grid: &'static str,
    lattice: Lattice,
    end: End,
    /// The fewest moves in which the goal can be met, where that is known.
    pub record: Option<usize>,
}

/// A goal, before the board is there to number its holes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum End {
    Pegs(usize),
    On(Hole),
}

const fn named(name: &'static str, title: &'static str, grid: &'static str, end: End) -> Named {
    Named { name, title, grid, lattice: Lattice::Square, end, record: None }
}

const fn triangular(name: &'static str, title: &'static str, grid: &'static str) -> Named {
    Named { lattice: Lattice::Triangle, ..named(name, title, grid, ONE) }
}

const ONE: End = End::Pegs(1);
const ON_D4: End = End::On(Hole::new(3, 3));

pub static NAMED: [Named; 28] = [
    named("soliterm", "Soliterm board", SOLITERM, End::Pegs(2)),
    named("soliterm-solo", "Soliterm solo", SOLO, End::On(Hole::new(7, 7))),
    Named { record: Some(18), ..named("english", "English board", ENGLISH, ON_D4) },
    named("european", "European board", EUROPEAN, ONE),
    Named { record: Some(22), ..named("wiegleb", "Wiegleb's board", WIEGLEB, End::On(Hole::new(4, 4))) },
    named("asymmetric", "Asymmetric board", ASYMMETRIC, ONE),
    named("diamond", "Diamond board", DIAMOND, ONE),
    Named { record: Some(10), ..triangular("triangle", "Triangle", "./oo/ooo/oooo/ooooo") },
    named("level0", "Level 0", "oo.o", ONE),
    named("level1", "Level 1", "oo./_o_/_o_", ONE),
    named("level2", "Level 2", "__o_/.oo_/_ooo/_o__", ONE),
    named("level3", "Level 3", "ooo.../ooo.../.oo.../___ooo/___ooo/___ooo", ONE),
    named("level4", "Level 4", ENGLISH, ONE),
    named("level5", "Level 5", EUROPEAN, ONE),
    named("level6", "Level 6", WIEGLEB, ONE),
    named("level7", "Level 7", ASYMMETRIC, ONE),
    named("level8", "Level 8", DIAMOND_CENTRE, End::Pegs(2)),
    triangular("triangle10", "Triangle of 10", "o/.o/ooo/oooo"),
    triangular("triangle21", "Triangle of 21", "./oo/ooo/oooo/ooooo/oooooo"),
    triangular("triangle28", "Triangle of 28", "o/.o/ooo/oooo/ooooo/oooooo/ooooooo"),
    triangular("hexagon37", "Hexagon", HEXAGON),
    named("square36", "Square of 36", SQUARE, ONE),
    named("cross", "Cross", "__...__/__.o.__/..ooo../...o.../...o.../__...__/__...__", ON_D4),
    named("plus", "Plus", "__...__/__.o.__/...o.../.ooooo./...o.../__.o.__/__...__", ON_D4),
    named("fireplace", "Fireplace", "__ooo__/__ooo__/..ooo../..o.o../......./__...__/__...__", ON_D4),
    named("pyramid", "Pyramid", "__...__/__.o.__/..ooo../.ooooo./ooooooo/__...__/__...__", ON_D4),
    named("arrow", "Arrow", "__.o.__/__ooo__/.ooooo./...o.../...o.../__ooo__/__ooo__", ON_D4),
    named("lozenge", "Lozenge", "__.o.__/__ooo__/.ooooo./ooo.ooo/.ooooo./__ooo__/__.o.__", ON_D4),
];

pub static SOLITERM_BOARD: &Named = &NAMED[0];
pub static ENGLISH_BOARD: &Named = &NAMED[2];

impl Named {
    pub fn board(&self) -> Result<Board, BoardError> {
        let mut board = grid::read(self.grid, self.lattice)?;
        board.goal = match self.end {
            End::Pegs(pegs) => Goal::Anywhere(pegs),
            End::On(hole) => Goal::Pattern(board.bit(hole)),
        };
        Ok(board)
    }
}

pub fn find(name: &str) -> Option<&'static Named> {
    NAMED.iter().find(|named| named.name.eq_ignore_ascii_case(name))
}

/// The ladder of levels, from the lowest.
pub fn levels() -> impl Iterator<Item = &'static Named> + Clone {
    NAMED.iter().filter(|named| named.name.starts_with("level"))
}

/// The rung above `level` on the ladder.
pub fn next_level(level: &Named) -> Option<&'static Named> {
    levels().skip_while(|&rung| rung != level).nth(1)
}
