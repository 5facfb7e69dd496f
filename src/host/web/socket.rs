//! One websocket, from its hello to its close.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::{FutureExt, SinkExt};
use serde_json::json;
use tokio::sync::SemaphorePermit;
use tokio::time::{sleep, timeout};

use super::Server;
use super::admission::{Full, Ticket};
use super::searches::Searches;
use super::throttle::Throttle;
use crate::host::protocol::{BadMessage, Conversation, Outgoing};
use crate::host::system;

/// A client that has been silent, or has not read, for this many pings is gone.
const MISSED_PINGS: u32 = 5;
/// Input is taken this many bytes at a time, so one large message cannot hold up other players.
const SLICE: usize = 64;
/// The throttle charges this much for a message, however short, because each may cost a redraw.
const MESSAGE_COST: usize = 16;
/// Some keys cost far more than others, so this much work is charged as a byte if that comes to more.
const WORK_FOR_A_BYTE: Duration = Duration::from_micros(10);
/// Records and files are cheaper to take than keys, and are charged one byte in this many.
const TEXT_DISCOUNT: usize = 16;

/// Why a session ends: a close code, and a reason.
struct Close(u16, &'static str);

const GONE: Close = Close(close_code::AWAY, "the connection is gone");

pub async fn attend(mut socket: WebSocket, server: Arc<Server>, ticket: Result<Ticket, Full>) {
    let mut stopping = server.stopping.subscribe();
    let Close(code, reason) = match &ticket {
        Ok(_) => tokio::select! {
            close = contained(&server, play(&mut socket, &server)) => close,
            _ = stopping.changed() => Close(close_code::RESTART, "the server is restarting"),
        },
        Err(full) => turn_away(&mut socket, &server, *full).await,
    };
    drop(ticket);
    tracing::debug!(code, reason, "session ended");
    // Closing with input unread would reset the connection, and the client could miss the code.
    let goodbye = async {
        _ = socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    _ = timeout(Duration::from_secs(1), goodbye).await;
}

/// A panic ends this session and no other.
async fn contained(server: &Server, session: impl Future<Output = Result<(), Close>>) -> Close {
    match AssertUnwindSafe(session).catch_unwind().await {
        Ok(result) => result.err().unwrap_or(Close(close_code::NORMAL, "quit")),
        Err(_) => {
            tracing::error!("a session panicked");
            server.metrics.panics.add(1);
            Close(close_code::ERROR, "the game hit a bug")
        }
    }
}

async fn turn_away(socket: &mut WebSocket, server: &Server, full: Full) -> Close {
    server.metrics.refused.add(1);
    tracing::debug!(%full, "refused a session");
    _ = socket.feed(Message::text(json!({ "type": "full", "text": full.to_string() }).to_string())).await;
    _ = socket.feed(Message::binary(format!("\x1b[m\x1b[2J\x1b[H{full} Please try again soon.\r\n"))).await;
    Close(close_code::AGAIN, "the server is full")
}

async fn receive(socket: &mut WebSocket) -> Result<Message, Close> {
    match socket.recv().await {
        Some(Ok(Message::Close(_))) | None => Err(GONE),
        Some(Ok(message)) => Ok(message),
        // axum does not expose the library's error type, only its words.
        Some(Err(error)) if error.to_string().contains("too long") => Err(Close(close_code::SIZE, "message too large")),
        Some(Err(_)) => Err(Close(close_code::PROTOCOL, "broken websocket frame")),
    }
}

async fn greet<'a>(socket: &mut WebSocket, server: &'a Server) -> Result<Conversation<Searches<'a>>, Close> {
    loop {
        let talk = match receive(socket).await? {
            Message::Text(text) => Conversation::open(&text, Searches::new(server), system::seed(), system::now()),
            Message::Binary(_) => Err(BadMessage::NoHello),
            _ => continue,
        };
        return talk.map_err(|_| Close(close_code::POLICY, "the first message must be hello, with cols and rows"));
    }
}

async fn play(socket: &mut WebSocket, server: &Server) -> Result<(), Close> {
    server.metrics.opened.add(1);
    let hello = timeout(server.settings.hello_timeout(), greet(socket, server));
    let talk = Box::new(hello.await.map_err(|_| Close(close_code::POLICY, "no hello in time"))??);
    let throttle = Throttle::new(server.settings.input_rate, Instant::now());
    Connection { socket, server, talk, throttle, work: Duration::ZERO, upload: None }.run().await
}

struct Connection<'a> {
    socket: &'a mut WebSocket,
    server: &'a Server,
    talk: Box<Conversation<Searches<'a>>>,
    throttle: Throttle,
    /// Time spent in the session that has not been charged yet.
    work: Duration,
    /// Leave to hold part of a file, and when it was given.
    upload: Option<(SemaphorePermit<'a>, Instant)>,
}

impl<'a> Connection<'a> {
    async fn run(mut self) -> Result<(), Close> {
        let interval = self.server.settings.ping_interval();
        let (mut heard, mut pinged) = (Instant::now(), Instant::now());
        loop {
            self.flush().await?;
            if pinged.elapsed() >= interval {
                if heard.elapsed() > MISSED_PINGS * interval {
                    return Err(GONE);
                }
                pinged = Instant::now();
                self.send(vec![Message::Ping(Default::default())]).await?;
                self.limit_upload();
            }
            let deadline = self.talk.deadline();
            let wait = deadline.map_or(interval, system::until).min(interval.saturating_sub(pinged.elapsed()));
            // Input first: the rest of an escape sequence may be waiting behind its timeout.
            tokio::select! {
                biased;
                Some(report) = self.talk.solver().next() => self.talk.handle_report(report, system::now()),
                message = receive(self.socket) => {
                    self.take(message?).await?;
                    heard = Instant::now();
                }
                () = sleep(wait) => if deadline.is_some() {
                    self.talk.handle_timeout(system::now());
                },
            }
        }
    }

    async fn take(&mut self, message: Message) -> Result<(), Close> {
        match message {
            Message::Binary(bytes) if !bytes.is_empty() => {
                self.server.metrics.received.add(bytes.len());
                for (at, slice) in bytes.chunks(SLICE).enumerate() {
                    if at > 0 {
                        self.flush().await?;
                        tokio::task::yield_now().await;
                    }
                    self.pay(slice.len()).await;
                    self.timed(|talk| talk.handle_bytes(slice, system::now()));
                }
            }
            Message::Text(text) => {
                self.server.metrics.received.add(text.len());
                self.pay(text.len() / TEXT_DISCOUNT).await;
                let handled = self.timed(|talk| talk.handle_text(&text, system::now()));
                self.limit_upload();
                if let Err(why) = handled {
                    self.send(vec![Message::text(json!({ "type": "error", "text": why.to_string() }).to_string())])
                        .await?;
                }
            }
            other => self.pay(other.into_data().len()).await,
        }
        Ok(())
    }

    fn timed<T>(&mut self, act: impl FnOnce(&mut Conversation<Searches<'a>>) -> T) -> T {
        let started = Instant::now();
        let result = act(&mut self.talk);
        self.work += started.elapsed();
        result
    }

    async fn pay(&mut self, bytes: usize) {
        let cost = bytes.max(std::mem::take(&mut self.work).div_duration_f32(WORK_FOR_A_BYTE) as usize);
        let wait = self.throttle.charge(cost.max(MESSAGE_COST), Instant::now());
        if !wait.is_zero() {
            self.server.metrics.throttled.add(1);
            sleep(wait).await;
        }
    }

    /// Only so many sessions may hold part of a file, and none for long.
    fn limit_upload(&mut self) {
        let held = self.upload.take();
        if self.talk.is_uploading() {
            let permit = held.or_else(|| Some((self.server.uploads.try_acquire().ok()?, Instant::now())));
            self.upload = permit.filter(|(_, since)| since.elapsed() < 2 * self.server.settings.ping_interval());
            if self.upload.is_none() {
                self.talk.abandon_upload();
            }
        }
    }

    async fn flush(&mut self) -> Result<(), Close> {
        let Outgoing { messages, screen, has_quit } = self.timed(|talk| talk.take_outgoing(system::now()));
        let screen = (!screen.is_empty()).then(|| Message::binary(screen));
        self.send(messages.into_iter().map(Message::text).chain(screen).collect()).await?;
        if has_quit { Err(Close(close_code::NORMAL, "quit")) } else { Ok(()) }
    }

    /// While this waits on a client that does not read, no input is taken and nothing piles up.
    async fn send(&mut self, messages: Vec<Message>) -> Result<(), Close> {
        if messages.is_empty() {
            return Ok(());
        }
        let sending = async {
            for message in messages {
                self.server.metrics.sent.add(message.clone().into_data().len());
                self.socket.feed(message).await?;
            }
            self.socket.flush().await
        };
        let patience = MISSED_PINGS * self.server.settings.ping_interval();
        timeout(patience, sending).await.map_err(|_| GONE)?.map_err(|_| GONE)
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::super::Settings;
    use super::*;

    #[tokio::test]
    async fn a_panic_closes_its_own_session_and_frees_its_ticket() {
        let matches = Settings::augment_args(Command::new("serve")).get_matches_from(["serve"]);
        let server = Server::new(Settings::from_arg_matches(&matches).unwrap());
        let ticket = || Ticket::take(&server, [127, 0, 0, 1].into()).unwrap();
        let (_other, doomed) = (ticket(), ticket());
        let Close(code, _) = contained(&server, async move {
            let _ticket = doomed;
            panic!("on purpose")
        })
        .await;
        assert_eq!((code, server.tickets.taken()), (close_code::ERROR, 1));
        assert!(server.metrics.report(1).contains("soliterm_panics_total 1"));
    }
}
