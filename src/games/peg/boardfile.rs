//! A board file: a drawing or a game ID, and perhaps its lattice and its goal. See docs/formats.md.

use super::board::Board;
use super::finish::Finish;
use super::goal::Goal;
use super::lattice::Lattice;
use super::{grid, id};
use crate::engine::pairs::{Pairs, name_of};
use crate::engine::text::uncommented;

const LATTICE: &str = "lattice";
const GOAL: &str = "goal";

/// A line of the file, and its number.
type Line<'a> = (&'a str, usize);

/// A file's lines, by what they tell.
#[derive(Default)]
struct Parts<'a> {
    lattice: Option<Line<'a>>,
    /// What follows the word `goal`, which is nothing if the goal is drawn below it.
    goal: Option<Line<'a>>,
    board: Vec<Line<'a>>,
    drawn_goal: Vec<Line<'a>>,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Self {
        let mut parts = Self::default();
        let lines = text.lines().map(|line| uncommented(line).trim_end()).zip(1..);
        for (line, number) in lines.filter(|(line, _)| !line.chars().all(grid::is_padding)) {
            let is_heading = parts.board.is_empty();
            if let Some(name) = value_of(LATTICE, line) {
                parts.lattice = Some((name, number));
            } else if let Some(goal) = value_of(GOAL, line).filter(|&goal| !is_heading || read_finish(goal).is_ok()) {
                parts.goal = Some((goal, number));
            } else if matches!(parts.goal, Some(("", _))) {
                parts.drawn_goal.push((line, number));
            } else if !is_heading || !is_title(line) || id::is_id(line.trim()) {
                parts.board.push((line, number));
            }
        }
        parts
    }
}

/// What follows `key` and a colon, or nothing if the line is only that word.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (word, value) = line.split_once([':', '=']).unwrap_or((line, ""));
    word.trim_matches(grid::is_padding).eq_ignore_ascii_case(key).then(|| value.trim_matches(grid::is_padding))
}

/// A title has words in it. A row with one wrong mark is a mistake, and must not pass for one.
fn is_title(line: &str) -> bool {
    let foreign = line.chars().filter(|&c| c.is_alphanumeric() && !grid::is_mark(c)).count();
    let marks = line.chars().filter(|&c| grid::is_mark(c)).count();
    let distinct = line.chars().filter(char::is_ascii_alphabetic).fold(0u32, |set, c| set | 1 << (c as u32 % 32));
    foreign > marks && distinct.count_ones() > 2
}

/// Holes with anything that separates between them, `any`, or `2 pegs`.
fn read_finish(text: &str) -> Result<Finish, String> {
    let text = text.to_ascii_lowercase();
    match text.split(grid::is_padding).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [pegs, "peg" | "pegs"] => format!("any:{pegs}").parse(),
        ref words => words.join(",").parse(),
    }
}

fn at_line(number: usize) -> impl Fn(String) -> String {
    move |why| format!("line {number}: {why}")
}

pub fn read(text: &str) -> Result<Board, String> {
    let parts = Parts::of(text);
    let named = |(name, number): Line| {
        Pairs::default().with(LATTICE, name).choice(LATTICE, &Lattice::NAMES).map_err(at_line(number))
    };
    let lattice = parts.lattice.map(named).transpose()?.flatten().unwrap_or(Lattice::Square);
    let mut board = match parts.board.iter().find(|(line, _)| id::is_id(line.trim())) {
        Some(&(line, number)) => id::read(line.trim()).map_err(at_line(number))?,
        None => grid::read(&parts.board, lattice)?,
    };
    board.lattice = lattice;
    board.goal = match parts.goal {
        None => Goal::ONE_PEG,
        Some(("", number)) => drawn_goal(&board, &parts.drawn_goal, number)?,
        Some((named, number)) => read_finish(named).and_then(|finish| finish.on(&board)).map_err(at_line(number))?,
    };
    Ok(board)
}

fn drawn_goal(board: &Board, rows: &[Line], number: usize) -> Result<Goal, String> {
    let fault = match rows {
        [] => "no goal is drawn below it",
        _ => match grid::read(rows, board.lattice)? {
            drawn if drawn.holes() != board.holes() => "the goal is not drawn on the same holes as the board",
            drawn if drawn.start == 0 => "the goal has no pegs",
            drawn => return Ok(Goal::Pattern(drawn.start)),
        },
    };
    Err(at_line(number)(fault.to_owned()))
}

pub fn write(board: &Board) -> String {
    let goal = match board.goal {
        Goal::Anywhere(_) => format!("{GOAL}: {}\n", board.goal_text()),
        Goal::Pattern(pattern) => format!("{GOAL}:\n{}", grid::write(board, pattern)),
    };
    format!("{LATTICE}: {}\n\n{}\n{goal}", name_of(&board.lattice, &Lattice::NAMES), grid::write(board, board.start))
}

/// Whether a file is meant as a board, good or bad, rather than as moves.
pub fn looks_like_one(text: &str) -> bool {
    let lines = Parts::of(text).board;
    let signs = || lines.iter().flat_map(|(line, _)| line.chars()).filter(|&c| !grid::is_padding(c));
    let marks = signs().filter(|&c| grid::is_mark(c)).count();
    marks > 2 * (signs().count() - marks) + 2 || lines.iter().any(|(line, _)| id::is_id(line.trim()))
}
