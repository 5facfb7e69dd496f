//! What a challenge changes in a match: its name, its welcome, its ending, and whether there is help.

use super::view::{Ending, View};
use super::{Play, sharing};
use crate::engine::matches::{Match, Phase};
use crate::engine::start::Start;
use crate::ui::kit::chrome::Button;
use crate::ui::kit::commands;
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::{Action, Intent};

pub const HELP_IS_OFF: &str = "help is off in this challenge";

/// What the header and the lists call a match.
pub fn name_of<G: View>(game: &Match<G>) -> String {
    game.challenge.title.get().map_or_else(|| G::subtitle(game.start()), |_| game.challenge.title.quoted())
}

impl<G: View> Play<G> {
    pub(super) fn has_help(&self) -> bool {
        !self.game.challenge.is_help_off
    }

    pub(super) fn without_help(&self, mut buttons: Vec<Button>) -> Vec<Button> {
        buttons.retain(|button| self.has_help() || !button.intent.as_ref().is_some_and(Intent::is_help));
        buttons
    }

    pub(super) fn welcome(&self) -> String {
        let challenge = &self.game.challenge;
        if !challenge.is_set() || self.game.phase() == Phase::Preparing {
            return G::welcome(&self.game);
        }
        let title = challenge.title.get().map(|_| format!("Challenge: {}.", challenge.title.quoted()));
        let help = challenge.is_help_off.then(|| "Help is off.".to_owned());
        // The welcome of a game with a par has its goal already.
        let goal = G::GOAL.filter(|_| self.game.par().is_none()).map(str::to_owned);
        let sentences = [title, Some(G::welcome(&self.game)), goal, help];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// A win that is only being watched is nobody's.
    fn has_result(&self) -> bool {
        self.game.is_won_here() && !self.game.history().is_demonstration() && !self.game.seats().has_friend()
    }

    /// A new game would leave the challenge, so it offers another try instead. After a win, it first offers to send the
    /// answer.
    pub(super) fn challenge_ending(&self, ending: Ending) -> Ending {
        let mut offers = self.without_help(ending.offers);
        if self.game.challenge.is_set() {
            offers.retain(|offer| !matches!(offer.intent, Some(Intent::Act(Action::New | Action::Restart))));
            offers.insert(0, commands::restart().on_touch("try again"));
        }
        if self.game.challenge.is_set() && self.has_result() {
            offers.retain(|offer| !matches!(offer.intent, Some(Intent::Act(Action::Share))));
            offers.insert(0, commands::share_result());
        }
        Ending { offers, ..ending }
    }

    pub(super) fn share(&self, cx: &mut Context) {
        if self.has_result() {
            sharing::share_win(&self.game, cx);
        } else {
            sharing::challenge(&self.game.whole_start(), G::Start::KEYS, cx);
        }
    }

    /// Shows someone else's line. As with a solver's, that is help for the player's own attempt.
    pub(super) fn watch(&mut self, line: &str, cx: &mut Context) -> Option<Intent> {
        let moves = match self.game.history().start().parse_line(line) {
            Ok(moves) => moves,
            Err(why) => return Some(Intent::refuse(why)),
        };
        self.finish_playback(cx);
        self.count_help();
        self.game.demonstrate(&moves);
        self.changed(cx);
        cx.say("Watching their moves. That counts as help.");
        self.start_pending_work(cx);
        None
    }
}
