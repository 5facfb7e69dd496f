//! What a page shows around the terminal, and keeps for a reload. It is told whenever that changes.

use super::App;
use crate::engine::room::Name;
use crate::ui::kit::effect::{Desk, Effect, Telling};
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::kit::screen::Grids;

/// What the host was last told.
#[derive(Default)]
pub(super) struct Outside {
    desk: Desk,
    address: Option<(String, Option<Name>)>,
    room: Option<Name>,
    title: String,
    grids: Option<Grids>,
}

impl App {
    pub(super) fn tell_desk(&mut self) {
        let draft =
            if let Some(Destination::Draft(start)) = self.stack.destination() { Some(start.to_string()) } else { None };
        if (self.prompt.text(), &draft) != (&self.outside.desk.typed, &self.outside.desk.draft) {
            self.outside.desk = Desk { typed: self.prompt.text().to_owned(), draft };
            self.cx.effects.push(Effect::Tell(Telling::Desk(self.outside.desk.clone())));
        }
    }

    /// Tells whose turn it is in a room. Returns whether the room is another than before.
    pub(super) fn tell_room(&mut self) -> bool {
        let (name, text) = self.stack.game.as_ref().and_then(|game| game.room_headline()).unzip();
        let (name, text) =
            (name.or(self.joining.as_ref().map(|joining| &joining.invitation.name)), text.unwrap_or_default());
        if self.outside.title != text {
            self.outside.title.clone_from(&text);
            self.cx.effects.push(Effect::Tell(Telling::Title { text }));
        }
        std::mem::replace(&mut self.outside.room, name.cloned()) != self.outside.room
    }

    /// Called when another screen has come to the top.
    pub(super) fn tell_surroundings(&mut self) {
        let Some(grids) = self.stack.top().map(|screen| screen.grids(self.cx.look())) else { return };
        let game = self.stack.game.as_ref().filter(|_| !self.stack.has_title());
        // With its notes, the address finds the saved game, and a daily puzzle stays one.
        let room = self.outside.room.clone().filter(|_| game.is_some() || self.joining.is_some());
        let query = game.filter(|_| room.is_none()).map_or(String::new(), |game| game.overview().start.pairs().query());
        let address = Some((query.clone(), room.clone()));
        if std::mem::replace(&mut self.outside.address, address) != self.outside.address {
            self.cx.effects.push(Effect::Tell(Telling::Address { query, room }));
        }
        if self.outside.grids.replace(grids) != Some(grids) {
            self.cx.effects.push(Effect::Tell(Telling::Grids(grids)));
        }
    }

    /// Puts back what was half done before a reload.
    pub(super) fn lay_out(&mut self, desk: &Desk) -> Option<Intent> {
        self.prompt.set(&desk.typed);
        let draft = self.games.read_start(&desk.draft.as_ref()?.parse().ok()?).ok()?;
        Some(Intent::Open(Destination::Draft(draft)))
    }
}
