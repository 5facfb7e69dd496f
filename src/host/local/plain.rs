//! Plain mode: a line in, lines out, and no escape sequences.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{SyncSender, sync_channel};

use super::{Disk, on_stop};
use crate::games;
use crate::host::system;
use crate::term::event::MAX_PASTE;
use crate::ui::app::App;
use crate::ui::effect::Effect;

pub fn play(mut app: App, mut disk: Disk) -> io::Result<()> {
    let result = converse(&mut app, &mut disk);
    // Even if the reader of the output has gone, the game is saved and logged.
    app.quit();
    result.and(settle(&mut app, &mut disk, &mut io::sink()).map(drop))
}

/// Prints each position of a replay, and saves nothing.
pub fn watch(mut app: App) -> io::Result<()> {
    let mut out = io::stdout().lock();
    app.take_effects();
    while let Some(due) = app.deadline() {
        app.set_time(due);
        app.tick();
        for effect in app.take_effects() {
            if let Effect::Announce { text } = effect {
                writeln!(out, "{text}")?;
            }
        }
        writeln!(out, "{}", app.in_words().0)?;
    }
    Ok(())
}

fn converse(app: &mut App, disk: &mut Disk) -> io::Result<()> {
    let (sender, lines) = sync_channel(0);
    let stop = sender.clone();
    on_stop(move || _ = stop.send(None))?;
    std::thread::spawn(move || read_lines(&sender));

    let mut out = io::stdout().lock();
    let mut shown = String::new();
    loop {
        let mut said = Vec::new();
        if !settle(app, disk, &mut said)? {
            return out.write_all(&said);
        }
        let screen = app.in_words().0;
        if screen != shown {
            write!(out, "{screen}")?;
        }
        shown = screen;
        out.write_all(&said)?;
        if app.close_page() {
            shown = app.in_words().0;
        }
        write!(out, "{} ", app.in_words().1)?;
        out.flush()?;
        let line = lines.recv().ok().flatten();
        // A terminal has echoed the Enter itself.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(out)?;
        }
        let Some(line): Option<String> = line else { return Ok(()) };
        if line.trim().is_empty() {
            shown.clear();
        }
        app.set_time(system::now());
        app.submit(&line);
    }
}

/// Sends each line, and then `None`.
fn read_lines(sender: &SyncSender<Option<String>>) {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let Ok(length @ 1..) = input.by_ref().take(MAX_PASTE as u64 + 1).read_until(b'\n', &mut line) else {
            break;
        };
        let line = String::from_utf8_lossy(&line);
        if sender.send(Some(line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned())).is_err() {
            break;
        }
        if length > MAX_PASTE && !line.ends_with('\n') && input.skip_until(b'\n').is_err() {
            break;
        }
    }
    _ = sender.send(None);
}

/// Runs every search and playback to its end. Returns whether the session goes on.
fn settle(app: &mut App, disk: &mut Disk, out: &mut impl Write) -> io::Result<bool> {
    let mut goes_on = true;
    loop {
        // Playing a whole line out before saving spares the disk a write for each move.
        while let Some(due) = app.deadline().filter(|_| goes_on) {
            app.set_time(due);
            app.tick();
        }
        app.set_time(system::now());
        let effects = app.take_effects();
        if effects.is_empty() {
            return Ok(goes_on);
        }
        for effect in effects {
            match disk.carry_out(effect, app) {
                Some(Effect::Announce { text }) => writeln!(out, "{text}")?,
                Some(Effect::Search { job }) => app.answer(job.id, games::advise(&job, u64::MAX, &|_| true)),
                Some(Effect::Quit) => goes_on = false,
                _ => {}
            }
            disk.news.drain(..).for_each(|news| _ = writeln!(io::stderr(), "{news}"));
        }
    }
}
