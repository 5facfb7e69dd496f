//! One pass of beam search: jump by jump, keeping only the most promising positions.

use super::score::Score;
use super::space::{MaskedJump, Space};
use crate::engine::search::Search;
use crate::games::peg::board::Pegs;
use crate::games::peg::goal::Goal;
use crate::games::peg::hole::Jump;

/// A child that ranks further than this from the best of its parents is taken to rank just so far.
const RANKS: i32 = 2048;
/// A hole has at most eight jumps, so a jump's index fits in this many bits.
const JUMP_BITS: u32 = 10;
/// The most positions that one pass keeps, in all and in one layer, which bounds its memory.
const MAX_KEPT: usize = 8_000_000;
const MAX_WIDTH: usize = 300_000;

/// The widths for passes from a position with so many pegs, each `growth` times the last, up to the widest.
pub fn widths(first: usize, growth: usize, pegs: usize) -> impl Iterator<Item = usize> {
    let widest = MAX_WIDTH.min(MAX_KEPT / pegs.max(1));
    std::iter::successors(Some(first), move |&width| (width < widest).then(|| (width * growth).min(widest)))
}

/// A position that the beam keeps.
#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub pegs: Pegs,
    score: i32,
    /// Since the start of the search.
    pub moves: u8,
    /// The hole from which a jump would be a part of the last move.
    pub landed: Option<u8>,
    /// Whether another node has these pegs in as few moves, so that this one need only go on with its chain.
    only_goes_on: bool,
}

impl Node {
    pub fn root(pegs: Pegs, landed: Option<usize>) -> Self {
        Self { pegs, score: 0, moves: 0, landed: landed.map(|hole| hole as u8), only_goes_on: false }
    }

    #[inline]
    fn after(&self, jump: &MaskedJump) -> Self {
        let moves = self.moves + u8::from(self.landed != Some(jump.begins));
        Self { pegs: self.pegs ^ jump.flips, moves, landed: Some(jump.ends), ..*self }
    }
}

pub enum Admission {
    Whole,
    OnlyToGoOn,
    Refused,
}

/// What a pass is after, beyond a low score.
pub trait Objective {
    /// Called before each layer, whose positions have so many pegs.
    fn begin_layer(&mut self, pegs: usize);

    /// What is added to a node's score to rank it.
    fn cost(&self, _: &Node) -> i32 {
        0
    }

    /// Nodes come best first. One may be refused only if nothing is lost by that.
    fn admit(&mut self, node: &Node) -> Admission;
}

pub struct Beam<'a> {
    pub space: &'a Space,
    pub score: &'a Score,
    pub goal: Goal,
    /// The pass ends with this many pegs, or once it has met the goal.
    pub floor: usize,
    /// With none, it keeps every position or runs out of budget.
    pub width: Option<usize>,
}

pub struct Pass {
    /// A line to the goal in the fewest moves that were met, or else the longest line.
    pub line: Vec<Jump>,
    pub meets_goal: bool,
    /// Whether nothing was dropped, so that every position that matters was seen.
    pub exhaustive: bool,
    pub generated: u64,
}

/// A position, as its parent's place in the layer before and the jump from there.
#[derive(Debug, Clone, Copy)]
struct Link(u32);

impl Link {
    fn new(parent: usize, jump: usize) -> Self {
        Self((parent << JUMP_BITS | jump) as u32)
    }

    fn parent(self) -> usize {
        (self.0 >> JUMP_BITS) as usize
    }

    fn jump(self) -> usize {
        (self.0 % (1 << JUMP_BITS)) as usize
    }
}

impl Beam<'_> {
    pub fn run(&self, root: Node, objective: &mut impl Objective, search: &mut Search) -> Pass {
        let mut pass = Pass { line: Vec::new(), meets_goal: false, exhaustive: true, generated: 0 };
        let (mut layer, mut trail) = (vec![root], Vec::new());
        let mut children: Vec<(i16, Link)> = Vec::new();
        for pegs in (self.floor..root.pegs.count_ones() as usize).rev() {
            objective.begin_layer(pegs);
            pass.exhaustive &= self.expand(&layer, objective, &mut children, search);
            pass.generated += children.len() as u64;

            // Narrow the beam as the budget runs low, so that the pass still reaches its end.
            let jumps_left = (pegs - self.floor) as u64;
            let affordable = search.remaining().saturating_sub(jumps_left) / (jumps_left * 3 / 4 + 1) + 1;
            let width = self.width.filter(|_| jumps_left > 0).map(|width| affordable.min(width as u64) as usize);
            let (mut next, mut links) = (Vec::new(), Vec::new());
            for link in in_order(&children) {
                let parent = &layer[link.parent()];
                let node = parent.after(&self.space.jumps[link.jump()]);
                let only_goes_on = match objective.admit(&node) {
                    Admission::Refused => continue,
                    admission => matches!(admission, Admission::OnlyToGoOn),
                };
                if Some(next.len()) == width {
                    pass.exhaustive = false;
                    break;
                }
                next.push(Node {
                    score: parent.score + self.score.change(parent.pegs, link.jump()),
                    only_goes_on,
                    ..node
                });
                links.push(link);
            }
            if next.is_empty() {
                break;
            }
            links.shrink_to_fit();
            trail.push(links);
            layer = next;
            if pegs == self.goal.pegs() && layer.iter().any(|node| self.goal.is_met(node.pegs)) {
                break;
            }
        }
        let winner = (0..layer.len()).filter(|&at| self.goal.is_met(layer[at].pegs)).min_by_key(|&at| layer[at].moves);
        Pass { line: self.line_to(winner.unwrap_or(0), &trail), meets_goal: winner.is_some(), ..pass }
    }

    /// Lists every jump from `layer`, with its rank. Returns false if the budget ran out first.
    fn expand(
        &self,
        layer: &[Node],
        objective: &impl Objective,
        children: &mut Vec<(i16, Link)>,
        search: &mut Search,
    ) -> bool {
        children.clear();
        let best = layer[0].score + objective.cost(&layer[0]);
        let mut open = vec![0; self.space.jumps.len() + 1];
        for (parent, node) in layer.iter().enumerate() {
            if !search.step() {
                return false;
            }
            let jumps = match node.landed {
                Some(hole) if node.only_goes_on => self.space.jumps_from(hole),
                _ => 0..self.space.jumps.len(),
            };
            // Which jumps are open is too irregular to predict, so they are listed with no branch.
            let mut found = 0;
            for (at, jump) in jumps.clone().zip(&self.space.jumps[jumps]) {
                open[found] = at;
                found += usize::from(jump.is_open(node.pegs));
            }
            for &at in &open[..found] {
                let cost = objective.cost(&node.after(&self.space.jumps[at]));
                let rank = node.score + self.score.change(node.pegs, at) + cost - best;
                children.push((rank.clamp(-RANKS, RANKS - 1) as i16, Link::new(parent, at)));
            }
        }
        true
    }

    fn line_to(&self, mut at: usize, trail: &[Vec<Link>]) -> Vec<Jump> {
        let mut line = Vec::new();
        for links in trail.iter().rev() {
            line.push(self.space.jumps[links[at].jump()].jump);
            at = links[at].parent();
        }
        line.reverse();
        line
    }
}

/// A counting sort by rank.
fn in_order(children: &[(i16, Link)]) -> Vec<Link> {
    let ranks = || children.iter().map(|&(rank, _)| rank);
    let (Some(lowest), Some(highest)) = (ranks().min(), ranks().max()) else { return Vec::new() };
    let mut places = vec![0; (highest - lowest) as usize + 2];
    ranks().for_each(|rank| places[(rank - lowest) as usize + 1] += 1);
    (1..places.len()).for_each(|at| places[at] += places[at - 1]);
    let mut sorted = vec![Link(0); children.len()];
    for &(rank, link) in children {
        let place = &mut places[(rank - lowest) as usize];
        sorted[*place] = link;
        *place += 1;
    }
    sorted
}
