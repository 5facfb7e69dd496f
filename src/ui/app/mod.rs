//! The whole interface: the game in play, the screens above it, and the prompt. This is the only
//! folder that lists the games.

pub mod games;
mod help;
mod input;
mod loading;
mod opening;
mod reader;
mod shortcuts;
mod stack;
mod title;
mod update;

use ratatui_core::layout::{Position, Size};

use self::games::Games;
pub use self::opening::Opening;
use self::shortcuts::Shortcuts;
use self::stack::Stack;
use super::kit::canvas::Canvas;
use super::kit::context::{Context, Tone};
use super::kit::effect::Effect;
use super::kit::environment::{Environment, Now};
use super::kit::frame::Frame;
use super::kit::intent::Intent;
use super::kit::prompt::Prompt;
use super::kit::theme::Look;
use super::play::Playing;
use crate::engine::job::{Answer, JobId};
use crate::engine::movefile::ReadAs;
use crate::engine::record::BadRecord;
use crate::engine::search::Progress;
use crate::engine::text::count;
use crate::term::grid::Grid;

pub struct App {
    games: Games,
    look: Look,
    cx: Context,
    stack: Stack,
    prompt: Prompt,
    shortcuts: Shortcuts,
    /// The first record that could not be read, and how many could not.
    unread: Option<(String, BadRecord, usize)>,
    /// How to read the file that the host was asked for.
    read_as: ReadAs,
    /// The saved game that the player has just been asked about deleting.
    doomed: Option<String>,
    /// Whether the start that a search is looking for was asked for as a game to continue.
    resumes_when_prepared: bool,
    has_quit: bool,
}

/// What a host has to tell, apart from the player's keys.
#[derive(Debug)]
pub enum Report {
    Records(Vec<(String, String)>),
    /// An import has added so many records.
    Imported(usize),
    File {
        name: String,
        bytes: Vec<u8>,
    },
    Progress(JobId, Progress),
    Answer(Answer),
    /// A sentence to add to the message.
    News(String),
    /// A clause that says what went wrong.
    Failure(String),
}

/// The top screen, for plain mode.
pub struct InWords {
    pub text: String,
    pub prompt: &'static str,
}

impl App {
    pub fn new(games: Games, environment: Environment, now: Now) -> Self {
        Self {
            games,
            look: environment.look,
            cx: Context::new(environment, now),
            stack: Stack::default(),
            prompt: Prompt::default(),
            shortcuts: Shortcuts::default(),
            unread: None,
            read_as: ReadAs::default(),
            doomed: None,
            resumes_when_prepared: false,
            has_quit: false,
        }
    }

    pub fn set_time(&mut self, now: Now) {
        self.cx.now = now;
    }

    pub fn hear(&mut self, report: Report) {
        match report {
            Report::Records(records) => records.iter().for_each(|(key, value)| self.remember(key, value)),
            Report::Imported(added) => {
                self.show_title();
                self.cx.tell(Tone::Good, format!("Imported {}.", count(added, "new record")));
            }
            Report::File { name, bytes } => {
                let how = std::mem::take(&mut self.read_as);
                self.shortcuts.forget();
                self.load(&name, &bytes, &how, None).unwrap_or_else(|why| self.cx.refuse(why));
            }
            Report::Progress(id, progress) => self.tell_game(|game, cx| {
                game.progress(id, progress, cx);
                None
            }),
            Report::Answer(answer) => self.tell_game(|game, cx| game.answer(answer, cx)),
            Report::News(text) => self.cx.add(&text),
            Report::Failure(why) => self.cx.refuse(why),
        }
    }

    /// A game that is covered does not speak over the screen on top.
    fn tell_game(&mut self, tell: impl FnOnce(&mut dyn Playing, &mut Context) -> Option<Intent>) {
        let covering = self.stack.is_covered().then(|| self.cx.message.clone());
        let next = self.stack.game.as_deref_mut().and_then(|game| tell(game, &mut self.cx));
        if let Some(message) = covering {
            self.cx.message = message;
        }
        self.follow(next);
    }

    /// A game waits while a menu or a page covers it.
    pub fn deadline(&self) -> Option<u64> {
        self.stack.game.as_ref().filter(|_| !self.stack.is_covered())?.deadline()
    }

    pub fn tick(&mut self) {
        if self.deadline().is_some_and(|due| due <= self.cx.now.steady)
            && let Some(game) = &mut self.stack.game
        {
            game.tick(&mut self.cx);
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        if let Some(game) = &mut self.stack.game {
            game.flush(&mut self.cx);
        }
        std::mem::take(&mut self.cx.effects)
    }

    /// The screen, and where its cursor is.
    pub fn draw(&self, size: Size) -> (Grid, Option<Position>) {
        let (canvas, cursor) = self.render(size, None);
        (canvas.grid, cursor)
    }

    fn render(&self, size: Size, probe: Option<Position>) -> (Canvas, Option<Position>) {
        let frame = Frame::new(size, !self.stack.is_covered());
        let mut canvas = Canvas::new(frame.stage, self.look, probe);
        let cursor = match self.stack.top() {
            None => None,
            Some(_) if frame.is_too_small() => {
                frame.ask_for_room(&mut canvas);
                None
            }
            Some(screen) => {
                screen.draw(&mut canvas, frame.body, self.prompt.text());
                Some(frame.draw(&mut canvas, &screen.chrome(), &self.cx.message, &self.prompt))
            }
        };
        (canvas, cursor)
    }

    pub fn in_words(&self) -> InWords {
        let (text, prompt) = self.stack.top().map(|screen| (screen.text(), screen.chrome().prompt)).unwrap_or_default();
        InWords { text, prompt }
    }

    /// For plain mode, where a page is done with once it is printed. Returns whether one was open.
    pub fn close_page(&mut self) -> bool {
        self.stack.pop_page()
    }

    /// The position and its facts, whatever is on top of it.
    #[cfg(test)]
    pub fn game_in_words(&self) -> Option<String> {
        self.stack.game.as_ref().map(|game| game.text().lines().filter(|line| !line.starts_with("Type")).collect())
    }
}
