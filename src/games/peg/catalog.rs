//! The boards that have names.

use super::board::{Board, Goal, Lattice};
use super::grid;
use super::hole::Hole;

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

#[derive(Debug, PartialEq, Eq)]
pub struct Named {
    pub name: &'static str,
    pub title: &'static str,
    /// Rows split by `/`. The triangle has none.
    grid: Option<&'static str>,
    pub goal: Goal,
    /// The fewest moves in which the goal can be met, where that is known.
    pub record: Option<usize>,
}

const fn named(name: &'static str, title: &'static str, grid: &'static str, goal: Goal) -> Named {
    Named { name, title, grid: Some(grid), goal, record: None }
}

const ONE: Goal = Goal::Pegs(1);

pub static NAMED: [Named; 17] = [
    named("soliterm", "Soliterm board", SOLITERM, Goal::Pegs(2)),
    named("soliterm-solo", "Soliterm solo", SOLO, Goal::Finish(Hole::new(7, 7))),
    Named { record: Some(18), ..named("english", "English board", ENGLISH, Goal::Finish(Hole::new(3, 3))) },
    named("european", "European board", EUROPEAN, ONE),
    named("wiegleb", "Wiegleb's board", WIEGLEB, Goal::Finish(Hole::new(4, 4))),
    named("asymmetric", "Asymmetric board", ASYMMETRIC, ONE),
    named("diamond", "Diamond board", DIAMOND, ONE),
    Named { name: "triangle", title: "Triangle", grid: None, goal: ONE, record: Some(10) },
    named("level0", "Level 0", "oo.o", ONE),
    named("level1", "Level 1", "oo./_o_/_o_", ONE),
    named("level2", "Level 2", "__o_/.oo_/_ooo/_o__", ONE),
    named("level3", "Level 3", "ooo.../ooo.../.oo.../___ooo/___ooo/___ooo", ONE),
    named("level4", "Level 4", ENGLISH, ONE),
    named("level5", "Level 5", EUROPEAN, ONE),
    named("level6", "Level 6", WIEGLEB, ONE),
    named("level7", "Level 7", ASYMMETRIC, ONE),
    named("level8", "Level 8", DIAMOND_CENTRE, Goal::Pegs(2)),
];

pub static SOLITERM_BOARD: &Named = &NAMED[0];
pub static ENGLISH_BOARD: &Named = &NAMED[2];

impl Named {
    pub fn board(&self) -> Result<Board, String> {
        let mut board = match self.grid {
            Some(rows) => grid::read(&rows.replace('/', "\n"))?,
            None => {
                let holes = (0..5).flat_map(|row| (0..=row).map(move |col| (Hole::new(col, row), row > 0)));
                Board::new(Lattice::Triangle, &holes.collect::<Vec<_>>())
            }
        };
        board.goal = self.goal;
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
