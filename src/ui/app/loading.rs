//! Works out what a file holds, and makes a new game of it. The game in play is not touched, so a
//! failed load loses nothing.

use super::error::AppError;
use super::games::{Games, Replayed};
use super::start_detection::{StartDetector, sample};
use crate::engine::movefile::{Fault, OnFault, ReadAs, logged_start};
use crate::engine::reading::notes::Noted;
use crate::engine::start::{AnyStart, StartContext, StartError};
use crate::engine::text::{MAX_FILE, Unreadable, count, decode, uncommented};
use crate::ui::kit::context::Context;

/// How many of the tokens that were skipped are listed.
const LISTED_FAULTS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    NotText(#[from] Unreadable),
    /// Its board, position or deal is wrong, or the header of a log is.
    #[error(transparent)]
    Start(#[from] StartError),
    /// It has no legal move before this fault.
    #[error("{0}")]
    NoMoves(Fault),
    /// It was read, but its game cannot be played here.
    #[error(transparent)]
    NotStarted(Box<AppError>),
}

pub enum Contents {
    /// A board, a position, a deal, or a log with no moves.
    Start(Noted<AnyStart>),
    Moves(Replayed),
}

pub struct Loader<'a> {
    pub games: Games,
    /// What a file that names no start is taken to be for.
    pub current: AnyStart,
    /// Whether the player has named the game, so that no other is tried for a list of moves.
    pub is_game_named: bool,
    pub how: &'a ReadAs,
    pub context: StartContext<'a>,
}

impl Loader<'_> {
    pub fn read(mut self, bytes: &[u8]) -> Result<Contents, LoadError> {
        let text = &text_of(bytes)?;
        let Some(pairs) = logged_start(text) else { return self.read_unnamed(text) };
        let start = self.games.read_start(&pairs.map_err(StartError::from)?)?;
        if !text.lines().map(uncommented).any(|line| line.contains(char::is_alphanumeric)) {
            return Ok(Contents::Start(Noted::plain(start)));
        }
        self.replay(&start, text).map(Contents::Moves)
    }

    /// A list with no fault comes before a start, and a start with none before a list with one.
    fn read_unnamed(&mut self, text: &str) -> Result<Contents, LoadError> {
        let (games, own) = (self.games, self.games.of(&self.current));
        let is_allowed = |id| !self.is_game_named || id == own.id;
        let (best, trial) =
            StartDetector { games, text, how: self.how }.best(&self.current, is_allowed, &mut self.context);
        let entries = games.starting_with(own);
        let starts: Vec<_> = entries.filter_map(|game| (game.start_in)(text, &self.current)).collect();
        let first_sound = starts.iter().position(Result::is_ok);
        match starts.into_iter().nth(first_sound.unwrap_or(0)) {
            Some(Ok(start)) if trial.has_fault || trial.moves < 2 => return Ok(self.with_own_moves(start, text)),
            Some(Err(why)) if trial.moves == 0 => return Err(why.into()),
            _ => {}
        }
        // The first fault of a hopeless list is in its sample, so the rest need not be read.
        let ends_early = trial.is_hopeless && self.how.on_fault == OnFault::Stop;
        let mut replayed = self.replay(&best, if ends_early { sample(text) } else { text })?;
        if best.shared() != self.current.shared() && !replayed.faults.is_empty() {
            replayed.notes.insert(0, format!("The game that fits best: {}.", replayed.game.overview().summary));
        }
        Ok(Contents::Moves(replayed))
    }

    /// A solver prints a deal and then its solution. If the rest of a file plays from its start with no fault, it is
    /// loaded too.
    fn with_own_moves(&mut self, start: Noted<AnyStart>, text: &str) -> Contents {
        match self.replay(&start.value, text) {
            Ok(replayed) if replayed.faults.is_empty() && replayed.moves > 1 => Contents::Moves(replayed),
            _ => Contents::Start(start),
        }
    }

    fn replay(&mut self, start: &AnyStart, text: &str) -> Result<Replayed, LoadError> {
        let start = start.resolved(&mut self.context);
        let replayed = (self.games.of(&start).replay)(&start, text, self.how, self.context.rng.next())?;
        match replayed.faults.first() {
            Some(fault) if replayed.moves == 0 => Err(LoadError::NoMoves(fault.clone())),
            _ => Ok(replayed),
        }
    }
}

fn text_of(bytes: &[u8]) -> Result<String, Unreadable> {
    if bytes.len() > MAX_FILE { Err(Unreadable::TooLarge(MAX_FILE)) } else { decode(bytes) }
}

/// What to tell the player about a file's moves.
pub enum LoadSummary {
    Whole(String),
    /// What went wrong, and a sentence for each of the first faults.
    Partial(String, Vec<String>),
}

impl LoadSummary {
    pub fn of(Replayed { game, moves, faults, .. }: &Replayed, how: &ReadAs) -> Self {
        let loaded = format!("Loaded {}", count(*moves, "turn"));
        match (&faults[..], how.on_fault) {
            ([], _) => Self::Whole(format!("{loaded} ({}).", game.overview().summary)),
            ([fault], OnFault::Stop) => Self::Partial(format!("{loaded}, then stopped at {fault}."), Vec::new()),
            _ => {
                let listed = faults.iter().take(LISTED_FAULTS).map(|fault| format!("{fault}."));
                Self::Partial(format!("{loaded}, and skipped {}:", count(faults.len(), "bad token")), listed.collect())
            }
        }
    }

    pub fn tell(self, cx: &mut Context) {
        match self {
            Self::Whole(text) => {
                cx.say(
                    text + cx.keys_or_touch(
                        " u and U step through them; replay plays them.",
                        " Undo steps back through them.",
                    ),
                );
            }
            Self::Partial(text, faults) => {
                cx.refuse(text);
                faults.iter().for_each(|fault| cx.add(fault));
            }
        }
    }
}
