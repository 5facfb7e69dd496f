//! Following an invitation: back to the player's own seat if they have one, or else into the room.

use super::App;
use super::error::AppError;
use super::opening::Resuming;
use super::queries::PendingQuery;
use crate::engine::record::query::{Query, Reply};
use crate::engine::room::{Entrance, Invitation, RoomEvent, RoomRequest};
use crate::ui::kit::effect::Effect;
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::play::{GameEvent, Overview, RoomProblem};

/// An invitation whose room has not been seen yet.
pub(super) struct Joining {
    pub invitation: Invitation,
    entrance: Entrance,
    has_heard: bool,
}

impl App {
    pub(super) fn join(&mut self, invitation: Invitation, entrance: Entrance) -> Result<(), AppError> {
        self.cx.capabilities.check_can_join()?;
        let in_play = self.stack.game.as_ref().map(|game| game.overview());
        let is_same_room = |game: &Overview| game.room.as_ref().is_some_and(|room| room.name == invitation.name);
        if in_play.is_some_and(|game| is_same_room(&game) && (game.seat.is_some() || entrance == Entrance::Look)) {
            self.return_to_game();
        } else {
            self.ask(Query::record(invitation.key()), PendingQuery::Join(invitation, entrance));
        }
        Ok(())
    }

    pub(super) fn finish_joining(
        &mut self,
        invitation: Invitation,
        entrance: Entrance,
        mut reply: Reply,
    ) -> Result<(), AppError> {
        if let Some((key, text)) = reply.take_record() {
            return self.resume(key, text, Resuming::Chosen).inspect_err(|_| self.open(Destination::Title));
        }
        self.leave_game();
        self.cx.effects.push(Effect::Room(RoomRequest::Watch { invitation: invitation.clone(), token: None }));
        self.joining = Some(Joining { invitation, entrance, has_heard: false });
        self.open(Destination::Title);
        self.intent_queue.push_front(Intent::say("Opening your friend's game..."));
        Ok(())
    }

    pub(super) fn stop_joining(&mut self) {
        if self.joining.take().is_some() {
            self.cx.effects.push(Effect::Room(RoomRequest::Leave));
        }
    }

    pub(super) fn handle_room_event(&mut self, event: RoomEvent) -> Option<Intent> {
        if let RoomEvent::Followed(snapshot) = event {
            self.hear_of_followed_room(snapshot);
            return None;
        }
        let Some(joining) = &mut self.joining else {
            let next = self.send_to_game(GameEvent::Room(event));
            if self.stack.destination() == Some(&Destination::Title) {
                self.save_game();
                self.refresh();
            }
            return next;
        };
        joining.has_heard = true;
        let why = match event {
            RoomEvent::Snapshot(snapshot) if snapshot.name == joining.invitation.name => {
                let invitation = joining.invitation.clone();
                match self.games.join_room(invitation, snapshot, joining.entrance) {
                    Ok(game) => {
                        self.joining = None;
                        self.open_game(game);
                        return None;
                    }
                    Err(why) => format!("that room cannot be opened: {why}"),
                }
            }
            RoomEvent::Missing { .. } => {
                "That room is not open. It has expired, or it opens when your friend comes back".to_owned()
            }
            RoomEvent::Unreachable => "That room cannot be reached just now. It will open here once it can".to_owned(),
            RoomEvent::Refused { why } => RoomProblem::RefusedByServer(why).to_string(),
            RoomEvent::Snapshot(_) | RoomEvent::Followed(_) | RoomEvent::Created { .. } => return None,
        };
        Some(Intent::Refuse(why))
    }

    /// Whether a room has yet to answer what it was last asked.
    pub fn awaits_room(&self) -> bool {
        let is_joining = self.joining.as_ref().is_some_and(|joining| !joining.has_heard);
        is_joining || self.stack.game.as_ref().is_some_and(|game| game.awaits_room())
    }
}
