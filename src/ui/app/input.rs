//! Turns each key, click, paste and line into an edit of the prompt, or into an intent.

use ratatui_core::layout::{Position, Size};

use super::reader::Reader;
use super::start_detection::StartDetector;
use super::{App, Damage};
use crate::engine::movefile::{ReadAs, logged_start};
use crate::term::event::{Event, Key, MAX_PASTE};
use crate::ui::kit::canvas::Hit;
use crate::ui::kit::commands;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::prompt::MAX_LINE;
use crate::ui::kit::screen::Input;
use crate::ui::play::Overview;

/// A second press this soon, in milliseconds, is the other half of a double tap.
const DOUBLE_TAP: u64 = 400;
/// And this near, in thousandths of the screen, whose cells may have changed size between the two.
const NEAR: u32 = 60;

/// A press, and the screen that it was on.
#[derive(Clone, Copy)]
pub(super) struct Tap {
    at: [u32; 2],
    time: u64,
    generation: u64,
}

impl Tap {
    /// Whether it was meant for the screen that the one before it has closed.
    fn falls_through(self, before: Self) -> bool {
        let is_near = self.at.into_iter().zip(before.at).all(|(a, b)| a.abs_diff(b) <= NEAR);
        is_near && self.generation != before.generation && self.time.saturating_sub(before.time) < DOUBLE_TAP
    }
}

impl App {
    pub fn handle(&mut self, event: Event, size: Size) -> Damage {
        let (was_typing, was_highlighted, effects) =
            (!self.prompt.text().is_empty(), self.highlighted(), self.cx.effects.len());
        let may_only_edit = match event {
            Event::Key(Key::Enter) => false,
            // The first letter of a line also stops whatever is playing itself.
            Event::Key(Key::Char(c)) if !was_typing => {
                c != ' ' && self.stack.game.as_ref().is_none_or(|game| game.is_still())
            }
            Event::Key(_) => was_typing,
            _ => false,
        };
        let intent = self.intent_of(event, size);
        let only_edits = may_only_edit
            && intent.is_none()
            && self.cx.effects.len() == effects
            && self.highlighted() == was_highlighted;
        self.dispatch(intent);
        if only_edits { Damage::Prompt } else { Damage::Everything }
    }

    fn intent_of(&mut self, event: Event, size: Size) -> Option<Intent> {
        // A press lands on what was shown, so it is placed before a long message draws back.
        let pressed = if let Event::Press(at) | Event::Grab(at) = event { self.under(at, size) } else { None };
        self.cx.message.is_new &= matches!(event, Event::Release(_));
        if !matches!(event, Event::Key(_)) {
            self.shortcuts.forget();
        }
        match event {
            Event::DrawsWide => None,
            _ if self.has_quit => None,
            Event::Key(key) => self.key(key, size),
            Event::Press(at) => self.press(at, pressed, size),
            Event::Grab(_) => self.pass(Input::Grab(pressed?.spot()?), size),
            Event::Release(at) => self.pass(Input::Release(self.under(at, size).and_then(Hit::spot)), size),
            Event::Wheel(arrow) => self.pass(Input::Wheel(arrow), size),
            Event::Paste(text) if text.len() <= MAX_PASTE => {
                self.paste(&text.replace("\r\n", "\n").replace('\r', "\n"))
            }
            Event::Paste(_) | Event::PasteTooLong => Some(Intent::Refuse(format!(
                "a paste may be {} KiB at most; load takes a larger file",
                MAX_PASTE / 1024
            ))),
        }
    }

    /// A line from a host with no keyboard of its own, or from a button on the page.
    pub fn submit(&mut self, line: &str) {
        self.shortcuts.forget();
        let intent = if line.len() > MAX_PASTE {
            Some(Intent::Refuse(format!("a line may be {} KiB at most", MAX_PASTE / 1024)))
        } else {
            self.reader().read(line)
        };
        self.dispatch(intent);
    }

    fn reader(&self) -> Reader<'_> {
        Reader { games: self.games, stack: &self.stack }
    }

    fn under(&self, at: Position, size: Size) -> Option<Hit> {
        self.render(size, Some(at)).0.hit
    }

    fn press(&mut self, at: Position, hit: Option<Hit>, size: Size) -> Option<Intent> {
        let thousandths =
            [(at.x, size.width), (at.y, size.height)].map(|(part, whole)| 1000 * u32::from(part) / u32::from(whole));
        let tap = Tap { at: thousandths, time: self.cx.now.steady, generation: self.stack.generation };
        if self.last_tap.replace(tap).is_some_and(|before| tap.falls_through(before)) {
            return None;
        }
        match hit? {
            Hit::Intent(intent) => Some(intent),
            Hit::Spot(spot) => {
                self.prompt.take();
                self.pass(Input::Press(spot), size)
            }
        }
    }

    fn pass(&mut self, input: Input, size: Size) -> Option<Intent> {
        let body = self.frame(size).body;
        self.stack.top_mut()?.input(input, body, &mut self.cx)
    }

    fn key(&mut self, key: Key, size: Size) -> Option<Intent> {
        let is_typing = !self.prompt.text().is_empty();
        match key {
            Key::Ctrl('c') => Some(Intent::Quit),
            Key::Enter if is_typing => self.enter(),
            _ if is_typing => self.edit(key),
            Key::Ctrl('d') => Some(Intent::Quit),
            _ if let Some(intent) = self.stack.showing_game().and_then(|game| game.interrupt(key, &mut self.cx)) => {
                self.shortcuts.forget();
                Some(intent)
            }
            Key::Char(c) if c != ' ' => self.shortcut(c).or_else(|| self.edit(key)),
            _ => {
                // Enter out of habit, after a key that needed none.
                let is_habit = self.shortcuts.forget() && key == Key::Enter;
                if is_habit { None } else { self.pass(Input::Key(key), size) }
            }
        }
    }

    fn quick_key(&self, key: char) -> Option<Intent> {
        self.stack.top().filter(|_| self.cx.preferences.quick)?.quick_key(key)
    }

    /// What `key` asks for, if it acts at once here.
    fn shortcut(&mut self, key: char) -> Option<Intent> {
        let intent = self.quick_key(key).or_else(|| Some(commands::on_key(key)?.intent()))?;
        if key.is_alphabetic() {
            let way_back = self.stack.top()?.before_shortcut(key)?;
            self.shortcuts.note(key, self.cx.now.steady, intent.clone(), way_back);
        } else {
            self.shortcuts.forget();
        }
        Some(intent)
    }

    fn edit(&mut self, key: Key) -> Option<Intent> {
        self.prompt.edit(key);
        self.reread(false)
    }

    fn enter(&mut self) -> Option<Intent> {
        let corrections = self.reread(true);
        self.dispatch(corrections);
        self.shortcuts.forget();
        let line = self.prompt.take();
        self.reader().read(&line)
    }

    /// Takes back the shortcuts that have turned out to be letters, or lets them act after all.
    fn reread(&mut self, is_entered: bool) -> Option<Intent> {
        let reader = Reader { games: self.games, stack: &self.stack };
        let rereading = self.shortcuts.reread(self.prompt.text(), is_entered, self.cx.now.steady, reader)?;
        self.prompt.set(&rereading.line);
        Some(Intent::Series(rereading.intents))
    }

    /// One word, or a command, goes to the prompt. More than that is moves, or a whole file.
    fn paste(&mut self, text: &str) -> Option<Intent> {
        // A command or a link is often copied with the end of its line.
        let line = text.trim_end_matches('\n');
        let text = if self.reader().knows(line) && !line.contains('\n') { line } else { text };
        let is_one_line = !text.contains('\n') && text.len() <= MAX_LINE;
        let is_one_word = !text.trim().contains([' ', ',', ';', '\t']);
        if !self.prompt.text().is_empty() || is_one_line && (is_one_word || self.reader().is_addressed_to_us(text)) {
            text.trim_end_matches('\n').replace('\n', " ").chars().for_each(|c| self.prompt.insert(c));
            return None;
        }
        if logged_start(text).is_none() && self.play_pasted(text) {
            self.stack.close_overlays();
            return None;
        }
        self.load("the pasted text", text.as_bytes(), &ReadAs::default(), None).err().map(Intent::Refuse)
    }

    /// Returns false if the moves are rather for a new game. One against an opponent gives way only to another game.
    fn play_pasted(&mut self, text: &str) -> bool {
        let has_overlay = self.stack.has_overlay();
        let Some(game) = &mut self.stack.game else { return false };
        let Overview { start, seats, .. } = game.overview();
        let detector = StartDetector { games: self.games, text, how: &ReadAs::default() };
        let (best, trial) = detector.best(&start, |_| true, &mut self.cx.start_context());
        let is_rival = trial.moves > 1 && (seats.are_all_here() || best.game() != start.game());
        !(has_overlay && seats.are_all_here()) && game.paste(text, is_rival.then_some(trial.fit), &mut self.cx)
    }
}
