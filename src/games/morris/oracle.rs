//! The six men's table's values, corrected for a game's history: a position that has come twice is a draw if it comes
//! again.
//!
//! One that has come only once changes nothing, since a winning line never repeats itself. So this finds the
//! positions whose best lines all pass through one that has come twice, and works just those out afresh.

use rustc_hash::{FxHashMap, FxHashSet};

use super::colour::Colour;
use super::position::Position;
use super::state::{Move, State};
use super::table::{Table, parents};
use super::value::Value;
use crate::engine::game::Game;
use crate::engine::sorting::sorted_by_key;

type Turn = (State, Colour);

pub struct Oracle<'a> {
    table: &'a Table,
    position: &'a Position,
    corrected: FxHashMap<Turn, Value>,
}

impl<'a> Oracle<'a> {
    pub fn new(table: &'a Table, position: &'a Position) -> Self {
        let seen_twice: Vec<_> =
            position.seen_twice().filter(|&(state, _)| table.value(state) != Value::DRAW).collect();
        let mut oracle =
            Self { table, position, corrected: seen_twice.iter().map(|&turn| (turn, Value::DRAW)).collect() };
        let stale = sorted_by_key(oracle.invalidate(seen_twice), |&(state, _)| table.value(state).plies());
        oracle.work_out(&stale);
        oracle
    }

    /// Makes a draw, for now, of each position whose value rests on those in `queue`. Returns them.
    fn invalidate(&mut self, mut queue: Vec<Turn>) -> Vec<Turn> {
        let mut stale = Vec::new();
        while let Some((state, colour)) = queue.pop() {
            parents(state, self.table.rules, |parent| {
                let (turn, took_a_disc) = ((parent, colour.other()), parent.theirs != state.mine);
                if !took_a_disc && !self.corrected.contains_key(&turn) && self.best(turn) != self.table.value(parent) {
                    self.corrected.insert(turn, Value::DRAW);
                    queue.push(turn);
                    stale.push(turn);
                }
            });
        }
        stale
    }

    /// Goes through `stale` until nothing changes. A position is looked at again only if one after it has.
    fn work_out(&mut self, stale: &[Turn]) {
        let mut resolved = FxHashSet::default();
        while resolved.len() < stale.len() {
            for &turn @ (state, colour) in stale {
                if !resolved.insert(turn) {
                    continue;
                }
                let value = self.best(turn);
                if self.corrected.insert(turn, value) != Some(value) {
                    parents(state, self.table.rules, |parent| _ = resolved.remove(&(parent, colour.other())));
                }
            }
        }
    }

    /// What a move gives the player who makes it.
    fn of_move(&self, (state, colour): Turn, mv: Move) -> Value {
        let after = state.after(mv);
        self.corrected.get(&(after, colour.other())).copied().unwrap_or_else(|| self.table.value(after)).back()
    }

    fn best(&self, turn: Turn) -> Value {
        let mut best = Value::LOST;
        turn.0.all_moves(self.table.rules, |mv| {
            best = std::cmp::max_by_key(best, self.of_move(turn, mv), |value| value.merit());
            true
        });
        best
    }

    /// Each legal move and its value.
    pub fn moves(&self) -> Vec<(Move, Value)> {
        let turn = (self.position.state(), self.position.turn());
        self.position.legal_moves().into_iter().map(|mv| (mv, self.of_move(turn, mv))).collect()
    }
}
