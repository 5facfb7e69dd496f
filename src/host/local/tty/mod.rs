//! Full-screen play in the player's own terminal.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod device;
mod guard;

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use crossterm::terminal;

use self::guard::TerminalGuard;
use super::remote::Remote;
use super::{Disk, LocalRecords, keys_file, on_stop};
use crate::engine::job::{Answer, Job};
use crate::engine::search::Progress;
use crate::engine::text::sentence;
use crate::host::driver::{Driver, Solver};
use crate::host::interface::Interface;
use crate::host::system;
use crate::session::Session;
use crate::term::decoder::WIDTH_PROBE;
use crate::ui::app::Report;
use crate::ui::kit::intent::Intent;

/// How often a game in the background looks whether the terminal is its own again. Bash's `fg` sends a job that is
/// running no signal.
#[cfg(unix)]
const IN_BACKGROUND: Duration = Duration::from_millis(100);

enum Wakeup {
    #[cfg(unix)]
    Bytes(Vec<u8>),
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Resume,
    #[cfg(windows)]
    Event(crate::term::event::Event),
    Resize,
    Report(Report),
    Stop,
}

/// A pty that nobody has sized says 0x0.
fn fit_to_terminal(session: &mut Session) {
    let (cols, rows) = terminal::size().ok().filter(|&(cols, rows)| cols > 0 && rows > 0).unwrap_or((80, 24));
    session.resize(cols.into(), rows.into());
}

/// If it `checks_width`, it asks the terminal how wide it draws our symbols.
pub fn play(mut session: Session, checks_width: bool) -> io::Result<()> {
    let (sender, wakeups) = channel();
    let stop = sender.clone();
    on_stop(move || _ = stop.send(Wakeup::Stop))?;
    fit_to_terminal(&mut session);
    let (keymap, mistakes) = keys_file::read();
    session.set_keymap(keymap);
    let solver = ThreadSolver { sender: sender.clone(), is_cancelled: Arc::default() };
    let mut driver = Driver::new(session, Disk::new(Some(LocalRecords::open()), Interface::Screen), solver);
    let mistakes: Vec<_> = mistakes.iter().map(|mistake| sentence(&mistake.to_string())).collect();
    if !mistakes.is_empty() {
        driver.session.handle_report(Report::Failure(mistakes.join(" ")), system::now());
    }
    driver.client.notices.extend(mistakes);

    let event = sender.clone();
    let mut remote = Remote::new(move |heard| _ = event.send(Wakeup::Report(Report::Room(heard))));

    let mut guard = TerminalGuard::begin()?;
    device::listen(sender)?;
    // A Windows console would give its answer as keys.
    if checks_width && cfg!(unix) {
        show(WIDTH_PROBE)?;
    }
    let result = run(&mut driver, &wakeups, &mut remote, &mut guard);
    drop(guard);
    driver.client.notices.iter().for_each(|notice| _ = writeln!(io::stderr(), "{notice}"));
    result
}

fn show(output: &str) -> io::Result<()> {
    let mut out = io::stdout();
    out.write_all(output.as_bytes()).and_then(|()| out.flush())
}

fn run(
    driver: &mut Driver<Disk, ThreadSolver>,
    wakeups: &Receiver<Wakeup>,
    remote: &mut Remote,
    guard: &mut TerminalGuard,
) -> io::Result<()> {
    let mut shown = Ok(());
    loop {
        driver.run_effects(system::now());
        driver.requests.drain(..).for_each(|request| remote.send(request));
        if driver.has_quit() {
            return shown;
        }
        let session = &mut driver.session;
        #[cfg(unix)]
        if session.take_suspension() {
            guard.suspend(device::Stopping::Job);
        }
        if guard.is_held() {
            shown = shown.and_then(|()| show(&session.take_output()));
        }
        let wait = session
            .deadline()
            .map_or(Duration::MAX, |due| system::instant(due).saturating_duration_since(Instant::now()));
        let wakeup = match shown {
            Err(_) => Ok(Wakeup::Stop),
            #[cfg(unix)]
            Ok(()) if !guard.is_held() => wakeups.recv_timeout(IN_BACKGROUND).or(Ok(Wakeup::Resume)),
            Ok(()) => wakeups.recv_timeout(wait),
        };
        let now = system::now();
        match wakeup {
            #[cfg(unix)]
            Ok(Wakeup::Bytes(bytes)) => session.handle_bytes(&bytes, now),
            #[cfg(unix)]
            Ok(Wakeup::Suspend) => guard.suspend(device::Stopping::Process),
            #[cfg(unix)]
            Ok(Wakeup::Resume) if device::is_foreground() => {
                shown = guard.hold();
                fit_to_terminal(session);
            }
            #[cfg(unix)]
            Ok(Wakeup::Resume) => {}
            #[cfg(windows)]
            Ok(Wakeup::Event(event)) => session.handle_event(event, now),
            Ok(Wakeup::Resize) => fit_to_terminal(session),
            Ok(Wakeup::Report(report)) => session.handle_report(report, now),
            Ok(Wakeup::Stop) | Err(RecvTimeoutError::Disconnected) => session.handle_intent(Intent::Quit, now),
            Err(RecvTimeoutError::Timeout) => session.handle_timeout(now),
        }
    }
}

/// Runs each job on a thread of its own.
struct ThreadSolver {
    sender: Sender<Wakeup>,
    /// The flag of the latest job.
    is_cancelled: Arc<AtomicBool>,
}

impl Solver for ThreadSolver {
    fn start(&mut self, job: Job) -> Option<Answer> {
        self.cancel();
        self.is_cancelled = Arc::default();
        let (sender, is_cancelled) = (self.sender.clone(), Arc::clone(&self.is_cancelled));
        std::thread::spawn(move || {
            let answer = job.run(u64::MAX, &|progress| {
                if let Progress::Table(_) = progress {
                    _ = sender.send(Wakeup::Report(Report::Progress(job.id, progress)));
                }
                !is_cancelled.load(Ordering::Relaxed)
            });
            _ = sender.send(Wakeup::Report(Report::Answer(answer)));
        });
        None
    }

    fn cancel(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
