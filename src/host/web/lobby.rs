//! The connections that are not sessions: those that fetch the page, or have yet to become a websocket.
//!
//! There is room for only so many. A newcomer is never turned away: the address that has the most
//! loses its oldest. So connections that sit there cannot keep out a player or a health check.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use crate::host::system::lock;

/// A connection gets at least this long, so that a crowd coming back after a restart does not push itself out.
const LEAST_STAY: Duration = Duration::from_millis(250);

pub struct Lobby {
    room: usize,
    guests: Mutex<Guests>,
    has_left: Notify,
}

#[derive(Default)]
struct Guests {
    /// In the order of arrival.
    all: BTreeMap<u64, Guest>,
    arrivals: u64,
}

struct Guest {
    address: IpAddr,
    since: Instant,
    must_leave: Arc<Notify>,
}

/// One connection's place, given up when it is dropped.
pub struct Stay {
    lobby: Arc<Lobby>,
    number: u64,
    pub must_leave: Arc<Notify>,
}

impl Lobby {
    pub fn new(room: usize) -> Arc<Self> {
        Arc::new(Self { room, guests: Mutex::default(), has_left: Notify::new() })
    }

    pub fn len(&self) -> usize {
        lock(&self.guests).all.len()
    }

    /// Waits until there is room for one more.
    pub async fn make_room(&self) {
        while self.len() >= self.room {
            lock(&self.guests).dismiss_one(None);
            _ = tokio::time::timeout(LEAST_STAY / 5, self.has_left.notified()).await;
        }
    }

    /// `most` is how many connections this address may have.
    pub fn enter(self: &Arc<Self>, address: IpAddr, most: Option<usize>) -> Stay {
        let (mut guests, must_leave) = (lock(&self.guests), Arc::new(Notify::new()));
        if most.is_some_and(|most| guests.all.values().filter(|guest| guest.address == address).count() >= most) {
            guests.dismiss_one(Some(address));
        }
        guests.arrivals += 1;
        let number = guests.arrivals;
        guests.all.insert(number, Guest { address, since: Instant::now(), must_leave: Arc::clone(&must_leave) });
        Stay { lobby: Arc::clone(self), number, must_leave }
    }
}

impl Guests {
    /// Tells the oldest connection of an address to go: of this one, or of the one that has most.
    fn dismiss_one(&self, address: Option<IpAddr>) {
        let mut counts = HashMap::<IpAddr, usize>::new();
        self.all.values().for_each(|guest| *counts.entry(guest.address).or_default() += 1);
        let may_go =
            |guest: &&Guest| address.is_none_or(|it| it == guest.address) && guest.since.elapsed() >= LEAST_STAY;
        // Of equals, this takes the last, which going backwards is the oldest.
        if let Some(guest) = self.all.values().rev().filter(may_go).max_by_key(|guest| counts[&guest.address]) {
            guest.must_leave.notify_one();
        }
    }
}

impl Drop for Stay {
    fn drop(&mut self) {
        lock(&self.lobby.guests).all.remove(&self.number);
        self.lobby.has_left.notify_one();
    }
}
