//! A websocket's frames, on a connection that has been upgraded.
//!
//! tungstenite reads and writes the frames' headers. Its own socket is not used, because its buffers keep their
//! largest size for as long as the connection lasts. docs/performance.md has what that costs for each player. This one
//! holds nothing between messages.

use std::future::poll_fn;
use std::io::Cursor;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Poll, ready};

use futures_util::FutureExt;
use tokio::io::{AsyncRead, AsyncWriteExt, ReadBuf};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};

use crate::host::server::listening::Stream;

const READ_AT_ONCE: usize = 4096;
const MAX_CONTROL: usize = 125;

/// Why a session ends.
#[derive(Debug, Clone, Copy)]
pub struct Close(pub CloseCode, pub &'static str);

pub const GONE: Close = Close(CloseCode::Away, "the connection is gone");
pub const FULL: Close = Close(CloseCode::Again, "the server is full");
const BROKEN: Close = Close(CloseCode::Protocol, "broken websocket frame");
const NOT_TEXT: Close = Close(CloseCode::Invalid, "text must be UTF-8");

pub enum Received {
    Text(String),
    Binary(Vec<u8>),
    Ping(Vec<u8>),
    Pong,
    /// Some more of a message.
    Part,
}

/// Frames to send together.
#[derive(Default)]
pub struct Frames(Vec<u8>);

impl Frames {
    pub fn text(&mut self, text: &str) {
        self.push(OpCode::Data(Data::Text), text.as_bytes());
    }

    pub fn binary(&mut self, bytes: &[u8]) {
        self.push(OpCode::Data(Data::Binary), bytes);
    }

    pub fn control(&mut self, control: Control, bytes: &[u8]) {
        self.push(OpCode::Control(control), bytes);
    }

    fn push(&mut self, opcode: OpCode, payload: &[u8]) {
        let header = FrameHeader { opcode, ..FrameHeader::default() };
        self.0.reserve(header.len(payload.len() as u64) + payload.len());
        // Writing to a vector cannot fail.
        _ = header.format(payload.len() as u64, &mut self.0);
        self.0.extend(payload);
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.capacity()
    }
}

pub struct WebSocket {
    stream: Stream,
    /// What has been read, and is not yet a whole frame.
    unread: Vec<u8>,
    /// The frames so far of a message that comes in several.
    begun: Option<(Data, Vec<u8>)>,
    /// What the kernel has not yet taken of the frames that are being sent.
    unsent: Vec<u8>,
    max_message: usize,
}

impl WebSocket {
    pub fn new(stream: Stream, unread: Vec<u8>, max_message: usize) -> Self {
        Self { stream, unread, begun: None, unsent: Vec::new(), max_message }
    }

    /// The bytes that it holds.
    pub fn heap_bytes(&self) -> usize {
        self.unread.capacity() + self.unsent.capacity() + self.begun.as_ref().map_or(0, |(_, bytes)| bytes.capacity())
    }

    /// Nothing is lost if this is dropped before it is ready.
    pub async fn receive(&mut self) -> Result<Received, Close> {
        if let Some(received) = self.take_frame()? {
            return Ok(received);
        }
        self.read_more().await?;
        Ok(self.take_frame()?.unwrap_or(Received::Part))
    }

    async fn read_more(&mut self) -> Result<(), Close> {
        poll_fn(|cx| {
            let mut room = [MaybeUninit::uninit(); READ_AT_ONCE];
            let mut read = ReadBuf::uninit(&mut room);
            let result = ready!(Pin::new(&mut self.stream).poll_read(cx, &mut read));
            self.unread.extend(read.filled());
            Poll::Ready(if result.is_err() || read.filled().is_empty() { Err(GONE) } else { Ok(()) })
        })
        .await
    }

    fn take_frame(&mut self) -> Result<Option<Received>, Close> {
        let mut cursor = Cursor::new(&self.unread);
        let Some((header, length)) = FrameHeader::parse(&mut cursor).map_err(|_| BROKEN)? else { return Ok(None) };
        let mask = header.mask.filter(|_| !(header.rsv1 || header.rsv2 || header.rsv3)).ok_or(BROKEN)?;
        // A length must be written in the fewest bytes, and in at most 63 bits.
        if cursor.position() != header.len(length) as u64 || length > i64::MAX as u64 {
            return Err(BROKEN);
        }
        let so_far = self.begun.as_ref().map_or(0, |(_, bytes)| bytes.len());
        let length = match (header.opcode, usize::try_from(length).unwrap_or(usize::MAX)) {
            (OpCode::Control(_), length) if length > MAX_CONTROL || !header.is_final => return Err(BROKEN),
            (OpCode::Data(_), length) if length > self.max_message - so_far => {
                return Err(Close(CloseCode::Size, "message too large"));
            }
            (_, length) => length,
        };
        let start = cursor.position() as usize;
        let Some(masked) = self.unread.get(start..start + length) else { return Ok(None) };
        let payload = masked.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask).collect();
        self.unread = self.unread[start + length..].to_vec();
        self.interpret(&header, payload).map(Some)
    }

    fn interpret(&mut self, header: &FrameHeader, payload: Vec<u8>) -> Result<Received, Close> {
        let (kind, bytes) = match header.opcode {
            OpCode::Control(Control::Ping) => return Ok(Received::Ping(payload)),
            OpCode::Control(Control::Pong) => return Ok(Received::Pong),
            OpCode::Control(Control::Close) => return Err(answer_to_close(&payload)),
            OpCode::Data(kind @ (Data::Text | Data::Binary)) if self.begun.is_none() => (kind, payload),
            OpCode::Data(Data::Continue) if let Some((kind, mut bytes)) = self.begun.take() => {
                bytes.extend(payload);
                (kind, bytes)
            }
            _ => return Err(BROKEN),
        };
        match kind {
            _ if !header.is_final => {
                self.begun = Some((kind, bytes));
                Ok(Received::Part)
            }
            Data::Text => String::from_utf8(bytes).map(Received::Text).map_err(|_| NOT_TEXT),
            _ => Ok(Received::Binary(bytes)),
        }
    }

    /// While this waits on a client that does not read, no input is taken and nothing piles up.
    pub async fn send(&mut self, frames: Frames) -> Result<(), Close> {
        self.try_send(frames)?;
        self.finish_sending().await
    }

    /// Returns whether the kernel has taken them all. If not, `finish_sending` must follow.
    pub fn try_send(&mut self, Frames(bytes): Frames) -> Result<bool, Close> {
        self.unsent = if self.unsent.is_empty() { bytes } else { [&self.unsent[..], &bytes].concat() };
        self.finish_sending().now_or_never().map_or(Ok(false), |sent| sent.map(|()| true))
    }

    /// If this is dropped before it is ready, the rest goes before the next frames, so none is ever cut short.
    pub async fn finish_sending(&mut self) -> Result<(), Close> {
        while !self.unsent.is_empty() {
            match self.stream.write(&self.unsent).await {
                Ok(0) | Err(_) => return Err(GONE),
                Ok(written) => self.unsent = self.unsent[written..].to_vec(),
            }
        }
        Ok(())
    }

    /// Closing with input unread would reset the connection, and the client could miss the code. So
    /// this reads until the client closes too, and the caller must limit its time.
    pub async fn close(mut self, Close(code, reason): Close) {
        let mut frames = Frames::default();
        frames.control(Control::Close, &[&u16::from(code).to_be_bytes(), reason.as_bytes()].concat());
        self.begun = None;
        if self.send(frames).await.is_ok() && self.stream.shutdown().await.is_ok() {
            while self.read_more().await.is_ok() {
                self.unread = Vec::new();
            }
        }
    }
}

/// A sound close frame has its code echoed. See RFC 6455, sections 5.5.1 and 7.4.
fn answer_to_close(payload: &[u8]) -> Close {
    let Some((&code, reason)) = payload.split_first_chunk() else {
        return if payload.is_empty() { Close(CloseCode::Normal, "") } else { BROKEN };
    };
    match u16::from_be_bytes(code) {
        1000..=1003 | 1007..=1014 | 3000..=4999 if str::from_utf8(reason).is_err() => NOT_TEXT,
        code @ (1000..=1003 | 1007..=1014 | 3000..=4999) => Close(code.into(), ""),
        _ => BROKEN,
    }
}
