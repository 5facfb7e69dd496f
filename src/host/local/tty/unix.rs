//! A Unix terminal: its bytes go to our own decoder, and signals tell of the rest.

use std::io::{self, Read, Write};
use std::sync::mpsc::Sender;

use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::Wake;
use crate::term::painter::{ENTER, LEAVE};

/// The session's effects are carried out after this much input, so that its backlog never fills.
const CHUNK: usize = 256;

pub fn enter() -> io::Result<()> {
    send(ENTER)
}

pub fn leave() -> io::Result<()> {
    send(LEAVE)
}

fn send(sequence: &str) -> io::Result<()> {
    let mut out = io::stdout();
    out.write_all(sequence.as_bytes()).and_then(|()| out.flush())
}

/// Starts the threads that wake the game.
pub fn listen(sender: Sender<Wake>) -> io::Result<()> {
    let (mut signals, signalled) = (Signals::new([SIGWINCH, SIGTSTP, SIGCONT])?, sender.clone());
    let wake_for = |signal| match signal {
        SIGTSTP => Wake::Suspend,
        SIGCONT => Wake::Resume,
        _ => Wake::Resize,
    };
    std::thread::spawn(move || signals.forever().try_for_each(|signal| signalled.send(wake_for(signal)).ok()));
    std::thread::spawn(move || {
        let mut bytes = [0; CHUNK];
        loop {
            match io::stdin().read(&mut bytes) {
                Ok(length @ 1..) => _ = sender.send(Wake::Bytes(bytes[..length].to_vec())),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // The terminal has gone.
                _ => break,
            }
        }
        _ = sender.send(Wake::Stop);
    });
    Ok(())
}

/// Does what the terminal would for Ctrl-Z outside raw mode, so that a script that ran us stops too.
pub fn signal_the_job() {
    _ = kill_current_process_group(Signal::TSTP);
}

/// Returns once the process has been continued.
pub fn stop() -> io::Result<()> {
    signal_hook::low_level::emulate_default_handler(SIGTSTP)
}
