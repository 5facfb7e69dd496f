//! Turns each key, click, paste and line into an edit of the prompt, or into an intent.

use ratatui_core::layout::{Position, Size};

use super::App;
use super::reader::Reader;
use crate::engine::movefile::{ReadAs, logged_start};
use crate::term::event::{Event, Key, MAX_PASTE};
use crate::ui::kit::canvas::Hit;
use crate::ui::kit::commands;
use crate::ui::kit::frame::Frame;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::prompt::MAX_LINE;
use crate::ui::kit::screen::Input;

impl App {
    pub fn handle(&mut self, event: Event, size: Size) {
        self.cx.message.is_new &= matches!(event, Event::Release(_));
        if !matches!(event, Event::Key(_)) {
            self.shortcuts.forget();
        }
        let intent = match event {
            _ if self.has_quit => None,
            Event::Key(key) => self.key(key, size),
            Event::Press(at) => self.press(at, size),
            Event::Release(at) => match self.under(at, size) {
                Some(Hit::Spot(spot)) => self.pass(Input::Release(spot), size),
                _ => None,
            },
            Event::Wheel(arrow) => self.pass(Input::Wheel(arrow), size),
            Event::Paste(text) if text.len() <= MAX_PASTE => {
                self.paste(&text.replace("\r\n", "\n").replace('\r', "\n"))
            }
            Event::Paste(_) | Event::PasteTooLong => Some(Intent::Refuse(format!(
                "a paste may be {} KiB at most; load takes a larger file",
                MAX_PASTE / 1024
            ))),
        };
        self.follow(intent);
    }

    /// A line from a host with no keyboard of its own, or from a button on the page.
    pub fn submit(&mut self, line: &str) {
        self.shortcuts.forget();
        let intent = if line.len() > MAX_PASTE {
            Some(Intent::Refuse(format!("a line may be {} KiB at most", MAX_PASTE / 1024)))
        } else {
            self.reader().read(line)
        };
        self.follow(intent);
    }

    fn reader(&self) -> Reader<'_> {
        Reader { games: self.games, stack: &self.stack }
    }

    fn under(&self, at: Position, size: Size) -> Option<Hit> {
        self.render(size, Some(at)).0.hit
    }

    fn press(&mut self, at: Position, size: Size) -> Option<Intent> {
        match self.under(at, size)? {
            Hit::Intent(intent) => Some(intent),
            Hit::Spot(spot) => {
                self.prompt.take();
                self.pass(Input::Press(spot), size)
            }
        }
    }

    fn pass(&mut self, input: Input, size: Size) -> Option<Intent> {
        let body = Frame::new(size, !self.stack.is_covered()).body;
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

    /// What `key` asks for, if it acts at once here.
    fn shortcut(&mut self, key: char) -> Option<Intent> {
        let command = commands::on_key(key)?;
        if key.is_alphabetic() {
            let way_back = self.stack.top()?.before_shortcut(key)?;
            self.shortcuts.note(key, self.cx.now.steady, way_back);
        } else {
            self.shortcuts.forget();
        }
        Some(command.intent())
    }

    fn edit(&mut self, key: Key) -> Option<Intent> {
        self.prompt.edit(key);
        self.reread(false)
    }

    fn enter(&mut self) -> Option<Intent> {
        let corrections = self.reread(true);
        self.follow(corrections);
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
        let is_one_line = !text.contains('\n') && text.len() <= MAX_LINE;
        let is_one_word = !text.trim().contains([' ', ',', ';', '\t']);
        if !self.prompt.text().is_empty() || is_one_line && (is_one_word || self.reader().is_addressed_to_us(text)) {
            text.trim_end_matches('\n').replace('\n', " ").chars().for_each(|c| self.prompt.insert(c));
            return None;
        }
        let is_covered = self.stack.is_covered();
        if let Some(game) = self.stack.game.as_mut().filter(|_| logged_start(text).is_none())
            && !(is_covered && game.overview().seats.are_all_here())
            && game.paste(text, &mut self.cx)
        {
            self.stack.uncover();
            return None;
        }
        self.load("the pasted text", text.as_bytes(), &ReadAs::default(), None).err().map(Intent::Refuse)
    }
}
