//! What a page shows around the terminal, and keeps for a reload. It is told whenever that changes.

use super::App;
use super::screen_names::name_of;
use crate::engine::device::PlayerChange;
use crate::engine::room::RoomName;
use crate::ui::kit::chrome::PageButton;
use crate::ui::kit::effect::{Effect, Notification, PageAddress, UnsavedInput};
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::play::Overview;

/// Limits on what a page hands back after a reload. An honest page is well within them.
const MAX_SCREENS: usize = 16;
const MAX_CURSOR: usize = 10_000;

/// What the host was last told.
#[derive(Default)]
pub(super) struct PageState {
    unsaved_input: UnsavedInput,
    address: Option<PageAddress>,
    /// The room that the session was in then, even if the menu covered its game.
    room: Option<RoomName>,
    title: String,
    buttons: &'static [PageButton],
}

impl App {
    fn notify(&mut self, notification: Notification) {
        self.cx.effects.push(Effect::Notify(notification));
    }

    pub(super) fn notify_unsaved_input(&mut self) {
        let screens: Vec<_> =
            self.stack.overlays().map_while(|(destination, cursor)| Some((name_of(destination)?, cursor))).collect();
        let told = &self.page_state.unsaved_input;
        if self.prompt.text() != told.typed || screens != told.screens {
            let input = UnsavedInput { typed: self.prompt.text().to_owned(), screens };
            self.page_state.unsaved_input = input.clone();
            self.notify(Notification::UnsavedInput(input));
        }
    }

    /// In a room, the tab's title says whose turn it is. In a challenge, it has that title.
    pub(super) fn notify_tab_title(&mut self) {
        let text = self.stack.game.as_ref().and_then(|game| game.tab_title()).unwrap_or_default();
        if self.page_state.title != text {
            self.page_state.title.clone_from(&text);
            self.notify(Notification::Title { text });
        }
    }

    /// The room of the game in play, or else the one that is being joined.
    fn room_name(&self) -> Option<&RoomName> {
        let in_play = self.stack.game.as_ref().and_then(|game| game.room_name());
        in_play.or(self.joining.as_ref().map(|joining| &joining.invitation.name))
    }

    pub(super) fn has_changed_room(&self) -> bool {
        self.room_name() != self.page_state.room.as_ref()
    }

    pub(super) fn notify_address_and_buttons(&mut self) {
        let Some(buttons) = self.stack.top().map(|screen| screen.page_buttons()) else { return };
        self.page_state.room = self.room_name().cloned();
        let address = PageAddress { editor: self.stack.editor_or_lesson().is_some(), ..self.address() };
        if self.page_state.address.as_ref() != Some(&address) {
            self.page_state.address = Some(address.clone());
            self.notify(Notification::Address(address));
        }
        if std::mem::replace(&mut self.page_state.buttons, buttons) != buttons {
            self.notify(Notification::Buttons { commands: buttons });
        }
    }

    /// What names the screen. The title screen's is empty.
    fn address(&self) -> PageAddress {
        if let Some(Destination::Confirm(PlayerChange::Link(code))) = self.stack.destination() {
            return PageAddress { link: Some(code.to_string()), ..PageAddress::default() };
        }
        if let Some(Destination::Result(link)) = self.stack.destination_under_pages() {
            return PageAddress { result: Some(link.to_string()), ..PageAddress::default() };
        }
        let game = self.stack.game.as_ref().filter(|_| !self.stack.has_title());
        let room = self.room_name().filter(|_| game.is_some() || self.joining.is_some());
        match (game, room) {
            (Some(game), None) => {
                // With its notes, a start finds the saved game. Today's has no date, so a bookmark of it is always
                // today's.
                let Overview { start, daily, .. } = game.overview();
                let undated = daily.filter(|&(day, _)| day == self.cx.today()).map(|(_, undated)| undated);
                PageAddress { query: undated.unwrap_or(start).pairs().query(), ..PageAddress::default() }
            }
            (_, room) => PageAddress { room: room.cloned(), ..PageAddress::default() },
        }
    }

    /// Puts back what was half done before a reload.
    pub(super) fn restore_unsaved_input(&mut self, unsaved_input: &UnsavedInput) -> Option<Intent> {
        self.prompt.set(&unsaved_input.typed);
        let mut intents = Vec::new();
        for (name, cursor) in unsaved_input.screens.iter().take(MAX_SCREENS) {
            let Some(destination) = self.screen_named(name) else { break };
            // Opening it again would clear what it has said.
            let is_title_open = destination == Destination::Title && self.stack.has_title();
            let is_open = is_title_open || self.stack.destination() == Some(&destination);
            intents.extend((!is_open).then_some(Intent::Open(destination)));
            intents.push(Intent::SetCursor((*cursor).min(MAX_CURSOR)));
        }
        Some(Intent::Series(intents))
    }
}
