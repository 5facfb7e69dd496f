//! What `App` sees of a game, whichever game it is.

use ratatui_core::layout::Rect;

use super::{LoadOptions, Loaded, Play};
use crate::engine::coach::Advice;
use crate::engine::options::Options;
use crate::engine::search::Progress;
use crate::engine::text::count;
use crate::term::event::Key;
use crate::ui::canvas::Canvas;
use crate::ui::commands::{Action, Command};
use crate::ui::context::{Context, Go};
use crate::ui::help::Manual;
use crate::ui::screen::{Chrome, Input, Screen, first_word};
use crate::ui::view::View;

/// A `Play`, whatever its game.
pub trait Table: Screen {
    fn options(&self) -> &Options;
    fn summary(&self) -> String;
    fn manual(&self) -> Manual;
    fn turn(&self) -> usize;

    /// Called as the game comes on screen.
    fn open(&mut self, cx: &mut Context);

    /// Saves the game for the last time, and logs it if a move was made.
    fn close(&mut self, cx: &mut Context);

    /// Asks the host to save the game if it has changed.
    fn flush(&mut self, cx: &mut Context);

    fn act(&mut self, action: Action, cx: &mut Context);

    /// Plays a typed line of moves.
    fn play_typed(&mut self, line: &str, cx: &mut Context);

    /// Plays pasted moves. Returns false, and does nothing, if the first is not legal here.
    fn play_pasted(&mut self, text: &str, cx: &mut Context) -> bool;

    /// Makes a file's moves the history of a game that has just started.
    fn load(&mut self, text: &str, how: &LoadOptions) -> Loaded;

    /// Called when `load` finds no copy to return to, with the words for that.
    fn nothing_saved(&mut self, text: &str, cx: &mut Context);

    /// Offers a key to a line that is playing itself. Returns whether it used the key up.
    fn interrupt(&mut self, key: Key, cx: &mut Context) -> bool;

    fn answer(&mut self, id: u32, advice: Advice, cx: &mut Context);
    fn progress(&mut self, id: u32, progress: Progress, cx: &mut Context);
    fn deadline(&self) -> Option<u64>;
    fn tick(&mut self, cx: &mut Context);
}

impl<V: View> Screen for Play<V> {
    fn chrome(&self) -> Chrome {
        self.dress()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, typed: &str) {
        self.paint(canvas, area, typed);
    }

    fn text(&self) -> String {
        self.in_words()
    }

    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) {
        self.point(input, cx);
    }

    fn line(&mut self, line: &str, cx: &mut Context) -> bool {
        let (word, rest) = first_word(line);
        if let (Some(Command::Game(Action::Replay)), Ok(turn)) = (Command::named(&word), rest.parse()) {
            self.settle(cx);
            self.seek(turn, cx);
            self.perform(Action::Replay, cx);
            return true;
        }
        rest.is_empty() && self.control(&word, cx) || V::command(&word, rest, self.game(), &self.options, cx)
    }
}

impl<V: View> Table for Play<V> {
    fn options(&self) -> &Options {
        &self.options
    }

    fn summary(&self) -> String {
        format!("{}, {}", V::subtitle(&self.options), V::progress(&self.history))
    }

    fn manual(&self) -> Manual {
        V::manual(self.game())
    }

    fn turn(&self) -> usize {
        self.history.at()
    }

    fn open(&mut self, cx: &mut Context) {
        self.claim(cx);
        match self.history.at() {
            // A game with moves that was never saved has just been loaded, and the loader says so.
            1.. if self.saved.is_none() => {}
            0 => cx.say(self.view.welcome(self.game())),
            moves => cx.say(format!("Your game is as you left it, after {}.", count(moves, "turn"))),
        }
        self.tell_ending(cx);
        if let Some(ask) = V::opening(&self.options) {
            cx.say("Looking for a deal that can be won...");
            self.ask(ask, cx);
        } else {
            self.reply(cx);
        }
    }

    fn close(&mut self, cx: &mut Context) {
        self.settle(cx);
        self.cancel(cx);
        self.put_away(cx);
    }

    fn flush(&mut self, cx: &mut Context) {
        self.save_if_changed(cx);
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        self.perform(action, cx);
    }

    fn play_typed(&mut self, line: &str, cx: &mut Context) {
        self.read_typed(line, cx);
    }

    fn play_pasted(&mut self, text: &str, cx: &mut Context) -> bool {
        self.read_pasted(text, cx)
    }

    fn load(&mut self, text: &str, how: &LoadOptions) -> Loaded {
        self.read_file(text, how)
    }

    fn nothing_saved(&mut self, text: &str, cx: &mut Context) {
        if V::BLANK_IF_UNSAVED {
            cx.go(Go::Start(V::again(&self.options)));
            cx.go(Go::Say(format!("{text} Here is a blank board.")));
        } else {
            cx.say(text);
        }
    }

    fn interrupt(&mut self, key: Key, cx: &mut Context) -> bool {
        self.key_in_playback(key, cx)
    }

    fn answer(&mut self, id: u32, advice: Advice, cx: &mut Context) {
        // An answer for a position that the player has left finds nothing waiting for it.
        if let Some((_, ask)) = self.asked.take_if(|&mut (asked, _)| asked == id) {
            self.take_advice(ask, advice, cx);
        }
    }

    fn progress(&mut self, id: u32, progress: Progress, cx: &mut Context) {
        self.show_progress(id, progress, cx);
    }

    fn deadline(&self) -> Option<u64> {
        self.playback.as_ref().and_then(|playback| playback.due())
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.deadline().is_some_and(|due| due <= cx.now) {
            self.step_playback(cx);
        }
    }
}
