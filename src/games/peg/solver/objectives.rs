//! What a pass of the beam can be after: any line, or one of few moves.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::beam::{Admission, Node, Objective};
use super::english::Table;
use super::regions::Regions;
use super::space::Space;
use crate::games::peg::board::Pegs;

/// Keeps each position once. With a table, it keeps only those that win.
pub struct AnyLine<'a> {
    space: &'a Space,
    table: Option<&'a Table>,
    seen: FxHashSet<Pegs>,
}

impl<'a> AnyLine<'a> {
    pub fn new(space: &'a Space, table: Option<&'a Table>) -> Self {
        Self { space, table, seen: FxHashSet::default() }
    }
}

impl Objective for AnyLine<'_> {
    fn begin_layer(&mut self, _: usize) {
        self.seen.clear();
    }

    #[inline]
    fn admit(&mut self, node: &Node) -> Admission {
        let is_new = self.seen.insert(self.space.canonical(node.pegs, 0).0);
        if is_new && self.table.is_none_or(|table| table.wins(node.pegs)) {
            Admission::Whole
        } else {
            Admission::Refused
        }
    }
}

/// What moves cost beside the score.
#[derive(Debug, Clone, Copy)]
pub struct MoveCosts {
    /// One move: with the last pegs, and with the board full.
    pub per_move: [i32; 2],
    /// The per cent of that which is given back while the peg that has just landed can jump again.
    pub onward: i32,
}

impl MoveCosts {
    pub fn halved(self) -> Self {
        Self { per_move: self.per_move.map(|cost| cost / 2), ..self }
    }
}

/// Keeps each position in its fewest moves, once for each hole that a chain can go on from.
pub struct FewMoves<'a> {
    limits: &'a Limits<'a>,
    costs: MoveCosts,
    per_move: i32,
    /// Whether a position has been refused for having too many moves.
    pub has_met_limit: bool,
    /// By each position's two halves, so that the entries pack closely.
    arrivals: FxHashMap<[u64; 2], Arrivals>,
}

/// The fewest moves to a position, and the holes that such a line has been seen to go on from.
struct Arrivals {
    moves: u8,
    holes: [u8; 7],
}

impl Arrivals {
    const NO_HOLE: u8 = u8::MAX;

    fn new(moves: u8) -> Self {
        Self { moves, holes: [Self::NO_HOLE; 7] }
    }

    /// Returns whether it is new. One that has been crowded out is only searched again.
    fn note(&mut self, hole: u8) -> bool {
        let is_new = !self.holes.contains(&hole);
        if is_new {
            self.holes.rotate_right(1);
            self.holes[0] = hole;
        }
        is_new
    }
}

/// What tells that a position cannot be on a shorter line.
pub struct Limits<'a> {
    pub space: &'a Space,
    pub regions: &'a Regions,
    pub table: Option<&'a Table>,
    pub holes: usize,
    /// A line must have fewer moves than this.
    pub to_beat: usize,
}

impl<'a> FewMoves<'a> {
    pub fn new(limits: &'a Limits<'a>, costs: MoveCosts) -> Self {
        Self { limits, costs, per_move: 0, has_met_limit: false, arrivals: FxHashMap::default() }
    }

    /// The hole that the last move has come to, if it can go on.
    #[inline]
    fn onward(&self, node: &Node) -> Option<u8> {
        node.landed.filter(|&hole| self.limits.space.can_go_on(node.pegs, hole))
    }
}

impl Objective for FewMoves<'_> {
    fn begin_layer(&mut self, pegs: usize) {
        let [late, early] = self.costs.per_move;
        self.per_move = late + (early - late) * pegs as i32 / self.limits.holes as i32;
        self.arrivals.clear();
    }

    #[inline]
    fn cost(&self, node: &Node) -> i32 {
        let back = i32::from(self.costs.onward > 0 && self.onward(node).is_some()) * self.costs.onward;
        (100 * i32::from(node.moves) - back) * self.per_move / 100
    }

    #[inline]
    fn admit(&mut self, node: &Node) -> Admission {
        let Limits { space, regions, table, to_beat, .. } = *self.limits;
        if table.is_some_and(|table| !table.wins(node.pegs)) {
            return Admission::Refused;
        }
        let onward = self.onward(node);
        if usize::from(node.moves) + regions.least_moves(node.pegs, onward) >= to_beat {
            self.has_met_limit = true;
            return Admission::Refused;
        }
        let (pegs, hole) = space.canonical(node.pegs, onward.unwrap_or(0));
        let arrivals = self.arrivals.entry([pegs as u64, (pegs >> 64) as u64]).or_insert(Arrivals::new(u8::MAX));
        match node.moves.cmp(&arrivals.moves) {
            Ordering::Less => {
                *arrivals = Arrivals::new(node.moves);
                if onward.is_some() {
                    arrivals.note(hole);
                }
                Admission::Whole
            }
            Ordering::Equal if onward.is_some() && arrivals.note(hole) => Admission::OnlyToGoOn,
            _ => Admission::Refused,
        }
    }
}
