//! What a match is waiting for, and the lines that play themselves.

use super::Match;
use crate::engine::coach::Coach;
use crate::engine::turn::{Outcome, Side, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// A search is looking for the start.
    Preparing,
    ToMove(Side),
    /// The moves ahead in the history are being played out, and have come to this status.
    Replaying(Playback, Status),
    Over(Outcome),
}

/// Why a line is playing itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    /// It goes on until it is stopped, so that it can step back from its last move.
    Replay,
    Solution,
    /// The computer's one move.
    Reply,
    /// The last moves, which decide nothing.
    Finish,
}

impl Playback {
    /// Whether the moves will come whatever the player does.
    pub fn is_certain(self) -> bool {
        matches!(self, Self::Reply | Self::Finish)
    }
}

impl From<Status> for Phase {
    fn from(status: Status) -> Self {
        match status {
            Status::ToMove(side) => Self::ToMove(side),
            Status::Over(outcome) => Self::Over(outcome),
        }
    }
}

impl<G: Coach> Match<G> {
    pub fn playback(&self) -> Option<Playback> {
        if let Phase::Replaying(playback, _) = self.phase { Some(playback) } else { None }
    }

    /// Starts to play out the moves ahead.
    pub fn play_on(&mut self, playback: Playback) {
        self.phase = match self.phase {
            Phase::Preparing => return,
            Phase::ToMove(side) => Phase::Replaying(playback, Status::ToMove(side)),
            Phase::Over(outcome) => Phase::Replaying(playback, Status::Over(outcome)),
            Phase::Replaying(_, status) => Phase::Replaying(playback, status),
        };
    }

    /// Starts to play out `line`.
    pub fn play_out(&mut self, line: &[G::Move], playback: Playback) {
        self.remarks.truncate(self.history.at());
        match playback {
            Playback::Solution => self.history.queue_solution(line, self.is_finished),
            _ => self.history.queue(line),
        }
        self.play_on(playback);
    }

    /// Starts to replay a solver's line from the start. It is only shown, so it counts for nothing.
    pub fn demonstrate(&mut self, line: &[G::Move]) {
        self.history.demonstrate(line);
        self.plan = line.to_vec();
        self.update_phase();
        self.play_on(Playback::Replay);
    }

    /// Returns to the player's own line, if a solver's is only being shown. Returns whether it was.
    pub fn end_demonstration(&mut self) -> bool {
        let has_ended = self.history.end_demonstration();
        if has_ended {
            self.plan.clear();
            self.update_phase();
        }
        has_ended
    }

    /// Starts to play out the last moves, if nothing is left to decide.
    pub fn finish_if_decided(&mut self) {
        if let Phase::ToMove(_) = self.phase
            && let Some(line) = self.position().finish()
        {
            self.play_out(&line, Playback::Finish);
        }
    }

    /// Plays the playback's next move, and returns it.
    pub fn step(&mut self) -> Option<G::Move> {
        let playback = self.playback()?;
        self.stop();
        let played = match (playback, self.phase, self.history.ahead().first()) {
            (Playback::Replay, ..) => self.redo_one(),
            (_, Phase::ToMove(side), Some(&mv)) => self.submit(side, mv).is_ok().then_some(mv),
            _ => None,
        };
        if playback == Playback::Solution {
            self.history.set_ended_by_solver(true);
        }
        let has_more = played.is_some() && !self.history.ahead().is_empty();
        match playback {
            Playback::Replay => self.play_on(playback),
            Playback::Solution | Playback::Finish if has_more => self.play_on(playback),
            _ => {}
        }
        played
    }

    pub fn stop(&mut self) {
        if let Phase::Replaying(_, status) = self.phase {
            self.phase = status.into();
        }
    }
}
