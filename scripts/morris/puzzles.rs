//! Finds puzzles in the engine's games: positions with a forced win, which one first move gives sooner than any other.

use std::ops::RangeInclusive;

use crate::engine::search::{Search, Verdict};
use crate::engine::sorting::sorted_by_key;
use crate::morris::nine::node::{Node, Root};
use crate::morris::nine::proof;
use crate::morris::nine::rings::{IN_READING_ORDER, size};
use crate::morris::nine::weights::TUNED;
use crate::self_play;

const SEEDS: std::ops::Range<u64> = 1 << 41..(1 << 41) + 2500;
/// The winner's moves.
const LENGTHS: RangeInclusive<u8> = 2..=6;
const OF_EACH_LENGTH: usize = 14;
/// No other first move may win within so many more moves.
const CLEAR_BY: u8 = 1;
/// The defence and the hints must find the proof within their own budgets.
const PROOF_NODES: u64 = 400_000;
const CLEARING_NODES: u64 = 10 * PROOF_NODES;

struct Puzzle {
    /// The seed of its game.
    game: u64,
    node: Node,
    moves: u8,
    first_moves: usize,
}

pub fn print_puzzles() {
    let found = self_play::gather(SEEDS, puzzles_in_game);
    // A game gives one puzzle at most, so that none is the end of another.
    let mut used_games = Vec::new();
    println!("position\tmoves");
    for moves in LENGTHS {
        let of_length: Vec<_> =
            found.iter().filter(|puzzle| puzzle.moves == moves && !used_games.contains(&puzzle.game)).collect();
        // So that no grade is all of one kind, each count of discs gives one puzzle before any gives a second.
        let earlier_alike = |&at: &usize| {
            of_length[..at].iter().filter(|other| other.node.totals() == of_length[at].node.totals()).count()
        };
        let varied = sorted_by_key(0..of_length.len(), earlier_alike).into_iter().map(|at| of_length[at]);
        let mut chosen: Vec<_> = varied.take(OF_EACH_LENGTH).collect();
        assert_eq!(chosen.len(), OF_EACH_LENGTH, "too few wins in {moves}");
        used_games.extend(chosen.iter().map(|puzzle| puzzle.game));
        // With more moves to choose from, it is harder.
        chosen.sort_by_key(|puzzle| puzzle.first_moves);
        chosen.iter().for_each(|puzzle| println!("{}\t{moves}", digits(puzzle.node)));
    }
}

fn puzzles_in_game(seed: u64) -> Vec<Puzzle> {
    let game = self_play::play(seed, &TUNED, 2000);
    let is_won =
        game.last().is_some_and(|turn| turn.node.plies().into_iter().any(|ply| turn.node.after(ply).is_lost()));
    let of_length = |moves: u8| {
        let plies = 2 * moves - 1;
        // The players are weak, so the game may have ended sooner or later than it had to.
        let to_the_end = [plies, plies - 2, plies + 2, plies + 4].map(usize::from);
        let mut candidates = to_the_end.into_iter().filter_map(|left| Some(game[game.len().checked_sub(left)?].node));
        let node = candidates.find(|&node| is_fair(node) && has_one_way(node, plies))?;
        Some(Puzzle { game: seed, node, moves, first_moves: node.plies().len() })
    };
    LENGTHS.filter(|_| is_won).filter_map(of_length).collect()
}

/// It offers a choice, and the winner is not so far ahead that anything would do.
fn is_fair(node: Node) -> bool {
    let [mine, theirs] = node.totals();
    node.plies().len() >= 5 && mine <= theirs + 2
}

fn has_one_way(node: Node, plies: u8) -> bool {
    let is_only_win_within = |horizon: u8, nodes: u64| {
        let mut search = Search::unmonitored(nodes);
        let values = proof::values(&Root::new(node), &node.plies(), horizon, &mut search);
        let wins = values.into_iter().flatten().filter(|value| value.verdict() == Verdict::Win);
        let quick: Vec<_> = wins.filter_map(|value| value.plies()).filter(|&needed| needed <= horizon).collect();
        quick == [plies] && search.remaining() > 0
    };
    is_only_win_within(plies, PROOF_NODES) && is_only_win_within(plies + 2 * CLEAR_BY, CLEARING_NODES)
}

/// The mover is Red.
fn digits(node: Node) -> String {
    let point = |bit: u8| (size(node.mine & 1 << bit) + 2 * size(node.theirs & 1 << bit)).to_string();
    let (points, hands) = (IN_READING_ORDER.map(point).concat(), [node.unplaced.div_ceil(2), node.unplaced / 2]);
    format!("{points}1{}{}{}", u8::from(node.unplaced > 0), hands[0], hands[1])
}
