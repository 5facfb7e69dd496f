//! A player's own copy of a room. It trusts the server with nothing that its copy or the rules can check,
//! and it can put back a room that the server has lost.

use serde::{Deserialize, Serialize};

use super::action::{RoomAction, RoomCommand};
use super::game::RoomGame;
use super::{Invitation, Role, Room, RoomRequest, RoomSnapshot, Token};
use crate::engine::game::Game;
use crate::engine::record::Kind;
use crate::engine::rng::digest;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomCopy {
    pub invitation: Invitation,
    /// A watcher has none.
    pub seat: Option<(Role, Token)>,
    /// As the server has confirmed it.
    pub room: Room,
    /// The player's deeds that it has not, in order.
    pub unsent: Vec<RoomAction>,
    /// Which of the room's games this is.
    pub round: usize,
    /// Whether a rematch has followed, so that this game is only a record.
    pub is_past: bool,
}

/// What a sight of the room has shown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    /// It agrees with the copy, which has gained these deeds and had to drop those of `dropped`.
    Agrees { gained: Vec<(Role, RoomAction)>, dropped: Vec<RoomAction> },
    /// It has less than the copy.
    Behind,
    /// It contradicts the copy or the rules.
    Disputed,
    /// Someone else took the seat first, so the player is now a watcher.
    Unseated,
}

impl Invitation {
    /// Every tab keeps a room's game under this one key, so that its link leads back to the seat.
    pub fn key(&self) -> String {
        Kind::Game.key(format_args!("room-{}", self.name))
    }
}

impl RoomCopy {
    pub fn new(invitation: Invitation, seat: Option<(Role, Token)>, room: Room) -> Self {
        Self { invitation, seat, room, unsent: Vec::new(), round: 0, is_past: false }
    }

    /// Takes the empty seat if there is one, and otherwise watches.
    pub fn arriving(invitation: Invitation, snapshot: RoomSnapshot) -> Self {
        let unsent = Vec::from_iter(snapshot.vacancy.as_ref().map(|_| RoomAction::JOIN));
        Self { unsent, ..Self::new(invitation, snapshot.vacancy.map(|token| (Role::Guest, token)), snapshot.room) }
    }

    pub fn role(&self) -> Option<Role> {
        self.seat.as_ref().map(|&(role, _)| role)
    }

    /// The same in every tab, so that a game counts once.
    pub fn seed(&self) -> u64 {
        digest(format!("{} {} {:?}", self.invitation.name, self.round, self.role()).bytes())
    }

    /// The room as the player sees it: with their unsent deeds.
    pub fn room_game<G: Game>(&self) -> Result<RoomGame<G>, String> {
        let mut room_game = RoomGame::up_to(&self.room, if self.is_past { self.round } else { usize::MAX })?;
        self.role().map_or(Ok(()), |role| self.unsent.iter().try_for_each(|action| room_game.apply(role, action)))?;
        Ok(room_game)
    }

    pub fn watch(&self) -> RoomRequest {
        RoomRequest::Watch {
            invitation: self.invitation.clone(),
            token: self.seat.as_ref().map(|(_, token)| token.clone()),
        }
    }

    /// Offers the server the copy, and the first unsent deed. To offer that twice does no harm.
    pub fn put(&self) -> Option<RoomRequest> {
        self.seat.as_ref().map(|_| RoomRequest::Put { room: self.room.clone(), action: self.unsent.first().cloned() })
    }

    pub fn see<G: Game>(&mut self, RoomSnapshot { room, role, .. }: RoomSnapshot) -> Change {
        if room.start != self.room.start || RoomGame::<G>::of(&room).is_err() {
            return Change::Disputed;
        }
        let (own, lacking): (_, Vec<_>) = (self.role(), self.room.beyond(&room).collect());
        if own == Some(Role::Guest) && role.is_none() && room.has_guest() {
            if self.room.has_guest() {
                return Change::Disputed;
            }
            (self.seat, self.room, self.unsent) = (None, room, Vec::new());
            return Change::Unseated;
        }
        let gained: Vec<_> = room.beyond(&self.room).collect();
        if gained.is_empty() && !lacking.is_empty() {
            return Change::Behind;
        }
        // The room may have been lost, and put back by a friend who had not seen the player's last deeds.
        if own.is_some() && lacking.iter().any(|&(role, _)| Some(role) != own) {
            return Change::Disputed;
        }
        let lacking = lacking.into_iter().filter(|_| own.is_some()).map(|(_, action)| action);
        let mut waiting: Vec<_> = lacking.chain(std::mem::take(&mut self.unsent)).collect();
        let mut is_overtaken = false;
        for (role, action) in &gained {
            if Some(*role) == own && waiting.first() == Some(action) {
                waiting.remove(0);
            } else {
                is_overtaken |=
                    !matches!(action.command(), Some(RoomCommand::Join | RoomCommand::Offer(_) | RoomCommand::Decline));
            }
        }
        self.room = room;
        Change::Agrees { gained, dropped: self.queue_again::<G>(waiting, is_overtaken) }
    }

    /// Returns the deeds that no longer apply. Once the game has moved on, a move is not the one that was meant.
    fn queue_again<G: Game>(&mut self, waiting: Vec<RoomAction>, is_overtaken: bool) -> Vec<RoomAction> {
        let (Some(role), Ok(mut room_game)) = (self.role(), RoomGame::<G>::of(&self.room)) else { return waiting };
        let mut applies = |action: &RoomAction| {
            !(is_overtaken && matches!(action, RoomAction::Move(_))) && room_game.apply(role, action).is_ok()
        };
        let (unsent, dropped) = waiting.into_iter().partition(&mut applies);
        self.unsent = unsent;
        dropped
    }
}
