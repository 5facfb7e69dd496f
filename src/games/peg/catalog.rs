//! The boards that have names, and the options that pick any board.

use jiff::Timestamp;
use jiff::tz::Offset;

use super::board::{Board, Goal, Lattice};
use super::hole::Hole;
use super::{grid, notation, puzzle};
use crate::engine::options::Options;
use crate::engine::rng::Rng;
use crate::engine::text::quote;

pub const DEFAULT: &str = "soliterm";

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

pub const NAMED: [Named; 17] = [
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

impl Named {
    fn board(&self) -> Result<Board, String> {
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

/// The rung above `name` on the ladder of levels.
pub fn next_level(name: &str) -> Option<&'static Named> {
    let level: u8 = name.strip_prefix("level")?.parse().ok()?;
    find(&format!("level{}", level.checked_add(1)?))
}

/// Whether `text` picks a board by itself, so is not the name of a file.
pub fn is_board(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    find(&text).is_some() || grid::is_id(&text) || text == "daily" || text.split(':').next() == Some("random")
}

/// Settles what chance and the date leave open, so that the options always give the same board.
pub fn resolve(options: &Options, now_ms: u64, rng: &mut Rng) -> Options {
    let options = options.only(&["board", "empty", "finish", "day"]);
    let name = options.get("board").unwrap_or(DEFAULT).to_ascii_lowercase();
    let options = match name.as_str() {
        "random" => options.with("board", format!("random:{}", 1 + rng.below(999_999))),
        "daily" => {
            let now = Timestamp::from_millisecond(now_ms as i64).unwrap_or_default();
            let date = Offset::UTC.to_datetime(now).date();
            let (year, month, day) = (date.year(), date.month(), date.day());
            let options = options.with("board", format!("random:{year}{month:02}{day:02}"));
            options.with("day", format!("{year}-{month:02}-{day:02}"))
        }
        id if grid::is_id(id) => options.with("board", id.to_ascii_uppercase().replacen('X', "x", 1)),
        name => options.with("board", name),
    };
    options.only(&["board", "empty", "finish", "day"])
}

/// The board for resolved options.
pub fn board(options: &Options) -> Result<Board, String> {
    let name = options.get("board").unwrap_or(DEFAULT);
    let mut board = if let Some(named) = find(name) {
        named.board()?
    } else if let Some(number) = name.strip_prefix("random:") {
        puzzle::generate(number.parse().map_err(|_| format!("{} is not a puzzle number", quote(number)))?)
    } else if grid::is_id(name) {
        grid::read_id(name)?
    } else {
        return Err(format!("there is no board called {}", quote(name)));
    };
    if let Some(empty) = options.get("empty") {
        let holes = empty.split(',').map(|text| notation::hole(&board, text).map(|hole| board.bit(hole)));
        board.start = holes.collect::<Result<Vec<_>, _>>()?.into_iter().fold(board.all(), |pegs, bit| pegs & !bit);
        board.goal = ONE;
    }
    match options.get("finish") {
        Some(any) if any.eq_ignore_ascii_case("any") => board.goal = ONE,
        Some(hole) => board.goal = Goal::Finish(notation::hole(&board, hole)?),
        None => {}
    }
    match board.start {
        0 => Err("the board has no pegs".to_owned()),
        full if full == board.all() => Err("the board has no empty hole to jump into".to_owned()),
        _ => Ok(board),
    }
}

/// What the screen calls the board that resolved options give.
pub fn title(options: &Options) -> String {
    let name = options.get("board").unwrap_or(DEFAULT);
    match (find(name), name.strip_prefix("random:"), options.get("day")) {
        (Some(named), ..) => named.title.to_owned(),
        (_, Some(_), Some(day)) => format!("Daily puzzle {day}"),
        (_, Some(number), None) => format!("Puzzle {number}"),
        _ => "Custom board".to_owned(),
    }
}
