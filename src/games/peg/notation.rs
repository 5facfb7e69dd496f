//! The five ways to spell a jump.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::board::{Board, Pegs};
use super::hole::{Hole, Jump};
use super::lattice::Lattice;
use super::position::{Position, check_shape};
use crate::engine::game::{Game, Refusal};
use crate::engine::text::quote;
use crate::engine::tokens::is_number;

/// The English board's holes in reading order.
const LETTERS: &str = "abcdefghijklmnopxPONMLKJIHGFEDCBA";
pub const DIRECTIONS: [(&str, (i8, i8)); 4] = [("up", (0, -1)), ("down", (0, 1)), ("left", (-1, 0)), ("right", (1, 0))];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Directions,
    Coordinates,
    Letters,
    Numbers,
    RowColumn,
}

impl Notation {
    pub const ALL: [Self; 5] = [Self::Directions, Self::Coordinates, Self::Letters, Self::Numbers, Self::RowColumn];

    pub fn name(self) -> &'static str {
        match self {
            Self::Directions => "directions",
            Self::Coordinates => "coordinates",
            Self::Letters => "letters",
            Self::Numbers => "numbers",
            Self::RowColumn => "row-column",
        }
    }

    pub fn named(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|notation| notation.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("{} is not a notation: use {}", quote(name), Self::ALL.map(Self::name).join(", ")))
    }

    /// The jumps that `token` spells. Each has three holes under it; the pegs are not looked at.
    pub fn parse(self, board: &Board, token: &str) -> Result<Vec<Jump>, Refusal> {
        self.try_parse(board, token)
            .unwrap_or_else(|| Err(Refusal::Format(format!("{} is not in {} notation", quote(token), self.name()))))
    }

    /// `None` if the token does not even look like this notation.
    fn try_parse(self, board: &Board, token: &str) -> Option<Result<Vec<Jump>, Refusal>> {
        let path = match self {
            Self::Directions => directions(token)?,
            Self::Coordinates => coordinates(token)?,
            Self::Letters => letters(board, token)?,
            Self::Numbers => numeric(token, |number| numbered(board, number))?,
            Self::RowColumn => numeric(token, row_column)?,
        };
        Some(path.and_then(|path| jumps_along(board, &path)))
    }
}

/// The holes that a peg visits.
type Path = Result<Vec<Hole>, Refusal>;

fn jumps_along(board: &Board, path: &[Hole]) -> Result<Vec<Jump>, Refusal> {
    let (cols, rows) = board.size();
    if let Some(first) = path.first().filter(|hole| hole.col >= cols || !(0..rows).contains(&hole.row)) {
        let last = Hole::new(cols - 1, rows - 1).to_string().to_ascii_uppercase();
        return Err(Refusal::Format(format!("{} is outside the grid, A1 to {last}", board.name(*first))));
    }
    let jumps = path.windows(2).map(|pair| Jump { from: pair[0], to: pair[1] });
    jumps.map(|jump| check_shape(board, jump).map(|()| jump).map_err(Refusal::illegal)).collect()
}

/// Splits coordinates such as `h6` from the front of `text`.
pub fn leading_hole(text: &str) -> Option<(Hole, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
    let row: i8 = text[1..text.len() - rest.len()].parse().ok()?;
    Some((Hole::new((letter - b'a') as i8, row - 1), rest))
}

/// A hole as a player names it, before the board is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HoleName {
    At(Hole),
    /// From 1, in reading order.
    Number(usize),
}

impl HoleName {
    /// The name that `board` gives the hole.
    pub fn of(board: &Board, hole: Hole) -> Self {
        match (board.lattice, board.index(hole)) {
            (Lattice::Triangle, Some(at)) => Self::Number(at + 1),
            _ => Self::At(hole),
        }
    }

    pub fn on(self, board: &Board) -> Result<Hole, String> {
        let found = match self {
            Self::At(hole) => board.index(hole).map(|_| hole),
            Self::Number(number) => number.checked_sub(1).and_then(|at| board.holes().get(at).copied()),
        };
        found.ok_or_else(|| no_such_hole(&self.to_string()))
    }

    pub fn all_on(names: &[Self], board: &Board) -> Result<Pegs, String> {
        names.iter().try_fold(0, |set, name| Ok(set | board.bit(name.on(board)?)))
    }

    /// Names with commas between.
    pub fn read_list(text: &str) -> Result<Vec<Self>, String> {
        text.split(',').map(|name| name.trim().parse()).collect()
    }

    pub fn write_list(names: &[Self]) -> String {
        names.iter().map(Self::to_string).collect::<Vec<_>>().join(",")
    }
}

impl FromStr for HoleName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match leading_hole(text) {
            Some((hole, "")) => Ok(Self::At(hole)),
            _ => text.parse().map(Self::Number).map_err(|_| no_such_hole(text)),
        }
    }
}

impl Display for HoleName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(hole) => hole.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

fn no_such_hole(text: &str) -> String {
    format!("{} is not a hole on this board", quote(text))
}

/// One hole of `board`, by its coordinates or its number.
pub fn hole(board: &Board, text: &str) -> Result<Hole, String> {
    text.parse::<HoleName>()?.on(board)
}

fn directions(token: &str) -> Option<Path> {
    let (from, rest) = leading_hole(token)?;
    let way = rest.strip_prefix('-').unwrap_or(rest).to_ascii_lowercase();
    let (_, step) = DIRECTIONS.into_iter().find(|&(word, _)| way == word || way == word[..1])?;
    Some(Ok(vec![from, from.offset(step, 2)]))
}

fn coordinates(token: &str) -> Option<Path> {
    let (first, mut rest) = leading_hole(token)?;
    let mut path = vec![first];
    while !rest.is_empty() {
        let (hole, after) = leading_hole(rest.strip_prefix('-').unwrap_or(rest))?;
        path.push(hole);
        rest = after;
    }
    (path.len() > 1).then_some(Ok(path))
}

fn letters(board: &Board, token: &str) -> Option<Path> {
    let letters: Vec<_> = token.chars().filter(|&c| c != '-').collect();
    let shaped = token.len() == 2 || token.split('-').all(|part| part.len() == 1);
    if !shaped || letters.len() < 2 || !letters.iter().all(char::is_ascii_alphabetic) || !board.is_english() {
        return None;
    }
    let hole = |letter: char| match LETTERS.find(letter) {
        Some(at) => Ok(board.holes()[at]),
        None => Err(Refusal::Format(format!("no hole has the letter {letter}"))),
    };
    Some(letters.into_iter().map(hole).collect())
}

fn numeric(token: &str, hole: impl Fn(&str) -> Result<Hole, Refusal>) -> Option<Path> {
    is_numeric(token).then(|| token.split('-').map(hole).collect())
}

pub fn is_numeric(token: &str) -> bool {
    token.contains('-') && token.split('-').all(is_number)
}

fn numbered(board: &Board, number: &str) -> Result<Hole, Refusal> {
    let at = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    at.and_then(|at| board.holes().get(at).copied())
        .ok_or_else(|| Refusal::Format(format!("holes run from 1 to {}, not {}", board.holes().len(), quote(number))))
}

fn row_column(digits: &str) -> Result<Hole, Refusal> {
    match digits.as_bytes() {
        &[row @ b'1'..=b'9', col @ b'1'..=b'9'] => Ok(Hole::new((col - b'1') as i8, (row - b'1') as i8)),
        _ => Err(Refusal::Format(format!("{} is not a row digit and a column digit", quote(digits)))),
    }
}

/// Reads a token in whichever notation it looks like, taking digits to be `numeric`.
pub fn parse_with(position: &Position, token: &str, numeric: Notation) -> Result<Vec<Jump>, Refusal> {
    let board = position.board();
    let notations = [Notation::Directions, Notation::Coordinates, Notation::Letters, numeric];
    let found = notations.into_iter().find_map(|notation| notation.try_parse(board, token));
    found.unwrap_or_else(|| {
        let wanted = match (board.lattice, leading_hole(token)) {
            (Lattice::Triangle, _) => "is not two hole numbers with a dash between",
            (_, Some((_, ""))) => "needs a direction (u, d, l or r) or a second hole",
            (_, Some(_)) => "should end in u, d, l, r or a second hole",
            (_, None) => "should start with a column letter and a row number",
        };
        Err(Refusal::Format(format!("{} {wanted}", quote(token))))
    })
}

/// Reads one token by itself. Digits are hole numbers or rows and columns, whichever is legal.
pub fn parse(position: &Position, token: &str) -> Result<Vec<Jump>, Refusal> {
    let by_number = parse_with(position, token, Notation::Numbers);
    if !is_numeric(token) || position.board().lattice == Lattice::Triangle {
        return by_number;
    }
    let legal = |jumps: &[Jump]| {
        let mut after = position.clone();
        jumps.iter().all(|&jump| after.play(jump).is_ok())
    };
    match (by_number, Notation::RowColumn.parse(position.board(), token)) {
        (Ok(a), Ok(b)) if a != b && legal(&a) && legal(&b) => Err(Refusal::Format(format!(
            "{token} is {} in numbers but {} in row-column, so type one of those",
            position.write_line(&a),
            position.write_line(&b)
        ))),
        (Ok(a), Ok(b)) => Ok(if legal(&b) { b } else { a }),
        (Err(_), Ok(b)) => Ok(b),
        (a, Err(_)) => a,
    }
}

/// The word for the way a jump goes on a square board.
pub fn direction(jump: Jump) -> Option<&'static str> {
    DIRECTIONS.into_iter().find(|&(_, step)| Jump::towards(jump.from, step) == jump).map(|(word, _)| word)
}

/// The shortest way to type a jump.
pub fn shortest(position: &Position, jump: Jump) -> String {
    match (position.board().lattice, direction(jump)) {
        (Lattice::Square | Lattice::Diagonal, Some(word)) => format!("{}{}", jump.from, &word[..1]),
        _ => position.write(jump),
    }
}
