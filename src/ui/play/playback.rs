//! A game that plays itself: the moves ahead in its history are redone on a timer.

use super::Play;
use crate::engine::coach::Ask;
use crate::term::event::{Arrow, Key};
use crate::ui::context::Context;
use crate::ui::screen::Button;
use crate::ui::view::{Move, View};

/// Milliseconds between moves, from the slowest that a replay offers to the fastest.
const PACES: [u64; 6] = [1600, 900, 500, 250, 120, 50];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// With pause, step and speed.
    Replay,
    /// Until any key is pressed.
    Solve,
    /// The computer's move, after a moment in which the player sees their own.
    Reply,
    /// The last moves, which decide nothing.
    Finish,
    /// No moves, but this many more frames of celebration.
    Cheer(u8),
}

pub(super) struct Playback {
    pub reason: Reason,
    pace: usize,
    /// When the next step is due, unless paused.
    due: Option<u64>,
}

impl Playback {
    pub fn due(&self) -> Option<u64> {
        self.due
    }

    pub fn can_stop(&self) -> bool {
        matches!(self.reason, Reason::Replay | Reason::Solve)
    }

    pub fn buttons(&self) -> Option<Vec<Button>> {
        match self.reason {
            Reason::Solve => Some(vec![Button::new("any key", "stops the solver", "stop")]),
            Reason::Finish => Some(vec![Button::new("", "Finishing: nothing is left to decide", "")]),
            Reason::Replay => Some(vec![
                Button::new("Space", if self.due.is_some() { "pause" } else { "play " }, "pause"),
                Button::new("←", "back", "previous").rank(3),
                Button::new("→", "step", "step").rank(2),
                Button::new("-", "slower", "slower").rank(4),
                Button::new("+", "faster", "faster").rank(4),
                Button::new("Esc", "stop", "stop").rank(1),
            ]),
            _ => None,
        }
    }
}

impl<V: View> Play<V> {
    pub(super) fn play_out(&mut self, line: &[Move<V>], reason: Reason, cx: &mut Context) {
        self.history.queue(line);
        self.begin_playback(reason, cx);
    }

    pub(super) fn begin_playback(&mut self, reason: Reason, cx: &mut Context) {
        let (pace, first) = match reason {
            Reason::Replay | Reason::Reply => (2, 2),
            // The first pause is for reading what the solver found.
            Reason::Solve => (3, 1),
            Reason::Finish => (5, 3),
            Reason::Cheer(_) => (4, 4),
        };
        self.playback = Some(Playback { reason, pace, due: Some(cx.now + PACES[first]) });
        if cx.calm && reason == Reason::Finish {
            self.settle(cx);
        }
    }

    pub(super) fn cheer(&mut self, cx: &mut Context) {
        if V::CHEER > 0 && !cx.calm && self.ending.as_ref().is_some_and(|ending| ending.well_done) {
            self.begin_playback(Reason::Cheer(V::CHEER), cx);
        }
    }

    pub(super) fn step_playback(&mut self, cx: &mut Context) {
        let Some(mut playback) = self.playback.take() else { return };
        let goes_on = match &mut playback.reason {
            Reason::Cheer(frames) => {
                *frames -= 1;
                *frames > 0
            }
            &mut reason => {
                if self.step_forward(cx) && reason != Reason::Replay {
                    self.count(cx);
                }
                let is_done = reason == Reason::Reply || self.history.ahead().is_empty();
                if is_done {
                    self.count_redone(cx);
                    self.cheer(cx);
                    self.reply(cx);
                }
                !is_done
            }
        };
        if goes_on {
            playback.due = Some(cx.now + PACES[playback.pace]);
            self.playback = Some(playback);
        }
    }

    /// Ends any playback. Moves that are certain to come are played at once.
    pub(super) fn settle(&mut self, cx: &mut Context) {
        while matches!(self.playback, Some(Playback { reason: Reason::Reply | Reason::Finish, .. })) {
            self.step_playback(cx);
        }
        self.playback = None;
    }

    pub(super) fn key_in_playback(&mut self, key: Key, cx: &mut Context) -> bool {
        let word = match (self.playback.as_ref().map(|playback| playback.reason), key) {
            (Some(Reason::Solve), _) | (Some(Reason::Replay), Key::Esc) => "stop",
            (Some(Reason::Replay), Key::Char(' ') | Key::Enter) => "pause",
            (Some(Reason::Replay), Key::Arrow(Arrow::Left)) => "previous",
            (Some(Reason::Replay), Key::Arrow(Arrow::Right)) => "step",
            (Some(Reason::Replay), Key::Char('-') | Key::Arrow(Arrow::Down)) => "slower",
            (Some(Reason::Replay), Key::Char('+' | '=') | Key::Arrow(Arrow::Up)) => "faster",
            _ => {
                if self.is_asking(Ask::Solve) {
                    self.cancel(cx);
                    cx.say("Stopped. It is your move.");
                }
                self.settle(cx);
                return false;
            }
        };
        self.control(word, cx)
    }

    /// Takes the word on one of the playback's buttons. Returns whether it was one.
    pub(super) fn control(&mut self, word: &str, cx: &mut Context) -> bool {
        let Some(playback) = self.playback.as_mut().filter(|playback| playback.can_stop()) else {
            return false;
        };
        match word {
            "stop" => {
                self.playback = None;
                cx.say("Stopped. Play on from here, or redo to step on.");
                self.reply(cx);
            }
            "pause" => playback.due = playback.due.xor(Some(cx.now)),
            "slower" => playback.pace = playback.pace.saturating_sub(1),
            "faster" => playback.pace = (playback.pace + 1).min(PACES.len() - 1),
            "previous" => {
                playback.due = None;
                self.seek(self.history.at().saturating_sub(1), cx);
                cx.say(format!("Paused at turn {}.", self.history.at()));
            }
            "step" => {
                playback.due = None;
                self.step_forward(cx);
                self.playback.take_if(|_| self.history.ahead().is_empty());
            }
            _ => return false,
        }
        true
    }
}
