//! One player at one terminal: bytes and events in; bytes, effects and the next deadline out.
//! It does no I/O and reads no clock. Times are milliseconds since 1970.

#[cfg(test)]
mod tests;

use ratatui_core::layout::Size;

use crate::term::decoder::Decoder;
use crate::term::event::{Event, Key};
use crate::term::painter::Painter;
use crate::ui::app::App;
use crate::ui::effect::Effect;

/// A larger terminal is treated as this size. The screen itself never grows past 96x44.
const MAX_SIDE: u32 = 1000;

pub struct Session {
    app: App,
    decoder: Decoder,
    painter: Painter,
    size: Size,
    /// When to stop waiting for the rest of an escape sequence.
    input_deadline: Option<u64>,
    after_return: bool,
    stale: bool,
}

impl Session {
    pub fn new(app: App, cols: u32, rows: u32) -> Self {
        let (decoder, painter, size) = Default::default();
        let mut session = Self { app, decoder, painter, size, input_deadline: None, after_return: false, stale: true };
        session.resize(cols, rows);
        session
    }

    /// For what does not come through the terminal: records, files, and searches' answers.
    pub fn app(&mut self, now: u64) -> &mut App {
        self.stale = true;
        self.app.set_time(now);
        &mut self.app
    }

    pub fn handle_bytes(&mut self, bytes: &[u8], now: u64) {
        for &byte in bytes {
            self.decoder.push(byte).into_iter().flatten().for_each(|event| self.handle_event(event, now));
        }
        self.input_deadline = self.decoder.patience().map(|wait| now + wait);
    }

    pub fn handle_event(&mut self, event: Event, now: u64) {
        // A line feed is Ctrl-J. It is Enter too, but CR LF is only one.
        let after_return = std::mem::replace(&mut self.after_return, event == Event::Key(Key::Enter));
        let event = match event {
            Event::Key(Key::Ctrl('j')) if after_return => return,
            Event::Key(Key::Ctrl('j')) => Event::Key(Key::Enter),
            Event::Key(Key::Ctrl('l')) => return self.repaint(),
            event => event,
        };
        let size = self.size;
        self.app(now).handle(event, size);
    }

    pub fn resize(&mut self, cols: u32, rows: u32) {
        self.size = Size::new(cols.clamp(1, MAX_SIDE) as u16, rows.clamp(1, MAX_SIDE) as u16);
        self.repaint();
    }

    fn repaint(&mut self) {
        self.painter.forget();
        self.stale = true;
    }

    /// When to call `handle_timeout`. An idle session has no deadline.
    pub fn deadline(&self) -> Option<u64> {
        self.input_deadline.into_iter().chain(self.app.deadline()).min()
    }

    pub fn handle_timeout(&mut self, now: u64) {
        if self.input_deadline.take_if(|&mut due| due <= now).is_some()
            && let Some(event) = self.decoder.give_up()
        {
            self.handle_event(event, now);
        }
        self.app(now).tick();
    }

    /// Hosts carry these out before they show the output, so a move that is seen is also saved.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.app.take_effects()
    }

    /// What brings the terminal up to date. However much has happened, it is at most one screen.
    pub fn take_output(&mut self) -> String {
        let mut out = String::new();
        if std::mem::take(&mut self.stale) {
            let (frame, cursor) = self.app.draw(self.size);
            self.painter.paint(&frame, cursor, &mut out);
        }
        out
    }
}
