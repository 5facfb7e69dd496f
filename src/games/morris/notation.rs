//! Moves as text: `c5` places, `a5-c5` slides, and `xd2` after either takes.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::board::Point;
use super::state::Move;
use crate::engine::game::Refusal;
use crate::engine::text::quote;

impl FromStr for Point {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match *text.to_ascii_lowercase().as_bytes() {
            [col @ b'a'..=b'e', row @ b'1'..=b'5'] => Self::at(col - b'a', b'5' - row)
                .ok_or_else(|| Refusal::Move(format!("{} is not a point on the board", text.to_ascii_uppercase()))),
            _ => Err(Refusal::Format(format!("{} is not a point: a letter a-e, then a number 1-5", quote(text)))),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(token: &str) -> Result<Self, Refusal> {
        let (path, takes) = match token.split_once(['x', 'X', '×']) {
            Some((path, taken)) if !path.is_empty() => (path.trim_end_matches('-'), Some(taken)),
            _ => (token, None),
        };
        let run_together = path.split_at_checked(2).filter(|(from, to)| to.len() == 2 && from.parse::<Point>().is_ok());
        let (from, to) = path.split_once('-').or(run_together).map_or((None, path), |(from, to)| (Some(from), to));
        Ok(Self { from: from.map(str::parse).transpose()?, to: to.parse()?, takes: takes.map(str::parse).transpose()? })
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.from.iter().try_for_each(|from| write!(f, "{from}-"))?;
        write!(f, "{}", self.to)?;
        self.takes.iter().try_for_each(|taken| write!(f, "x{taken}"))
    }
}
