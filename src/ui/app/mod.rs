//! The whole interface: the game in play, the screens above it, and the prompt.

mod dispatch;
mod input;
mod loading;
mod opening;

use ratatui_core::layout::{Position, Size};

pub use self::opening::Opening;
use super::canvas::Canvas;
use super::context::{Context, Go, Setup, Tone};
use super::effect::Effect;
use super::frame::Frame;
pub use super::play::LoadOptions;
use super::play::Table;
use super::prompt::Prompt;
use super::screen::Screen;
use super::shelf::Saved;
use super::theme::Look;
use super::title;
use crate::engine::coach::Advice;
use crate::engine::record::BadRecord;
use crate::engine::search::Progress;
use crate::engine::text::count;
use crate::term::grid::Grid;

pub struct App {
    look: Look,
    cx: Context,
    prompt: Prompt,
    table: Option<Box<dyn Table>>,
    /// Menus and pages, the last on top. With no game there is always one.
    screens: Vec<Box<dyn Screen>>,
    /// The key that has just acted at once, and may be the first letter of a word; and whether
    /// it changed the position.
    fired: Option<(char, bool)>,
    /// The first record that could not be read, and how many could not.
    unread: Option<(String, BadRecord, usize)>,
    /// How to read the file that the host was asked for.
    load_options: LoadOptions,
    has_quit: bool,
}

impl App {
    pub fn new(setup: Setup) -> Self {
        let (look, cx) = (setup.look, Context::new(setup));
        let screens: Vec<Box<dyn Screen>> = vec![Box::new(title::title(None, &cx))];
        let (prompt, load_options) = Default::default();
        Self { look, cx, prompt, table: None, screens, fired: None, unread: None, load_options, has_quit: false }
    }

    pub fn set_time(&mut self, now: u64) {
        self.cx.now = now;
    }

    fn show_title(&mut self) {
        let stored = || self.cx.shelf.games().iter().find(|saved| saved.is_under_way()).map(Saved::label);
        let resume = self.table.as_ref().map(|table| table.summary()).or_else(stored);
        self.screens = vec![Box::new(title::title(resume, &self.cx))];
        self.cx.notice = Default::default();
    }

    /// The screen on top.
    fn screen(&self) -> Option<&dyn Screen> {
        self.screens.last().map(|screen| &**screen).or(self.table.as_deref().map(|table| table as &dyn Screen))
    }

    fn with_screen<T>(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> T) -> Option<T> {
        match self.screens.last_mut() {
            Some(screen) => Some(act(&mut **screen, &mut self.cx)),
            None => self.with_table(|table, cx| act(table, cx)),
        }
    }

    fn with_table<T>(&mut self, act: impl FnOnce(&mut dyn Table, &mut Context) -> T) -> Option<T> {
        self.table.as_deref_mut().map(|table| act(table, &mut self.cx))
    }

    /// Goes wherever the screens have asked to.
    fn follow(&mut self) {
        while !self.cx.next.is_empty() {
            match self.cx.next.remove(0) {
                Go::Run(line) => self.run(&line),
                Go::Start(options) => self.start(&options).unwrap_or_else(|why| self.warn(&why)),
                Go::Open(screen) => self.push(screen),
                Go::Back => self.back(),
                Go::Say(text) => self.cx.say(text),
            }
        }
    }

    /// A screen replaces another with its title, so the stack cannot grow for ever.
    fn push(&mut self, mut screen: Box<dyn Screen>) {
        let title = screen.chrome().heading.0;
        for mut old in self.screens.extract_if(.., |other| other.chrome().heading.0 == title) {
            if let (Some(was), Some(is)) = (old.cursor(), screen.cursor()) {
                *is = *was;
            }
        }
        self.cx.notice = Default::default();
        self.cx.effects.push(Effect::Show { title, text: screen.text() });
        self.screens.push(screen);
    }

    fn back(&mut self) {
        if self.table.is_some() || self.screens.len() > 1 {
            self.screens.pop();
            self.cx.notice = Default::default();
        }
    }

    /// Shows a problem, given as a clause.
    pub fn warn(&mut self, why: &str) {
        self.cx.refuse(why);
    }

    /// Adds the host's news to the message.
    pub fn inform(&mut self, news: &str) {
        self.cx.add(news);
    }

    /// Shows what an import added, once its records are remembered.
    pub fn imported(&mut self, added: usize) {
        self.show_title();
        self.cx.tell(Tone::Good, format!("Imported {}.", count(added, "new record")));
    }

    pub fn answer(&mut self, id: u32, advice: Advice) {
        self.tell_table(|table, cx| table.answer(id, advice, cx));
        self.follow();
    }

    pub fn progress(&mut self, id: u32, progress: Progress) {
        self.tell_table(|table, cx| table.progress(id, progress, cx));
    }

    /// A game that is covered does not speak over the screen on top.
    fn tell_table(&mut self, act: impl FnOnce(&mut dyn Table, &mut Context)) {
        let covering = (!self.screens.is_empty()).then(|| self.cx.notice.clone());
        self.with_table(act);
        if let Some(notice) = covering {
            self.cx.notice = notice;
        }
    }

    /// A game waits while a menu or a page covers it.
    pub fn deadline(&self) -> Option<u64> {
        self.table.as_ref().filter(|_| self.screens.is_empty())?.deadline()
    }

    pub fn tick(&mut self) {
        if self.deadline().is_some() {
            self.with_table(|table, cx| table.tick(cx));
        }
    }

    /// Saves, logs, and tells the host to end the session.
    pub fn quit(&mut self) {
        if !std::mem::replace(&mut self.has_quit, true) {
            self.with_table(|table, cx| table.close(cx));
            self.cx.effects.push(Effect::Quit);
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.with_table(|table, cx| table.flush(cx));
        std::mem::take(&mut self.cx.effects)
    }

    /// The screen, and where its cursor is.
    pub fn draw(&self, size: Size) -> (Grid, Option<Position>) {
        let (canvas, cursor) = self.render(size, None);
        (canvas.grid, cursor)
    }

    fn render(&self, size: Size, probe: Option<Position>) -> (Canvas, Option<Position>) {
        let frame = Frame::new(size, self.screens.is_empty());
        let mut canvas = Canvas::new(frame.stage, self.look, probe);
        let Some(screen) = self.screen().filter(|_| !frame.is_too_small()) else {
            frame.ask_for_room(&mut canvas);
            return (canvas, None);
        };
        screen.draw(&mut canvas, frame.body, self.prompt.text());
        let cursor = frame.draw(&mut canvas, &screen.chrome(), &self.cx, &self.prompt);
        (canvas, Some(cursor))
    }

    /// For plain mode, where a page is done with once it is printed. Returns whether one was open.
    pub fn close_page(&mut self) -> bool {
        self.screens.pop_if(|screen| screen.is_page()).is_some()
    }

    /// The position and its facts, whatever is on top of it.
    #[cfg(test)]
    pub fn game_in_words(&self) -> Option<String> {
        self.table.as_ref().map(|table| table.text().lines().filter(|line| !line.starts_with("Type")).collect())
    }

    /// For plain mode: the screen as text, and the prompt.
    pub fn in_words(&self) -> (String, &'static str) {
        self.screen().map_or((String::new(), ""), |screen| (screen.text(), screen.chrome().prompt))
    }
}
