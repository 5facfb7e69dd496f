//! Reads the records of format 1 as today's. They stay stored as they are until they are played on.

use serde::Deserialize;

use super::save::{Attempt, Counted, Save, SavedLine};
use super::tally::{Ending, Tally};
use super::{BadRecord, Id, VERSION, decode};
use crate::engine::rng::digest;

/// The length of `game-` and 16 digits. An import may have added to a key after that.
const KEY_LENGTH: usize = 21;

#[derive(Deserialize)]
struct OldSave {
    start: String,
    line: SavedLine,
    #[serde(default)]
    earlier: Vec<SavedLine>,
    #[serde(default)]
    later: Vec<SavedLine>,
    #[serde(default)]
    plan: String,
    #[serde(default)]
    marks: Flags,
    #[serde(default)]
    kept: bool,
    #[serde(default)]
    over: bool,
    summary: String,
    updated: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Flags {
    played: bool,
    won: bool,
    helped: bool,
}

/// A game had no name but its key, and was one attempt however often it was restarted.
pub fn save(key: &str, text: &str) -> Result<Save, BadRecord> {
    let OldSave { start, mut line, mut earlier, mut later, plan, marks, kept, over, summary, updated } = decode(text)?;
    let id: String = key.chars().take(KEY_LENGTH).collect();
    let counted = match marks {
        Flags { won: true, .. } => Counted::Won,
        Flags { played: true, .. } => Counted::Played,
        _ => Counted::Nothing,
    };
    let attempt_id = marks.played.then(|| Id(digest(id.bytes())));
    let attempt = Attempt { id: attempt_id, helped: marks.helped, ended: over || marks.won, counted, millis: None };
    earlier.iter_mut().chain([&mut line]).chain(&mut later).for_each(|line| line.attempt = attempt);
    Ok(Save {
        version: VERSION,
        id,
        start,
        line,
        earlier,
        later,
        plan,
        par: None,
        room_copy: None,
        begun: None,
        reviewing: false,
        finishing: false,
        kept,
        over,
        set_aside: false,
        summary,
        updated,
    })
}

/// The fields that are still there mean what they did.
pub fn tally(text: &str) -> Result<Tally, BadRecord> {
    let Flags { played, won, .. } = decode(text)?;
    let counted = if played { Counted::Nothing } else { Counted::Played };
    Ok(Tally { attempt: None, counted, result: won.then_some(Ending::Won), ..decode(text)? })
}
