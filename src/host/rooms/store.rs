//! What a hub asks of the place where rooms are kept, and what replicas tell each other.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::engine::room::{Presence, Room, RoomName};
use crate::host::records::{BoxFuture, StoreProblem};

pub trait RoomStore: Send + Sync {
    /// Those of these rooms that there are.
    fn read<'a>(&'a self, names: &'a [RoomName]) -> BoxFuture<'a, Result<Vec<StoredRoom>, StoreProblem>>;

    fn swap<'a>(&'a self, swap: &'a Swap) -> BoxFuture<'a, Result<Swapped, StoreProblem>>;

    /// Tells the other replicas, if there can be any. It may be lost.
    fn broadcast(&self, notice: Notice);
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredRoom {
    pub name: RoomName,
    pub room: Room,
    /// It goes up with each change, so that late news of a room does not undo newer news.
    pub version: u64,
}

/// Put `room` in place of `expected`. If there is no room, it is put there whatever was expected.
pub struct Swap<'a> {
    pub name: &'a RoomName,
    pub expected: &'a Room,
    pub room: &'a Room,
    /// Whose share it comes out of, if it is new. Loopback has no cap.
    pub address: IpAddr,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Swapped {
    Done {
        version: u64,
    },
    /// This is there instead.
    Found(StoredRoom),
    Full,
    FullForAddress,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Notice {
    Changed(StoredRoom),
    /// The room has changed, and is too long for a notice.
    Reread(RoomName),
    /// The sender has begun to watch this room, and wants to know who is in it.
    Who(RoomName),
    /// Who is in this room on the sender.
    Here(RoomName, Presence),
    /// The sender is still running.
    Alive,
}
