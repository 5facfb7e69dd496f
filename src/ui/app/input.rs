//! Sends each key, click and paste to the prompt, a shortcut or the screen.

use ratatui_core::layout::{Position, Size};

use super::App;
use crate::engine::movefile::logged_start;
use crate::term::event::{Event, Key, MAX_PASTE};
use crate::ui::canvas::Target;
use crate::ui::commands::{Action, Command};
use crate::ui::frame::Frame;
use crate::ui::prompt::MAX_LINE;
use crate::ui::screen::{Input, first_word};

impl App {
    pub fn handle(&mut self, event: Event, size: Size) {
        self.cx.is_notice_new &= matches!(event, Event::Release(_));
        match event {
            _ if self.has_quit => {}
            Event::Key(key) => self.key(key, size),
            Event::Press(at) => match self.under(at, size) {
                Some(Target::Spot(spot)) => {
                    self.prompt.take();
                    self.pass(Input::Press(spot), size);
                }
                Some(Target::Line(line)) => self.run(&line),
                None => {}
            },
            Event::Release(at) => {
                if let Some(Target::Spot(spot)) = self.under(at, size) {
                    self.pass(Input::Release(spot), size);
                }
            }
            Event::Wheel(arrow) => self.pass(Input::Wheel(arrow), size),
            Event::Paste(text) if text.len() <= MAX_PASTE => {
                self.paste(&text.replace("\r\n", "\n").replace('\r', "\n"))
            }
            Event::Paste(_) | Event::PasteTooLong => {
                self.warn(&format!("a paste may be {} KiB at most; load takes a larger file", MAX_PASTE / 1024));
            }
        }
        self.follow();
    }

    fn under(&mut self, at: Position, size: Size) -> Option<Target> {
        self.fired = None;
        self.render(size, Some(at)).0.hit
    }

    fn turn(&self) -> Option<usize> {
        self.table.as_ref().map(|table| table.turn())
    }

    fn pass(&mut self, input: Input, size: Size) {
        let body = Frame::new(size, self.screens.is_empty()).body;
        self.with_screen(|screen, cx| screen.input(input, body, cx));
    }

    fn key(&mut self, key: Key, size: Size) {
        let is_empty = self.prompt.text().is_empty();
        let in_game = self.screens.is_empty();
        if key == Key::Ctrl('c') || key == Key::Ctrl('d') && is_empty {
            return self.quit();
        }
        if in_game && is_empty && self.with_table(|table, cx| table.interrupt(key, cx)) == Some(true) {
            return;
        }
        let fired = self.fired.take();
        match key {
            Key::Enter if !is_empty => {
                let line = self.prompt.take();
                self.finish_word(fired, &line);
            }
            _ if !is_empty => {
                self.fired = fired;
                self.prompt.edit(key);
            }
            // Enter out of habit, after a key that needed none.
            Key::Enter if fired.is_some_and(|(letter, _)| letter != '?') => {}
            Key::Char(c) if c != ' ' => match Command::on_key(c) {
                Some(command) if in_game || self.acts_at_once(command) => {
                    let before = self.turn();
                    self.run(&c.to_string());
                    self.fired = Some((c, self.turn() != before));
                }
                _ => {
                    self.fired = fired;
                    self.prompt.insert(c);
                }
            },
            _ => self.pass(Input::Key(key), size),
        }
    }

    /// Away from a game, most shortcuts are only letters.
    fn acts_at_once(&self, command: Command) -> bool {
        command == Command::Help
            || command == Command::Game(Action::Undo) && self.screen().is_some_and(|s| s.has_undo())
    }

    /// Runs a typed line whose first letter may have acted already, as the `u` of `undo` does.
    fn finish_word(&mut self, fired: Option<(char, bool)>, line: &str) {
        let Some((letter, moved)) = fired else { return self.run(line) };
        let word = format!("{letter}{line}");
        match (Command::on_key(letter), Command::named(&word)) {
            (done, meant) if done == meant => {}
            (Some(Command::Game(Action::Redo)), Some(undo @ Command::Game(Action::Undo))) => {
                if moved {
                    self.execute(undo, "");
                }
                self.execute(undo, "");
            }
            _ if self.names_a_start(&word) => self.run(&word),
            _ => self.run(line),
        }
    }

    /// A line from a host with no keyboard of its own, or from a button on the page.
    pub fn submit(&mut self, line: &str) {
        if line.len() > MAX_PASTE {
            self.warn(&format!("a line may be {} KiB at most", MAX_PASTE / 1024));
        } else if !self.has_quit {
            self.run(line);
        }
        self.follow();
    }

    /// One word, or a command, goes to the prompt. More than that is moves, or a whole file.
    fn paste(&mut self, text: &str) {
        self.fired = None;
        let is_one_line = !text.contains('\n') && text.len() <= MAX_LINE;
        let is_one_word = !text.trim().contains([' ', ',', ';', '\t']);
        let is_command = Command::named(&first_word(text).0).is_some() || self.names_a_start(text);
        if !self.prompt.text().is_empty() || is_one_line && (is_one_word || is_command) {
            return text
                .trim_end_matches('\n')
                .chars()
                .for_each(|c| self.prompt.insert(if c == '\n' { ' ' } else { c }));
        }
        let continues = self.screens.is_empty() && logged_start(text).is_none();
        if !continues || self.with_table(|table, cx| table.play_pasted(text, cx)) != Some(true) {
            self.load("the pasted text", text.as_bytes()).unwrap_or_else(|why| self.warn(&why));
        }
    }
}
