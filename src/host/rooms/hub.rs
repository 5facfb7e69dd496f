//! The rooms that this replica's players are in: what each looks like now, and who is there.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tokio::sync::watch;

use super::shared::{Listener, Notice, ReplicaId, Shared};
use super::store::{Limits, Memory, State, Swap, Swapped};
use crate::engine::room::{Presence, Role, RoomName};
use crate::host::lock;

#[derive(Debug, Clone)]
pub struct View {
    pub state: State,
    pub presence: Presence,
}

enum Store {
    Memory(Mutex<Memory>),
    Shared(Box<Shared>),
}

pub struct Hub {
    pub limits: Limits,
    store: Store,
    watched: Mutex<HashMap<RoomName, Watched>>,
}

struct Watched {
    view: watch::Sender<View>,
    here: Presence,
    elsewhere: Vec<(ReplicaId, Presence)>,
}

/// One connection's place in a room, given up when it is dropped.
pub struct Watch {
    hub: Arc<Hub>,
    pub name: RoomName,
    pub view: watch::Receiver<View>,
    /// What it is counted as, once the room has shown that: a seat, or a watcher.
    counted: Option<Option<Role>>,
}

fn count_of(presence: &mut Presence, role: Option<Role>) -> &mut u32 {
    match role {
        Some(Role::Host) => &mut presence.host,
        Some(Role::Guest) => &mut presence.guest,
        None => &mut presence.watchers,
    }
}

impl Watched {
    fn set_state(&self, state: State) {
        self.view.send_if_modified(|view| {
            // A room that is still missing is told again, so that its players try again to put it back.
            let should_notify = view.state != state || state == State::Missing;
            view.state = state;
            should_notify
        });
    }

    fn add_up(&self) {
        let sum = self.elsewhere.iter().fold(self.here, |sum, (_, other)| Presence {
            host: sum.host + other.host,
            guest: sum.guest + other.guest,
            watchers: sum.watchers + other.watchers,
        });
        self.view.send_if_modified(|view| std::mem::replace(&mut view.presence, sum) != sum);
    }
}

impl Hub {
    pub fn new(limits: Limits, shared: Option<Shared>) -> Arc<Self> {
        let store =
            shared.map(Box::new).map_or_else(|| Store::Memory(Memory::new(Instant::now()).into()), Store::Shared);
        Arc::new(Self { limits, store, watched: Mutex::default() })
    }

    /// Keeps in touch with the store, if it is a shared one, for as long as the server runs.
    pub async fn run(self: Arc<Self>) {
        if let Store::Shared(shared) = &self.store {
            shared.run(&*self).await;
        }
    }

    /// A connection that is in this room already keeps its place, and is shown the room again.
    pub fn watch(self: &Arc<Self>, name: RoomName, earlier: Option<Watch>) -> Watch {
        let mut watch = earlier.filter(|watch| watch.name == name).unwrap_or_else(|| self.enter(name));
        watch.view.mark_changed();
        watch
    }

    fn enter(self: &Arc<Self>, name: RoomName) -> Watch {
        let mut watched = lock(&self.watched);
        let entry = watched.entry(name.clone()).or_insert_with(|| {
            let state = match &self.store {
                Store::Memory(memory) => lock(memory).get(&name, Instant::now()).map_or(State::Missing, State::Open),
                Store::Shared(shared) if shared.is_away() => State::Away,
                Store::Shared(shared) => {
                    shared.tell(Notice::Look(name.clone()));
                    State::Unknown
                }
            };
            let view = watch::Sender::new(View { state, presence: Presence::default() });
            Watched { view, here: Presence::default(), elsewhere: Vec::new() }
        });
        Watch { hub: Arc::clone(self), name, view: entry.view.subscribe(), counted: None }
    }

    /// With no answer, the store is away, and every watcher hears of that and of its return.
    pub async fn swap(&self, swap: &Swap<'_>) -> Option<Swapped> {
        match &self.store {
            Store::Shared(shared) => shared.swap(swap, self.limits).await,
            Store::Memory(memory) => {
                let (watched, mut memory, now) = (lock(&self.watched), lock(memory), Instant::now());
                let swapped = memory.swap(swap, self.limits, now);
                if let (Some(entry), Some(room)) = (watched.get(swap.name), memory.get(swap.name, now)) {
                    entry.set_state(State::Open(room));
                }
                Some(swapped)
            }
        }
    }

    fn tell_presence(&self, name: &RoomName, entry: &Watched) {
        if let Store::Shared(shared) = &self.store {
            shared.tell(Notice::Here(name.clone(), entry.here));
        }
    }
}

impl Listener for Hub {
    fn names(&self) -> Vec<RoomName> {
        lock(&self.watched).keys().cloned().collect()
    }

    fn set_state(&self, name: &RoomName, state: impl FnOnce() -> State) {
        lock(&self.watched).get(name).inspect(|entry| entry.set_state(state()));
    }

    fn repeat_presence(&self, name: &RoomName) {
        lock(&self.watched).get(name).inspect(|entry| self.tell_presence(name, entry));
    }

    fn set_presence(&self, name: &RoomName, replica: ReplicaId, presence: Presence) {
        if let Some(entry) = lock(&self.watched).get_mut(name) {
            entry.elsewhere.retain(|&(other, _)| other != replica);
            entry.elsewhere.extend((presence != Presence::default()).then_some((replica, presence)));
            entry.add_up();
        }
    }

    fn keep_replicas(&self, is_alive: impl Fn(ReplicaId) -> bool) {
        for entry in lock(&self.watched).values_mut() {
            entry.elsewhere.retain(|&(replica, _)| is_alive(replica));
            entry.add_up();
        }
    }
}

impl Watch {
    /// Counts the connection as a seat or as a watcher. Returns false if there is no room for one more watcher.
    pub fn count_as(&mut self, role: Option<Role>) -> bool {
        self.recount(Some(role));
        self.counted.is_some()
    }

    /// A place is found free and taken under one lock, so that two who come at once cannot both have the last.
    fn recount(&mut self, wanted: Option<Option<Role>>) {
        if self.counted == wanted {
            return;
        }
        let mut watched = lock(&self.hub.watched);
        let Some(entry) = watched.get_mut(&self.name) else { return };
        let is_full = entry.view.borrow().presence.watchers >= self.hub.limits.watchers;
        let counted = wanted.filter(|role| role.is_some() || !is_full);
        let before = std::mem::replace(&mut self.counted, counted);
        if before != counted {
            before.inspect(|&role| *count_of(&mut entry.here, role) -= 1);
            counted.inspect(|&role| *count_of(&mut entry.here, role) += 1);
            entry.add_up();
            self.hub.tell_presence(&self.name, entry);
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.recount(None);
        let mut watched = lock(&self.hub.watched);
        // The receiver goes while the lock is held, so that of two who leave at once the later finds none left.
        self.view = watch::channel(View { state: State::Unknown, presence: Presence::default() }).1;
        if watched.get(&self.name).is_some_and(|entry| entry.view.is_closed()) {
            watched.remove(&self.name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_watcher_keeps_the_last_place_until_they_go_to_another_room() {
        let hub = Hub::new(Limits { rooms: 2, rooms_per_address: 2, watchers: 1 }, None);
        let [room, other_room] = ["1", "2"].map(|digit| RoomName::try_from(digit.repeat(32)).unwrap());
        let (mut first, mut second) = (hub.watch(room.clone(), None), hub.watch(room.clone(), None));
        assert!(first.count_as(None));
        first.view.mark_unchanged();

        let mut first = hub.watch(room, Some(first));
        assert!(first.view.has_changed().unwrap(), "whoever asks again is told again");
        assert!(!second.count_as(None) && first.count_as(None));

        let _elsewhere = hub.watch(other_room, Some(first));
        assert!(second.count_as(None));
    }
}
