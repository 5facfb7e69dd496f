//! Play on the player's own machine: what the full-screen and the plain host share.

pub mod files;
pub mod plain;
pub mod store;
pub mod tty;

use std::io;
use std::path::Path;

use self::store::Store;
use crate::engine::text::{MAX_FILE, escape};
use crate::host::system;
use crate::ui::app::{App, LoadOptions, Opening};
use crate::ui::context::{Place, Setup};
use crate::ui::effect::Effect;
use crate::ui::theme::Look;

/// What to put on screen first.
pub struct Launch {
    pub opening: Opening,
    /// A file to load: its name, its bytes, and how to read it.
    pub file: Option<(String, Vec<u8>, LoadOptions)>,
    /// A command to run after that.
    pub then: Option<String>,
}

/// Carries out the effects that touch the disk.
pub struct Disk {
    store: Store,
    has_warned: bool,
    /// While this is set nothing is deleted, for an old record may be the only copy of a game.
    last_write_failed: bool,
    /// Where files went and what went wrong, for standard error.
    pub news: Vec<String>,
}

/// Reads the player's records, and opens the first screen.
pub fn launch(Launch { opening, file, then }: Launch, look: Look, calm: bool) -> Result<(App, Disk), String> {
    let mut app = App::new(Setup { place: Place::Local, look, calm, seed: system::seed(), now: system::now() });
    let store = Store::new();
    store.records().iter().for_each(|(key, value)| app.remember(key, value));
    app.begin(opening)?;
    if let Some((name, bytes, how)) = file {
        // What the empty game said on opening no longer holds, and it has nothing to save.
        app.take_effects();
        app.load_as(&name, &bytes, &how)?;
    }
    if let Some(line) = then {
        app.submit(&line);
    }
    Ok((app, Disk { store, has_warned: false, last_write_failed: false, news: Vec::new() }))
}

impl Disk {
    /// Gives the effect back if it is not one for the disk.
    pub fn carry_out(&mut self, effect: Effect, app: &mut App) -> Option<Effect> {
        match effect {
            Effect::Save { durable: false, .. } => {}
            Effect::Save { key, value, .. } | Effect::Store { key, value } => {
                let written = self.store.write(&key, &value);
                self.last_write_failed = written.is_err();
                self.check(written);
            }
            Effect::Forget { .. } if self.last_write_failed => {}
            Effect::Forget { key, value } => self.store.forget(&key, &value),
            Effect::File { stem, text } => {
                let written = self.store.write_log(&stem, &text);
                if let Some(path) = self.check(written) {
                    self.news.push(format!("Moves written to {}", files::show(&path)));
                }
            }
            Effect::Load { path: Some(path), .. } => {
                let bytes = files::read(&files::expand(&path), MAX_FILE);
                bytes.and_then(|bytes| app.load(&path, &bytes)).unwrap_or_else(|why| app.warn(&why));
            }
            Effect::Export { path } => match self.store.export(path.map(|path| files::expand(&path)).as_deref()) {
                Ok(news) => self.news.push(news),
                Err(why) => app.warn(&why),
            },
            Effect::Import { path: Some(path) } => self.import(&files::expand(&path), app),
            other => return Some(other),
        }
        None
    }

    fn import(&mut self, path: &Path, app: &mut App) {
        match self.store.import(path) {
            Ok(added) => {
                added.iter().for_each(|(key, value)| app.remember(key, value));
                app.imported(added.len());
            }
            Err(why) => app.warn(&why),
        }
    }

    /// A disk that cannot be written gets one warning, and play goes on.
    fn check<T>(&mut self, result: io::Result<T>) -> Option<T> {
        if let Err(error) = &result
            && !std::mem::replace(&mut self.has_warned, true)
        {
            let (home, error) = (files::show(self.store.home()), escape(&error.kind().to_string()));
            self.news.push(format!("Warning: cannot save in {home} ({error}). Play goes on, but is not being saved."));
        }
        result.ok()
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
