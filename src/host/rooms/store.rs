//! Where rooms are kept when there is only one process, and what any store is asked.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::room::{Room, RoomName};

/// A room goes this long after it last changed.
pub const LIFE: Duration = Duration::from_secs(14 * 24 * 60 * 60);
/// Looking for rooms that have expired takes time, so it is done no more often than this.
const SWEEP_EVERY: Duration = Duration::from_secs(60);

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub rooms: usize,
    pub rooms_per_address: usize,
    pub watchers: u32,
}

#[derive(Debug, Clone, PartialEq)]
pub enum State {
    /// The store has been asked.
    Unknown,
    Away,
    Missing,
    Open(Arc<Room>),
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
    Done,
    /// This is there instead.
    Found(Room),
    Full,
    FullForAddress,
}

pub struct Memory {
    rooms: HashMap<RoomName, Kept>,
    by_address: HashMap<IpAddr, usize>,
    swept: Instant,
}

struct Kept {
    room: Arc<Room>,
    address: IpAddr,
    expires: Instant,
}

impl Memory {
    pub fn new(now: Instant) -> Self {
        Self { rooms: HashMap::new(), by_address: HashMap::new(), swept: now }
    }

    pub fn get(&self, name: &RoomName, now: Instant) -> Option<Arc<Room>> {
        self.rooms.get(name).filter(|kept| kept.expires > now).map(|kept| Arc::clone(&kept.room))
    }

    pub fn swap(&mut self, Swap { name, expected, room, address }: &Swap, limits: Limits, now: Instant) -> Swapped {
        self.sweep(now);
        if let Some(other) = self.get(name, now).filter(|stored| **stored != **expected) {
            return Swapped::Found(Room::clone(&other));
        }
        let address = match self.rooms.get(name) {
            Some(kept) => kept.address,
            None if self.rooms.len() >= limits.rooms => return Swapped::Full,
            None if !address.is_loopback()
                && self.by_address.get(address).copied().unwrap_or(0) >= limits.rooms_per_address =>
            {
                return Swapped::FullForAddress;
            }
            None => {
                *self.by_address.entry(*address).or_default() += 1;
                *address
            }
        };
        self.rooms
            .insert(RoomName::clone(name), Kept { room: Arc::new(Room::clone(room)), address, expires: now + LIFE });
        Swapped::Done
    }

    fn sweep(&mut self, now: Instant) {
        if now.saturating_duration_since(self.swept) >= SWEEP_EVERY {
            self.swept = now;
            self.rooms.retain(|_, kept| kept.expires > now);
            self.by_address.clear();
            self.rooms.values().for_each(|kept| *self.by_address.entry(kept.address).or_default() += 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_lasts_fourteen_days_from_its_last_move_and_then_frees_its_place() {
        let (start, limits) = (Instant::now(), Limits { rooms: 1, rooms_per_address: 1, watchers: 1 });
        let day = |days: u64| start + Duration::from_secs(days * 86_400);
        let [first, second] = ["1", "2"].map(|digit| RoomName::try_from(digit.repeat(32)).unwrap());
        let room = Room { start: String::new(), actions: String::new(), proof: String::new() };
        let swap = |name| Swap { name, expected: &room, room: &room, address: [192, 0, 2, 1].into() };
        let mut memory = Memory::new(start);
        assert_eq!(memory.swap(&swap(&first), limits, day(0)), Swapped::Done);
        assert_eq!(memory.swap(&swap(&first), limits, day(13)), Swapped::Done);
        assert_eq!(memory.swap(&swap(&second), limits, day(26)), Swapped::Full);
        assert!(memory.get(&first, day(26)).is_some() && memory.get(&first, day(27)).is_none());
        assert_eq!(memory.swap(&swap(&second), limits, day(27)), Swapped::Done);
    }
}
