//! One player's loop, over any transport: input and reports in, output out, within the budget and the throttle.

use std::convert::Infallible;
use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::FutureExt;
use serde_json::json;
use tokio::sync::watch;
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::Server;
use super::budget::{Full, SessionPermit};
use super::listening::SOCKET_BUFFER_BYTES;
use super::searches::Searches;
use super::throttle::{Cost, Throttle};
use super::transport::{Input, Transport};
use crate::engine::room::{RoomEvent, RoomRequest};
use crate::host::protocol::{Outgoing, RemoteSession};
use crate::host::rooms::RoomHandle;
use crate::host::system;
use crate::ui::app::Report;

/// A file may be on its way for this many pings.
const UPLOAD_PINGS: u32 = 2;
/// Input is taken this many bytes at a time, so one large message cannot hold up other players.
const SLICE: usize = 64;
/// Output up to this size stays charged to the memory budget until the next, so most keys need one charge.
const SMALL_OUTPUT: usize = 3072;
const KEEP_ALIVE: Duration = Duration::from_secs(1);

pub type ServedSession<'a> = RemoteSession<Searches<'a>>;

/// Why a session stops.
pub enum Stop<E> {
    Quit,
    /// There is no memory for what it holds.
    Full(Full),
    Transport(E),
}

impl<E> From<E> for Stop<E> {
    fn from(error: E) -> Self {
        Self::Transport(error)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Interruption {
    Restart,
    Panic,
}

/// Runs a session until it ends, or the server stops. A panic ends this session and no other.
pub async fn supervise<T>(
    server: &Server,
    stopping: &mut watch::Receiver<()>,
    session: impl Future<Output = T>,
) -> Result<T, Interruption> {
    tokio::select! {
        biased;
        ended = AssertUnwindSafe(session).catch_unwind() => ended.map_err(|_| {
            tracing::error!("a session panicked");
            server.metrics.panics.add(1);
            Interruption::Panic
        }),
        _ = stopping.changed() => Err(Interruption::Restart),
    }
}

pub async fn play<'a, T: Transport>(
    transport: &mut T,
    session: Box<ServedSession<'a>>,
    server: &'a Server,
    permit: &mut SessionPermit,
) -> Stop<T::Error> {
    let throttle = Throttle::new(server.settings.input_rate, Instant::now().into());
    let Err(stop) = Player { transport, server, permit, session, throttle, upload_pings: 0, room: None }.run().await;
    stop
}

struct Player<'a, 'b, T> {
    transport: &'b mut T,
    server: &'a Server,
    permit: &'b mut SessionPermit,
    session: Box<ServedSession<'a>>,
    throttle: Throttle,
    /// How many pings the file that is on its way has taken.
    upload_pings: u32,
    /// It is opened by the first request about a room.
    room: Option<RoomHandle>,
}

impl<'a, T: Transport> Player<'a, '_, T> {
    async fn run(&mut self) -> Result<Infallible, Stop<T::Error>> {
        let interval = self.server.settings.ping_interval();
        let mut next_ping = Instant::now() + interval;
        // Setting a timer for every key would cost more than the key.
        let mut alarm = pin!(sleep_until(next_ping));
        loop {
            self.flush(0).await?;
            let deadline = self.session.deadline().map(|due| Instant::from(system::instant(due)));
            let wake = deadline.map_or(next_ping, |deadline| deadline.min(next_ping));
            if alarm.deadline() != wake {
                alarm.as_mut().reset(wake);
            }
            let takes_input = self.session.takes_input();
            // Input first: the rest of an escape sequence may be waiting behind its timeout.
            tokio::select! {
                biased;
                () = poll_fn(|cx| poll_work(&mut self.session, &mut self.throttle, cx)) => {}
                Some(event) = next_room_event(&mut self.room) => self.timed(|session| session.handle_report(Report::Room(event), system::now())),
                input = self.transport.receive(), if takes_input => self.take(input?).await?,
                () = &mut alarm => if deadline == Some(wake) {
                    self.timed(|session| session.handle_timeout(system::now()));
                },
            }
            if Instant::now() >= next_ping {
                next_ping = Instant::now() + interval;
                self.ping()?;
            }
        }
    }

    fn ping(&mut self) -> Result<(), T::Error> {
        self.upload_pings = if self.session.is_uploading() { self.upload_pings + 1 } else { 0 };
        if self.upload_pings > UPLOAD_PINGS {
            self.session.abandon_upload();
        }
        self.transport.ping()
    }

    async fn take(&mut self, input: Input) -> Result<(), Stop<T::Error>> {
        self.throttle.charge(Cost::Message);
        match input {
            Input::Bytes(bytes) => {
                self.server.metrics.received.add(bytes.len());
                for (at, slice) in bytes.chunks(SLICE).enumerate() {
                    if at > 0 {
                        self.flush(bytes.capacity()).await?;
                        tokio::task::yield_now().await;
                    }
                    self.throttle.charge(Cost::Keys(slice.len()));
                    self.timed(|session| session.handle_bytes(slice, system::now()));
                }
            }
            Input::Message(text) => {
                self.server.metrics.received.add(text.len());
                self.throttle.charge(if self.session.awaits_page() {
                    Cost::Records(text.len())
                } else {
                    Cost::Bulk(text.len())
                });
                if let Err(why) = self.timed(|session| session.handle_text(&text, system::now())) {
                    self.transport.push_message(&json!({ "type": "error", "text": why.to_string() }).to_string());
                }
            }
            Input::Line(line) => {
                self.server.metrics.received.add(line.len());
                self.throttle.charge(Cost::Keys(line.len()));
                self.timed(|session| session.handle_line(&line, system::now()));
                tokio::task::yield_now().await;
            }
            Input::Resize(cols, rows) => self.session.resize(cols, rows),
            Input::End => self.session.quit(system::now()),
            Input::Nothing => {}
        }
        Ok(())
    }

    fn timed<R>(&mut self, act: impl FnOnce(&mut ServedSession<'a>) -> R) -> R {
        let started = Instant::now();
        let result = act(&mut self.session);
        self.throttle.charge(Cost::Work(started.elapsed()));
        result
    }

    /// Sends all that the session has to say. It takes no input while it waits for the database or to read a file, so
    /// that none piles up. `held` is the size of any input that is still to be taken.
    async fn flush(&mut self, held: usize) -> Result<(), Stop<T::Error>> {
        loop {
            self.send_and_pay(held).await?;
            if self.session.has_unread() {
                Box::pin(self.read_in_turn()).await?;
            } else if self.session.is_holding_screen() && !self.session.awaits_page() {
                poll_fn(|cx| poll_work(&mut self.session, &mut self.throttle, cx)).await;
            } else {
                return Ok(());
            }
        }
    }

    /// A page would take a silent wait for a dead link.
    async fn read_in_turn(&mut self) -> Result<(), T::Error> {
        let mut waiting = pin!(self.server.reading.take(self.permit.address));
        let _turn = loop {
            if let Ok(turn) = timeout(KEEP_ALIVE, &mut waiting).await {
                break turn;
            }
            self.transport.push_message(r#"{"type":"waiting"}"#);
            // This must not wait for the client, since the turn may come meanwhile.
            self.transport.try_send()?;
        };
        block_in_place(|| self.timed(|session| session.read(system::now())));
        Ok(())
    }

    async fn send_and_pay(&mut self, held: usize) -> Result<(), Stop<T::Error>> {
        let (sent, requests, has_quit) = self.gather_output();
        self.charge_memory(held)?;
        let mut was_charged_more = sent > SMALL_OUTPUT;
        if !self.transport.try_send()? {
            // The client is not reading, so the kernel's buffer is full too.
            self.charge_memory(held + SOCKET_BUFFER_BYTES)?;
            was_charged_more = true;
            self.transport.finish_sending().await?;
        }
        for request in requests {
            self.throttle.charge(Cost::RoomRequest);
            self.room
                .get_or_insert_with(|| RoomHandle::open(Arc::clone(&self.server.rooms), self.permit.address))
                .send(request);
        }
        if has_quit {
            return Err(Stop::Quit);
        } else if was_charged_more {
            self.charge_memory(held)?;
        }
        let wait = self.throttle.take_delay(Instant::now().into());
        if !wait.is_zero() {
            self.server.metrics.throttled.add(1);
            // Meanwhile the client may fill the kernel's buffer for input.
            self.charge_memory(held + SOCKET_BUFFER_BYTES)?;
            Box::pin(sleep(wait)).await;
            self.charge_memory(held)?;
        }
        Ok(())
    }

    /// Hands the session's output to the transport. Returns its size, what is for the room, and whether the player has
    /// quit.
    fn gather_output(&mut self) -> (usize, Vec<RoomRequest>, bool) {
        let Outgoing { messages, screen, after_screen, requests, has_quit } =
            self.timed(|session| session.take_outgoing(system::now()));
        messages.iter().for_each(|message| self.transport.push_message(message));
        if !screen.is_empty() {
            self.transport.push_output(&screen);
        }
        after_screen.inspect(|message| self.transport.push_message(message));
        let sent = messages.iter().map(String::len).sum::<usize>() + screen.len();
        self.server.metrics.sent.add(sent);
        self.throttle.charge(if self.session.is_copying() { Cost::Records(sent) } else { Cost::Bulk(sent) });
        (sent, requests, has_quit)
    }

    /// If there is no room, a file on its way goes before the session does.
    fn charge_memory(&mut self, besides: usize) -> Result<(), Stop<T::Error>> {
        let room = if self.room.is_some() { RoomHandle::HEAP_BYTES } else { 0 };
        let heap_bytes = room
            + besides
            + self.transport.heap_bytes()
            + self.session.heap_bytes()
            + self.session.solver().heap_bytes();
        match self.permit.hold(heap_bytes) {
            Err(_) if self.session.is_uploading() => {
                self.session.abandon_upload();
                self.charge_memory(besides)
            }
            result => result.map_err(Stop::Full),
        }
    }
}

/// Is ready when the session has heard from its search, or its requests about records have moved on.
fn poll_work(session: &mut ServedSession, throttle: &mut Throttle, cx: &mut Context) -> Poll<()> {
    let started = Instant::now();
    let polled = match session.solver().poll_report(cx) {
        Poll::Ready(report) => {
            session.handle_report(report, system::now());
            Poll::Ready(())
        }
        Poll::Pending => session.poll_records(cx, system::now),
    };
    if polled.is_ready() {
        throttle.charge(Cost::Work(started.elapsed() + session.take_time_worked()));
    }
    polled
}

async fn next_room_event(room: &mut Option<RoomHandle>) -> Option<RoomEvent> {
    room.as_mut()?.events.recv().await.map(|event| *event)
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::super::Settings;
    use super::*;

    #[tokio::test]
    async fn a_panic_closes_its_own_session_and_frees_its_permit() {
        let matches = Settings::augment_args(Command::new("serve")).get_matches_from(["serve"]);
        let server = Server::new(Settings::from_arg_matches(&matches).unwrap(), None).unwrap();
        let permit = || server.budget.admit([127, 0, 0, 1].into()).unwrap();
        let (_other, panicking) = (permit(), permit());
        let ended: Result<(), _> = supervise(&server, &mut server.stopping.subscribe(), async move {
            let _permit = panicking;
            panic!("on purpose")
        })
        .await;
        assert_eq!((ended, server.budget.used().sessions), (Err(Interruption::Panic), 1));
        assert!(server.report().contains("soliterm_panics_total 1"));
    }
}
