//! Play on the player's own machine: what the full-screen and the plain host share.

mod cache;
mod disk;
pub mod export;
pub mod files;
pub mod import;
mod journal;
mod keys_file;
pub mod library;
pub mod plain;
pub mod remote;
mod store;
pub mod tty;

use std::io;

use self::disk::Disk;
use self::library::LocalRecords;
use crate::host::interface::Interface;
use crate::host::system;
use crate::session::Session;
use crate::ui::app::games::GAMES;
use crate::ui::app::{AppError, Opening};
use crate::ui::kit::environment::{Capabilities, Files, NoDevices};
use crate::ui::kit::intent::Intent;
use crate::ui::kit::theme::Appearance;

/// What to put on screen first.
pub struct Launch {
    pub opening: Opening,
    /// What to do there.
    pub then: Option<Intent>,
}

impl Launch {
    /// Opens the first screen.
    pub fn open(
        self,
        appearance: Appearance,
        interface: Interface,
        server: Option<String>,
    ) -> Result<Session, AppError> {
        let capabilities = Capabilities {
            files: Files::ByPath,
            clipboard: false,
            pointing: !interface.is_plain(),
            address: None,
            rooms: true,
            links_devices: Err(NoDevices::NoServer),
            server,
        };
        let now = system::now();
        let mut session = Session::new(GAMES, interface.environment(capabilities, appearance), now);
        session.begin(self.opening, now)?;
        if let Some(intent) = self.then {
            session.handle_intent(intent, now);
        }
        Ok(session)
    }
}

/// Calls `on_signal`, from a thread of its own, whenever the process is asked to stop.
fn on_stop(on_signal: impl Fn() + Send + 'static) -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        std::thread::spawn(move || signals.forever().for_each(|_| on_signal()));
    }
    #[cfg(not(unix))]
    drop(on_signal);
    Ok(())
}
