//! The commands that act on a game: undo, restart, hint and the rest.

use super::Play;
use super::playback::Reason;
use crate::engine::coach::Ask;
use crate::engine::game::Game;
use crate::engine::options::Options;
use crate::engine::text::count;
use crate::ui::commands::Action;
use crate::ui::context::{Context, Go, Place};
use crate::ui::effect::Effect;
use crate::ui::view::View;

impl<V: View> Play<V> {
    pub(super) fn perform(&mut self, action: Action, cx: &mut Context) {
        self.settle(cx);
        if self.is_dealing() && action != Action::New {
            self.is_ready(cx);
            return;
        }
        match action {
            Action::Undo => self.undo(cx),
            Action::Redo => self.redo(cx),
            Action::Restart if self.history.restart() => {
                self.change_attempt("Restarted. Undo brings your game back.", cx)
            }
            Action::Restart => cx.say("The game is at its start."),
            Action::First => {
                self.seek(0, cx);
                cx.say(format!("At the start, with {} to redo.", count(self.history.ahead().len(), "turn")));
            }
            Action::Last => {
                self.seek(usize::MAX, cx);
                cx.say("At the last move.");
                self.tell_ending(cx);
                self.count_redone(cx);
                self.reply(cx);
            }
            Action::Replay if self.history.at() + self.history.ahead().len() == 0 => {
                cx.say("There are no moves to replay yet.");
            }
            Action::Replay => {
                if self.history.ahead().is_empty() {
                    self.seek(0, cx);
                }
                cx.say(format!("Replaying {}.", count(self.history.ahead().len(), "turn")));
                self.begin_playback(Reason::Replay, cx);
            }
            Action::Hint | Action::Solve | Action::Verdict if self.ending.is_some() => {
                cx.say("This game has ended. Undo goes back into it.");
            }
            Action::Hint | Action::Solve if !self.is_ready(cx) => {}
            Action::Hint => self.consult(Ask::Hint, cx),
            Action::Solve => self.consult(Ask::Solve, cx),
            Action::Verdict => self.consult(Ask::Verdict, cx),
            Action::Review if self.history.at() == 0 => cx.say("There are no moves to review yet."),
            Action::Review => self.consult(Ask::Review, cx),
            Action::Save => self.keep_copy(cx),
            Action::Share => self.share(cx),
            Action::New => cx.go(Go::Start(V::again(&self.options))),
        }
    }

    /// Goes back to the player's last turn.
    fn undo(&mut self, cx: &mut Context) {
        if self.view.reset() {
            self.pointer.clear();
            return cx.say("Move taken back.");
        }
        let turns = (0..self.history.at()).rev().map(|at| (at, self.history.position_at(at)));
        let found = turns.into_iter().find(|(_, position)| !self.view.is_waiting(position));
        if let Some((at, position)) = found {
            let undone = position.write(self.history.played()[at]);
            self.seek(at, cx);
            cx.say(format!("Took back {undone}."));
        } else if self.history.undo_restart() {
            self.change_attempt("Back in the game from before the restart.", cx);
        } else {
            cx.say("There is nothing to undo.");
        }
    }

    /// Goes forward to the player's next turn.
    fn redo(&mut self, cx: &mut Context) {
        if !self.history.ahead().is_empty() {
            while self.step_forward(cx) && self.view.is_waiting(self.game()) {}
            self.count_redone(cx);
            self.reply(cx);
        } else if self.history.redo_restart() {
            self.change_attempt("Back in the game from after the restart.", cx);
        } else {
            cx.say("There is nothing to redo.");
        }
    }

    fn change_attempt(&mut self, text: &str, cx: &mut Context) {
        self.plan.clear();
        self.changed(cx);
        cx.say(text);
        self.tell_ending(cx);
        self.reply(cx);
    }

    /// Plays the move that redo would. Returns whether there was one.
    pub(super) fn step_forward(&mut self, cx: &mut Context) -> bool {
        self.history.ahead().first().copied().is_some_and(|mv| self.advance(mv, cx))
    }

    fn share(&self, cx: &mut Context) {
        // These two only say how the start was chosen.
        let options = self.options.clone().without("day").without("winnable");
        match cx.place.clone() {
            Place::Browser(address) => {
                let link = format!("{address}?{}", options.query());
                cx.say(format!("This link opens the same game: {link}"));
                cx.effects.push(Effect::Share { link });
            }
            Place::Local => cx.say(format!("This opens the same game: {}", command_line::<V>(&options))),
        }
    }
}

/// Each option is also a flag of `play`, and the main one is its argument.
fn command_line<V: View>(options: &Options) -> String {
    let mut line = format!("soliterm {} play", V::Game::NAME);
    for (key, value) in options.pairs().filter(|&(key, _)| key != "game") {
        line += &if key == V::MAIN_OPTION { format!(" {value}") } else { format!(" --{key} {value}") };
    }
    line
}
