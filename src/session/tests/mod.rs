//! Whole sessions, seen through a terminal emulator, on a clock that the tests move.

mod book;
mod challenges;
mod coaching;
mod counting;
mod daily;
mod editing;
mod endings;
mod helping;
mod intents;
mod keeping;
mod klondike;
mod lessons;
mod linking;
mod loading;
mod looks;
mod matches;
mod morris;
mod names;
mod nim;
mod nine_men;
mod own_boards;
mod peg;
mod prompting;
mod random;
mod records;
mod rooms;
mod screens;
mod shortcuts;
mod speaking;
mod statistics;
mod studying;
mod tabs;
mod touch;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::Session;
use crate::engine::daily::Zone;
use crate::engine::job::{Answer, Job};
use crate::engine::record::index::Index;
use crate::engine::record::query::{Query, Reply};
use crate::engine::record::save::Save;
use crate::engine::start::AnyStart;
use crate::host::driver::{Client, Driver, Solver};
use crate::testing::emulator;
use crate::ui::app::games::{GAMES, Games};
use crate::ui::app::{Opening, Report};
use crate::ui::kit::chrome::PageButton;
use crate::ui::kit::effect::{Change, Notification, Transfer, UnsavedInput};
use crate::ui::kit::environment::{Capabilities, Environment, Files, NoDevices, Now};
use crate::ui::kit::theme::{Appearance, Colours};

type Records = BTreeMap<String, String>;

const EPOCH: u64 = 1_798_156_800_000;
const DAY: u64 = 86_400_000;
const SHORTEST_LOSS: &str = "d2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5";

struct Player {
    driver: Driver<Memory, Option<Job>>,
    terminal: vt100::Parser,
    now: Now,
}

/// A client that remembers what it is asked.
#[derive(Default)]
struct Memory {
    /// Tabs share them.
    records: Rc<RefCell<Records>>,
    /// The key and record of the game on screen.
    showing: Option<(String, String)>,
    saves_sent: usize,
    unsaved_input: UnsavedInput,
    transfers: Vec<Transfer>,
    failure: Option<String>,
    spoken: Vec<String>,
    /// The query in the page's address.
    address: String,
    buttons: &'static [PageButton],
    /// The last link that was shared, and the result that went with it.
    shared: Option<(String, Option<String>)>,
}

impl Memory {
    fn answer(&self, query: &Query) -> Reply {
        let records = self.records.borrow();
        let reply = Index::of(&*records).select(query).complete(&|key| records.get(key).cloned());
        Reply { failure: self.failure.clone(), ..reply }
    }
}

impl Client for Memory {
    fn change(&mut self, change: Change) -> Option<Report> {
        if let Change::Save { key, value, .. } = &change {
            self.saves_sent += 1;
            self.showing = Some((key.clone(), value.clone()));
        }
        let is_covered = change.restored().is_some_and(|save| self.answer(&Query::copies_of(&save)).covers(&save));
        let (mut records, key) = (self.records.borrow_mut(), change.key());
        if change.applies_to(records.get(key).map(String::as_str)) && !is_covered {
            records.remove(key);
            records.extend(change.value().map(|value| (key.to_owned(), value.to_owned())));
        }
        None
    }

    fn ask(&mut self, query: &Query) -> Option<Reply> {
        Some(self.answer(query))
    }

    fn transfer(&mut self, transfer: Transfer) -> Option<Report> {
        self.transfers.push(transfer);
        None
    }

    fn notify(&mut self, notification: Notification) {
        match notification {
            Notification::UnsavedInput(unsaved_input) => self.unsaved_input = unsaved_input,
            Notification::Announce { text } | Notification::Show { text, .. } => self.spoken.push(text),
            Notification::Address(address) => self.address = address.query,
            Notification::Buttons { commands } => self.buttons = commands,
            Notification::Share { link, result } => self.shared = Some((link, result)),
            _ => {}
        }
    }
}

/// A solver that answers only when a test says so.
impl Solver for Option<Job> {
    fn start(&mut self, job: Job) -> Option<Answer> {
        *self = Some(job);
        None
    }

    fn cancel(&mut self) {
        *self = None;
    }
}

fn environment(seed: u64) -> Environment {
    let capabilities = Capabilities {
        files: Files::ByPath,
        clipboard: false,
        pointing: true,
        address: None,
        rooms: true,
        links_devices: Err(NoDevices::NoServer),
        server: None,
    };
    Environment {
        capabilities,
        appearance: Appearance::default(),
        reduced_motion: false,
        animates: false,
        zone: Zone(0),
        seed,
    }
}

/// That of our own page, on a desktop or a touch screen.
fn page(touch: bool, seed: u64) -> Environment {
    let address = Some("https://example.org/".to_owned());
    let capabilities =
        Capabilities { files: Files::ByDialog, clipboard: true, address, ..environment(seed).capabilities };
    let appearance = Appearance { font: true, touch, ..Appearance::default() };
    Environment { capabilities, appearance, animates: true, ..environment(seed) }
}

/// `text` is a game's name and its settings.
fn start(text: &str) -> AnyStart {
    GAMES.read_start(&format!("game={text}").parse().unwrap()).unwrap()
}

impl Player {
    fn open(environment: Environment, records: Records, opening: Opening) -> Self {
        Self::open_with(GAMES, environment, Rc::new(records.into()), opening)
    }

    /// A session with a higher seed opens later.
    fn open_with(games: Games, environment: Environment, records: Rc<RefCell<Records>>, opening: Opening) -> Self {
        let now = Now { date: EPOCH + 1000 * environment.seed, steady: 0 };
        let mut session = Session::new(games, environment, now);
        session.begin(opening, now).unwrap_or_else(|why| session.handle_report(Report::Failure(why.to_string()), now));
        let driver = Driver::new(session, Memory { records, ..Memory::default() }, None);
        let mut player = Self { driver, terminal: emulator(80, 24), now };
        player.settle();
        player
    }

    fn at_title() -> Self {
        Self::open(environment(1), Records::new(), Opening::Title)
    }

    fn of(text: &str) -> Self {
        Self::open(environment(1), Records::new(), Opening::Fresh(start(text)))
    }

    fn on_board(board: &str) -> Self {
        Self::of(&format!("peg board={board}"))
    }

    /// Another session, with a copy of the records.
    fn again(&self, seed: u64, opening: Opening) -> Self {
        Self::open(environment(seed), self.records(), opening)
    }

    /// Another session on the very same records.
    fn in_new_tab(&self, seed: u64, opening: Opening) -> Self {
        Self::open_with(GAMES, environment(seed), Rc::clone(&self.driver.client.records), opening)
    }

    fn answer(&self, query: &Query) -> Reply {
        self.driver.client.answer(query)
    }

    /// The same tab, reloaded.
    fn reloaded(&self, seed: u64) -> Self {
        let (key, value) = self.driver.client.showing.clone().unwrap();
        let mut tab = self.in_new_tab(seed, Opening::Record { key, value });
        tab.hears(Report::UnsavedInput(self.driver.client.unsaved_input.clone()));
        tab
    }

    fn records(&self) -> Records {
        self.driver.client.records.borrow().clone()
    }

    /// The last save of the game on screen.
    fn shown_save(&self) -> Save {
        let (key, text) = self.driver.client.showing.as_ref().unwrap();
        Save::read(key, text).unwrap()
    }

    fn saves(&self) -> usize {
        self.records().keys().filter(|key| key.starts_with("game-")).count()
    }

    /// Does what a host would. Returns the number of terminal bytes.
    fn settle(&mut self) -> usize {
        self.driver.run_effects(self.now);
        let output = self.driver.session.take_output();
        self.terminal.process(output.as_bytes());
        output.len()
    }

    fn hears(&mut self, report: Report) -> &mut Self {
        self.driver.session.handle_report(report, self.now);
        self.settle();
        self
    }

    /// Types some keys, and then pauses for as long as a shortcut among them is waiting.
    fn types(&mut self, keys: &str) -> &mut Self {
        self.types_with_no_pause(keys);
        match self.driver.session.app.shortcut_deadline() {
            Some(due) => self.pauses(due.saturating_sub(self.now.steady)),
            None => self,
        }
    }

    fn types_with_no_pause(&mut self, keys: &str) -> &mut Self {
        self.driver.session.handle_bytes(keys.as_bytes(), self.now);
        self.settle();
        self
    }

    /// Lets so many milliseconds pass, and meets each deadline on the way.
    fn pauses(&mut self, millis: u64) -> &mut Self {
        let end = self.now.steady + millis;
        while self.driver.session.deadline().is_some_and(|due| due <= end) {
            self.ticks();
        }
        self.now.steady = end;
        self
    }

    /// Types each word as a line.
    fn enters(&mut self, words: &str) -> &mut Self {
        words.split_whitespace().fold(self, |player, word| player.types(&format!("{word}\r")))
    }

    /// Sends a line as one of the page's buttons does, with no key.
    fn commands(&mut self, line: &str) -> &mut Self {
        self.driver.session.handle_line(line, self.now);
        self.settle();
        self
    }

    fn pastes(&mut self, text: &str) -> &mut Self {
        self.types(&format!("\x1b[200~{text}\x1b[201~"))
    }

    fn loads(&mut self, text: &str) -> &mut Self {
        self.loads_file("a file", text)
    }

    fn loads_file(&mut self, name: &str, text: &str) -> &mut Self {
        self.hears(Report::File { name: name.to_owned(), bytes: text.into() })
    }

    /// The text of the last file that the session asked its host to write.
    #[track_caller]
    fn takes_written_file(&mut self) -> String {
        let Some(Transfer::Text { text, .. }) = self.driver.client.transfers.pop() else {
            panic!("no file was written")
        };
        text
    }

    fn resizes(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.terminal = emulator(cols, rows);
        self.driver.session.resize(cols.into(), rows.into());
        self.settle();
        self
    }

    /// Moves the clock to the next deadline. Returns whether there was one.
    fn ticks(&mut self) -> bool {
        let Some(due) = self.driver.session.deadline() else { return false };
        self.now.steady = due.max(self.now.steady);
        self.driver.session.handle_timeout(self.now);
        self.settle();
        true
    }

    fn gets_answer(&mut self, budget: u64) -> bool {
        let Some(job) = self.driver.solver.take() else { return false };
        self.hears(Report::Answer(job.run(budget, &|_| true)));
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

    /// Like `sees`, for text that may be further down a page.
    #[track_caller]
    fn finds(&mut self, text: &str) -> &mut Self {
        let page = self.driver.session.in_words().text;
        assert!(page.split_whitespace().collect::<Vec<_>>().join(" ").contains(text), "no {text:?} in\n{page}");
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, text: &str) -> &mut Self {
        assert!(!self.words().contains(text), "{text:?} is in\n{}", self.screen());
        self
    }

    /// The word after `label`.
    #[track_caller]
    fn reads(&mut self, label: &str) -> String {
        let words = self.sees(label).words();
        words.split(label).nth(1).unwrap().trim_start().split([' ', '.', ':', ',']).next().unwrap().to_owned()
    }

    /// The column and row of the lowest `text` on the screen.
    #[track_caller]
    fn find(&self, text: &str) -> (usize, usize) {
        let screen = self.screen();
        let found = screen.lines().enumerate().filter_map(|(y, row)| Some((row[..row.find(text)?].chars().count(), y)));
        found.last().unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    fn colour_of(&self, text: &str) -> vt100::Color {
        let (x, y) = self.find(text);
        self.terminal.screen().cell(y as u16, x as u16).unwrap().fgcolor()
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

    /// A click on `text`, with a pause so that it is not half of a double tap.
    fn taps(&mut self, text: &str) -> &mut Self {
        self.pauses(500).clicks_on(text)
    }

    fn clicks_on(&mut self, text: &str) -> &mut Self {
        self.drags(self.find(text), self.find(text))
    }
}
