//! One player's websocket, from its hello to its close.

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::json;
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tungstenite::protocol::frame::coding::{CloseCode, Control};

use super::Server;
use super::budget::{Full, SessionPermit};
use super::http::SOCKET_BUFFER_BYTES;
use super::relay::relay;
use super::searches::Searches;
use super::settings::MISSED_PINGS;
use super::throttle::{Cost, Throttle};
use super::websocket::{Close, Frames, GONE, Received, WebSocket};
use crate::engine::room::{RoomEvent, RoomRequest};
use crate::host::message::{BadMessage, Hello};
use crate::host::protocol::{Outgoing, PageSession};
use crate::host::rooms::RoomHandle;
use crate::host::store::{Device, Visitor};
use crate::host::system;
use crate::ui::app::Report;

/// A file may be on its way for this many pings.
const UPLOAD_PINGS: u32 = 2;
/// Input is taken this many bytes at a time, so one large message cannot hold up other players.
const SLICE: usize = 64;
/// What a session's task and socket take.
const TASK_BYTES: usize = 3072;
const KEEP_ALIVE: Duration = Duration::from_secs(1);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// What a websocket is for.
#[derive(Debug, Clone, Copy)]
pub enum Service {
    Session,
    Room,
}

pub async fn serve(
    mut socket: WebSocket,
    server: Arc<Server>,
    mut permit: SessionPermit,
    service: Service,
    visitor: Visitor,
) {
    let mut stopping = server.stopping.subscribe();
    let serving: BoxFuture<Close> = match service {
        Service::Session => Box::pin(play(&mut socket, &server, &mut permit, visitor)),
        Service::Room => Box::pin(relay(&mut socket, &server, &mut permit)),
    };
    let close = tokio::select! {
        biased;
        close = catch_panic(&server, serving) => close,
        _ = stopping.changed() => Close(CloseCode::Restart, "the server is restarting"),
    };
    tracing::debug!(code = u16::from(close.0), reason = close.1, "session ended");
    _ = Box::pin(timeout(CLOSE_TIMEOUT, socket.close(close))).await;
}

pub async fn refuse(mut socket: WebSocket, server: &Server, full: Full) {
    _ = timeout(CLOSE_TIMEOUT, async {
        let close = say_full(&mut socket, server, full).await;
        socket.close(close).await;
    })
    .await;
}

async fn say_full(socket: &mut WebSocket, server: &Server, full: Full) -> Close {
    server.metrics.refused.add(1);
    tracing::debug!(%full, "refused a session");
    turn_away(socket, &full.to_string(), " Please try again soon.").await;
    Close(CloseCode::Again, "the server is full")
}

/// Every release's page shows the text of a `full` message. Any other client has it on its terminal, with `advice`.
async fn turn_away(socket: &mut WebSocket, text: &str, advice: &str) {
    let mut frames = Frames::default();
    frames.text(&json!({ "type": "full", "text": text }).to_string());
    frames.binary(format!("\x1b[m\x1b[2J\x1b[H{text}{advice}\r\n").as_bytes());
    _ = timeout(CLOSE_TIMEOUT, socket.send(frames)).await;
}

/// A panic ends this session and no other.
async fn catch_panic(server: &Server, session: impl Future<Output = Close>) -> Close {
    AssertUnwindSafe(session).catch_unwind().await.unwrap_or_else(|_| {
        tracing::error!("a session panicked");
        server.metrics.panics.add(1);
        Close(CloseCode::Error, "the game hit a bug")
    })
}

/// Why a session stops.
enum Stop {
    Close(Close),
    /// There is no memory for what it holds. Its page has the game, and comes back with it.
    Full(Full),
    /// The page is of an earlier release. It keeps what it has stored, and the next page carries that over.
    Outdated,
}

impl From<Close> for Stop {
    fn from(close: Close) -> Self {
        Self::Close(close)
    }
}

async fn play(socket: &mut WebSocket, server: &Server, permit: &mut SessionPermit, visitor: Visitor) -> Close {
    server.metrics.opened.add(1);
    let hello = Box::pin(timeout(server.settings.hello_timeout(), read_hello(socket, server, permit, visitor))).await;
    let stop = match hello.unwrap_or(Err(Close(CloseCode::Policy, "no hello in time").into())) {
        Ok(session) => {
            let throttle = Throttle::new(server.settings.input_rate, Instant::now().into());
            let (replies, last_heard) = (Frames::default(), Instant::now());
            let Err(stop) = Connection {
                socket,
                server,
                permit,
                session,
                throttle,
                replies,
                last_heard,
                upload_pings: 0,
                room: None,
            }
            .run()
            .await;
            stop
        }
        Err(stop) => stop,
    };
    match stop {
        Stop::Close(close) => close,
        Stop::Full(full) => Box::pin(say_full(socket, server, full)).await,
        Stop::Outdated => {
            Box::pin(turn_away(socket, &BadMessage::OutdatedPage.to_string(), "")).await;
            Close(CloseCode::Policy, "the page must be reloaded")
        }
    }
}

type WebSession<'a> = PageSession<Searches<'a>>;

async fn read_hello<'a>(
    socket: &mut WebSocket,
    server: &'a Server,
    permit: &mut SessionPermit,
    visitor: Visitor,
) -> Result<Box<WebSession<'a>>, Stop> {
    let no_hello = Close(CloseCode::Policy, "the first message must be hello, with cols and rows");
    loop {
        match socket.receive().await? {
            Received::Text(text) => {
                let hello = match Hello::parse(&text) {
                    Err(BadMessage::OutdatedPage) => return Err(Stop::Outdated),
                    parsed => parsed.map_err(|_| no_hello)?,
                };
                let device = Device::new(&server.store, visitor, hello.copy.as_ref());
                let searches = Searches::new(server, permit.address);
                return Ok(Box::new(PageSession::open(*hello, device, searches, system::seed(), system::now())));
            }
            Received::Binary(_) => return Err(no_hello.into()),
            received @ (Received::Ping(_) | Received::Pong | Received::Part) => {
                if let Received::Ping(payload) = received {
                    let mut frames = Frames::default();
                    frames.control(Control::Pong, &payload);
                    socket.send(frames).await?;
                }
                permit.hold(TASK_BYTES + socket.heap_bytes()).map_err(Stop::Full)?;
                sleep(Duration::from_millis(1)).await;
            }
        }
    }
}

struct Connection<'a, 'b> {
    socket: &'b mut WebSocket,
    server: &'a Server,
    permit: &'b mut SessionPermit,
    session: Box<WebSession<'a>>,
    throttle: Throttle,
    /// What is to go out with the session's next output.
    replies: Frames,
    last_heard: Instant,
    /// How many pings the file that is on its way has taken.
    upload_pings: u32,
    /// It is opened by the first request about a room.
    room: Option<RoomHandle>,
}

impl<'a> Connection<'a, '_> {
    async fn run(mut self) -> Result<std::convert::Infallible, Stop> {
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
            // Input first: the rest of an escape sequence may be waiting behind its timeout.
            tokio::select! {
                biased;
                () = poll_fn(|cx| poll_work(&mut self.session, &mut self.throttle, cx)) => {}
                Some(event) = next_room_event(&mut self.room) => self.timed(|session| session.handle_report(Report::Room(event), system::now())),
                received = self.socket.receive() => self.take(received?).await?,
                () = &mut alarm => if deadline == Some(wake) {
                    self.timed(|session| session.handle_timeout(system::now()));
                },
            }
            if Instant::now() >= next_ping {
                next_ping = Instant::now() + interval;
                self.ping(interval)?;
            }
        }
    }

    fn ping(&mut self, interval: Duration) -> Result<(), Close> {
        self.replies.control(Control::Ping, &[]);
        self.upload_pings = if self.session.is_uploading() { self.upload_pings + 1 } else { 0 };
        if self.upload_pings > UPLOAD_PINGS {
            self.session.abandon_upload();
        }
        if self.last_heard.elapsed() > MISSED_PINGS * interval { Err(GONE) } else { Ok(()) }
    }

    async fn take(&mut self, received: Received) -> Result<(), Stop> {
        if !matches!(received, Received::Part) {
            self.last_heard = Instant::now();
        }
        self.throttle.charge(Cost::Message);
        match received {
            Received::Binary(bytes) => {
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
            Received::Text(text) => {
                self.server.metrics.received.add(text.len());
                self.throttle.charge(if self.session.awaits_page() {
                    Cost::Records(text.len())
                } else {
                    Cost::Bulk(text.len())
                });
                if let Err(why) = self.timed(|session| session.handle_text(&text, system::now())) {
                    self.replies.text(&json!({ "type": "error", "text": why.to_string() }).to_string());
                }
            }
            Received::Ping(payload) => self.replies.control(Control::Pong, &payload),
            Received::Pong | Received::Part => {}
        }
        Ok(())
    }

    fn timed<T>(&mut self, act: impl FnOnce(&mut WebSession<'a>) -> T) -> T {
        let started = Instant::now();
        let result = act(&mut self.session);
        self.throttle.charge(Cost::Work(started.elapsed()));
        result
    }

    /// Sends all that the session has to say. It takes no input while it waits for the database or to read a file, so that none piles up.
    /// `held` is the size of any input that is still to be taken.
    async fn flush(&mut self, held: usize) -> Result<(), Stop> {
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

    /// The page would take a silent wait for a dead link.
    async fn read_in_turn(&mut self) -> Result<(), Close> {
        let mut waiting = pin!(self.server.reading.take(self.permit.address));
        let _turn = loop {
            if let Ok(turn) = timeout(KEEP_ALIVE, &mut waiting).await {
                break turn;
            }
            let mut frames = Frames::default();
            frames.text(r#"{"type":"waiting"}"#);
            // This must not wait for the client, since the turn may come meanwhile.
            self.socket.try_send(frames)?;
        };
        block_in_place(|| self.timed(|session| session.read(system::now())));
        Ok(())
    }

    async fn send_and_pay(&mut self, held: usize) -> Result<(), Stop> {
        let (frames, requests, has_quit) = self.take_frames();
        self.charge_memory(held + frames.heap_bytes()).map_err(Stop::Full)?;
        let mut was_charged_more = frames.heap_bytes() > TASK_BYTES;
        if !self.socket.try_send(frames)? {
            // The client is not reading, so the kernel's buffer is full too.
            self.charge_memory(held + SOCKET_BUFFER_BYTES).map_err(Stop::Full)?;
            was_charged_more = true;
            self.socket.finish_sending().await?;
        }
        for request in requests {
            self.throttle.charge(Cost::RoomRequest);
            self.room
                .get_or_insert_with(|| RoomHandle::open(Arc::clone(&self.server.rooms), self.permit.address))
                .send(request);
        }
        if has_quit {
            return Err(Close(CloseCode::Normal, "quit").into());
        } else if was_charged_more {
            self.charge_memory(held).map_err(Stop::Full)?;
        }
        let wait = self.throttle.take_delay(Instant::now().into());
        if !wait.is_zero() {
            self.server.metrics.throttled.add(1);
            // Meanwhile the client may fill the kernel's buffer for input.
            self.charge_memory(held + SOCKET_BUFFER_BYTES).map_err(Stop::Full)?;
            Box::pin(sleep(wait)).await;
            self.charge_memory(held).map_err(Stop::Full)?;
        }
        Ok(())
    }

    fn take_frames(&mut self) -> (Frames, Vec<RoomRequest>, bool) {
        let Outgoing { messages, screen, after_screen, requests, has_quit } =
            self.timed(|session| session.take_outgoing(system::now()));
        let mut frames = std::mem::take(&mut self.replies);
        messages.iter().for_each(|message| frames.text(message));
        if !screen.is_empty() {
            frames.binary(screen.as_bytes());
        }
        if let Some(message) = after_screen {
            frames.text(message);
        }
        let sent = messages.iter().map(String::len).sum::<usize>() + screen.len();
        self.server.metrics.sent.add(sent);
        self.throttle.charge(if self.session.is_copying() { Cost::Records(sent) } else { Cost::Bulk(sent) });
        (frames, requests, has_quit)
    }

    /// If there is no room, a file on its way goes before the session does.
    fn charge_memory(&mut self, besides: usize) -> Result<(), Full> {
        let room = if self.room.is_some() { RoomHandle::HEAP_BYTES } else { 0 };
        let heap_bytes = TASK_BYTES
            + room
            + besides
            + self.socket.heap_bytes()
            + self.session.heap_bytes()
            + self.session.solver().heap_bytes();
        match self.permit.hold(heap_bytes) {
            Err(_) if self.session.is_uploading() => {
                self.session.abandon_upload();
                self.charge_memory(besides)
            }
            result => result,
        }
    }
}

/// Is ready when the session has heard from its search, or its requests about records have moved on.
fn poll_work(session: &mut WebSession, throttle: &mut Throttle, cx: &mut Context) -> Poll<()> {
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
        let Close(code, _) = catch_panic(&server, async move {
            let _permit = panicking;
            panic!("on purpose")
        })
        .await;
        assert_eq!((code, server.budget.used().sessions), (CloseCode::Error, 1));
        assert!(server.report().contains("soliterm_panics_total 1"));
    }
}
