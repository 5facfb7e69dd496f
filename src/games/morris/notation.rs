//! Moves as text: `c5` places, `a5-c5` slides, and `xd2` after either takes.

use std::fmt::{self, Display};

use super::board::{Board, Point};
use super::state::Move;
use crate::engine::game::Refusal;
use crate::engine::text::quote;

impl Board {
    pub fn read_point(self, text: &str) -> Result<Point, Refusal> {
        let (last_letter, last_digit) = (b'a' + self.columns() - 1, b'0' + self.columns());
        match *text.to_ascii_lowercase().as_bytes() {
            [col @ b'a'..=b'z', row @ b'1'..=b'9'] if col <= last_letter && row <= last_digit => self
                .at(col - b'a', last_digit - row)
                .ok_or_else(|| Refusal::Move(format!("{} is not a point on the board", text.to_ascii_uppercase()))),
            _ => {
                let form = format!("a letter a-{}, then a number 1-{}", char::from(last_letter), self.columns());
                Err(Refusal::Format(format!("{} is not a point: {form}", quote(text))))
            }
        }
    }

    pub fn read_move(self, token: &str) -> Result<Move, Refusal> {
        let point = |text| self.read_point(text);
        let (path, takes) = match token.split_once(['x', 'X', '×']) {
            Some((path, taken)) if !path.is_empty() => (path.trim_end_matches('-'), Some(taken)),
            _ => (token, None),
        };
        let run_together = path.split_at_checked(2).filter(|&(from, to)| to.len() == 2 && point(from).is_ok());
        let (from, to) = path.split_once('-').or(run_together).map_or((None, path), |(from, to)| (Some(from), to));
        Ok(Move { from: from.map(point).transpose()?, to: point(to)?, takes: takes.map(point).transpose()? })
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.from.iter().try_for_each(|from| write!(f, "{from}-"))?;
        write!(f, "{}", self.to)?;
        self.takes.iter().try_for_each(|taken| write!(f, "x{taken}"))
    }
}
