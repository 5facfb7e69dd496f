//! One pass of beam search: jump by jump, keeping only the most promising positions.

use rustc_hash::FxHashSet;

use super::score::Score;
use super::space::Space;
use crate::engine::search::Search;
use crate::games::peg::board::{Board, Pegs};
use crate::games::peg::hole::Jump;

pub struct Beam<'a> {
    pub board: &'a Board,
    pub space: &'a Space,
    pub score: &'a Score,
    pub width: usize,
}

pub struct Pass {
    /// The longest line met, and one to the goal if there was one.
    pub line: Vec<Jump>,
    pub meets_goal: bool,
    /// Whether nothing was dropped, so that every reachable position was seen.
    pub exhaustive: bool,
    pub generated: u64,
}

/// A position, as its parent's place in the layer before and the jump from there.
#[derive(Debug, Clone, Copy)]
struct Link {
    parent: u32,
    jump: u16,
    /// Relative to the best position in the parent's layer.
    score: i16,
}

impl Beam<'_> {
    pub fn run(&self, start: Pegs, search: &mut Search) -> Pass {
        let mut pass = Pass { line: Vec::new(), meets_goal: false, exhaustive: true, generated: 0 };
        let mut layer = vec![(start, 0)];
        let mut trail: Vec<Vec<Link>> = Vec::new();
        let mut children = Vec::new();
        let mut seen = FxHashSet::default();
        for jumps_left in (0..u64::from(start.count_ones()) - 1).rev() {
            pass.exhaustive &= self.expand(&layer, &mut children, search);
            pass.generated += children.len() as u64;
            children.sort_by_key(|child| child.score);
            let Some(&Link { score: lowest, .. }) = children.first() else { break };

            // Narrow the beam as the budget runs low, so that the pass still reaches its end.
            let affordable = search.remaining().saturating_sub(jumps_left) / (jumps_left / 2 + 1) + 1;
            let width = if jumps_left == 0 { usize::MAX } else { affordable.min(self.width as u64) as usize };
            let (mut next, mut links) = (Vec::new(), Vec::new());
            seen.clear();
            for &child in &children {
                let pegs = layer[child.parent as usize].0 ^ self.space.jumps[usize::from(child.jump)].flips;
                if !seen.insert(self.space.canonical(pegs)) {
                    continue;
                }
                if next.len() == width {
                    pass.exhaustive = false;
                    break;
                }
                next.push((pegs, i32::from(child.score) - i32::from(lowest)));
                links.push(child);
            }
            trail.push(links);
            layer = next;
        }
        let winner = layer.iter().position(|&(pegs, _)| self.board.meets_goal(pegs));
        pass.meets_goal = winner.is_some();
        let mut at = winner.unwrap_or(0);
        for links in trail.iter().rev() {
            pass.line.push(self.space.jumps[usize::from(links[at].jump)].jump);
            at = links[at].parent as usize;
        }
        pass.line.reverse();
        pass
    }

    /// Lists every jump from `layer`. Returns false if the budget ran out first.
    fn expand(&self, layer: &[(Pegs, i32)], children: &mut Vec<Link>, search: &mut Search) -> bool {
        children.clear();
        for (&(pegs, score), parent) in layer.iter().zip(0..) {
            if !search.step() {
                return false;
            }
            for (open, jump) in self.space.jumps.iter().zip(0..).filter(|(jump, _)| jump.is_open(pegs)) {
                let score = (score + self.score.change(pegs, open)).min(i16::MAX.into()) as i16;
                children.push(Link { parent, jump, score });
            }
        }
        true
    }
}
