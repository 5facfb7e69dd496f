//! Whole sessions, seen through a terminal emulator, on a clock that the tests move.

mod coaching;
mod klondike;
mod morris;
mod peg;
mod random;
mod records;
mod screens;

use std::collections::BTreeMap;

use super::Session;
use crate::engine::coach::Job;
use crate::games;
use crate::testing::emulator;
use crate::ui::app::{App, Opening};
use crate::ui::context::{Place, Setup};
use crate::ui::effect::Effect;
use crate::ui::theme::Look;

type Records = BTreeMap<String, String>;

const SHORTEST_LOSS: &str = "d2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5";

struct Player {
    session: Session,
    terminal: vt100::Parser,
    now: u64,
    records: Records,
    /// The key and record of the game on screen.
    showing: Option<(String, String)>,
    job: Option<Job>,
    /// Every effect that is not about records or searches.
    effects: Vec<Effect>,
}

fn setup(seed: u64) -> Setup {
    Setup { place: Place::Local, look: Look { colour: true, ascii: false }, calm: false, seed, now: 1_798_156_800_000 }
}

impl Player {
    fn open(setup: Setup, records: Records, opening: Opening) -> Self {
        let (now, mut app) = (setup.now, App::new(setup));
        records.iter().for_each(|(key, value)| app.remember(key, value));
        app.begin(opening).unwrap_or_else(|why| app.warn(&why));
        let session = Session::new(app, 80, 24);
        let mut player =
            Self { session, terminal: emulator(80, 24), now, records, showing: None, job: None, effects: vec![] };
        player.settle();
        player
    }

    /// `start` is a game's name and its options.
    fn of(start: &str) -> Self {
        Self::open(setup(1), Records::new(), Opening::Fresh(format!("game={start}").parse().unwrap()))
    }

    fn on_board(board: &str) -> Self {
        Self::of(&format!("peg board={board}"))
    }

    /// Another session with the same records.
    fn again(&self, seed: u64, opening: Opening) -> Self {
        Self::open(Setup { now: self.now + 1, ..setup(seed) }, self.records.clone(), opening)
    }

    /// Does what a host would. Returns the number of terminal bytes.
    fn settle(&mut self) -> usize {
        for effect in self.session.take_effects() {
            match effect {
                Effect::Save { key, value, durable } => {
                    self.showing = Some((key.clone(), value.clone()));
                    self.records.extend(durable.then_some((key, value)));
                }
                Effect::Store { key, value } => _ = self.records.insert(key, value),
                Effect::Forget { key, value } => self.records.retain(|k, v| (k, &*v) != (&key, &value)),
                Effect::Search { job } => self.job = Some(job),
                Effect::Cancel => self.job = None,
                other => self.effects.push(other),
            }
        }
        let output = self.session.take_output();
        self.terminal.process(output.as_bytes());
        output.len()
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.session.handle_bytes(keys.as_bytes(), self.now);
        self.settle();
        self
    }

    /// Types each word as a line.
    fn enters(&mut self, words: &str) -> &mut Self {
        words.split_whitespace().fold(self, |player, word| player.types(&format!("{word}\r")))
    }

    fn pastes(&mut self, text: &str) -> &mut Self {
        self.types(&format!("\x1b[200~{text}\x1b[201~"))
    }

    fn loads(&mut self, text: &str) -> &mut Self {
        let app = self.session.app(self.now);
        app.load("a file", text.as_bytes()).unwrap_or_else(|why| app.warn(&why));
        self.settle();
        self
    }

    fn resizes(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.terminal = emulator(cols, rows);
        self.session.resize(cols.into(), rows.into());
        self.settle();
        self
    }

    /// Moves the clock to the next deadline. Returns whether there was one.
    fn ticks(&mut self) -> bool {
        let Some(due) = self.session.deadline() else { return false };
        self.now = due.max(self.now);
        self.session.handle_timeout(self.now);
        self.settle();
        true
    }

    fn gets_answer(&mut self, budget: u64) -> bool {
        let Some(job) = self.job.take() else { return false };
        self.session.app(self.now).answer(job.id, games::advise(&job, budget, &|_| true));
        self.settle();
        true
    }

    /// Waits until every search and playback is over.
    fn waits(&mut self) -> &mut Self {
        while self.gets_answer(u64::MAX) || self.ticks() {}
        self
    }

    fn screen(&self) -> String {
        self.terminal.screen().contents()
    }

    /// The screen's words, however they are wrapped.
    fn words(&self) -> String {
        self.screen().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.words().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    /// The word after `label`.
    #[track_caller]
    fn reads(&mut self, label: &str) -> String {
        let words = self.sees(label).words();
        words.split(label).nth(1).unwrap().trim_start().split([' ', '.', ':']).next().unwrap().to_owned()
    }

    /// The column and row of the lowest `text` on the screen.
    #[track_caller]
    fn find(&self, text: &str) -> (usize, usize) {
        let screen = self.screen();
        let found = screen.lines().enumerate().filter_map(|(y, row)| Some((row[..row.find(text)?].chars().count(), y)));
        found.last().unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    /// The cell of a hole or point, from the board's letters and its right-hand numbers.
    fn cell(&self, name: &str) -> (usize, usize) {
        let screen = self.screen();
        let letters = screen.lines().find(|row| row.replace(' ', "").contains("ABCD")).unwrap();
        let x = letters[..letters.rfind(&name[..1].to_uppercase()).unwrap()].chars().count();
        let is_row = |row: &str| row.trim_end().ends_with(&format!(" {}", &name[1..]));
        (x, screen.lines().enumerate().skip_while(|&(_, row)| row != letters).find(|(_, row)| is_row(row)).unwrap().0)
    }

    fn drags(&mut self, from: (usize, usize), to: (usize, usize)) -> &mut Self {
        self.types(&format!("\x1b[<0;{};{}M\x1b[<0;{};{}m", from.0 + 1, from.1 + 1, to.0 + 1, to.1 + 1))
    }

    fn clicks(&mut self, names: &str) -> &mut Self {
        names.split(' ').fold(self, |player, name| player.drags(player.cell(name), player.cell(name)))
    }

    /// Drags between two places, each given by the text there or by its coordinates.
    fn drags_between(&mut self, from: &str, to: &str) -> &mut Self {
        let place = |name: &str| if name.is_ascii() { self.cell(name) } else { self.find(name) };
        self.drags(place(from), place(to))
    }

    fn clicks_on(&mut self, text: &str) -> &mut Self {
        self.drags(self.find(text), self.find(text))
    }
}
