//! The player's own disk, as a session's client.

use super::export;
use super::files;
use super::library::Library;
use crate::engine::record::query::{Query, Reply};
use crate::engine::text::MAX_FILE;
use crate::host::driver::Client;
use crate::ui::app::Report;
use crate::ui::kit::effect::{Change, Notification, Transfer};

pub struct Disk {
    /// With none, nothing is kept.
    library: Option<Library>,
    has_warned: bool,
    /// Where files went and what went wrong, for standard error.
    pub notices: Vec<String>,
    /// In plain mode, the lines to print. The news is then not put on the screen as well.
    pub spoken: Option<Vec<String>>,
}

impl Disk {
    pub fn new(library: Option<Library>, is_plain: bool) -> Self {
        Self { library, has_warned: false, notices: Vec::new(), spoken: is_plain.then(Vec::new) }
    }

    fn report(&mut self, notice: String) -> Option<Report> {
        self.notices.push(notice.clone());
        self.spoken.is_none().then_some(Report::Notice(notice))
    }

    /// A disk that cannot be written gets one warning, and play goes on.
    fn warn(&mut self, why: &str) -> Option<Report> {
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
        let report =
            match transfer {
                Transfer::Text { stem, text, asked_as } => match library.store.write_log(&stem, &text) {
                    Ok(path) => {
                        let notice = format!("{} written to {}", asked_as.unwrap_or("Moves"), files::show(&path));
                        Ok(self.report(notice).filter(|_| asked_as.is_some()))
                    }
                    Err(error) if asked_as.is_some() => Err(files::cannot_save(library.store.home(), &error)),
                    // The game itself is saved, or the player has been warned that it is not.
                    Err(_) if self.has_warned => Ok(None),
                    Err(error) => Ok(self
                        .report(format!("No log was written: {}.", files::cannot_save(library.store.home(), &error)))),
                },
                Transfer::Load { path, .. } => {
                    let name = path?;
                    files::read(&files::expand(&name), MAX_FILE).map(|bytes| Some(Report::File { name, bytes }))
                }
                Transfer::Export { path } => {
                    let path = path.map(|path| files::expand(&path));
                    export::export(library.records(), path.as_deref()).map(|notice| self.report(notice))
                }
                Transfer::Import { path } => export::import(&library.store, &files::expand(&path?))
                    .map(|imported| Some(Report::Imported(imported))),
            };
        report.unwrap_or_else(|why| Some(Report::Failure(why)))
    }

    fn notify(&mut self, notification: Notification) {
        if let (Some(spoken), Notification::Announce { text }) = (&mut self.spoken, notification) {
            spoken.push(text);
        }
    }
}
