//! A page, as a session's client.

use serde::Serialize;

use super::driver::Client;
use super::shelf::Shelf;
use crate::engine::record::encode;
use crate::engine::record::query::{Query, Reply};
use crate::ui::app::Report;
use crate::ui::kit::effect::{Change, Notification, Transfer};

pub struct Page {
    /// The messages that are waiting to go to it.
    pub outbox: Vec<String>,
    shelf: Option<Box<Shelf>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "ask")]
struct Ask<'a> {
    #[serde(flatten)]
    query: &'a Query,
}

impl Page {
    pub fn new(can_be_asked: bool) -> Self {
        Self { outbox: Vec::new(), shelf: (!can_be_asked).then(Box::default) }
    }

    /// What it has uploaded, if it is a page that cannot be asked about its records. The static build's own page
    /// can be, and saying so here leaves the shelf's code out of that build.
    pub fn shelf(&mut self) -> Option<&mut Shelf> {
        self.shelf.as_deref_mut().filter(|_| cfg!(not(target_arch = "wasm32")))
    }

    pub fn heap_bytes(&self) -> usize {
        self.shelf.as_ref().map_or(0, |shelf| shelf.heap_bytes())
    }
}

/// Makes the change on the shelf, and puts it in the only terms that such a page knows.
fn shelve(change: Change, shelf: &mut Shelf) -> Option<Change> {
    match change {
        Change::Save { durable: false, .. } => Some(change),
        Change::Save { ref key, ref value, .. } | Change::Store { ref key, ref value } => {
            shelf.put(key, value);
            Some(change)
        }
        Change::Replace { key, expected, .. } if shelf.read(&key).is_some_and(|held| Some(held) != expected) => None,
        Change::Restore { key, value } | Change::Replace { key, value, .. } => {
            shelf.put(&key, &value);
            Some(Change::Store { key, value })
        }
        Change::Forget { ref key, .. } => {
            shelf.take(key);
            Some(change)
        }
        Change::Prune { key } | Change::Delete { key } => shelf.take(&key).map(|value| Change::Forget { key, value }),
    }
}

impl Client for Page {
    fn change(&mut self, change: Change) -> Option<Report> {
        let change = match self.shelf() {
            Some(shelf) => shelve(change, shelf)?,
            None => change,
        };
        self.outbox.push(encode(&change));
        None
    }

    fn ask(&mut self, query: &Query) -> Option<Reply> {
        if self.shelf().is_none() {
            self.outbox.push(encode(&Ask { query }));
        }
        Some(self.shelf()?.answer(query))
    }

    fn transfer(&mut self, transfer: Transfer) -> Option<Report> {
        self.outbox.push(encode(&transfer));
        None
    }

    fn notify(&mut self, notification: Notification) {
        if self.shelf().is_none()
            || matches!(
                notification,
                Notification::Announce { .. } | Notification::Show { .. } | Notification::Share { .. }
            )
        {
            self.outbox.push(encode(&notification));
        }
    }
}
