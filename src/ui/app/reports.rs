//! What a host reports to the app, and where each report goes.

use super::App;
use super::files::{self, Unread};
use crate::engine::device::{Clearing, DeviceReply, LinkCode};
use crate::engine::job::{Answer, JobId};
use crate::engine::record::query::{Imported, Reply};
use crate::engine::room;
use crate::engine::search::Progress;
use crate::ui::kit::effect::UnsavedInput;
use crate::ui::kit::environment::CAN_HAVE_SERVER;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::preferences::Theme;
use crate::ui::kit::theme::Appearance;
use crate::ui::play::GameEvent;

/// What a host has to tell, apart from the player's keys.
#[derive(Debug)]
pub enum Report {
    /// The answer to the oldest query that has had none.
    Reply(Box<Reply>),
    /// The answer to a request about devices, in its turn among the replies.
    Device(DeviceReply),
    /// Another tab or device has changed the records.
    Changed,
    /// Another device has linked by this code, which the session showed, and has added its records.
    CodeUsed(LinkCode),
    /// Another device or session has left this one with no records.
    Cleared(Clearing),
    /// The device's own theme has changed.
    System(Theme),
    /// A touch screen's keyboard has been opened, or put away.
    Keyboard(bool),
    /// The terminal gives some of our signs two columns.
    DrawsWide,
    /// The player has gone to a link that asks for this.
    Link(Intent),
    Room(room::RoomEvent),
    /// What was half done before a reload.
    UnsavedInput(UnsavedInput),
    Imported(Imported),
    File {
        name: String,
        bytes: Vec<u8>,
    },
    Progress(JobId, Progress),
    Answer(Answer),
    /// A sentence to add to the message.
    Notice(String),
    /// A clause that says what went wrong.
    Failure(String),
}

impl Report {
    /// About how many bytes it holds.
    pub fn bytes(&self) -> usize {
        let held = match self {
            Self::File { name, bytes } => name.len() + bytes.len(),
            Self::UnsavedInput(unsaved_input) => unsaved_input.heap_bytes(),
            Self::Notice(text) | Self::Failure(text) | Self::Imported(Imported { failure: Some(text), .. }) => {
                text.len()
            }
            Self::Room(room::RoomEvent::Snapshot(snapshot) | room::RoomEvent::Followed(snapshot)) => {
                snapshot.room.heap_bytes()
            }
            _ => 0,
        };
        size_of::<Self>() + held
    }
}

impl App {
    pub fn handle_report(&mut self, report: Report) {
        if let Report::Link(_) | Report::File { .. } = report {
            self.run_waiting_shortcuts();
        }
        let mut next = None;
        match report {
            Report::Reply(reply) => {
                let result = self.take_reply(*reply);
                self.stop_if_failed(result);
            }
            Report::Device(_) | Report::CodeUsed(_) | Report::Room(_) if !CAN_HAVE_SERVER => {}
            Report::Device(reply) => next = self.take_device_reply(reply),
            Report::Cleared(how) => next = Some(self.forget_player(how)),
            Report::System(theme) => self.cx.host_appearance.theme = theme,
            Report::Keyboard(is_open) => self.set_keyboard(is_open),
            Report::DrawsWide => {
                self.cx.host_appearance = Appearance { ascii: true, font: false, ..self.cx.host_appearance };
                self.cx.add("This terminal draws some signs wide, so the game uses --ascii.");
            }
            Report::Link(intent) => next = Some(intent),
            Report::Room(event) => next = self.handle_room_event(event),
            Report::Changed => self.take_changed_records(),
            Report::CodeUsed(code) => self.take_used_code(code),
            Report::UnsavedInput(unsaved_input) => next = self.restore_unsaved_input(&unsaved_input),
            Report::Imported(imported) => {
                self.ask_for_preferences();
                next = Some(files::imported(imported));
            }
            Report::File { name, bytes } => {
                let how = std::mem::take(&mut self.read_as);
                self.read_later(Unread::File { name, bytes, how });
            }
            Report::Progress(id, progress) => next = self.send_to_game(GameEvent::Progress(id, progress)),
            Report::Answer(answer) => next = self.take_answer(answer),
            Report::Notice(text) => self.cx.add(&text),
            Report::Failure(why) => self.cx.refuse(why),
        }
        self.dispatch(next);
    }

    pub(super) fn take_changed_records(&mut self) {
        self.ask_for_preferences();
        self.save_game();
        self.refresh();
        self.ask_if_played_elsewhere();
    }

    fn take_answer(&mut self, answer: Answer) -> Option<Intent> {
        self.cx.end_search(answer.id);
        let answer = self.stack.top_mut()?.handle_answer(answer, &mut self.cx)?;
        self.send_to_game(GameEvent::Answer(answer))
    }
}
