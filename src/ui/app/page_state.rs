//! What a page shows around the terminal, and keeps for a reload. It is told whenever that changes.

use super::App;
use crate::engine::room::RoomName;
use crate::ui::kit::effect::{Effect, Notification, UnsavedInput};
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::kit::screen::Grids;

/// What the host was last told.
#[derive(Default)]
pub(super) struct PageState {
    unsaved_input: UnsavedInput,
    address: Option<(String, Option<RoomName>)>,
    room: Option<RoomName>,
    title: String,
    grids: Option<Grids>,
}

impl App {
    pub(super) fn notify_unsaved_input(&mut self) {
        let draft =
            if let Some(Destination::Draft(start)) = self.stack.destination() { Some(start.to_string()) } else { None };
        if (self.prompt.text(), &draft) != (&self.page_state.unsaved_input.typed, &self.page_state.unsaved_input.draft)
        {
            self.page_state.unsaved_input = UnsavedInput { typed: self.prompt.text().to_owned(), draft };
            self.cx.effects.push(Effect::Notify(Notification::UnsavedInput(self.page_state.unsaved_input.clone())));
        }
    }

    /// Tells whose turn it is in a room. Returns whether the room is another than before.
    pub(super) fn notify_room(&mut self) -> bool {
        let (name, text) = self.stack.game.as_ref().and_then(|game| game.room_headline()).unzip();
        let (name, text) =
            (name.or(self.joining.as_ref().map(|joining| &joining.invitation.name)), text.unwrap_or_default());
        if self.page_state.title != text {
            self.page_state.title.clone_from(&text);
            self.cx.effects.push(Effect::Notify(Notification::Title { text }));
        }
        std::mem::replace(&mut self.page_state.room, name.cloned()) != self.page_state.room
    }

    /// Called when another screen has come to the top.
    pub(super) fn notify_page_state(&mut self) {
        let Some(grids) = self.stack.top().map(|screen| screen.grids(self.cx.appearance())) else { return };
        let game = self.stack.game.as_ref().filter(|_| !self.stack.has_title());
        // With its notes, the address finds the saved game, and a daily puzzle stays one.
        let room = self.page_state.room.clone().filter(|_| game.is_some() || self.joining.is_some());
        let query = game.filter(|_| room.is_none()).map_or(String::new(), |game| game.overview().start.pairs().query());
        let address = Some((query.clone(), room.clone()));
        if std::mem::replace(&mut self.page_state.address, address) != self.page_state.address {
            self.cx.effects.push(Effect::Notify(Notification::Address { query, room }));
        }
        if self.page_state.grids.replace(grids) != Some(grids) {
            self.cx.effects.push(Effect::Notify(Notification::Grids(grids)));
        }
    }

    /// Puts back what was half done before a reload.
    pub(super) fn restore_unsaved_input(&mut self, unsaved_input: &UnsavedInput) -> Option<Intent> {
        self.prompt.set(&unsaved_input.typed);
        let draft = self.games.read_start(&unsaved_input.draft.as_ref()?.parse().ok()?).ok()?;
        Some(Intent::Open(Destination::Draft(draft)))
    }
}
