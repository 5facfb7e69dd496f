//! A game being played: the history, saving, hints and playback that all games share.

mod actions;
mod advice;
mod display;
mod playback;
mod pointer;
mod reading;
mod saving;
mod table;

use self::playback::{Playback, Reason};
use self::pointer::Pointer;
pub use self::reading::{LoadOptions, Loaded};
pub use self::table::Table;
use super::context::{Context, Tone};
use super::shelf::Saved;
use super::view::{Ending, Move, View};
use crate::engine::coach::{Ask, Coach};
use crate::engine::game::Game;
use crate::engine::history::History;
use crate::engine::options::Options;
use crate::engine::record::Marks;

pub struct Play<V: View> {
    options: Options,
    view: V,
    history: History<V::Game>,
    ending: Option<Ending>,
    pointer: Pointer,
    hint: Option<Move<V>>,
    /// A line from here that hints follow.
    plan: Vec<Move<V>>,
    /// The search that is running.
    asked: Option<(u32, Ask)>,
    playback: Option<Playback>,
    marks: Marks,
    /// The record that this game was opened from, or was last saved as.
    saved: Option<Saved>,
    /// Whether this session wrote `saved`, so that no other will write to its key.
    owns_key: bool,
    unsaved: bool,
    unlogged: bool,
}

impl<V: View> Play<V> {
    pub fn start(options: &Options, cx: &mut Context) -> Result<Self, String> {
        let options = V::resolve(options, cx);
        Self::new(History::new(V::Game::start(&options)?), options)
    }

    fn new(history: History<V::Game>, options: Options) -> Result<Self, String> {
        let view = V::new(&options)?;
        Ok(Self {
            ending: view.ending(&history, &options),
            options,
            view,
            history,
            pointer: Pointer::default(),
            hint: None,
            plan: Vec::new(),
            asked: None,
            playback: None,
            marks: Marks::default(),
            saved: None,
            owns_key: false,
            unsaved: true,
            unlogged: false,
        })
    }

    fn game(&self) -> &V::Game {
        self.history.now()
    }

    /// Drops whatever belonged to the position before.
    fn changed(&mut self, cx: &mut Context) {
        self.cancel(cx);
        self.view.reset();
        self.pointer.clear();
        self.hint = None;
        self.unsaved = true;
        self.ending = self.view.ending(&self.history, &self.options);
    }

    /// Goes to another point in the history.
    fn seek(&mut self, at: usize, cx: &mut Context) {
        // A winning plan stays good when a move is taken back: it starts with that move.
        match self.history.played().get(at..) {
            Some(undone) if !self.plan.is_empty() && V::Game::WINNABLE.is_some() => {
                self.plan = [undone, &self.plan].concat()
            }
            _ => self.plan.clear(),
        }
        self.history.seek(at);
        self.changed(cx);
    }

    /// Plays one move, from whatever source, and says what it did. Returns whether it was legal.
    fn advance(&mut self, mv: Move<V>, cx: &mut Context) -> bool {
        let before = self.game().clone();
        if let Err(why) = self.history.play(mv) {
            cx.refuse(why);
            return false;
        }
        self.plan = if self.plan.first() == Some(&mv) { self.plan.split_off(1) } else { Vec::new() };
        self.changed(cx);
        cx.say(V::describe(&before, mv, self.game()));
        self.tell_ending(cx);
        true
    }

    fn tell_ending(&self, cx: &mut Context) {
        if let Some(ending) = &self.ending {
            cx.notice = (if ending.well_done { Tone::Good } else { Tone::Plain }, ending.text.clone());
            cx.announce(format!("{} {}", display::headline(ending), ending.text));
        }
    }

    /// Whether the player may move now. If not, says why.
    fn is_ready(&mut self, cx: &mut Context) -> bool {
        if self.is_dealing() {
            cx.say("Still looking for a winnable deal.");
        } else if self.view.is_waiting(self.game()) {
            cx.say("It is the computer's turn.");
            self.reply(cx);
        } else {
            return true;
        }
        false
    }

    /// Plays the player's own moves, and then whatever follows from them.
    fn make(&mut self, moves: &[Move<V>], cx: &mut Context) {
        self.playback = None;
        for &mv in moves {
            if !self.advance(mv, cx) {
                return;
            }
            self.count(cx);
        }
        if let Some(line) = V::finish(self.game()).filter(|_| self.ending.is_none()) {
            self.play_out(&line, Reason::Finish, cx);
        }
        self.cheer(cx);
        self.reply(cx);
    }
}
