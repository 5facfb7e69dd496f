//! The whole interface: the game in play, the screens above it, and the prompt. This is the only
//! folder that lists the games.

mod drawing;
mod errands;
mod files;
pub mod games;
mod help;
mod input;
mod joining;
mod loading;
mod opening;
mod outside;
mod reader;
mod saved;
mod screens;
mod settings;
mod shortcuts;
mod speaking;
mod stack;
pub mod statistics;
mod suiting;
mod title;
mod update;

use std::collections::VecDeque;

pub use self::drawing::{Damage, InWords, Prompting};
use self::errands::Errand;
use self::games::Games;
use self::input::Tap;
use self::joining::Joining;
pub use self::opening::Opening;
use self::outside::Outside;
use self::saved::Doomed;
use self::shortcuts::Shortcuts;
use self::stack::Stack;
use super::kit::context::Context;
use super::kit::effect::{Desk, Effect};
use super::kit::environment::{Environment, Now};
use super::kit::intent::Intent;
use super::kit::preferences::Theme;
use super::kit::prompt::Prompt;
use super::kit::theme::Look;
use super::play::News;
use crate::engine::job::{Answer, JobId};
use crate::engine::movefile::ReadAs;
use crate::engine::record::query::{Imported, Query, Reply};
use crate::engine::record::tally::Tally;
use crate::engine::room;
use crate::engine::search::Progress;
use crate::engine::start::AnyStart;

pub struct App {
    games: Games,
    cx: Context,
    stack: Stack,
    prompt: Prompt,
    shortcuts: Shortcuts,
    /// The intents that are waiting their turn.
    agenda: VecDeque<Intent>,
    errands: VecDeque<Errand>,
    outside: Outside,
    /// The stack's turnover when the host was last told of the screen's surroundings.
    told_turnover: u64,
    /// Whether the player has had the top screen built again, so is to hear it again.
    is_rebuilt: bool,
    last_tap: Option<Tap>,
    /// How to read the file that the host was asked for.
    read_as: ReadAs,
    doomed: Option<Doomed>,
    /// A start that was asked for as a game to continue, and may need a search first.
    resumes_when_prepared: Option<AnyStart>,
    joining: Option<Joining>,
    has_quit: bool,
}

/// What a host has to tell, apart from the player's keys.
#[derive(Debug)]
pub enum Report {
    /// The answer to the oldest query that has had none.
    Reply(Box<Reply>),
    /// Another tab has changed the records.
    Changed,
    /// The device's own theme has changed.
    System(Theme),
    /// The terminal gives some of our signs two columns.
    DrawsWide,
    /// The player has gone to a link that asks for this.
    Link(Intent),
    Room(room::News),
    /// What was half done before a reload.
    Desk(Desk),
    Imported(Imported),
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
            Self::News(text) | Self::Failure(text) | Self::Imported(Imported { failure: Some(text), .. }) => text.len(),
            Self::Room(room::News::Seen(sight)) => sight.room.weight(),
            _ => 0,
        };
        size_of::<Self>() + held
    }
}

impl App {
    pub fn new(games: Games, environment: Environment, now: Now) -> Self {
        Self {
            games,
            cx: Context::new(environment, now),
            stack: Stack::default(),
            prompt: Prompt::default(),
            shortcuts: Shortcuts::default(),
            agenda: VecDeque::new(),
            errands: VecDeque::new(),
            outside: Outside::default(),
            told_turnover: 0,
            is_rebuilt: false,
            last_tap: None,
            read_as: ReadAs::default(),
            doomed: None,
            resumes_when_prepared: None,
            joining: None,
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
            Report::System(theme) => self.cx.host_look.theme = theme,
            Report::DrawsWide => {
                self.cx.host_look = Look { ascii: true, font: false, ..self.cx.host_look };
                self.cx.add("This terminal draws some signs wide, so the game uses --ascii.");
            }
            Report::Link(intent) => next = Some(intent),
            Report::Room(news) => next = self.hear_room(news),
            Report::Changed => {
                self.ask_for_preferences();
                self.refresh();
            }
            Report::Desk(desk) => next = self.lay_out(&desk),
            Report::Imported(imported) => {
                self.ask_for_preferences();
                next = Some(files::imported(imported));
            }
            Report::File { name, bytes } => {
                let how = std::mem::take(&mut self.read_as);
                self.shortcuts.forget();
                next = self.load(&name, &bytes, &how, None).err().map(Intent::Refuse);
            }
            Report::Progress(id, progress) => next = self.tell_game(News::Progress(id, progress)),
            Report::Answer(answer) => next = self.take_answer(answer),
            Report::News(text) => self.cx.add(&text),
            Report::Failure(why) => self.cx.refuse(why),
        }
        self.follow(next);
    }

    fn take_answer(&mut self, answer: Answer) -> Option<Intent> {
        self.cx.end_search(answer.id);
        let answer = self.stack.top_mut()?.hear_answer(answer, &mut self.cx)?;
        self.tell_game(News::Answer(answer))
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

    /// A game waits while a menu or a page covers it.
    pub fn deadline(&self) -> Option<u64> {
        self.stack.game.as_ref().filter(|_| !self.stack.is_covered())?.deadline()
    }

    pub fn is_searching(&self) -> bool {
        self.cx.running_search().is_some()
    }

    pub fn tick(&mut self) {
        if self.deadline().is_some_and(|due| due <= self.cx.now.steady)
            && let Some(game) = &mut self.stack.game
        {
            game.tick(&mut self.cx);
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        if let Some(game) = self.stack.showing_game().filter(|_| !self.has_quit) {
            game.use_idle_solver(&mut self.cx);
        }
        if let Some(game) = self.stack.game.as_mut().filter(|_| !self.has_quit) {
            let mut ask_for_bests = |tally: &Tally, cx: &mut Context| {
                self.errands.push_back(Errand::Praise(tally.clone()));
                cx.effects.push(Effect::Ask(Query::stats()));
            };
            game.flush(&mut ask_for_bests, &mut self.cx);
        }
        self.tell_desk();
        let is_in_another_room = self.tell_room();
        let is_another_screen = std::mem::replace(&mut self.told_turnover, self.stack.turnover) != self.stack.turnover;
        if std::mem::take(&mut self.is_rebuilt) || is_another_screen {
            self.introduce();
        }
        if is_another_screen || is_in_another_room {
            self.tell_surroundings();
        }
        std::mem::take(&mut self.cx.effects)
    }

    /// About how many bytes it holds beyond its own size.
    pub fn weight(&self) -> usize {
        let texts = self.cx.message.text.capacity() + 3 * self.prompt.text().len();
        self.stack.weight() + texts + self.errands.capacity() * size_of::<Errand>()
    }

    pub fn latest_stamp(&self) -> u64 {
        self.cx.stamped
    }

    /// For plain mode, where a page is done with once it is printed. Returns whether one was open.
    pub fn close_page(&mut self) -> bool {
        self.stack.pop_page()
    }
}
