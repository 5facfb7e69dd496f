//! Turns a nine men's position and its moves into the engine's, and back.

use super::board::{Board, Point, Points};
use super::colour::Colour;
use super::nine::node::{NOWHERE, Node, Ply, Root};
use super::nine::rings::{Bits, IN_READING_ORDER};
use super::position::Position;
use super::state::{Move, Rules, State};

fn bit_of(point: Point) -> u8 {
    IN_READING_ORDER[point.index()]
}

fn bits_of(set: Points) -> Bits {
    Board::Nine.points(set).map(|point| 1 << bit_of(point)).sum()
}

pub fn points_of(bits: Bits) -> Points {
    Board::Nine.every_point().filter(|&point| bits >> bit_of(point) & 1 == 1).map(Point::bit).sum()
}

pub fn root_of(position: &Position) -> Root {
    let node = |state: State, plies_ago: usize| Node {
        mine: bits_of(state.mine),
        theirs: bits_of(state.theirs),
        unplaced: state.unplaced,
        is_reds_turn: (position.turn() == Colour::Red) == plies_ago.is_multiple_of(2),
        has_flying: position.rules == Rules::Nine,
    };
    let earlier = position.earlier().iter().enumerate().map(|(at, &state)| node(state, position.earlier().len() - at));
    Root { node: node(position.state(), 0), earlier: earlier.collect() }
}

pub fn ply_of(mv: Move) -> Ply {
    Ply { from: mv.from.map_or(NOWHERE, bit_of), to: bit_of(mv.to), takes: mv.takes.map_or(NOWHERE, bit_of) }
}

pub fn move_of(ply: Ply) -> Move {
    let point = |bit| Board::Nine.every_point().find(|&point| bit_of(point) == bit);
    Move { from: point(ply.from), to: point(ply.to).unwrap_or(Board::Nine.nth(0)), takes: point(ply.takes) }
}
