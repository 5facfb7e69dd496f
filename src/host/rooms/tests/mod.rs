//! A store that answers at once, so that a test decides the order of everything, and tests of the hub on it.

use std::collections::HashMap;
use std::future::ready;
use std::sync::{Arc, Mutex};

use super::Hub;
use super::hub::State;
use super::store::{Notice, RoomStore, StoredRoom, Swap, Swapped};
use crate::engine::room::{Room, RoomName};
use crate::host::lock;
use crate::host::records::{BoxFuture, StoreProblem};

#[derive(Default)]
struct MemoryStore(Mutex<HashMap<RoomName, StoredRoom>>);

impl RoomStore for MemoryStore {
    fn read<'a>(&'a self, names: &'a [RoomName]) -> BoxFuture<'a, Result<Vec<StoredRoom>, StoreProblem>> {
        Box::pin(ready(Ok(names.iter().filter_map(|name| lock(&self.0).get(name).cloned()).collect())))
    }

    fn swap<'a>(&'a self, swap: &'a Swap) -> BoxFuture<'a, Result<Swapped, StoreProblem>> {
        let mut rooms = lock(&self.0);
        Box::pin(ready(Ok(match rooms.get(swap.name) {
            Some(stored) if stored.room != *swap.expected => Swapped::Found(stored.clone()),
            stored => {
                let (name, version) = (swap.name.clone(), stored.map_or(1, |stored| stored.version + 1));
                rooms.insert(name.clone(), StoredRoom { name, room: swap.room.clone(), version });
                Swapped::Done { version }
            }
        })))
    }

    fn broadcast(&self, _: Notice) {}
}

pub fn hub_in_memory(max_watchers: u32) -> Arc<Hub> {
    Hub::new(Arc::new(MemoryStore::default()), max_watchers)
}

fn name(digit: &str) -> RoomName {
    digit.repeat(32).try_into().unwrap()
}

#[tokio::test]
async fn a_watcher_keeps_the_last_place_until_they_go_to_another_room() {
    let hub = hub_in_memory(1);
    let (mut first, mut second) = (hub.watch(name("1"), None).await, hub.watch(name("1"), None).await);
    assert!(first.count_as(None));
    first.view.mark_unchanged();

    let mut first = hub.watch(name("1"), Some(first)).await;
    assert!(first.view.has_changed().unwrap(), "whoever asks again is told again");
    assert!(!second.count_as(None) && first.count_as(None));

    let _elsewhere = hub.watch(name("2"), Some(first)).await;
    assert!(second.count_as(None));
}

#[tokio::test]
async fn late_news_of_a_room_changes_nothing_unless_the_store_has_been_away() {
    let hub = hub_in_memory(1);
    let watch = hub.watch(name("1"), None).await;
    let room = |version: u64| Room { start: version.to_string(), actions: String::new(), proof: String::new() };
    let hear = |version| hub.hear(Notice::Changed(StoredRoom { name: name("1"), room: room(version), version }), 0);
    hear(7).await;
    hear(6).await;
    hub.read(&[name("1")]).await;
    assert_eq!(watch.view.borrow().state, State::Open(room(7).into()));

    hub.set_away();
    hear(2).await;
    assert_eq!(watch.view.borrow().state, State::Open(room(2).into()));
}
