//! Plain mode: a line in, lines out, and no escape sequences.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use super::remote::Remote;
use super::{Disk, LocalRecords, on_stop};
use crate::engine::job::{Answer, Job};
use crate::engine::room::RoomEvent;
use crate::host::driver::{Driver, Solver};
use crate::host::interface::Interface;
use crate::host::system;
use crate::host::transcript::{Transcript, skip_to_deadline};
use crate::session::Session;
use crate::term::event::MAX_PASTE;
use crate::ui::app::Report;
use crate::ui::kit::intent::Intent;

const ROOM_TIMEOUT: Duration = Duration::from_secs(12);
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Nothing else happens until a job is answered.
struct Blocking;

impl Solver for Blocking {
    fn start(&mut self, job: Job) -> Option<Answer> {
        Some(job.run(u64::MAX, &|_| true))
    }

    fn cancel(&mut self) {}
}

type Plain = Driver<Disk, Blocking>;

pub fn play(session: Session) -> io::Result<()> {
    let mut driver = Driver::new(session, Disk::new(Some(LocalRecords::open()), Interface::Plain), Blocking);
    let result = run_until_closed(&mut driver);
    // Even if the reader of the output has gone, the game is saved and logged.
    driver.session.handle_intent(Intent::Quit, system::now());
    run_effects(&mut driver);
    // A script can make records faster than the clock ticks, and the next run's must be the later ones.
    let ahead = driver.session.latest_timestamp().saturating_sub(system::now().date);
    std::thread::sleep(Duration::from_millis(ahead).min(LONGEST_WAIT));
    result
}

/// Prints each position of a replay, and saves nothing.
pub fn watch(session: Session) -> io::Result<()> {
    let mut driver = Driver::new(session, Disk::new(None, Interface::Plain), Blocking);
    let mut out = io::stdout().lock();
    run_effects(&mut driver);
    while skip_to_deadline(&mut driver.session, system::now()) {
        writeln!(out, "{}{}", run_effects(&mut driver), driver.session.in_words().text)?;
    }
    Ok(())
}

enum Wakeup {
    Line(String),
    Room(RoomEvent),
    Stop,
}

fn run_until_closed(driver: &mut Plain) -> io::Result<()> {
    let (sender, wakeups) = channel();
    let (stop, event, (next_line, is_wanted)) = (sender.clone(), sender.clone(), channel());
    on_stop(move || _ = stop.send(Wakeup::Stop))?;
    let mut remote = Remote::new(move |heard| _ = event.send(Wakeup::Room(heard)));
    std::thread::spawn(move || read_lines(&sender, &is_wanted));

    let mut out = io::stdout().lock();
    let (mut transcript, mut said) = (Transcript::default(), String::new());
    loop {
        said += &play_out(driver);
        driver.requests.drain(..).for_each(|request| remote.send(request));
        if driver.has_quit() {
            return write!(out, "{said}");
        }
        // A script's next line is for the position that the room is about to give.
        if driver.session.awaits_room() && !transcript.is_prompting {
            match wakeups.recv_timeout(ROOM_TIMEOUT) {
                Ok(Wakeup::Room(event)) => {
                    driver.session.handle_report(Report::Room(event), system::now());
                    continue;
                }
                Ok(_) => return Ok(()),
                Err(_) => {}
            }
        }
        let was_prompting = transcript.is_prompting;
        write!(out, "{}", transcript.update(&mut driver.session, &std::mem::take(&mut said)))?;
        out.flush()?;
        if !was_prompting {
            _ = next_line.send(());
        }
        match wakeups.recv().unwrap_or(Wakeup::Stop) {
            Wakeup::Room(event) => driver.session.handle_report(Report::Room(event), system::now()),
            Wakeup::Stop => return writeln!(out),
            Wakeup::Line(line) => {
                // A terminal has echoed the Enter itself.
                if !io::stdin().is_terminal() {
                    writeln!(out)?;
                }
                transcript.take_line(&mut driver.session, &line, system::now());
            }
        }
    }
}

/// Sends a line each time that one is wanted, until there are no more.
fn read_lines(sender: &Sender<Wakeup>, is_wanted: &Receiver<()>) {
    let mut input = io::stdin().lock();
    while is_wanted.recv().is_ok() {
        let mut line = Vec::new();
        let Ok(length @ 1..) = input.by_ref().take(MAX_PASTE as u64 + 1).read_until(b'\n', &mut line) else {
            break;
        };
        let line = String::from_utf8_lossy(&line);
        if sender.send(Wakeup::Line(line.to_string())).is_err() {
            break;
        }
        if length > MAX_PASTE && !line.ends_with('\n') && input.skip_until(b'\n').is_err() {
            break;
        }
    }
    _ = sender.send(Wakeup::Stop);
}

/// Runs every search and playback to its end, and returns what was said.
fn play_out(driver: &mut Plain) -> String {
    let mut said = String::new();
    loop {
        // Playing a whole line out before saving spares the disk a write for each move.
        while skip_to_deadline(&mut driver.session, system::now()) {}
        said += &run_effects(driver);
        if driver.has_quit() || driver.session.deadline().is_none() {
            return said;
        }
    }
}

/// Carries out the effects, prints the notices, and returns what was said.
fn run_effects(driver: &mut Plain) -> String {
    driver.run_effects(system::now());
    driver.client.notices.drain(..).for_each(|notice| _ = writeln!(io::stderr(), "{notice}"));
    driver.client.spoken.iter_mut().flat_map(std::mem::take).map(|line| line + "\n").collect()
}
