//! A player's own copy of a room. It trusts the server with nothing that its copy or the rules can check,
//! and it can put back a room that the server has lost.

use serde::{Deserialize, Serialize};

use super::deed::{Deed, Gesture};
use super::table::Table;
use super::{Invitation, Request, Role, Room, Sight, Token};
use crate::engine::game::Game;
use crate::engine::record::Kind;
use crate::engine::rng::digest;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    pub invitation: Invitation,
    /// A watcher has none.
    pub seat: Option<(Role, Token)>,
    /// As the server has confirmed it.
    pub room: Room,
    /// The player's deeds that it has not, in order.
    pub unsent: Vec<Deed>,
    /// Which of the room's games this is.
    pub round: usize,
    /// Whether a rematch has followed, so that this game is only a record.
    pub is_past: bool,
}

/// What a sight of the room has shown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    /// It agrees with the copy, which has gained these deeds and had to drop those of `dropped`.
    Agrees { gained: Vec<(Role, Deed)>, dropped: Vec<Deed> },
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

impl Visit {
    pub fn new(invitation: Invitation, seat: Option<(Role, Token)>, room: Room) -> Self {
        Self { invitation, seat, room, unsent: Vec::new(), round: 0, is_past: false }
    }

    /// Takes the empty seat if there is one, and otherwise watches.
    pub fn arriving(invitation: Invitation, sight: Sight) -> Self {
        let unsent = Vec::from_iter(sight.vacancy.as_ref().map(|_| Deed::JOIN));
        Self { unsent, ..Self::new(invitation, sight.vacancy.map(|token| (Role::Guest, token)), sight.room) }
    }

    pub fn role(&self) -> Option<Role> {
        self.seat.as_ref().map(|&(role, _)| role)
    }

    /// The same in every tab, so that a game counts once.
    pub fn seed(&self) -> u64 {
        digest(format!("{} {} {:?}", self.invitation.name, self.round, self.role()).bytes())
    }

    /// The room as the player sees it: with their unsent deeds.
    pub fn table<G: Game>(&self) -> Result<Table<G>, String> {
        let mut table = Table::up_to(&self.room, if self.is_past { self.round } else { usize::MAX })?;
        self.role().map_or(Ok(()), |role| self.unsent.iter().try_for_each(|deed| table.apply(role, deed)))?;
        Ok(table)
    }

    pub fn watch(&self) -> Request {
        Request::Watch {
            invitation: self.invitation.clone(),
            token: self.seat.as_ref().map(|(_, token)| token.clone()),
        }
    }

    /// Offers the server the copy, and the first unsent deed. To offer that twice does no harm.
    pub fn put(&self) -> Option<Request> {
        self.seat.as_ref().map(|_| Request::Put { room: self.room.clone(), deed: self.unsent.first().cloned() })
    }

    pub fn see<G: Game>(&mut self, Sight { room, role, .. }: Sight) -> Change {
        if room.start != self.room.start || Table::<G>::of(&room).is_err() {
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
        let lacking = lacking.into_iter().filter(|_| own.is_some()).map(|(_, deed)| deed);
        let mut waiting: Vec<_> = lacking.chain(std::mem::take(&mut self.unsent)).collect();
        let mut is_overtaken = false;
        for (role, deed) in &gained {
            if Some(*role) == own && waiting.first() == Some(deed) {
                waiting.remove(0);
            } else {
                is_overtaken |= !matches!(deed.gesture(), Some(Gesture::Join | Gesture::Offer(_) | Gesture::Decline));
            }
        }
        self.room = room;
        Change::Agrees { gained, dropped: self.queue_again::<G>(waiting, is_overtaken) }
    }

    /// Returns the deeds that no longer apply. Once the game has moved on, a move is not the one that was meant.
    fn queue_again<G: Game>(&mut self, waiting: Vec<Deed>, is_overtaken: bool) -> Vec<Deed> {
        let (Some(role), Ok(mut table)) = (self.role(), Table::<G>::of(&self.room)) else { return waiting };
        let mut applies =
            |deed: &Deed| !(is_overtaken && matches!(deed, Deed::Move(_))) && table.apply(role, deed).is_ok();
        let (unsent, dropped) = waiting.into_iter().partition(&mut applies);
        self.unsent = unsent;
        dropped
    }
}
