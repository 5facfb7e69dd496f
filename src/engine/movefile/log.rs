//! A log: a move file that names its own start.

use crate::engine::game::Game;
use crate::engine::pairs::{Pairs, PairsError};
use crate::engine::start::{GAME_KEY, Start, from_pairs};

const HEADER: &str = "soliterm ";

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error(transparent)]
    Header(#[from] PairsError),
    #[error("this is a log of another game: {0}")]
    OtherGame(Pairs),
}

pub fn write_log<G: Game>(start: &Pairs, game: &G, moves: &[G::Move]) -> String {
    let lines = moves.iter().map(|&mv| game.write(mv) + "\n");
    format!("# {HEADER}{start}\n") + &lines.collect::<String>()
}

/// The start that a log names, if `text` is a log.
pub fn logged_start(text: &str) -> Option<Result<Pairs, PairsError>> {
    text.lines().find_map(|line| {
        let comment = line.trim_start_matches([' ', '\t', '"']).strip_prefix('#')?.trim_start();
        let (mark, rest) = comment.split_at_checked(HEADER.len())?;
        let names_game = rest.trim_start().to_ascii_lowercase().starts_with(&format!("{GAME_KEY}="));
        let rest = rest.trim_end_matches([' ', '\t', '"', ',', ';']);
        (mark.eq_ignore_ascii_case(HEADER) && names_game).then(|| rest.parse().map(Pairs::in_lower_case))
    })
}

/// A log's own start, if `text` is a log. One whose start `fits` does not accept is refused.
pub fn own_start<S: Start>(text: &str, fits: impl FnOnce(&S) -> bool) -> Result<Option<S>, LogError> {
    let Some(pairs) = logged_start(text).transpose()? else { return Ok(None) };
    let start = from_pairs(&pairs).ok().filter(fits);
    start.map(Some).ok_or(LogError::OtherGame(pairs))
}
