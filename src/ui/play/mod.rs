//! A game being played: the history, saving, hints and playback that all games share.

mod actions;
mod advice;
mod display;
mod playback;
mod pointer;
mod saving;

use ratatui_core::layout::Rect;

use self::playback::{Playback, Reason};
use self::pointer::Pointer;
use super::canvas::Canvas;
use super::commands::{Action, Command};
use super::context::{Context, Go, Tone};
use super::help::Manual;
use super::screen::{Chrome, Input, Screen, first_word};
use super::shelf::Saved;
use super::view::{Ending, Move, View};
use crate::engine::coach::{Advice, Ask};
use crate::engine::game::Game;
use crate::engine::history::History;
use crate::engine::movefile::{Fault, OnFault, play_token};
use crate::engine::options::Options;
use crate::engine::record::Marks;
use crate::engine::search::Progress;
use crate::engine::text::count;
use crate::engine::tokens;
use crate::term::event::Key;

/// How to read a move file.
#[derive(Debug, Clone, Default)]
pub struct LoadOptions {
    pub notation: Option<String>,
    pub skip_invalid: bool,
}

/// How much of a file was loaded.
pub struct Loaded {
    pub moves: usize,
    pub faults: Vec<Fault>,
}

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

    /// Called when `load` finds no copy to return to.
    fn nothing_saved(&mut self, cx: &mut Context);

    /// Offers a key to a line that is playing itself. Returns whether it used the key up.
    fn interrupt(&mut self, key: Key, cx: &mut Context) -> bool;

    fn answer(&mut self, id: u32, advice: Advice, cx: &mut Context);
    fn progress(&mut self, id: u32, progress: Progress, cx: &mut Context);
    fn deadline(&self) -> Option<u64>;
    fn tick(&mut self, cx: &mut Context);
}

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
        // A plan stays good when a move is taken back: it starts with that move.
        match self.history.played().get(at..) {
            Some(undone) if !self.plan.is_empty() => self.plan = [undone, &self.plan].concat(),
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
        rest.is_empty() && (self.control(&word, cx) || V::command(&word, self.game(), &self.options, cx))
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
            0 => cx.say(self.view.welcome(self.game())),
            moves => cx.say(format!("Your game is as you left it, after {}.", count(moves, "turn"))),
        }
        self.tell_ending(cx);
        if let Some(ask) = V::opening(&self.options) {
            cx.say("Looking for a deal that can be won...");
            self.ask(ask, cx);
        } else if self.history.ahead().is_empty() {
            self.reply(cx);
        }
    }

    fn close(&mut self, cx: &mut Context) {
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
        self.settle(cx);
        if !self.is_ready(cx) {
            return;
        }
        if let Some(pick) = self.view.pick_typed(self.history.now(), line) {
            return self.take_pick(pick, cx);
        }
        let mut tokens: Vec<_> = tokens::rows(line).into_iter().flat_map(|row| row.tokens).collect();
        // "h6 d" and "h6 h8" are one move.
        if tokens.is_empty() || tokens.len() == 2 && self.game().parse(&tokens[0]).is_err() {
            let joined = tokens.join("-");
            tokens = vec![if self.game().parse(&joined).is_ok() { joined } else { line.to_owned() }];
        }
        let (mut position, mut moves) = (self.game().clone(), Vec::new());
        let played = tokens
            .iter()
            .try_for_each(|token| play_token(&mut position, token, V::Game::parse).map(|m| moves.extend(m)));
        if !moves.is_empty() {
            self.make(&moves, cx);
        }
        if let Err(why) = played {
            cx.refuse(why);
        }
    }

    fn play_pasted(&mut self, text: &str, cx: &mut Context) -> bool {
        self.settle(cx);
        let reading = self.game().read(text, OnFault::Stop);
        if reading.moves.is_empty() {
            return false;
        }
        if self.is_ready(cx) {
            self.marks.helped |= reading.moves.len() > 1;
            self.make(&reading.moves, cx);
            if let Some(fault) = reading.faults.first() {
                cx.refuse(format!("Played {}, then stopped at {fault}", count(reading.moves.len(), "move")));
            }
        }
        true
    }

    fn load(&mut self, text: &str, how: &LoadOptions) -> Loaded {
        let on_fault = if how.skip_invalid { OnFault::Skip } else { OnFault::Stop };
        let reading = V::read(self.game(), text, how.notation.as_deref(), on_fault);
        self.history.queue(&reading.moves);
        self.history.seek(reading.moves.len());
        self.ending = self.view.ending(&self.history, &self.options);
        self.marks.helped = true;
        Loaded { moves: reading.moves.len(), faults: reading.faults }
    }

    fn nothing_saved(&mut self, cx: &mut Context) {
        if V::BLANK_IF_UNSAVED {
            cx.go(Go::Start(V::again(&self.options)));
            cx.go(Go::Say(format!("{} Here is a blank board.", cx.notice.1)));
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
        if let (Some((asked, _)), Progress::Table(per_cent)) = (self.asked, progress)
            && asked == id
        {
            cx.notice = (Tone::Plain, format!("Working out every position, just this once: {per_cent}%"));
        }
    }

    fn deadline(&self) -> Option<u64> {
        self.playback.as_ref().and_then(Playback::due)
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.deadline().is_some_and(|due| due <= cx.now) {
            self.step_playback(cx);
        }
    }
}
