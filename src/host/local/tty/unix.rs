//! A Unix terminal: its bytes go to our own decoder, and signals tell of the rest.

use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, getpid, getsid, kill_current_process_group, kill_process};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::{Wakeup, show};
use crate::term::painter::{ENTER, LEAVE};

/// The session's effects are carried out after this much input, so that its backlog never fills.
const CHUNK: usize = 256;

/// Whether the input is for the script in `stop_until_enter`. A stop signal does not reach all threads at once, so the
/// one that reads could otherwise take the Enter that the script is waiting for.
static SCRIPT_HAS_INPUT: AtomicBool = AtomicBool::new(false);

pub fn enter() -> io::Result<()> {
    show(ENTER)
}

pub fn leave() -> io::Result<()> {
    show(LEAVE)
}

/// Starts the threads that wake the game.
pub fn listen(sender: Sender<Wakeup>) -> io::Result<()> {
    let (mut signals, signalled) = (Signals::new([SIGWINCH, SIGTSTP, SIGCONT])?, sender.clone());
    let wake_for = |signal| match signal {
        SIGTSTP => Wakeup::Suspend,
        SIGCONT => Wakeup::Resume,
        _ => Wakeup::Resize,
    };
    std::thread::spawn(move || signals.forever().try_for_each(|signal| signalled.send(wake_for(signal)).ok()));
    std::thread::spawn(move || {
        let mut bytes = [0; CHUNK];
        loop {
            match read(&mut bytes) {
                Ok(length @ 1..) => _ = sender.send(Wakeup::Bytes(bytes[..length].to_vec())),
                Err(Errno::INTR) => {}
                Err(Errno::AGAIN) => std::thread::sleep(Duration::from_millis(20)),
                // The terminal has gone.
                _ => break,
            }
        }
        _ = sender.send(Wakeup::Stop);
    });
    Ok(())
}

/// To wait in a read would stop the process once it is in the background, before it could hear that it is to end.
fn read(bytes: &mut [u8]) -> Result<usize, Errno> {
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], None)?;
    let is_ours = is_foreground() && !SCRIPT_HAS_INPUT.load(Ordering::SeqCst);
    if is_ours { rustix::io::read(io::stdin(), bytes) } else { Err(Errno::AGAIN) }
}

/// A terminal that does not control the process is its own to use.
pub fn is_foreground() -> bool {
    tcgetpgrp(io::stdin()).ok().is_none_or(|group| group == getpgrp())
}

pub enum Stopping {
    Process,
    /// As the terminal would do for Ctrl-Z outside raw mode, so that a script that ran us stops too.
    Job,
}

/// One signal stops the whole job. If the script stopped first, a quick `fg` could come before we had, and be lost.
pub fn stop(stopping: Stopping) -> io::Result<()> {
    let has_shell = getsid(None).ok() != Some(getpgrp());
    match stopping {
        _ if !has_shell => stop_until_enter(),
        Stopping::Process => Ok(kill_process(getpid(), Signal::STOP)?),
        Stopping::Job => Ok(kill_current_process_group(Signal::STOP)?),
    }
}

/// For where no shell is there for `fg`, as under `ssh -t`.
fn stop_until_enter() -> io::Result<()> {
    SCRIPT_HAS_INPUT.store(true, Ordering::SeqCst);
    let outcome = run_stopping_script();
    SCRIPT_HAS_INPUT.store(false, Ordering::SeqCst);
    outcome
}

/// Returns once the process has been continued, by the script or by anyone else.
fn run_stopping_script() -> io::Result<()> {
    let mut continued = Signals::new([SIGCONT])?;
    let script = "trap : INT; kill -STOP $PPID; echo Stopped. Press Enter to go on.; read line; kill -CONT $PPID";
    let mut waker = Command::new("sh").args(["-c", script]).spawn()?;
    continued.forever().next();
    waker.kill().and_then(|()| waker.wait().map(drop))
}
