//! Tests of Morris's rules, table and opponent.

mod nine_engine;
mod nine_rules;
mod opponent;
mod oracle;
mod rules;

use super::analysis::{Analysis, analyze};
use super::opponent::Level;
use super::position::Position;
use super::state::{Move, Rules, State};
use super::table::Table;
use crate::engine::game::Game;
use crate::engine::movefile::play_token;
use crate::engine::rng::Rng;
use crate::engine::search::Search;
use crate::testing::random_game;

const NINE_START: &str = "0000000000000000000000001199";
const START: &str = "00000000000000001166";

fn after(digits: &str, rules: Rules, line: &str) -> Position {
    let mut position = Position::new(&digits.parse().unwrap(), rules).unwrap();
    position.parse_line(line).unwrap().into_iter().for_each(|mv| position.play(mv).unwrap());
    position
}

fn solved(rules: Rules) -> &'static Table {
    Table::get(rules, &mut Search::unmonitored(0))
}

/// Enough for the top level to be strong, and few enough for it to play many games.
const TEST_NODES: u64 = 30_000;

fn choose(level: Level, position: &Position, rng: &mut Rng) -> Option<Move> {
    level.choose(position, rng, &mut Search::unmonitored(TEST_NODES))
}

fn analysis(position: &Position, nodes: u64) -> Analysis {
    analyze(position, nodes, &mut Search::unmonitored(nodes))
}

fn refusal(position: &Position, token: &str) -> String {
    play_token(&mut position.clone(), token, Position::parse).unwrap_err().to_string()
}

fn sequences(state: State, rules: Rules, plies: usize) -> usize {
    let moves = state.moves(rules);
    if plies == 1 { moves.len() } else { moves.iter().map(|&mv| sequences(state.after(mv), rules, plies - 1)).sum() }
}

/// Whether the player to move can force a win within so many plies, by the rules alone.
fn wins_within(position: &Position, plies: u8) -> bool {
    let is_lost = |after: &Position| match after.end() {
        Some(end) => !end.is_draw(),
        None => plies >= 3 && children(after).all(|reply| wins_within(&reply, plies - 2)),
    };
    children(position).any(|after| is_lost(&after))
}

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(|mv| {
        let mut after = position.clone();
        after.play(mv).unwrap();
        after
    })
}

/// Each side slides a disc and slides it back, and then again, stopping at some point.
fn shuffle(position: &mut Position, seed: u64) {
    let (there, _) = random_game(position, seed, 2);
    let back = there.iter().map(|mv| Move { from: Some(mv.to), to: mv.from.unwrap_or(mv.to), takes: None });
    let round: Vec<_> = there.iter().copied().chain(back).collect();
    _ = round.iter().cycle().take(4 + Rng::new(seed).below(4)).try_for_each(|&mv| position.play(mv));
}
