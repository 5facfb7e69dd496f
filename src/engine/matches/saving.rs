//! A match as a record, and back.

use super::{Match, Playback};
use crate::engine::challenge::Challenge;
use crate::engine::coach::Coach;
use crate::engine::game::ReplayError;
use crate::engine::history::History;
use crate::engine::movefile::write_log;
use crate::engine::pairs::Pairs;
use crate::engine::par::Rating;
use crate::engine::record::save::Save;
use crate::engine::record::{Id, VERSION};
use crate::engine::rng::digest;
use crate::engine::start::{self, Start, StartError, to_pairs, to_shared_pairs};

impl<G: Coach> Match<G> {
    /// Replays a record through the rules.
    pub fn restore(save: &Save, seed: u64) -> Result<Self, ReplayError> {
        let pairs = save.start.parse().map_err(StartError::from)?;
        let (start, challenge) = (start::from_pairs(&pairs)?, Challenge::read(&pairs)?);
        let history = History::restore(G::begin(&start)?, &save.line, [&save.earlier, &save.later])?;
        let plan = history.now().parse_line(&save.plan).unwrap_or_default();
        let mut game = Self { plan, challenge, ..Self::with_history(history, start, seed) };
        // Each time a kept copy is opened, another game goes on from it, as the same attempt.
        if !save.kept {
            game.id.clone_from(&save.id);
        }
        game.is_finished |= save.over;
        if let (Rating::Unknown, Some(par)) = (game.rating, save.par) {
            game.rating = Rating::Rated(par);
        }
        if save.reviewing {
            game.history.guard_ahead();
        }
        if save.finishing {
            game.finish_if_decided();
        }
        Ok(game)
    }

    pub fn save(&self, summary: String, date: u64) -> Save {
        let (line, [earlier, later]) = self.history.save();
        Save {
            version: VERSION,
            id: self.id.clone(),
            start: self.pairs().to_string(),
            line,
            earlier,
            later,
            plan: self.position().write_line(&self.plan),
            par: self.par().filter(|_| G::rating(&self.start) == Rating::Unknown),
            room_copy: None,
            begun: None,
            reviewing: self.history.is_in_review(),
            finishing: self.playback() == Some(Playback::Finish),
            kept: false,
            over: self.is_finished,
            set_aside: false,
            summary,
            updated: date,
        }
    }

    fn pairs(&self) -> Pairs {
        self.challenge.write(to_pairs(&self.start))
    }

    /// Names the game in every copy of it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether there is anything here that a player could miss.
    pub fn is_worth_keeping(&self) -> bool {
        !(self.history.is_blank() || self.history.is_only_demonstration()) || self.start.is_handmade()
    }

    /// The moves so far, as a file that names its start.
    pub fn log(&self) -> String {
        write_log(&self.pairs(), self.history.start(), self.history.played())
    }

    /// What a log of this game is known by, however its text has been respelled since.
    pub fn log_digest(&self) -> Id {
        let choices = to_shared_pairs(&self.start);
        let moves = self.history.start().write_line(self.history.played());
        Id(digest(format!("{choices} {moves}").bytes()))
    }
}
