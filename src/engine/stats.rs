//! Statistics. Each event is a record of its own that never changes, so two games at once cannot
//! lose a count, and merging two players' records is a union.

use serde::{Deserialize, Serialize};

use super::record::is_key;

/// More rows than the games have variants. It bounds what a client can make the server hold.
const MAX_ROWS: usize = 100;

/// A game begun, or a result reached.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub version: u32,
    pub game: String,
    /// The board, the opponent or the draw.
    pub variant: String,
    pub played: bool,
    pub won: bool,
    pub helped: bool,
    /// Pegs or cards left at the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<usize>,
    /// The length of a win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
}

/// The lowest figure reached alone, and the lowest reached with help.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Best {
    alone: Option<usize>,
    helped: Option<usize>,
}

impl Best {
    fn add(&mut self, figure: Option<usize>, helped: bool) {
        let best = if helped { &mut self.helped } else { &mut self.alone };
        *best = best.iter().copied().chain(figure).min();
    }

    /// "3", "1*" if it took help, or "3/1*" if help did better.
    pub fn show(self) -> Option<String> {
        match (self.alone, self.helped) {
            (Some(alone), Some(helped)) if helped < alone => Some(format!("{alone}/{helped}*")),
            (Some(alone), _) => Some(alone.to_string()),
            (None, helped) => helped.map(|helped| format!("{helped}*")),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Row {
    pub played: u32,
    pub won_alone: u32,
    pub won_helped: u32,
    pub left: Best,
    pub moves: Best,
}

impl Row {
    pub fn wins(self) -> u32 {
        self.won_alone.saturating_add(self.won_helped)
    }
}

/// Sorted by game and variant. Most players have one row, for which a map would take a kilobyte.
#[derive(Debug, Clone, Default)]
pub struct Stats(Vec<((String, String), Row)>);

impl Stats {
    pub fn add(&mut self, tally: &Tally) {
        let key = (tally.game.clone(), tally.variant.clone());
        let at = match self.0.binary_search_by_key(&&key, |(known, _)| known) {
            Ok(at) => at,
            Err(at) if self.0.len() < MAX_ROWS && is_key(&tally.game) && is_key(&tally.variant) => {
                self.0.reserve_exact(1);
                self.0.insert(at, (key, Row::default()));
                at
            }
            Err(_) => return,
        };
        let row = &mut self.0[at].1;
        let wins = if tally.helped { &mut row.won_helped } else { &mut row.won_alone };
        *wins = wins.saturating_add(tally.won.into());
        row.played = row.played.saturating_add(tally.played.into());
        row.left.add(tally.left, tally.helped);
        row.moves.add(tally.moves, tally.helped);
    }

    /// One game's rows, by variant.
    pub fn rows<'a>(&'a self, game: &'a str) -> impl Iterator<Item = (&'a str, Row)> {
        self.0.iter().filter(move |((name, _), _)| name == game).map(|((_, variant), row)| (variant.as_str(), *row))
    }

    pub fn row(&self, game: &str, variant: &str) -> Row {
        self.rows(game).find(|&(name, _)| name == variant).map(|(_, row)| row).unwrap_or_default()
    }
}
