//! Questions that take a search to answer. A job is plain data, so it can cross to a thread or a
//! web worker, and its answer comes back as text that is played through the rules like any other.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::history::History;
use super::options::Options;
use super::record::SavedLine;
use super::rng::Rng;
use super::search::Search;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ask {
    /// One good move.
    Hint,
    /// The best line to the end.
    Solve,
    /// The move that lost the game, and a better one.
    Review,
    /// Whether the position can be won.
    Verdict,
    /// The computer opponent's move.
    Reply,
    /// A start like this one that is known to be winnable.
    Deal,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    pub id: u32,
    pub ask: Ask,
    pub start: String,
    pub line: SavedLine,
    pub seed: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    /// What is known, for the player.
    pub text: String,
    pub line: String,
    /// Whether later hints should follow `line` without searching again.
    pub is_plan: bool,
    /// Where `line` begins, in moves from the start, if not at the position asked about.
    pub rewind: Option<usize>,
    /// The answer to `Ask::Deal`.
    pub start: Option<String>,
}

impl Advice {
    pub fn saying(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// A job, replayed.
pub struct Question<G: Game> {
    pub ask: Ask,
    pub options: Options,
    pub history: History<G>,
    pub rng: Rng,
}

pub trait Coach: Game {
    /// If this game's plans are whole winning lines, what to say while there is one.
    const WINNABLE: Option<&'static str> = None;

    fn advise(question: Question<Self>, search: &mut Search) -> Advice;
}

impl Job {
    pub fn answer<G: Coach>(&self, options: Options, search: &mut Search) -> Result<Advice, String> {
        let history = History::restore(G::start(&options)?, &self.line, [&[], &[]])?;
        Ok(G::advise(Question { ask: self.ask, options, history, rng: Rng::new(self.seed.into()) }, search))
    }
}

/// Where a one-player game went wrong.
struct TurningPoint<M> {
    /// The number of moves to the last position known to be winnable.
    at: usize,
    win: Vec<M>,
    /// Whether the position after it is proved lost.
    sure: bool,
}

/// What a solver found out about a position.
pub enum Finding<M> {
    Win(Vec<M>),
    Loss,
    Unknown,
}

/// Bisects the game: every position before a winnable one is winnable too. With no turning point,
/// the error tells whether the start itself is proved lost.
fn turning_point<G: Game>(
    history: &History<G>,
    mut probe: impl FnMut(&G) -> Finding<G::Move>,
) -> Result<TurningPoint<G::Move>, bool> {
    let (mut low, mut high) = (0, history.at() + 1);
    let (mut found, mut sure) = (None, false);
    while low < high {
        let at = (low + high) / 2;
        match probe(&history.position_at(at)) {
            Finding::Win(win) => (found, low) = (Some((at, win)), at + 1),
            Finding::Loss => (sure, high) = (true, at),
            Finding::Unknown => (sure, high) = (false, at),
        }
    }
    found.map(|(at, win)| TurningPoint { at, win, sure }).ok_or(sure)
}

/// Reviews a one-player game, in which a move is called a `noun`.
pub fn review<G: Game>(history: &History<G>, noun: &str, probe: impl FnMut(&G) -> Finding<G::Move>) -> Advice {
    let TurningPoint { at, win, sure } = match turning_point(history, probe) {
        Ok(point) => point,
        Err(true) => {
            return Advice::saying(format!("No {noun} lost it: this game could never be won."));
        }
        Err(false) => return Advice::saying("No winnable position was found in this game."),
    };
    let game = history.start();
    let (Some(&played), Some(&better)) = (history.played().get(at), win.first()) else {
        return Advice::saying(format!("No {noun} has thrown this game away."));
    };
    let (played, better) = (game.write(played), game.write(better));
    let text = if sure {
        format!("Your {noun} {}, {played}, threw the game away. Play {better} instead.", at + 1)
    } else {
        format!("This is the last position known to be winnable: play {better}. You played {played}.")
    };
    Advice { text, line: game.write_line(&win), is_plan: true, rewind: Some(at), start: None }
}
