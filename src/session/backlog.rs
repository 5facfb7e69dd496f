//! Input that has come while the app waits to hear about the player's records. It is held so that
//! `saved` and then `1`, however quickly typed, opens the first saved game.

use std::collections::VecDeque;

use crate::term::event::Event;
use crate::ui::app::Report;
use crate::ui::kit::environment::Now;

/// Room for the largest paste and much typing. A host that answers never comes near it.
const MAX_BYTES: usize = 128 * 1024;

pub enum Input {
    /// With the time that it came, which tells a double tap from two taps.
    Event(Event, Now),
    Line(String),
    /// One that stands for something the player did, such as choosing a file.
    Report(Box<Report>),
}

#[derive(Default)]
pub struct Backlog {
    inputs: VecDeque<Input>,
    bytes: usize,
}

impl Input {
    fn bytes(&self) -> usize {
        let held = match self {
            Self::Event(Event::Paste(text), _) | Self::Line(text) => text.len(),
            Self::Event(..) => 0,
            Self::Report(report) => report.bytes(),
        };
        held + 2 * size_of::<Self>()
    }
}

impl Backlog {
    /// Once it is full, input is dropped.
    pub fn push(&mut self, input: Input) {
        if self.bytes < MAX_BYTES {
            self.bytes += input.bytes();
            self.inputs.push_back(input);
        }
    }

    pub fn pop(&mut self) -> Option<Input> {
        let input = self.inputs.pop_front()?;
        self.bytes -= input.bytes();
        if self.inputs.is_empty() {
            *self = Self::default();
        }
        Some(input)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
