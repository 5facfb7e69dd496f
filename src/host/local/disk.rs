//! The player's own disk, as a session's client.

use std::io;

use super::files;
use super::store::Store;
use crate::engine::text::{MAX_FILE, escape};
use crate::host::driver::Client;
use crate::ui::app::Report;
use crate::ui::kit::effect::{Change, Telling, Transfer};

pub struct Disk {
    /// With none, nothing is kept.
    store: Option<Store>,
    has_warned: bool,
    /// While this is set nothing is deleted, for an old record may be the only copy of a game.
    last_write_failed: bool,
    /// Where files went and what went wrong, for standard error.
    pub news: Vec<String>,
    /// In plain mode, the lines to print. The news is then not put on the screen as well.
    pub spoken: Option<Vec<String>>,
}

impl Disk {
    pub fn new(store: Option<Store>, is_plain: bool) -> Self {
        Self { store, has_warned: false, last_write_failed: false, news: Vec::new(), spoken: is_plain.then(Vec::new) }
    }

    fn report(&mut self, news: String) -> Vec<Report> {
        self.news.push(news.clone());
        if self.spoken.is_some() { Vec::new() } else { vec![Report::News(news)] }
    }

    /// A disk that cannot be written gets one warning, and play goes on.
    fn warn(&mut self, error: &io::Error) -> Vec<Report> {
        let Some(store) = self.store.as_ref().filter(|_| !self.has_warned) else { return Vec::new() };
        let (home, error) = (files::show(store.home()), escape(&error.kind().to_string()));
        self.has_warned = true;
        self.report(format!("Warning: cannot save in {home} ({error}). Play goes on, but is not being saved."))
    }
}

impl Client for Disk {
    fn change(&mut self, change: Change) -> Vec<Report> {
        let Some(store) = &self.store else { return Vec::new() };
        match change {
            Change::Save { durable: false, .. } => {}
            Change::Save { key, value, .. } | Change::Store { key, value } => {
                let written = store.write(&key, &value);
                self.last_write_failed = written.is_err();
                if let Err(error) = written {
                    return self.warn(&error);
                }
            }
            Change::Forget { .. } if self.last_write_failed => {}
            Change::Forget { key, value } => store.forget(&key, &value),
        }
        Vec::new()
    }

    fn transfer(&mut self, transfer: Transfer) -> Vec<Report> {
        let Some(store) = &self.store else { return Vec::new() };
        let reports = match transfer {
            Transfer::Log { stem, text } => match store.write_log(&stem, &text) {
                Ok(path) => Ok(self.report(format!("Moves written to {}", files::show(&path)))),
                Err(error) => Ok(self.warn(&error)),
            },
            Transfer::Load { path: Some(name), .. } => {
                files::read(&files::expand(&name), MAX_FILE).map(|bytes| vec![Report::File { name, bytes }])
            }
            Transfer::Export { path } => {
                store.export(path.map(|path| files::expand(&path)).as_deref()).map(|news| self.report(news))
            }
            Transfer::Import { path: Some(path) } => store.import(&files::expand(&path)).map(|added| {
                let total = added.len();
                vec![Report::Records(added.into_iter().collect()), Report::Imported(total)]
            }),
            Transfer::Load { path: None, .. } | Transfer::Import { path: None } => Ok(Vec::new()),
        };
        reports.unwrap_or_else(|why| vec![Report::Failure(why)])
    }

    fn tell(&mut self, telling: Telling) {
        if let (Some(spoken), Telling::Announce { text }) = (&mut self.spoken, telling) {
            spoken.push(text);
        }
    }
}
