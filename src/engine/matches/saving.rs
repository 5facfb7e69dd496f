//! A match as a record, and back.

use super::Match;
use crate::engine::coach::Coach;
use crate::engine::history::History;
use crate::engine::movefile::write_log;
use crate::engine::record::{Save, VERSION};
use crate::engine::start::{self, to_pairs};

impl<G: Coach> Match<G> {
    /// Replays a record through the rules.
    pub fn restore(save: &Save) -> Result<Self, String> {
        let start = start::parse(&save.start)?;
        let history = History::restore(G::begin(&start)?, &save.line, [&save.earlier, &save.later])?;
        let plan = history.now().parse_line(&save.plan).unwrap_or_default();
        let mut game = Self { plan, counted: save.marks, ..Self::with_history(history, start) };
        if game.history.at() > 0 {
            game.finish_if_decided();
        }
        Ok(game)
    }

    pub fn save(&self, summary: String, date: u64) -> Save {
        let (line, [earlier, later]) = self.history.save();
        Save {
            version: VERSION,
            start: to_pairs(&self.start).to_string(),
            line,
            earlier,
            later,
            plan: self.position().write_line(&self.plan),
            marks: self.counted,
            kept: false,
            over: self.outcome().is_some(),
            summary,
            updated: date,
        }
    }

    /// The moves so far, as a file that names its start.
    pub fn log(&self) -> String {
        write_log(&self.start, self.history.start(), self.history.played())
    }
}
