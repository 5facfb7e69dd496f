//! A session that is shown in a page, over a websocket or within the static build. See docs/protocol.md.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::driver::{Driver, Solver};
use super::message::{self, BadMessage, Hello, Message, Record};
use super::page::Page;
use crate::engine::record::query::Reply;
use crate::engine::room::{BadInvitation, Invitation, LINK_KEY, RoomRequest};
use crate::engine::start::{AnyStart, StartError};
use crate::engine::text::{MAX_FILE, clipped, count, excerpt};
use crate::session::Session;
use crate::term::painter::{ENTER, LEAVE};
use crate::ui::app::games::GAMES;
use crate::ui::app::{Opening, Report};
use crate::ui::kit::commands;
use crate::ui::kit::environment::{Capabilities, Environment, Files, Now};
use crate::ui::kit::intent::Intent;
use crate::ui::kit::theme::{Appearance, Colours};

const MAX_ADDRESS: usize = 200;

/// What a page's address leads to.
enum LinkTarget {
    Menu,
    Start(AnyStart),
    Room(Invitation),
}

#[derive(Debug, thiserror::Error)]
enum BadLink {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Invitation(#[from] BadInvitation),
}

impl LinkTarget {
    /// `words` are the address's query and fragment as `key=value` words, and `page` is the rest of it.
    fn read(words: &str, page: &str) -> Result<Self, BadLink> {
        let pairs = || words.split_whitespace().map(|word| word.split_once('=').unwrap_or((word, "")));
        match pairs().find(|&(key, _)| key == LINK_KEY) {
            Some((_, name)) => {
                Ok(Self::Room(Invitation { name: name.to_owned().try_into()?, server: page.to_owned() }))
            }
            None => Ok(GAMES.read_link(pairs())?.map_or(Self::Menu, Self::Start)),
        }
    }

    fn into_opening(self) -> Opening {
        match self {
            Self::Menu => Opening::Title,
            Self::Start(start) => Opening::Same(start),
            Self::Room(invitation) => Opening::Room(invitation),
        }
    }

    fn into_intent(self) -> Intent {
        match self {
            Self::Menu => commands::MENU.intent(),
            Self::Start(start) => Intent::Follow(start),
            Self::Room(invitation) => Intent::Join(invitation),
        }
    }
}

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

enum Stage {
    /// The page's records are coming. It has asked to open with this.
    Waiting(Result<Opening, BadLink>),
    /// The session has begun, and the terminal has yet to be set up for it.
    Begun,
    Showing,
}

pub struct PageSession<S> {
    driver: Driver<Page, S>,
    stage: Stage,
    upload: Upload,
    address: String,
    /// Whether the page has sent a `sync` that has not been answered.
    has_pending_sync: bool,
}

/// The parts of a file that have come so far.
#[derive(Default)]
struct Upload {
    bytes: Vec<u8>,
    abandoned: bool,
}

impl<S: Solver> PageSession<S> {
    /// Takes the first message.
    pub fn open(text: &str, solver: S, seed: u64, now: Now) -> Result<Self, BadMessage> {
        let Message::Hello(hello) = Message::parse(text)? else {
            return Err(BadMessage::NoHello);
        };
        let address = clipped(&hello.address, MAX_ADDRESS);
        let mut session = Session::new(GAMES, environment(&hello, &address, seed), now);
        session.resize(hello.cols, hello.rows);

        let opening = LinkTarget::read(&hello.start, &address).map(LinkTarget::into_opening);
        let driver = Driver::new(session, Page::new(hello.answers_queries), solver);
        let mut session = Self {
            driver,
            stage: Stage::Waiting(opening),
            upload: Upload::default(),
            address,
            has_pending_sync: false,
        };
        if !hello.sends_ready {
            session.begin(None, now);
        }
        Ok(session)
    }

    /// Until then there is nothing to show, and keys have nothing to act on.
    fn has_begun(&self) -> bool {
        !matches!(self.stage, Stage::Waiting(_))
    }

    fn begin(&mut self, resume: Option<Record>, now: Now) {
        let Stage::Waiting(asked) = std::mem::replace(&mut self.stage, Stage::Begun) else { return };
        let opening = resume.map_or(asked, |Record { key, value }| Ok(Opening::Record { key, value }));
        let (opening, link_error) = match opening {
            Ok(opening) => (opening, None),
            Err(error) => (Opening::Title, Some(error.to_string())),
        };
        let app_error = self.driver.session.begin(opening, now).err().map(|error| error.to_string());
        if let Some(why) = app_error.or(link_error) {
            self.handle_report(Report::Failure(why), now);
        }
    }

    /// About how many bytes it holds.
    pub fn heap_bytes(&self) -> usize {
        size_of::<Self>()
            + self.driver.session.heap_bytes()
            + self.driver.client.heap_bytes()
            + self.upload.bytes.capacity()
    }

    pub fn solver(&mut self) -> &mut S {
        &mut self.driver.solver
    }

    pub fn handle_bytes(&mut self, bytes: &[u8], now: Now) {
        if self.has_begun() {
            self.driver.session.handle_bytes(bytes, now);
        }
    }

    pub fn handle_text(&mut self, text: &str, now: Now) -> Result<(), BadMessage> {
        let message = Message::parse(text).inspect_err(|error| {
            if let BadMessage::MalformedReply(_) = error {
                self.give_empty_reply(now);
            }
        })?;
        match message {
            Message::Resize(message::Resize { cols, rows }) => self.resize(cols, rows),
            Message::Records(message::Records { records }) => {
                if let Some(shelf) = self.driver.client.shelf() {
                    records.iter().for_each(|(key, text)| shelf.put(key, text));
                }
            }
            Message::Ready(message::Ready { resume, unsaved_input }) if !self.has_begun() => {
                self.begin(resume, now);
                unsaved_input
                    .into_iter()
                    .for_each(|unsaved_input| self.handle_report(Report::UnsavedInput(unsaved_input), now));
            }
            Message::Sync => self.has_pending_sync = true,
            _ if !self.has_begun() => {}
            Message::Command(message::Command { line }) => self.driver.session.handle_line(&line, now),
            Message::File(message::FilePart { name, data, more }) => {
                self.receive(name, &STANDARD.decode(data)?, more, now)
            }
            Message::Imported(imported) => self.handle_report(Report::Imported(imported), now),
            Message::Exported(message::Exported { records }) => {
                self.handle_report(
                    Report::Notice(format!("Exported {} to your downloads.", count(records, "record"))),
                    now,
                );
            }
            Message::Reply(reply) if self.driver.client.shelf().is_none() => {
                self.handle_report(Report::Reply(reply), now)
            }
            Message::System(message::System { theme }) => self.handle_report(Report::System(theme), now),
            Message::Link(message::Link { start }) => {
                let intent = LinkTarget::read(&start, &self.address).map(LinkTarget::into_intent);
                self.handle_report(Report::Link(Intent::or_refuse(intent)), now);
            }
            Message::Changed => self.handle_report(Report::Changed, now),
            Message::Hello(_) | Message::Ready(_) | Message::Reply(_) | Message::Unknown => {}
        }
        Ok(())
    }

    /// The session would wait for ever for a reply that cannot be read, so it gets an empty one.
    fn give_empty_reply(&mut self, now: Now) {
        if self.driver.client.shelf().is_none() {
            let failure = Some("the page's records could not be read".to_owned());
            self.handle_report(Report::Reply(Box::new(Reply { failure, ..Reply::default() })), now);
        }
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

    pub fn take_outgoing(&mut self, now: Now) -> Outgoing {
        if !self.has_begun() {
            return Outgoing::default();
        }
        self.driver.run_effects(now);
        let (mut messages, has_quit) = (std::mem::take(&mut self.driver.client.outbox), self.driver.has_quit());
        let mut screen = if has_quit { LEAVE.to_owned() } else { self.driver.session.take_output() };
        if !screen.is_empty() && matches!(self.stage, Stage::Begun) {
            self.stage = Stage::Showing;
            screen.insert_str(0, ENTER);
        }
        messages.extend(has_quit.then(|| r#"{"type":"quit"}"#.to_owned()));
        let is_idle_due = self.has_pending_sync && self.driver.session.is_idle();
        self.has_pending_sync &= !is_idle_due;
        let after_screen = is_idle_due.then_some(r#"{"type":"idle"}"#);
        Outgoing { messages, screen, after_screen, requests: std::mem::take(&mut self.driver.requests), has_quit }
    }

    fn receive(&mut self, name: String, part: &[u8], more: bool, now: Now) {
        // One byte past the limit is enough for the session to refuse the file.
        let room = if self.upload.abandoned { 0 } else { MAX_FILE + 1 - self.upload.bytes.len() };
        self.upload.bytes.reserve_exact(part.len().min(room));
        self.upload.bytes.extend(part.iter().take(room));
        if more {
            return;
        }
        let report = match std::mem::take(&mut self.upload) {
            Upload { abandoned: false, bytes } => Report::File { name, bytes },
            _ => Report::Failure(format!("the server is too busy to take {}; please try again", excerpt(&name))),
        };
        self.handle_report(report, now);
    }

    pub fn is_uploading(&self) -> bool {
        !self.upload.bytes.is_empty()
    }

    /// Frees the part of a file that has come, and ignores the rest of it.
    pub fn abandon_upload(&mut self) {
        self.upload = Upload { bytes: Vec::new(), abandoned: true };
    }
}

fn environment(hello: &Hello, address: &str, seed: u64) -> Environment {
    let capabilities = Capabilities {
        files: Files::ByDialog,
        clipboard: true,
        pointing: true,
        address: Some(address.to_owned()),
        // The static build has no server behind it.
        rooms: cfg!(not(target_arch = "wasm32")),
        server: Some(address.to_owned()),
    };
    let appearance = Appearance {
        colours: Colours::Full,
        ascii: hello.ascii,
        font: hello.font && !hello.ascii,
        touch: hello.touch,
        theme: hello.theme,
    };
    Environment { capabilities, appearance, reduced_motion: hello.reduced_motion, animates: hello.font, seed }
}
