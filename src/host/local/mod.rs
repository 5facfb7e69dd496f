//! Play on the player's own machine: what the full-screen and the plain host share.

mod disk;
pub mod files;
pub mod plain;
pub mod store;
pub mod tty;

use std::io;

use self::disk::Disk;
use self::store::Store;
use crate::host::system;
use crate::session::Session;
use crate::ui::app::games::GAMES;
use crate::ui::app::{Opening, Report};
use crate::ui::kit::environment::{Capabilities, Environment, Files};
use crate::ui::kit::intent::Intent;
use crate::ui::kit::theme::Look;

/// What to put on screen first.
pub struct Launch {
    pub opening: Opening,
    /// What to do there.
    pub then: Option<Intent>,
}

/// A session that has begun, and the folder that it saves in.
pub struct Launched {
    session: Session,
    store: Store,
}

impl Launch {
    /// Reads the player's records, and opens the first screen.
    pub fn open(self, look: Look, calm: bool) -> Result<Launched, String> {
        let can = Capabilities { files: Files::ByPath, clipboard: false, address: None };
        let (store, now) = (Store::new(), system::now());
        let mut session = Session::new(GAMES, Environment { can, look, calm, seed: system::seed() }, now);
        session.handle_report(Report::Records(store.records().into_iter().collect()), now);
        session.begin(self.opening, now)?;
        if let Some(intent) = self.then {
            session.handle_intent(intent, now);
        }
        Ok(Launched { session, store })
    }
}

/// Calls `on_signal`, from a thread of its own, whenever the process is asked to stop.
fn on_stop(on_signal: impl Fn() + Send + 'static) -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
        std::thread::spawn(move || signals.forever().for_each(|_| on_signal()));
    }
    #[cfg(not(unix))]
    drop(on_signal);
    Ok(())
}
