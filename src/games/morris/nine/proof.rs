//! Proves wins and losses, by a search that leaves nothing out and keeps to the rules for draws.

use super::super::value::Value;
use super::endgames::Endgames;
use super::node::{Node, Ply, QUIET_PLIES, Root};
use super::rings::ALL;
use super::transpositions::Transpositions;
use crate::engine::search::Search;

/// No budget reaches so far, except along lines that are all but forced.
pub const MAX_PLIES: u8 = 61;

/// What is known of one side's win from a position.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// It takes at least so many plies.
    at_least: u8,
    at_most: Option<u8>,
}

struct Prover<'a> {
    endgames: Option<&'a Endgames>,
    /// The positions that have come twice, and so would be a draw. One that has come once changes nothing, since a
    /// shortest win never repeats itself.
    barred: Vec<Node>,
    table: Transpositions<Entry>,
    /// The moves of each position on the way here.
    moves: Vec<Ply>,
}

/// The value of each of `plies` to the player who makes it, where that can be proved. It tries one ply more at a time,
/// up to `most_plies` counting the move itself, so it finds the shortest wins.
pub fn values(root: &Root, plies: &[Ply], most_plies: u8, search: &mut Search) -> Vec<Option<Value>> {
    let mut prover = Prover {
        endgames: Endgames::near(root.node, search),
        barred: seen_twice(root),
        table: Transpositions::for_nodes(search.remaining()),
        moves: Vec::new(),
    };
    let after = |ply: Ply| place_after((root.node, root.earlier.len()), ply);
    let mut values: Vec<_> = plies.iter().map(|&ply| prover.known_value(after(ply)).map(Value::back)).collect();
    for left in 0..most_plies {
        for (&ply, value) in plies.iter().zip(&mut values).filter(|(_, value)| value.is_none()) {
            match prover.ends_within(after(ply), left, search) {
                Some(true) => *value = Some(Value::ending_in(left + 1)),
                Some(false) => {}
                None => return values,
            }
        }
    }
    values
}

fn seen_twice(root: &Root) -> Vec<Node> {
    let latest = root.earlier.iter().chain([&root.node]).enumerate();
    latest.filter(|&(at, node)| root.earlier[..at].contains(node)).map(|(_, &node)| node).collect()
}

/// A position, and the plies since a disc was placed or taken.
type Place = (Node, usize);

#[inline(always)]
fn place_after((node, quiet): Place, ply: Ply) -> Place {
    (node.after(ply), if ply.is_quiet() { quiet + 1 } else { 0 })
}

impl Prover<'_> {
    /// The value, if the rules or an endgame table give it.
    fn known_value(&self, (node, quiet): Place) -> Option<Value> {
        if node.is_lost() {
            return Some(Value::LOST);
        }
        if quiet >= QUIET_PLIES || self.barred.contains(&node) {
            return Some(Value::DRAW);
        }
        // The table ignores both rules for draws, so its win holds only where neither can interrupt it.
        let avoids_draws = |plies: u8| quiet + usize::from(plies) <= QUIET_PLIES && !self.may_repeat(node);
        self.endgames?.value(node).filter(|value| value.plies().is_none_or(avoids_draws))
    }

    /// Whether a barred position could still come, which it cannot after a capture.
    fn may_repeat(&self, node: Node) -> bool {
        let discs = |node: &Node| node.totals().iter().sum::<usize>();
        self.barred.first().is_some_and(|barred| discs(barred) == discs(&node))
    }

    /// With an odd number of plies, whether the mover can force a win in so many. With an even number, whether the
    /// other side can. It gives nothing once it has been stopped.
    fn ends_within(&mut self, place @ (node, quiet): Place, plies: u8, search: &mut Search) -> Option<bool> {
        search.step().then_some(())?;
        if let Some(value) = self.known_value(place) {
            return Some(value.plies().is_some_and(|needed| needed <= plies && needed % 2 == plies % 2));
        }
        let is_attacking = plies % 2 == 1;
        // Nobody is blocked while discs are in hand, so until then only captures can win.
        let captures_needed = node.totals()[usize::from(is_attacking)] - 2;
        if plies == 0 || node.unplaced > plies && captures_needed > usize::from(plies.div_ceil(2)) {
            return Some(false);
        }
        let key = node.key() | u64::from(is_attacking) << 63;
        // Near the draw for lack of a capture, the answer depends on the way here.
        let is_cacheable = quiet + usize::from(plies) <= QUIET_PLIES;
        let mut entry = self.table.get(key).filter(|_| is_cacheable).unwrap_or_default();
        if plies < entry.at_least || entry.at_most.is_some_and(|most| most <= plies) {
            return Some(plies >= entry.at_least);
        }

        // The attacker needs one move that wins, and the defender one that holds.
        let has_such_a_move = self.any_move_gives(is_attacking, place, plies, search)?;
        let ends = has_such_a_move == is_attacking;
        if ends {
            entry.at_most = Some(plies);
        } else {
            entry.at_least = plies + 1;
        }
        if is_cacheable {
            self.table.set(key, entry);
        }
        Some(ends)
    }

    /// Whether `ends_within` is `wanted` after some move. It tries mills first, then blocks, and then the rest.
    fn any_move_gives(
        &mut self,
        wanted: bool,
        place @ (node, _): Place,
        plies: u8,
        search: &mut Search,
    ) -> Option<bool> {
        let (closing, threats) = (node.closing_points(node.mine), node.closing_points(node.theirs));
        for targets in [closing, threats & !closing, ALL & !(closing | threats)] {
            let first = self.moves.len();
            node.for_each_ply_to(targets, |ply| self.moves.push(ply));
            for index in first..self.moves.len() {
                let next = place_after(place, self.moves[index]);
                if self.ends_within(next, plies - 1, search)? == wanted {
                    self.moves.truncate(first);
                    return Some(true);
                }
            }
            self.moves.truncate(first);
        }
        Some(false)
    }
}
