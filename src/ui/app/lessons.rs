//! The ways to each game's lesson, and remembering which the player has had.

use super::App;
use super::error::AppError;
use super::games::GameEntry;
use crate::engine::record::Kind;
use crate::engine::record::query::Reply;
use crate::engine::start::GameId;
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::kit::menu::Item;

fn name(game: GameId) -> String {
    format!("lesson-{game}")
}

/// The key of the record that is there once the player has finished or skipped the game's lesson.
pub fn key(game: GameId) -> String {
    Kind::Choice.key(name(game))
}

/// Whether the player has neither had the game's lesson nor played it. `records` has the statistics, and `key`.
pub fn is_new_to(game: &GameEntry, records: &Reply) -> bool {
    !records.records.contains_key(&key(game.id)) && records.stats.rows(game.id).next().is_none()
}

pub fn item(game: &GameEntry) -> Option<Item> {
    let open = Intent::Open(Destination::Lesson(game.id));
    game.has_lesson.then(|| Item::new("Learn to play", "a lesson of a few moves", open))
}

impl App {
    /// With no name, it is the lesson of the game that the screen is about.
    pub(super) fn open_lesson(&mut self, game: &str) -> Result<(), AppError> {
        let game = if game.is_empty() { self.game_in_view() } else { self.games.named(game)? };
        self.open(Destination::Lesson(game.id));
        Ok(())
    }

    pub(super) fn end_lesson(&mut self, game: GameId) {
        self.store_choice(name(game), &"done=yes");
    }
}
