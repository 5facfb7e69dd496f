//! The computer player. The weaker levels use the same table, but see only so far into it, so they
//! go wrong as people do: by missing what lies too far ahead.

use super::board::points;
use super::oracle::Oracle;
use super::state::{Move, State};
use super::table::{Table, Value};
use crate::engine::rng::Rng;
use crate::engine::search::Verdict;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Perfect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opponent {
    /// A second person at the keyboard.
    Human,
    Computer(Level),
    /// Someone at another terminal.
    Friend,
}

impl Opponent {
    pub const NAMES: [(&str, Self); 6] = [
        ("human", Self::Human),
        ("easy", Self::Computer(Level::Easy)),
        ("medium", Self::Computer(Level::Medium)),
        ("hard", Self::Computer(Level::Hard)),
        ("perfect", Self::Computer(Level::Perfect)),
        ("friend", Self::Friend),
    ];
}

impl Level {
    /// How many plies ahead it sees an ending, and the per cent of turns on which it looks for
    /// the other player's mills.
    fn snapshot(self) -> (u8, usize) {
        match self {
            Self::Easy => (1, 30),
            Self::Medium => (6, 85),
            Self::Hard => (22, 100),
            Self::Perfect => (u8::MAX, 100),
        }
    }

    /// The move, or none if the game is over. `rng` decides between equals.
    pub fn choose(self, oracle: &Oracle, rng: &mut Rng) -> Option<Move> {
        let (table, state) = (oracle.table, oracle.position.state());
        let (horizon, alertness) = self.snapshot();
        let is_alert = rng.below(100) < alertness;
        let mut moves = oracle.moves();
        rng.shuffle(&mut moves);
        let chosen = moves.into_iter().max_by_key(|&(mv, value)| {
            let after = state.after(mv);
            let value = Some(value).filter(|value| value.plies() <= Some(horizon));
            let looks = if self == Self::Perfect {
                traps(table, after)
            } else {
                heuristic_score(table, mv, after, is_alert, rng)
            };
            (value.unwrap_or(Value::DRAW).merit(), looks)
        });
        chosen.map(|(mv, _)| mv)
    }
}

/// How many of the replies to a move would lose.
pub fn traps(table: &Table, after: State) -> i32 {
    let loses = |&reply: &Move| table.value(after.after(reply)).verdict() == Verdict::Win;
    after.moves(table.rules).iter().filter(|reply| loses(reply)).count() as i32
}

/// How a move looks to someone who does not calculate: take, do not be taken, and keep room.
fn heuristic_score(table: &Table, mv: Move, after: State, is_alert: bool, rng: &mut Rng) -> i32 {
    let can_take = |state: State| !state.all_moves(table.rules, |mv| mv.takes.is_none());
    let room = |discs| points(discs).map(|disc| (disc.neighbours() & after.empty()).count_ones() as i32).sum::<i32>();
    let threatens = can_take(State { mine: after.theirs, theirs: after.mine, ..after });
    let care = if is_alert { 2 * (room(after.theirs) - room(after.mine)) - 30 * i32::from(can_take(after)) } else { 0 };
    40 * i32::from(mv.takes.is_some()) + 3 * i32::from(threatens) + care + rng.below(8) as i32
}
