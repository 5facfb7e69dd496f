//! The player's own disk, as a session's client.

use super::files::{self, FileError};
use super::library::LocalRecords;
use super::{export, import};
use crate::engine::record::query::{Query, Reply};
use crate::engine::text::MAX_FILE;
use crate::host::driver::Client;
use crate::host::interface::Interface;
use crate::ui::app::Report;
use crate::ui::kit::effect::{Change, Notification, Transfer};

pub struct Disk {
    /// With none, nothing is kept.
    library: Option<LocalRecords>,
    has_warned: bool,
    /// Where files went and what went wrong, for standard error.
    pub notices: Vec<String>,
    /// In plain mode, the lines to print. The notices are then not put on the screen as well.
    pub spoken: Option<Vec<String>>,
}

impl Disk {
    pub fn new(library: Option<LocalRecords>, interface: Interface) -> Self {
        Self { library, has_warned: false, notices: Vec::new(), spoken: interface.is_plain().then(Vec::new) }
    }

    fn report(&mut self, notice: String) -> Option<Report> {
        self.notices.push(notice.clone());
        self.spoken.is_none().then_some(Report::Notice(notice))
    }

    /// Writes a log or a board. `asked_as` is what to call it, if the player asked for it.
    fn write_text(&mut self, stem: &str, text: &str, asked_as: Option<&str>) -> Option<Report> {
        let store = &self.library.as_ref()?.store;
        match store.write_log(stem, text).map_err(|error| FileError::save(store.home(), &error)) {
            Ok(path) => {
                let notice = format!("{} written to {}", asked_as.unwrap_or("Moves"), files::show(&path));
                self.report(notice).filter(|_| asked_as.is_some())
            }
            Err(error) if asked_as.is_some() => Some(failure(error)),
            // The game itself is saved, or the player has been warned that it is not.
            Err(_) if self.has_warned => None,
            Err(error) => self.report(format!("No log was written: {error}.")),
        }
    }

    /// A disk that cannot be written gets one warning, and play goes on.
    fn warn(&mut self, why: &FileError) -> Option<Report> {
        if std::mem::replace(&mut self.has_warned, true) {
            return None;
        }
        self.report(format!("Warning: {why}. Play goes on, but is not being saved."))
    }
}

impl Client for Disk {
    fn change(&mut self, change: Change) -> Option<Report> {
        let why = self.library.as_mut()?.change(change).err()?;
        self.warn(&why)
    }

    fn ask(&mut self, query: &Query) -> Option<Reply> {
        Some(self.library.as_mut().map(|library| library.answer(query)).unwrap_or_default())
    }

    fn transfer(&mut self, transfer: Transfer) -> Option<Report> {
        let library = self.library.as_ref()?;
        match transfer {
            Transfer::Text { stem, text, asked_as } => self.write_text(&stem, &text, asked_as),
            Transfer::Load { path, .. } => {
                let name = path?;
                let read = files::read(&files::expand(&name), MAX_FILE);
                Some(read.map_or_else(failure, |bytes| Report::File { name, bytes }))
            }
            Transfer::Export { path } => {
                let path = path.map(|path| files::expand(&path));
                match export::export(library, path.as_deref()) {
                    Ok(notice) => self.report(notice),
                    Err(error) => Some(failure(error)),
                }
            }
            Transfer::Import { path } => {
                let imported = import::import(&library.store, &files::expand(&path?));
                Some(imported.map_or_else(failure, Report::Imported))
            }
        }
    }

    fn notify(&mut self, notification: Notification) {
        if let (Some(spoken), Notification::Announce { text }) = (&mut self.spoken, notification) {
            spoken.push(text);
        }
    }
}

fn failure(error: impl std::error::Error) -> Report {
    Report::Failure(error.to_string())
}
