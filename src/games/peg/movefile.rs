//! Works out which notation a peg move file is in.

use super::lattice::Lattice;
use super::notation::{self, DIRECTIONS, Notation, is_numeric, leading_hole};
use super::position::Position;
use crate::engine::game::Game;
use crate::engine::movefile::{self, OnFault, Reading};
use crate::engine::tokens::{self, Row, is_number};

/// Plays a move file from `from`. Only `numbers` and `row-column` look alike, so unless a
/// `notation` is given, a file of digits is played both ways.
pub fn read(from: &Position, text: &str, notation: Option<Notation>, on_fault: OnFault) -> Reading<Position> {
    let mut rows = tokens::rows(text);
    rows.iter_mut().for_each(join_columns);
    if let Some(notation) = notation {
        return movefile::read(from, &rows, on_fault, |position, token| notation.parse(position.board(), token));
    }
    let read_as = |numeric| movefile::read(from, &rows, on_fault, |at, token| notation::parse_with(at, token, numeric));
    let digits = || rows.iter().flat_map(|row| &row.tokens).filter(|token| is_numeric(token));
    if digits().next().is_none() || from.board().lattice == Lattice::Triangle {
        return read_as(Notation::Numbers);
    }
    let (numbers, row_column) = (read_as(Notation::Numbers), read_as(Notation::RowColumn));
    let merit = |reading: &Reading<Position>, notation: Notation| {
        let well_shaped = digits().take(200).filter(|token| notation.parse(from.board(), token).is_ok());
        (reading.faults.is_empty(), reading.moves.len(), well_shaped.count())
    };
    let order = merit(&numbers, Notation::Numbers).cmp(&merit(&row_column, Notation::RowColumn));
    match numbers.moves.iter().zip(&row_column.moves).find(|(a, b)| a != b) {
        Some((&a, &b)) if order.is_eq() => {
            let (a, b) = (from.write(a), from.write(b));
            let both = format!("it is legal both as numbers ({a}) and as row-column ({b})");
            Reading::refused(from, format!("{both}: choose with --notation numbers or --notation row-column"))
        }
        _ if order.is_ge() => numbers,
        _ => row_column,
    }
}

/// Mends a row from a spreadsheet or a table: a move number first, or one move in two columns.
fn join_columns(row: &mut Row) {
    let is_hole = |token: &str| matches!(leading_hole(token), Some((_, "")));
    let is_way = |token: &str| {
        DIRECTIONS.iter().any(|(word, _)| token.eq_ignore_ascii_case(word) || token.eq_ignore_ascii_case(&word[..1]))
    };
    let tokens = &mut row.tokens;
    if tokens.len() > 1 && is_number(&tokens[0]) && (tokens.len() > 2 || !is_number(&tokens[1])) {
        tokens.remove(0);
    }
    if let [from, to] = &tokens[..]
        && (is_hole(from) && (is_hole(to) || is_way(to)) || is_number(from) && is_number(to))
    {
        *tokens = vec![format!("{from}-{to}")];
    }
}
