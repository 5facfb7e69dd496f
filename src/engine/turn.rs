//! Who plays, whose turn it is, and how a game can end.

use serde::{Deserialize, Serialize};

/// A game for one has only `Side::One`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    One,
    Two,
}

/// Who makes a side's moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    /// Someone at this terminal.
    Here,
    Computer,
    /// Someone at another terminal, through a room.
    Friend,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seats {
    Solo,
    Pair(Seat, Seat),
}

impl Seats {
    pub fn of(self, side: Side) -> Seat {
        match (self, side) {
            (Self::Solo, _) => Seat::Here,
            (Self::Pair(seat, _), Side::One) | (Self::Pair(_, seat), Side::Two) => seat,
        }
    }

    pub fn are_all_here(self) -> bool {
        matches!(self, Self::Solo | Self::Pair(Seat::Here, Seat::Here))
    }

    pub fn has_friend(self) -> bool {
        matches!(self, Self::Pair(Seat::Friend, _) | Self::Pair(_, Seat::Friend))
    }

    /// The side of the only person at this terminal. Two who share it have none, and nor has a watcher.
    pub fn own_side(self) -> Option<Side> {
        match self {
            Self::Pair(Seat::Here, Seat::Here) | Self::Pair(Seat::Friend, Seat::Friend) => None,
            Self::Pair(_, Seat::Here) => Some(Side::Two),
            Self::Solo | Self::Pair(..) => Some(Side::One),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Won(Side),
    Drawn,
    /// A game for one has ended short of its goal.
    Stuck,
}

/// What the rules say of a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    ToMove(Side),
    Over(Outcome),
}
