//! A session whose player is elsewhere: at a page, over a websocket or within the static build, or at an SSH client.
//! See docs/protocol.md.

use std::sync::Arc;
use std::task::{Context, Poll, ready};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::driver::{Driver, Solver};
#[cfg(not(target_arch = "wasm32"))]
use super::interface::Interface;
use super::link_target::LinkTarget;
use super::message::{self, BadMessage, Hello, Message, Record};
use super::page::Page;
use super::records::import::ImportFile;
use super::records::mailbox::PageFile;
use super::records::{Library, OwnCopy, Request, RequestQueue};
#[cfg(not(target_arch = "wasm32"))]
use super::transcript::{Transcript, skip_to_deadline};
use crate::engine::record::export::ExportReader;
use crate::engine::record::is_key;
use crate::engine::room::RoomRequest;
use crate::engine::text::{MAX_FILE, clipped, excerpt, from_bytes};
use crate::session::Session;
use crate::term::painter::{ENTER, LEAVE};
use crate::ui::app::games::GAMES;
use crate::ui::app::{Opening, Report};
use crate::ui::kit::environment::{CAN_HAVE_SERVER, Capabilities, Environment, Files, NoDevices, Now};
use crate::ui::kit::intent::Intent;
use crate::ui::kit::theme::{Appearance, Colours};

const MAX_ADDRESS: usize = 200;

/// What to send the page: the messages first, so that it has stored a move before it shows it.
#[derive(Default)]
pub struct Outgoing {
    pub messages: Vec<String>,
    pub screen: String,
    /// The answer to a `sync`, which must follow the screen.
    pub after_screen: Option<&'static str>,
    /// For the session's room, once the messages have gone.
    pub requests: Vec<RoomRequest>,
    pub has_quit: bool,
}

pub struct RemoteSession<S> {
    driver: Driver<Page, S>,
    display: Display,
    upload: Upload,
    address: String,
    /// Whether the page has sent a `sync` that has not been answered.
    has_pending_sync: bool,
}

/// How the player is shown the session.
enum Display {
    /// `has_entered` is whether the terminal has been set up for it.
    Screen { has_entered: bool },
    #[cfg(not(target_arch = "wasm32"))]
    Plain(Box<Transcript>),
}

/// The parts of a file that have come so far.
#[derive(Default)]
struct Upload {
    bytes: Vec<u8>,
    abandoned: bool,
}

impl Display {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Screen { .. } => 0,
            #[cfg(not(target_arch = "wasm32"))]
            Self::Plain(transcript) => transcript.heap_bytes(),
        }
    }
}

impl<S: Solver> RemoteSession<S> {
    pub fn open(hello: Hello, library: Arc<dyn Library>, solver: S, seed: u64, now: Now) -> Self {
        let address = clipped(&hello.address, MAX_ADDRESS);
        let mut session = Session::new(GAMES, environment(&hello, &address, seed), now);
        session.resize(hello.cols, hello.rows);

        let mut records = RequestQueue::new(library);
        if hello.copy.is_some_and(|copy| copy.legacy) {
            records
                .push(Request::import("this browser's older games".to_owned(), ImportFile::InPage(PageFile::Legacy)));
        }
        let linked = || LinkTarget::read(&hello.start, &address).map(LinkTarget::into_opening);
        let (opening, link_error) =
            match hello.resume.map_or_else(linked, |Record { key, value }| Ok(Opening::Record { key, value })) {
                Ok(opening) => (opening, None),
                Err(error) => (Opening::Title, Some(error.to_string())),
            };
        let app_error = session.begin(opening, now).err().map(|error| error.to_string());
        if let Some(why) = app_error.or(link_error) {
            session.handle_report(Report::Failure(why), now);
        }
        if let Some(input) = hello.unsaved_input {
            session.handle_report(Report::UnsavedInput(input), now);
        }

        Self { address, ..Self::of(session, Page { outbox: Vec::new(), records, spoken: None }, solver) }
    }

    fn of(session: Session, client: Page, solver: S) -> Self {
        let (driver, display) = (Driver::new(session, client, solver), Display::Screen { has_entered: false });
        Self { driver, display, upload: Upload::default(), address: String::new(), has_pending_sync: false }
    }

    fn own_copy(&self) -> &OwnCopy {
        self.driver.client.records.own_copy()
    }

    /// About how many bytes it holds.
    pub fn heap_bytes(&self) -> usize {
        size_of::<Self>()
            + self.driver.session.heap_bytes()
            + self.driver.client.heap_bytes()
            + self.upload.bytes.capacity()
            + self.display.heap_bytes()
    }

    pub fn solver(&mut self) -> &mut S {
        &mut self.driver.solver
    }

    pub fn handle_bytes(&mut self, bytes: &[u8], now: Now) {
        self.driver.session.handle_bytes(bytes, now);
    }

    pub fn handle_text(&mut self, text: &str, now: Now) -> Result<(), BadMessage> {
        match Message::parse(text)? {
            Message::Resize(message::Resize { cols, rows }) => self.resize(cols, rows),
            Message::Sync => self.has_pending_sync = true,
            Message::Command(message::Command { line }) => self.driver.session.handle_line(&line, now),
            Message::File(message::FilePart { name, data, more }) => {
                self.receive_file_part(name, &STANDARD.decode(data)?, more, now)
            }
            Message::Import(message::Import { name }) => self.import(&name, ImportFile::InPage(PageFile::Chosen)),
            Message::Reply(message::ReplyPart { data, more }) => {
                self.own_copy().mailbox.receive(data.and_then(|data| STANDARD.decode(data).ok()).as_deref(), more);
            }
            Message::Storage(message::Storage { durable }) => self.own_copy().set_durable(durable),
            Message::Changed(message::Changed { keys }) => {
                keys.iter().filter(|key| is_key(key)).for_each(|key| self.own_copy().note_changed(key));
                self.handle_report(Report::Changed, now);
            }
            Message::System(message::System { theme }) => self.handle_report(Report::System(theme), now),
            Message::Keyboard(message::Keyboard { open }) => self.handle_report(Report::Keyboard(open), now),
            Message::Link(message::Link { start }) => {
                let intent = LinkTarget::read(&start, &self.address).map(LinkTarget::into_intent);
                self.handle_report(Report::Link(Intent::or_refuse(intent)), now);
            }
            Message::Hello(_) | Message::Unknown => {}
        }
        Ok(())
    }

    fn import(&mut self, name: &str, file: ImportFile) {
        self.driver.client.records.push(Request::import(excerpt(name), file));
    }

    /// Goes on with the requests about records. It is ready when there may be something new to take out.
    pub fn poll_records(&mut self, cx: &mut Context, now: impl Fn() -> Now) -> Poll<()> {
        let reports = ready!(self.driver.client.records.poll(cx));
        reports.into_iter().for_each(|report| self.handle_report(report, now()));
        Poll::Ready(())
    }

    /// Whether a request or a sync is under way.
    pub fn is_copying(&self) -> bool {
        !self.driver.client.records.is_idle()
    }

    pub fn handle_report(&mut self, report: Report, now: Now) {
        self.driver.session.handle_report(report, now);
    }

    pub fn resize(&mut self, cols: u32, rows: u32) {
        self.driver.session.resize(cols, rows);
    }

    pub fn deadline(&self) -> Option<u64> {
        let session = &self.driver.session;
        if self.has_pending_sync { session.deadline_until_idle() } else { session.deadline() }
    }

    pub fn handle_timeout(&mut self, now: Now) {
        self.driver.session.handle_timeout(now);
    }

    /// While a request about records is under way, only its own messages go out. So no move is shown, or sent to a
    /// room, before every change that came with it has been made.
    pub fn take_outgoing(&mut self, now: Now) -> Outgoing {
        self.driver.client.records.date = now.date;
        self.run_effects(now);
        let mut messages = self.own_copy().mailbox.take_outgoing();
        if self.driver.client.records.is_busy() {
            return Outgoing { messages, ..Outgoing::default() };
        }
        messages.extend(std::mem::take(&mut self.driver.client.outbox));
        let has_quit = self.driver.has_quit();
        let screen = self.take_output();
        messages.extend(has_quit.then(|| r#"{"type":"quit"}"#.to_owned()));
        let is_idle_due = self.has_pending_sync && self.driver.session.is_idle() && !self.is_copying();
        self.has_pending_sync &= !is_idle_due;
        let after_screen = is_idle_due.then_some(r#"{"type":"idle"}"#);
        Outgoing { messages, screen, after_screen, requests: std::mem::take(&mut self.driver.requests), has_quit }
    }

    /// In plain mode, whatever plays itself goes straight to its end.
    fn run_effects(&mut self, now: Now) {
        self.driver.run_effects(now);
        #[cfg(not(target_arch = "wasm32"))]
        while matches!(self.display, Display::Plain(_)) && self.driver.session.deadline().is_some() {
            while skip_to_deadline(&mut self.driver.session, now) {}
            self.driver.run_effects(now);
        }
    }

    fn take_output(&mut self) -> String {
        let has_quit = self.driver.has_quit();
        let session = &mut self.driver.session;
        match &mut self.display {
            Display::Screen { .. } if has_quit => LEAVE.to_owned(),
            Display::Screen { has_entered } => {
                let screen = session.take_output();
                if screen.is_empty() || std::mem::replace(has_entered, true) {
                    screen
                } else {
                    format!("{ENTER}{screen}")
                }
            }
            #[cfg(not(target_arch = "wasm32"))]
            Display::Plain(_) if !has_quit && (!session.is_idle() || session.awaits_room()) => String::new(),
            #[cfg(not(target_arch = "wasm32"))]
            Display::Plain(transcript) => {
                let said = self.driver.client.spoken.as_mut().map(std::mem::take).unwrap_or_default();
                if has_quit { said } else { transcript.update(session, &said) }
            }
        }
    }

    fn receive_file_part(&mut self, name: String, part: &[u8], more: bool, now: Now) {
        // One byte past the limit is enough for the session to refuse the file.
        let space = if self.upload.abandoned { 0 } else { MAX_FILE + 1 - self.upload.bytes.len() };
        self.upload.bytes.reserve_exact(part.len().min(space));
        self.upload.bytes.extend(part.iter().take(space));
        if more {
            return;
        }
        let Upload { bytes, abandoned } = std::mem::take(&mut self.upload);
        if abandoned {
            let why = format!("the server is too busy to take {}; please try again", excerpt(&name));
            return self.handle_report(Report::Failure(why), now);
        }
        let text = from_bytes(&bytes);
        if bytes.len() <= MAX_FILE && ExportReader::recognises(text.as_bytes()) {
            return self.import(&name, ImportFile::Uploaded(text.as_bytes().to_vec()));
        }
        drop(text);
        self.handle_report(Report::File { name, bytes }, now);
    }

    pub fn is_uploading(&self) -> bool {
        !self.upload.bytes.is_empty()
    }

    /// Frees the part of a file that has come, and ignores the rest of it.
    pub fn abandon_upload(&mut self) {
        self.upload = Upload { bytes: Vec::new(), abandoned: true };
    }
}

/// What only a server asks for.
#[cfg(not(target_arch = "wasm32"))]
impl<S: Solver> RemoteSession<S> {
    /// For a terminal that is no page. `session` has begun.
    pub fn at_terminal(session: Session, interface: Interface, library: Arc<dyn Library>, solver: S) -> Self {
        let spoken = interface.is_plain().then(String::new);
        let client = Page { outbox: Vec::new(), records: RequestQueue::new(library), spoken };
        let on_screen = Self::of(session, client, solver);
        match interface {
            Interface::Screen => on_screen,
            Interface::Plain => Self { display: Display::Plain(Box::default()), ..on_screen },
        }
    }

    /// A script's next line is for the position that a search or a room is about to give.
    pub fn takes_input(&self) -> bool {
        !matches!(&self.display, Display::Plain(transcript) if !transcript.is_prompting)
    }

    pub fn handle_line(&mut self, line: &str, now: Now) {
        if let Display::Plain(transcript) = &mut self.display {
            transcript.take_line(&mut self.driver.session, line, now);
        }
    }

    pub fn quit(&mut self, now: Now) {
        self.driver.session.handle_intent(Intent::Quit, now);
    }

    /// Whether the screen must wait for a request about records.
    pub fn is_holding_screen(&self) -> bool {
        self.driver.client.records.is_busy()
    }

    pub fn has_unread(&self) -> bool {
        self.driver.has_unread
    }

    /// Reads the file or the paste that is waiting, which may take long.
    pub fn read(&mut self, now: Now) {
        self.driver.has_unread = false;
        self.driver.session.read(now);
    }

    pub fn take_time_worked(&self) -> std::time::Duration {
        self.driver.client.records.take_time_worked()
    }

    /// Whether a request is waiting for the page to answer a question.
    pub fn awaits_page(&self) -> bool {
        self.own_copy().mailbox.awaits_reply()
    }
}

fn environment(hello: &Hello, address: &str, seed: u64) -> Environment {
    let capabilities = Capabilities {
        files: Files::ByDialog,
        clipboard: true,
        pointing: true,
        address: Some(address.to_owned()),
        rooms: CAN_HAVE_SERVER,
        links_devices: match hello.framed {
            _ if !CAN_HAVE_SERVER => Err(NoDevices::NoServer),
            true => Err(NoDevices::InFrame),
            false => Ok(()),
        },
        server: Some(address.to_owned()),
    };
    let appearance = Appearance {
        colours: Colours::Full,
        ascii: hello.ascii,
        font: hello.font && !hello.ascii,
        touch: hello.touch,
        keyboard: hello.keyboard,
        theme: hello.theme,
        ..Appearance::default()
    };
    Environment {
        capabilities,
        appearance,
        reduced_motion: hello.reduced_motion,
        animates: hello.font,
        zone: hello.zone,
        seed,
    }
}
