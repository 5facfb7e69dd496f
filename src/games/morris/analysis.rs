//! What a position and its moves are worth, on either board. Six men asks its solved table. Nine men proves what it
//! can, and estimates the rest.

use std::cmp::Reverse;

use super::bitboards::{move_of, ply_of, root_of};
use super::board::Board;
use super::nine::endgames::Endgames;
use super::nine::evaluation::expectation;
use super::nine::proof::{self, MAX_PLIES};
use super::nine::search::{Engine, MAX_DEPTH, Wanted};
use super::nine::weights::TUNED;
use super::oracle::Oracle;
use super::position::{End, Position};
use super::state::Move;
use super::table::Table;
use super::value::Value;
use crate::engine::advice::Grade;
use crate::engine::game::Game;
use crate::engine::rng::Rng;
use crate::engine::search::{Search, Verdict};
use crate::engine::sorting::sorted_by_key;

/// The share of a search's nodes that goes on proofs is one in so many.
const PROOF_SHARE: u64 = 3;

pub struct Analysis {
    /// For the player to move.
    pub grade: Grade,
    /// Each legal move, the best first.
    pub moves: Vec<(Move, Grade)>,
}

/// Each legal move, with its value if that has been proved.
pub struct Proofs<'a> {
    position: &'a Position,
    moves: Vec<(Move, Option<Value>)>,
}

fn grade_of(value: Value) -> Grade {
    match (value.verdict(), value.plies()) {
        (Verdict::Win, Some(plies)) => Grade::Win(plies),
        (_, Some(plies)) => Grade::Loss(plies),
        (_, None) => Grade::Draw,
    }
}

/// However sure the search is, it has proved nothing, so this is never 0 or 100.
fn estimate_of(score: i32) -> Grade {
    Grade::Estimate((100.0 * expectation(score as f32)).round().clamp(1.0, 99.0) as u8)
}

/// Grades every move, within so many nodes.
pub fn analyze(position: &Position, nodes: u64, search: &mut Search) -> Analysis {
    search.within(nodes, |search| Proofs::find_in_share(position, search).with_estimates(search))
}

/// The strongest move within so many nodes, and what the position is worth. `rng` decides between equals.
pub fn best_move(position: &Position, nodes: u64, rng: &mut Rng, search: &mut Search) -> Option<(Move, Grade)> {
    search.within(nodes, |search| match Proofs::find_in_share(position, search) {
        proofs if proofs.value().is_some() => proofs.proved_best(rng, search),
        proofs => proofs.estimated_best(rng, search),
    })
}

/// `moves` with their scores from a nine men's search, the best first.
pub fn ranked(position: &Position, moves: &[Move], depth: u8, wanted: Wanted, search: &mut Search) -> Vec<(Move, i32)> {
    let (root, mut engine) = (root_of(position), Engine::new(&TUNED, search.remaining()));
    engine.endgames = Endgames::near(root.node, search);
    let plies: Vec<_> = moves.iter().copied().map(ply_of).collect();
    let found = engine.rank(&root, &plies, depth, wanted, search);
    found.moves.into_iter().map(|scored| (move_of(scored.ply), scored.score)).collect()
}

impl<'a> Proofs<'a> {
    /// It goes on until every move is proved, or `search` stops it.
    pub fn find(position: &'a Position, search: &mut Search) -> Self {
        let moves = match position.board() {
            Board::Six => {
                let moves = Oracle::new(Table::get(position.rules, search), position).moves();
                moves.into_iter().map(|(mv, value)| (mv, Some(value))).collect()
            }
            Board::Nine => {
                let moves = position.legal_moves();
                let plies: Vec<_> = moves.iter().copied().map(ply_of).collect();
                moves.into_iter().zip(proof::values(&root_of(position), &plies, MAX_PLIES, search)).collect()
            }
        };
        Self { position, moves }
    }

    fn find_in_share(position: &'a Position, search: &mut Search) -> Self {
        search.within(search.remaining() / PROOF_SHARE, |search| Self::find(position, search))
    }

    pub fn moves(&self) -> &[(Move, Option<Value>)] {
        &self.moves
    }

    /// The position's value. One winning move proves it, and otherwise it takes every move.
    fn value(&self) -> Option<Value> {
        let ended = if self.position.end().is_some_and(End::is_draw) { Value::DRAW } else { Value::LOST };
        let best = self.moves.iter().filter_map(|&(_, value)| value).max_by_key(|value| value.merit()).unwrap_or(ended);
        (best.verdict() == Verdict::Win || self.moves.iter().all(|(_, value)| value.is_some())).then_some(best)
    }

    fn moves_where(&self, is_wanted: impl Fn(Option<Value>) -> bool) -> Vec<Move> {
        self.moves.iter().filter(|&&(_, value)| is_wanted(value)).map(|&(mv, _)| mv).collect()
    }

    /// Estimates the other moves, until `search` stops it.
    pub fn with_estimates(self, search: &mut Search) -> Analysis {
        let mut moves: Vec<_> = self.moves.iter().filter_map(|&(mv, value)| Some((mv, grade_of(value?)))).collect();
        let open = self.moves_where(|value| value.is_none());
        if !open.is_empty() {
            let scored = ranked(self.position, &open, MAX_DEPTH, Wanted::Every, search);
            moves.extend(scored.into_iter().map(|(mv, score)| (mv, estimate_of(score))));
        }
        let moves = sorted_by_key(moves, |&(_, grade)| Reverse(grade.merit()));
        let grade = self.value().map_or_else(|| Grade::Estimate(moves[0].1.per_cent()), grade_of);
        Analysis { grade, moves }
    }

    /// The move that has the position's value, if that is proved, and that sets the most traps.
    pub fn proved_best(&self, rng: &mut Rng, search: &mut Search) -> Option<(Move, Grade)> {
        let value = self.value()?;
        let mut best = self.moves_where(|own| own == Some(value));
        rng.shuffle(&mut best);
        Some((best.into_iter().max_by_key(|&mv| traps(self.position, mv, search))?, grade_of(value)))
    }

    fn estimated_best(&self, rng: &mut Rng, search: &mut Search) -> Option<(Move, Grade)> {
        let mut not_lost = self.moves_where(|value| value.is_none_or(|value| value.verdict() != Verdict::Loss));
        rng.shuffle(&mut not_lost);
        let &(mv, score) = ranked(self.position, &not_lost, MAX_DEPTH, Wanted::Best, search).first()?;
        Some((mv, estimate_of(score)))
    }
}

/// How many of the replies to a move would lose, if a table can tell.
pub fn traps(position: &Position, mv: Move, search: &mut Search) -> usize {
    let (after, rules) = (position.state().after(mv), position.rules);
    let value_after = |reply| match position.board() {
        Board::Six => Some(Table::get(rules, search).value(after.after(reply))),
        Board::Nine => {
            let node = root_of(position).node.after(ply_of(mv)).after(ply_of(reply));
            Endgames::near(node, search)?.value(node)
        }
    };
    after.moves(rules).into_iter().filter_map(value_after).filter(|value| value.verdict() == Verdict::Win).count()
}
