//! The websocket of a terminal that plays by itself, and wants only a room. It carries requests and news as JSON.

use std::time::Instant;

use tokio::time::{interval_at, sleep};
use tungstenite::protocol::frame::coding::{CloseCode, Control};

use super::Server;
use super::budget::SessionPermit;
use super::settings::MISSED_PINGS;
use super::throttle::{Cost, Throttle};
use super::wire::{Close, Frames, GONE, Received, Wire};
use crate::engine::record::encode;
use crate::host::rooms::RoomHandle;

pub async fn relay(wire: &mut Wire, server: &Server, permit: &mut SessionPermit) -> Close {
    let Err(close) = run_until_closed(wire, server, permit).await;
    close
}

async fn run_until_closed(
    wire: &mut Wire,
    server: &Server,
    permit: &mut SessionPermit,
) -> Result<std::convert::Infallible, Close> {
    let mut room = RoomHandle::open(server.rooms.clone(), permit.address);
    let (mut throttle, mut heard) = (Throttle::new(server.settings.input_rate, Instant::now()), Instant::now());
    let pace = server.settings.ping_interval();
    let mut pings = interval_at((heard + pace).into(), pace);
    loop {
        let mut frames = Frames::default();
        tokio::select! {
                    news = room.events.recv() => frames.text(&encode(&news.ok_or(GONE)?)),
                    received = wire.receive() => {
                        throttle.charge(Cost::Message);
                        match received? {
                            Received::Text(text) => {
        throttle.charge(Cost::RoomRequest);
                                throttle.charge(Cost::Keys(text.len()));
                                let request = serde_json::from_str(&text).ok().filter(|_| text.len() <= MAX_REQUEST);
                                room.send(request.ok_or(NOT_A_REQUEST)?);
                            }
                            Received::Binary(_) => return Err(NOT_A_REQUEST),
                            Received::Ping(payload) => frames.control(Control::Pong, &payload),
                            Received::Pong => heard = Instant::now(),
                            Received::Part => {}
                        }
                    }
                    _ = pings.tick() => {
                        if heard.elapsed() > MISSED_PINGS * pace {
                            return Err(GONE);
                        }
                        frames.control(Control::Ping, &[]);
                    }
                }
        let heap_bytes = 2 * RoomHandle::HEAP_BYTES + wire.heap_bytes() + frames.heap_bytes();
        permit.hold(heap_bytes).map_err(|_| Close(CloseCode::Again, "the server is full"))?;
        wire.send(frames).await?;
        let wait = throttle.take_delay(Instant::now());
        if !wait.is_zero() {
            sleep(wait).await;
        }
    }
}

/// The longest room fits in this many bytes.
const MAX_REQUEST: usize = 16 * 1024;
const NOT_A_REQUEST: Close = Close(CloseCode::Policy, "that is not a request about a room");
