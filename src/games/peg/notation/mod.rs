//! The ways to spell a jump. Each family of them has a file.

mod coordinates;
mod digits;
mod letters;
mod names;

pub use self::coordinates::{DIRECTIONS, leading_hole, step_called};
pub use self::digits::Base;
use self::digits::is_numeric;
pub use self::names::{HoleName, hole};
use super::board::Board;
use super::hole::{Hole, Jump};
use super::lattice::Lattice;
use super::position::{Position, check_shape};
use crate::engine::game::{Game, Refusal};
use crate::engine::text::quote;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Directions,
    Coordinates,
    Letters,
    Alphabet,
    Numbers(Base),
    Cells(Base),
    RowColumn(Base),
    ColumnRow(Base),
}

#[derive(Debug, thiserror::Error)]
#[error("{} is not a notation: use {}", quote(.0), Notation::ALL.map(Notation::name).join(", "))]
pub struct UnknownNotation(String);

impl Notation {
    pub const NUMBERS: Self = Self::Numbers(Base::One);
    pub const ROW_COLUMN: Self = Self::RowColumn(Base::One);
    /// These look like no other.
    pub const DISTINCT: [Self; 3] = [Self::Directions, Self::Coordinates, Self::Letters];
    /// Of two that give mirror images, the earlier is taken.
    pub const ALL: [Self; 12] = [
        Self::Directions,
        Self::Coordinates,
        Self::Letters,
        Self::NUMBERS,
        Self::ROW_COLUMN,
        Self::Numbers(Base::Zero),
        Self::RowColumn(Base::Zero),
        Self::ColumnRow(Base::One),
        Self::ColumnRow(Base::Zero),
        Self::Cells(Base::One),
        Self::Cells(Base::Zero),
        Self::Alphabet,
    ];

    /// Its family's name, what it names holes by, and what it counts from.
    fn parts(self) -> (&'static str, &'static str, Option<Base>) {
        match self {
            Self::Directions => ("directions", "holes and directions", None),
            Self::Coordinates => ("coordinates", "coordinates", None),
            Self::Letters => ("letters", "the classic letters", None),
            Self::Alphabet => ("alphabet", "holes lettered from A", None),
            Self::Numbers(base) => ("numbers", "hole numbers", Some(base)),
            Self::Cells(base) => ("cells", "cells of the whole grid", Some(base)),
            Self::RowColumn(base) => ("row-column", "row and column", Some(base)),
            Self::ColumnRow(base) => ("column-row", "column and row", Some(base)),
        }
    }

    pub fn name(self) -> String {
        let (family, _, base) = self.parts();
        format!("{family}{}", if base == Some(Base::Zero) { "-0" } else { "" })
    }

    pub fn about(self) -> String {
        let (_, about, base) = self.parts();
        base.map_or(about.to_owned(), |base| format!("{about}, counted from {}", base as usize))
    }

    /// Whether two numbers make one hole.
    pub fn has_pairs(self) -> bool {
        matches!(self, Self::RowColumn(_) | Self::ColumnRow(_))
    }

    pub fn named(name: &str) -> Result<Self, UnknownNotation> {
        Self::ALL
            .into_iter()
            .find(|notation| notation.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownNotation(name.to_owned()))
    }

    /// The jumps that `token` spells. Each has three holes under it; the pegs are not looked at.
    pub fn parse(self, board: &Board, token: &str) -> Result<Vec<Jump>, Refusal> {
        self.try_parse(board, token)
            .unwrap_or_else(|| Err(Refusal::Format(format!("{} is not in {} notation", quote(token), self.name()))))
    }

    pub fn looks_like(self, board: &Board, token: &str) -> bool {
        self.path(board, token).is_some()
    }

    fn try_parse(self, board: &Board, token: &str) -> Option<Result<Vec<Jump>, Refusal>> {
        Some(self.path(board, token)?.and_then(|path| jumps_along(board, &path)))
    }

    /// `None` if the token does not even look like this notation.
    fn path(self, board: &Board, token: &str) -> Option<Path> {
        match self {
            Self::Directions => coordinates::with_direction(token),
            Self::Coordinates => coordinates::path(token),
            Self::Letters => letters::classic(board, token),
            Self::Alphabet => letters::alphabet(board, token),
            Self::Numbers(base) => digits::numbers(board, token, base),
            Self::Cells(base) => digits::cells(board, token, base),
            Self::RowColumn(base) => digits::pairs(token, base, |row, col| Hole::new(col, row)),
            Self::ColumnRow(base) => digits::pairs(token, base, Hole::new),
        }
    }
}

/// The holes that a peg visits, and perhaps those that it jumps over.
type Path = Result<Vec<Hole>, Refusal>;

fn jumps_along(board: &Board, path: &[Hole]) -> Result<Vec<Jump>, Refusal> {
    let (cols, rows) = board.size();
    if let Some(first) = path.first().filter(|hole| hole.col >= cols || !(0..rows).contains(&hole.row)) {
        let last = Hole::new(cols - 1, rows - 1).to_string().to_ascii_uppercase();
        return Err(Refusal::Format(format!("{} is outside the grid, A1 to {last}", board.name(*first))));
    }
    let (mut jumps, mut rest) = (Vec::new(), path);
    while let [from, next, ref later @ ..] = *rest {
        let step = board.lattice.steps().iter().find(|&&step| from.offset(step, 1) == next);
        let names_jumped_hole = step.is_some_and(|&step| later.first() == Some(&from.offset(step, 2)));
        rest = &rest[1 + usize::from(names_jumped_hole)..];
        let jump = Jump { from, to: rest[0] };
        check_shape(board, jump).map_err(Refusal::illegal)?;
        jumps.push(jump);
    }
    Ok(jumps)
}

/// Whether a token is meant as a move, good or bad. Two letters are as often a word, so they must make a jump.
pub fn is_spelled_as_move(board: &Board, token: &str) -> bool {
    let is_dashed = token.contains('-');
    let is_in_letters = |own: Notation| own.try_parse(board, token).is_some_and(|jumps| is_dashed || jumps.is_ok());
    is_numeric(token)
        || [Notation::Directions, Notation::Coordinates].iter().any(|own| own.looks_like(board, token))
        || [Notation::Letters, Notation::Alphabet].into_iter().any(is_in_letters)
}

/// Reads a token in whichever notation it looks like, taking one that is not distinct to be `assumed`.
pub fn parse_with(position: &Position, token: &str, assumed: Notation) -> Result<Vec<Jump>, Refusal> {
    let board = position.board();
    let found = Notation::DISTINCT.into_iter().chain([assumed]).find_map(|notation| notation.try_parse(board, token));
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
    let by_number = parse_with(position, token, Notation::NUMBERS);
    if !is_numeric(token) || position.board().lattice == Lattice::Triangle {
        return by_number;
    }
    let legal = |jumps: &[Jump]| {
        let mut after = position.clone();
        jumps.iter().all(|&jump| after.play(jump).is_ok())
    };
    match (by_number, Notation::ROW_COLUMN.parse(position.board(), token)) {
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
