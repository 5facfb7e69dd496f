//! An SSH channel, as the transport of one game.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use futures_util::future::BoxFuture;
use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::time::timeout;

use super::Farewell;
use super::terminal::Terminal;
use crate::host::interface::Interface;
use crate::host::server::transport::{Input, Transport};
use crate::term::decoder::WIDTH_PROBE;
use crate::term::event::MAX_PASTE;
use crate::term::painter::{ENTER, LEAVE};

/// What a connection's task, its ciphers and russh's buffers take. docs/performance.md has the measurement.
const TASK_BYTES: usize = 34 * 1024;
const STANDARD_ERROR: u32 = 1;

#[derive(Debug, thiserror::Error)]
#[error("the connection has stalled or gone")]
pub struct Gone;

pub struct GameChannel {
    reader: ChannelReadHalf,
    writer: Arc<ChannelWriteHalf<Msg>>,
    mode: Mode,
    /// What is to be sent next, and what is on its way with its size.
    output: String,
    sending: Option<(BoxFuture<'static, Result<(), russh::Error>>, usize)>,
    write_timeout: Duration,
}

enum Mode {
    Screen { checks_width: bool, has_begun: bool },
    Plain(Lines),
}

/// Input that has yet to be taken as lines.
#[derive(Default)]
struct Lines {
    unread: Vec<u8>,
    /// Whether the rest of a line that was too long is being passed over.
    is_skipping: bool,
    has_ended: bool,
}

impl Lines {
    fn next(&mut self) -> Option<Input> {
        loop {
            let end = self.unread.iter().position(|&byte| byte == b'\n').map(|at| at + 1);
            let is_cut = self.unread.len() > MAX_PASTE || self.has_ended && !self.unread.is_empty();
            let Some(length) = end.or(is_cut.then_some(self.unread.len())) else {
                self.unread.shrink_to_fit();
                return self.has_ended.then_some(Input::End);
            };
            let line = String::from_utf8_lossy(self.unread.drain(..length).as_slice()).into_owned();
            if !std::mem::replace(&mut self.is_skipping, end.is_none()) {
                return Some(Input::Line(line));
            }
        }
    }
}

impl GameChannel {
    pub fn new(channel: Channel<Msg>, terminal: &Terminal, write_timeout: Duration) -> Self {
        let (reader, writer) = channel.split();
        let mode = match terminal.interface() {
            Interface::Plain => Mode::Plain(Lines::default()),
            Interface::Screen => Mode::Screen { checks_width: !terminal.appearance().ascii, has_begun: false },
        };
        Self { reader, writer: Arc::new(writer), mode, output: String::new(), sending: None, write_timeout }
    }

    /// Gives the terminal back as it was found, whatever has ended the game.
    pub async fn close(mut self, Farewell { text, status }: Farewell) -> Result<(), Gone> {
        let (leave, line_end) = match self.mode {
            Mode::Screen { has_begun, .. } => (if has_begun && status != 0 { LEAVE } else { "" }, "\r\n"),
            Mode::Plain(_) => ("", "\n"),
        };
        self.push_output(leave);
        self.finish_sending().await?;
        let closing = async {
            if !text.is_empty() {
                self.writer.extended_data_bytes(STANDARD_ERROR, text + line_end).await?;
            }
            self.writer.exit_status(status).await?;
            self.writer.eof().await?;
            self.writer.close().await
        };
        closing.await.map_err(|_| Gone)
    }

    fn poll_sending(&mut self, cx: &mut Context) -> Poll<Result<(), Gone>> {
        loop {
            if let Some((sending, _)) = &mut self.sending {
                let sent = std::task::ready!(sending.as_mut().poll(cx));
                self.sending = None;
                sent.map_err(|_| Gone)?;
            }
            if self.output.is_empty() {
                return Poll::Ready(Ok(()));
            }
            let (writer, output) = (Arc::clone(&self.writer), std::mem::take(&mut self.output));
            let size = output.capacity();
            self.sending = Some((Box::pin(async move { writer.data_bytes(output).await }), size));
        }
    }
}

impl Transport for GameChannel {
    type Error = Gone;

    fn heap_bytes(&self) -> usize {
        let unread = if let Mode::Plain(lines) = &self.mode { lines.unread.capacity() } else { 0 };
        TASK_BYTES + unread + self.output.capacity() + self.sending.as_ref().map_or(0, |&(_, size)| size)
    }

    async fn receive(&mut self) -> Result<Input, Gone> {
        if let Mode::Plain(lines) = &mut self.mode
            && let Some(input) = lines.next()
        {
            // The client may not have echoed the Enter, and its prompt must end somewhere.
            self.output.push('\n');
            return Ok(input);
        }
        Ok(match (self.reader.wait().await.ok_or(Gone)?, &mut self.mode) {
            (ChannelMsg::Close, _) => return Err(Gone),
            (ChannelMsg::Data { data }, Mode::Screen { .. }) => Input::Bytes(data.into()),
            (ChannelMsg::WindowChange { col_width, row_height, .. }, Mode::Screen { .. }) => {
                Input::Resize(col_width, row_height)
            }
            (ChannelMsg::Eof, Mode::Screen { .. }) => Input::End,
            (ChannelMsg::Data { data }, Mode::Plain(lines)) => {
                lines.unread.extend_from_slice(&data);
                Input::Nothing
            }
            (ChannelMsg::Eof, Mode::Plain(lines)) => {
                lines.has_ended = true;
                Input::Nothing
            }
            _ => Input::Nothing,
        })
    }

    /// JSON messages are for a page, so an SSH client gets none.
    fn push_message(&mut self, _: &str) {}

    /// The first output opens the alternate screen, and the terminal is asked there how wide it draws our symbols.
    fn push_output(&mut self, text: &str) {
        if let Mode::Screen { checks_width, has_begun: has_begun @ false } = &mut self.mode
            && let Some(first_frame) = text.strip_prefix(ENTER)
        {
            *has_begun = true;
            return self.output.extend([ENTER, if *checks_width { WIDTH_PROBE } else { "" }, first_frame]);
        }
        self.output.push_str(text);
    }

    fn try_send(&mut self) -> Result<bool, Gone> {
        Ok(self.poll_sending(&mut Context::from_waker(Waker::noop()))?.is_ready())
    }

    async fn finish_sending(&mut self) -> Result<(), Gone> {
        timeout(self.write_timeout, poll_fn(|cx| self.poll_sending(cx))).await.map_err(|_| Gone)?
    }

    /// russh keeps watch on the client by itself.
    fn ping(&mut self) -> Result<(), Gone> {
        Ok(())
    }
}
