//! Works out what a file holds, and makes a new game of it. The game in play is not touched, so a
//! failed load loses nothing.

use super::games::{Games, Replayed};
use crate::engine::movefile::{OnFault, ReadAs, logged_start};
use crate::engine::start::{AnyStart, Chance};
use crate::engine::text::{MAX_FILE, Unreadable, count, decode};
use crate::engine::tokens;
use crate::ui::kit::context::Context;

/// How many of the tokens that were skipped are listed.
const LISTED_FAULTS: usize = 5;

pub enum Contents {
    /// A board, a position, a deal, or a log with no moves.
    Start(AnyStart),
    Moves(Replayed),
}

pub struct Loader<'a> {
    pub games: Games,
    /// What a file that names no start is taken to be for.
    pub current: AnyStart,
    pub how: &'a ReadAs,
    pub chance: Chance<'a>,
}

impl Loader<'_> {
    pub fn read(mut self, bytes: &[u8]) -> Result<Contents, String> {
        let text = &text_of(bytes).map_err(|why| why.to_string())?;
        let replayed = if let Some(pairs) = logged_start(text) {
            let start = self.games.read_start(&pairs?)?;
            if tokens::rows(text).is_empty() {
                return Ok(Contents::Start(start));
            }
            self.replay(&start, text)?
        } else if let Some(start) = self.games.iter().find_map(|game| (game.start_in)(text, &self.current)) {
            return start.map(Contents::Start);
        } else {
            self.replay_list(text)?
        };
        match replayed.faults.first() {
            Some(fault) if replayed.moves == 0 => Err(fault.to_string()),
            _ => Ok(Contents::Moves(replayed)),
        }
    }

    /// A bare list of moves is for the current start, or failing that for its game's classic one.
    fn replay_list(&mut self, text: &str) -> Result<Replayed, String> {
        let here = self.replay(&self.current.clone(), text)?;
        let Some(classic) = (self.games.of(&self.current).classic)().filter(|_| here.moves == 0) else {
            return Ok(here);
        };
        let there = self.replay(&classic, text)?;
        let blames_a_token = here.faults.iter().any(|fault| fault.line > 0);
        let fits_better = there.faults.is_empty() || there.moves > 0 && !blames_a_token;
        Ok(if fits_better { there } else { here })
    }

    fn replay(&mut self, start: &AnyStart, text: &str) -> Result<Replayed, String> {
        (self.games.of(start).replay)(&start.settled(&mut self.chance), text, self.how, self.chance.rng.next())
    }
}

fn text_of(bytes: &[u8]) -> Result<String, Unreadable> {
    if bytes.len() > MAX_FILE { Err(Unreadable::TooLarge(MAX_FILE)) } else { decode(bytes) }
}

/// What to tell the player about a file's moves.
pub enum Report {
    Whole(String),
    /// What went wrong, and a sentence for each of the first faults.
    Partial(String, Vec<String>),
}

impl Report {
    pub fn of(Replayed { game, moves, faults, .. }: &Replayed, how: &ReadAs) -> Self {
        let loaded = format!("Loaded {}", count(*moves, "turn"));
        match (&faults[..], how.on_fault) {
            ([], _) => Self::Whole(format!(
                "{loaded} ({}). u and U step through them; replay plays them.",
                game.overview().summary
            )),
            ([fault], OnFault::Stop) => Self::Partial(format!("{loaded}, then stopped at {fault}."), Vec::new()),
            _ => {
                let listed = faults.iter().take(LISTED_FAULTS).map(|fault| format!("{fault}."));
                Self::Partial(format!("{loaded}, and skipped {}:", count(faults.len(), "bad token")), listed.collect())
            }
        }
    }

    pub fn tell(self, cx: &mut Context) {
        match self {
            Self::Whole(text) => cx.say(text),
            Self::Partial(text, faults) => {
                cx.refuse(text);
                faults.iter().for_each(|fault| cx.add(fault));
            }
        }
    }
}
