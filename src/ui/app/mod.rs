//! The whole interface: the game in play, the screens above it, and the prompt. This is the only
//! folder that lists the games.

mod errands;
mod files;
pub mod games;
mod help;
mod input;
mod loading;
mod opening;
mod reader;
mod saved;
mod screens;
mod shortcuts;
mod stack;
pub mod statistics;
mod title;
mod update;

use std::collections::VecDeque;

use ratatui_core::layout::{Position, Size};

use self::errands::Errand;
use self::games::Games;
pub use self::opening::Opening;
use self::saved::Doomed;
use self::shortcuts::Shortcuts;
use self::stack::Stack;
use super::kit::canvas::Canvas;
use super::kit::context::Context;
use super::kit::effect::{Desk, Effect, Telling};
use super::kit::environment::{Environment, Now};
use super::kit::frame::Frame;
use super::kit::intent::{Destination, Intent};
use super::kit::prompt::Prompt;
use super::kit::theme::Look;
use super::play::News;
use crate::engine::job::{Answer, JobId};
use crate::engine::movefile::ReadAs;
use crate::engine::record::query::{Query, Reply};
use crate::engine::record::tally::Tally;
use crate::engine::search::Progress;
use crate::engine::start::AnyStart;
use crate::term::grid::Grid;

pub struct App {
    games: Games,
    look: Look,
    cx: Context,
    stack: Stack,
    prompt: Prompt,
    shortcuts: Shortcuts,
    /// The intents that are waiting their turn.
    agenda: VecDeque<Intent>,
    errands: VecDeque<Errand>,
    /// What the host was last told is half done.
    desk: Desk,
    /// How to read the file that the host was asked for.
    read_as: ReadAs,
    doomed: Option<Doomed>,
    /// A start that was asked for as a game to continue, and may need a search first.
    resumes_when_prepared: Option<AnyStart>,
    has_quit: bool,
}

/// What a host has to tell, apart from the player's keys.
#[derive(Debug)]
pub enum Report {
    /// The answer to the oldest query that has had none.
    Reply(Box<Reply>),
    /// Another tab has changed the records.
    Changed,
    /// What was half done before a reload.
    Desk(Desk),
    /// An import has added so many records, and perhaps failed to add more.
    Imported {
        added: usize,
        failure: Option<String>,
    },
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

impl Report {
    /// About how many bytes it holds.
    pub fn bytes(&self) -> usize {
        let held = match self {
            Self::File { name, bytes } => name.len() + bytes.len(),
            Self::Desk(Desk { typed, draft }) => typed.len() + draft.as_ref().map_or(0, String::len),
            Self::News(text) | Self::Failure(text) | Self::Imported { failure: Some(text), .. } => text.len(),
            _ => 0,
        };
        size_of::<Self>() + held
    }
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
            agenda: VecDeque::new(),
            errands: VecDeque::new(),
            desk: Desk::default(),
            read_as: ReadAs::default(),
            doomed: None,
            resumes_when_prepared: None,
            has_quit: false,
        }
    }

    pub fn set_time(&mut self, now: Now) {
        self.cx.now = now;
    }

    pub fn hear(&mut self, report: Report) {
        let mut next = None;
        match report {
            Report::Reply(reply) => {
                let result = self.take_reply(*reply);
                self.stop_if_failed(result);
            }
            Report::Changed => self.refresh(),
            Report::Desk(desk) => next = self.lay_out(&desk),
            Report::Imported { added, failure } => next = Some(files::imported(added, failure)),
            Report::File { name, bytes } => {
                let how = std::mem::take(&mut self.read_as);
                self.shortcuts.forget();
                next = self.load(&name, &bytes, &how, None).err().map(Intent::Refuse);
            }
            Report::Progress(id, progress) => next = self.tell_game(News::Progress(id, progress)),
            Report::Answer(answer) => next = self.tell_game(News::Answer(answer)),
            Report::News(text) => self.cx.add(&text),
            Report::Failure(why) => self.cx.refuse(why),
        }
        self.follow(next);
    }

    /// A game that is covered does not speak over the screen on top.
    fn tell_game(&mut self, news: News) -> Option<Intent> {
        let covering = self.stack.is_covered().then(|| self.cx.message.clone());
        let next = self.stack.game.as_mut()?.hear(news, &mut self.cx);
        if let Some(message) = covering {
            self.cx.message = message;
        }
        next
    }

    /// Puts back what was half done before a reload.
    fn lay_out(&mut self, desk: &Desk) -> Option<Intent> {
        self.prompt.set(&desk.typed);
        let draft = self.games.read_start(&desk.draft.as_ref()?.parse().ok()?).ok()?;
        Some(Intent::Open(Destination::Draft(draft)))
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
        if let Some(game) = self.stack.game.as_mut().filter(|_| !self.has_quit) {
            let mut ask_for_bests = |tally: &Tally, cx: &mut Context| {
                self.errands.push_back(Errand::Praise(tally.clone()));
                cx.effects.push(Effect::Ask(Query::stats()));
            };
            game.flush(&mut ask_for_bests, &mut self.cx);
        }
        let draft =
            if let Some(Destination::Draft(start)) = self.stack.destination() { Some(start.to_string()) } else { None };
        if (self.prompt.text(), &draft) != (&self.desk.typed, &self.desk.draft) {
            self.desk = Desk { typed: self.prompt.text().to_owned(), draft };
            self.cx.effects.push(Effect::Tell(Telling::Desk(self.desk.clone())));
        }
        std::mem::take(&mut self.cx.effects)
    }

    /// About how many bytes it holds beyond its own size.
    pub fn weight(&self) -> usize {
        let texts = self.cx.message.text.capacity() + 3 * self.prompt.text().len();
        self.stack.weight() + texts + self.errands.capacity() * size_of::<Errand>()
    }

    /// Whether there is anything to draw yet.
    pub fn has_screen(&self) -> bool {
        self.stack.top().is_some()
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
