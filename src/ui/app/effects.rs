//! Gathers what the host is to do, once the app has taken some input.
//!
//! Searches, saves and notifications are worked out here, from the state that the input has left. So ten moves
//! that arrive together cost one save, and no screen can forget to ask for one.

use super::App;
use super::queries::PendingQuery;
use super::stack::ScreenChange;
use crate::engine::record::query::Query;
use crate::engine::record::tally::Tally;
use crate::ui::kit::effect::Effect;

impl App {
    /// The host carries these out in order, and before it shows the screen.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        // Quitting has saved and closed the game already.
        if !self.has_quit {
            self.start_background_search();
            self.save_game();
        }
        if !self.stack.has_title() {
            self.set_followed_rooms(Vec::new());
        }
        self.notify_host();
        std::mem::take(&mut self.cx.effects)
    }

    /// A game behind another screen does not search, since that screen may need the solver.
    fn start_background_search(&mut self) {
        if let Some(game) = self.stack.showing_game() {
            game.use_idle_solver(&mut self.cx);
        }
    }

    /// Whatever is about to read the records calls this first, or it would miss the moves that arrived together with
    /// it.
    pub(super) fn save_game(&mut self) {
        let tallies = self.stack.game.as_mut().map(|game| game.take_tallies()).unwrap_or_default();
        // The writes may be cut short anywhere. An ending goes before the save, which says that it has been counted.
        // A beginning goes after it, or an attempt could be counted that no save goes on with.
        if tallies.iter().all(|tally| tally.result.is_none()) {
            self.save_game_in_play();
        }
        tallies.into_iter().for_each(|tally| self.record_tally(tally));
        self.save_game_in_play();
    }

    fn save_game_in_play(&mut self) {
        if let Some(game) = &mut self.stack.game {
            game.save(&mut self.cx);
        }
    }

    /// To tell a personal best, an ending is compared with the statistics from before it. So those are asked for first.
    fn record_tally(&mut self, tally: Tally) {
        // Only an ending has a count of pieces left, or of the moves in a win.
        let could_be_a_best = tally.left.is_some() || tally.moves.is_some();
        if could_be_a_best {
            self.ask(Query::stats(), PendingQuery::Praise(tally.clone()));
        }
        if let Some(game) = &mut self.stack.game {
            game.store_tally(tally, &mut self.cx);
        }
    }

    /// Tells the host of each thing outside the terminal that has changed.
    fn notify_host(&mut self) {
        let screen_change = self.stack.take_change();
        self.notify_unsaved_input();
        self.notify_tab_title();
        if screen_change != ScreenChange::None {
            self.announce_screen();
        }
        // The page's address names the game, and its buttons suit the screen.
        // A new room has its name only some time after its game has come on screen.
        if screen_change == ScreenChange::Replaced || self.has_changed_room() {
            self.notify_address_and_buttons();
        }
    }
}
