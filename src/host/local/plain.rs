//! Plain mode: a line in, lines out, and no escape sequences.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use super::remote::Remote;
use super::{Disk, Library, on_stop};
use crate::engine::job::{Answer, Job};
use crate::engine::room::News;
use crate::host::driver::{Driver, Solver};
use crate::host::system;
use crate::session::Session;
use crate::term::event::MAX_PASTE;
use crate::ui::app::Report;
use crate::ui::kit::environment::Now;
use crate::ui::kit::intent::Intent;

const ROOM_PATIENCE: Duration = Duration::from_secs(12);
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
    let mut driver = Driver::new(session, Disk::new(Some(Library::open()), true), Blocking);
    let result = converse(&mut driver);
    // Even if the reader of the output has gone, the game is saved and logged.
    driver.session.handle_intent(Intent::Quit, system::now());
    settle(&mut driver);
    // A script can make records faster than the clock ticks, and the next run's must be the later ones.
    let ahead = driver.session.latest_stamp().saturating_sub(system::now().date);
    std::thread::sleep(Duration::from_millis(ahead).min(LONGEST_WAIT));
    result
}

/// Prints each position of a replay, and saves nothing.
pub fn watch(session: Session) -> io::Result<()> {
    let mut driver = Driver::new(session, Disk::new(None, true), Blocking);
    let mut out = io::stdout().lock();
    settle(&mut driver);
    while skip_to_deadline(&mut driver) {
        writeln!(out, "{}{}", settle(&mut driver), driver.session.in_words().text)?;
    }
    Ok(())
}

enum Wake {
    Line(String),
    Room(News),
    Stop,
}

fn converse(driver: &mut Plain) -> io::Result<()> {
    let (sender, wakes) = channel();
    let (stop, news, (next_line, is_wanted)) = (sender.clone(), sender.clone(), channel());
    on_stop(move || _ = stop.send(Wake::Stop))?;
    let mut remote = Remote::new(move |heard| _ = news.send(Wake::Room(heard)));
    std::thread::spawn(move || read_lines(&sender, &is_wanted));

    let mut out = io::stdout().lock();
    let (mut shown, mut said, mut is_reading) = (String::new(), String::new(), false);
    loop {
        said += &play_out(driver);
        driver.requests.drain(..).for_each(|request| remote.send(request));
        if driver.has_quit() {
            return write!(out, "{said}");
        }
        // A script's next line is for the position that the room is about to give.
        if driver.session.awaits_room() && !is_reading {
            match wakes.recv_timeout(ROOM_PATIENCE) {
                Ok(Wake::Room(news)) => {
                    driver.session.handle_report(Report::Room(news), system::now());
                    continue;
                }
                Ok(_) => return Ok(()),
                Err(_) => {}
            }
        }
        let screen = driver.session.in_words().text;
        if !is_reading || screen != shown || !said.is_empty() {
            let changed = if screen == shown { "" } else { &screen };
            write!(out, "{}{changed}", if is_reading { "\n" } else { "" })?;
            shown = if driver.session.close_page() { driver.session.in_words().text } else { screen };
            write!(out, "{}{} ", std::mem::take(&mut said), driver.session.in_words().prompt)?;
            out.flush()?;
        }
        if !std::mem::replace(&mut is_reading, true) {
            _ = next_line.send(());
        }
        match wakes.recv().unwrap_or(Wake::Stop) {
            Wake::Room(news) => driver.session.handle_report(Report::Room(news), system::now()),
            Wake::Stop => return writeln!(out),
            Wake::Line(line) => {
                is_reading = false;
                // A terminal has echoed the Enter itself.
                if !io::stdin().is_terminal() {
                    writeln!(out)?;
                }
                if line.trim().is_empty() {
                    shown.clear();
                }
                driver.session.handle_line(&line, system::now());
            }
        }
    }
}

/// Sends a line each time that one is wanted, until there are no more.
fn read_lines(sender: &Sender<Wake>, is_wanted: &Receiver<()>) {
    let mut input = io::stdin().lock();
    while is_wanted.recv().is_ok() {
        let mut line = Vec::new();
        let Ok(length @ 1..) = input.by_ref().take(MAX_PASTE as u64 + 1).read_until(b'\n', &mut line) else {
            break;
        };
        let line = String::from_utf8_lossy(&line);
        if sender
            .send(Wake::Line(line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned()))
            .is_err()
        {
            break;
        }
        if length > MAX_PASTE && !line.ends_with('\n') && input.skip_until(b'\n').is_err() {
            break;
        }
    }
    _ = sender.send(Wake::Stop);
}

/// Runs every search and playback to its end, and returns what was said.
fn play_out(driver: &mut Plain) -> String {
    let mut said = String::new();
    loop {
        // Playing a whole line out before saving spares the disk a write for each move.
        while skip_to_deadline(driver) {}
        said += &settle(driver);
        if driver.has_quit() || driver.session.deadline().is_none() {
            return said;
        }
    }
}

/// Nobody is watching, so nothing waits. Returns whether there was a deadline.
fn skip_to_deadline(driver: &mut Plain) -> bool {
    let due = driver.session.deadline();
    due.inspect(|&steady| driver.session.handle_timeout(Now { steady, ..system::now() })).is_some()
}

/// Carries out the effects, prints the news, and returns what was said.
fn settle(driver: &mut Plain) -> String {
    driver.settle(system::now());
    driver.client.news.drain(..).for_each(|news| _ = writeln!(io::stderr(), "{news}"));
    driver.client.spoken.iter_mut().flat_map(std::mem::take).map(|line| line + "\n").collect()
}
