//! A game between two people who are apart. See docs/rooms.md.
//!
//! A room is a start and a list of actions that only grows. The server holds it, and so does each player.

pub mod action;
pub mod copy;
pub mod game;

use std::fmt::{self, Display};

use fluent_uri::Uri;
use serde::{Deserialize, Serialize};

use self::action::RoomAction;

/// The key that names a room in the fragment of a link.
pub const LINK_KEY: &str = "room";
/// A room's name is this many hexadecimal digits.
pub const NAME_LENGTH: usize = 32;
/// The most rooms that a session follows at once.
pub const MAX_FOLLOWED: usize = 30;
const SEAT_KEY_PREFIX: &str = "game-room-";

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomName(String);

/// What proves that a seat is the player's. It shows nothing of itself in a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(pub String);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Host,
    Guest,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// The host's start for the first game.
    pub start: String,
    /// Each is a role's letter, a word and a space, as in `ha5 gjoin `.
    #[serde(rename = "deeds")]
    pub actions: String,
    /// The seats' keys and signatures, which only the server reads. A watcher is not given them.
    pub proof: String,
}

/// A room, and the server that it is on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub name: RoomName,
    /// The address of the server's page.
    pub server: String,
}

/// What following an invitation does about the empty seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    /// The player has typed or pasted the link, so it takes the seat.
    Join,
    /// A page has been opened at the link, perhaps by a mail scanner, so it waits for the player.
    Look,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub invitation: Invitation,
    pub token: Token,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    pub host: u32,
    pub guest: u32,
    pub watchers: u32,
}

/// What a session asks of a server. It is in one room at a time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum RoomRequest {
    /// Make a name, a token and an empty room. Nothing is stored until it is put.
    #[serde(rename = "found")]
    Create {
        start: String,
        server: String,
    },
    /// Tell of this room now, and whenever it changes.
    Watch {
        invitation: Invitation,
        token: Option<Token>,
    },
    /// Store this copy, with one more action if there is one, unless the room has gone another way or further.
    Put {
        room: Room,
        #[serde(rename = "word")]
        action: Option<RoomAction>,
    },
    Leave,
    /// Tell of these rooms now and whenever they change, in place of any that were followed. The player is not in them.
    Follow {
        seats: Vec<Seat>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum RoomEvent {
    #[serde(rename = "founded")]
    Created {
        name: RoomName,
        token: Token,
        room: Room,
    },
    #[serde(rename = "seen")]
    Snapshot(RoomSnapshot),
    /// Of a room that is being followed.
    Followed(RoomSnapshot),
    /// The server has no such room.
    Missing {
        name: RoomName,
    },
    /// The server or its store cannot be reached. The next event says that it can.
    #[serde(rename = "away")]
    Unreachable,
    Refused {
        why: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSnapshot {
    pub name: RoomName,
    pub room: Room,
    /// The seat that the watcher's token has.
    pub role: Option<Role>,
    /// For someone with no token, a new one to take the empty seat with.
    pub vacancy: Option<Token>,
    pub presence: Presence,
}

impl Role {
    pub fn other(self) -> Self {
        if self == Self::Host { Self::Guest } else { Self::Host }
    }

    fn letter(self) -> char {
        if self == Self::Host { 'h' } else { 'g' }
    }
}

impl Presence {
    pub fn has(self, role: Role) -> bool {
        if role == Role::Host { self.host > 0 } else { self.guest > 0 }
    }
}

impl Room {
    /// Each action, and whose it is. One with no role's letter is taken for the guest's, and for no legal move.
    pub fn actions(&self) -> impl Iterator<Item = (Role, RoomAction)> + Clone {
        self.actions.split_terminator(' ').map(|action| match action.split_at_checked(1) {
            Some(("h", word)) => (Role::Host, RoomAction::read(word)),
            Some(("g", word)) => (Role::Guest, RoomAction::read(word)),
            _ => (Role::Guest, RoomAction::read("")),
        })
    }

    pub fn push(&mut self, role: Role, action: &RoomAction) {
        self.actions.extend([role.letter()].into_iter().chain(action.word().chars()).chain([' ']));
    }

    pub fn has_guest(&self) -> bool {
        self.actions().any(|(role, _)| role == Role::Guest)
    }

    /// The actions after those that it shares with `other`.
    pub fn beyond<'a>(&'a self, other: &Self) -> impl Iterator<Item = (Role, RoomAction)> + Clone + use<'a> {
        let shared = self.actions().zip(other.actions()).take_while(|(own, other)| own == other).count();
        self.actions().skip(shared)
    }

    /// About how many bytes it holds.
    pub fn heap_bytes(&self) -> usize {
        self.start.len() + self.actions.len() + self.proof.len()
    }
}

/// Every tab keeps a room's present game under this one key, so that its link leads back to the seat.
pub fn seat_key(name: &RoomName) -> String {
    format!("{SEAT_KEY_PREFIX}{name}")
}

pub fn is_seat_key(key: &str) -> bool {
    key.strip_prefix(SEAT_KEY_PREFIX).is_some_and(|name| name.len() == NAME_LENGTH)
}

impl Invitation {
    pub fn key(&self) -> String {
        seat_key(&self.name)
    }

    /// Whether it was made for another site than the one at `page`. A site that moves to HTTPS is still the same.
    pub fn is_for_other_site_than(&self, page: &str) -> bool {
        let site =
            |address: &str| address.split_once("://").map(|(_, site)| site.trim_end_matches('/').to_ascii_lowercase());
        site(&self.server).zip(site(page)).is_some_and(|(own, other)| own != other)
    }

    /// The name goes in the fragment, which no browser sends and no proxy logs.
    pub fn link(&self) -> String {
        format!("{}#{LINK_KEY}={}", self.server, self.name)
    }

    pub fn read(link: &str) -> Result<Self, BadInvitation> {
        let uri = parse_typed_uri(link).ok_or(BadInvitation)?;
        let name = match uri.fragment().and_then(|fragment| fragment.as_str().split_once('=')) {
            Some((LINK_KEY, name)) => RoomName::try_from(name.to_owned())?,
            _ => return Err(BadInvitation),
        };
        let authority = uri.authority().ok_or(BadInvitation)?;
        Ok(Self { name, server: format!("{}://{authority}{}", uri.scheme(), uri.path()) })
    }
}

/// An address as a player types one, who may leave out `https://`.
pub fn parse_typed_uri(typed: &str) -> Option<Uri<String>> {
    let scheme = if typed.contains("://") { "" } else { "https://" };
    Uri::parse(format!("{scheme}{}", typed.trim())).ok()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("that is not a whole invitation, which ends in #room= and 32 letters and digits")]
pub struct BadInvitation;

impl TryFrom<String> for RoomName {
    type Error = BadInvitation;

    fn try_from(text: String) -> Result<Self, BadInvitation> {
        let is_name = text.len() == NAME_LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_name { Ok(Self(text.to_ascii_lowercase())) } else { Err(BadInvitation) }
    }
}

impl Display for RoomName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token")
    }
}
