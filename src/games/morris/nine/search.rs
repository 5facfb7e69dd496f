//! Alpha-beta search with iterative deepening. It looks less deeply at unlikely moves, so its scores are only
//! estimates.

use super::endgames::Endgames;
use super::evaluation::{Weights, evaluate};
use super::node::{NOWHERE, Node, Ply, QUIET_PLIES, Root};
use super::rings::{ALL, size};
use super::transpositions::Transpositions;
use crate::engine::search::{Search, Verdict};
use crate::engine::sorting::sorted_by_key;

/// The score of a game that is won now. Each ply to the win takes one off.
pub const WON: i32 = 30_000;
/// A score beyond this is of an ending that the search has seen.
pub const DECIDED: i32 = WON - 1000;
pub const MAX_DEPTH: u8 = 100;
/// Extensions and captures can take a line past its depth, but never past this.
const MAX_HEIGHT: usize = 160;
/// Reverse futility pruning: a position that is so much better than needed, for each ply left, is not searched.
const FUTILITY_MARGIN: i32 = 110;
const FUTILITY_DEPTH: i32 = 3;

// How soon a move is tried. Any other move has its history, which stays below these.
const FIRST: i32 = 1 << 24;
const CAPTURE: i32 = 1 << 22;
const BLOCK: i32 = 1 << 20;
const KILLER: i32 = 1 << 19;
const MAX_HISTORY: i32 = 1 << 14;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scored {
    pub ply: Ply,
    /// For the player who makes it.
    pub score: i32,
}

/// Whether a search needs the true score of every move, or only of the best, which lets it go deeper.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Best,
    Every,
}

pub struct Found {
    /// The best first.
    pub moves: Vec<Scored>,
    pub depth: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    best: Ply,
    /// An ending is counted from this position, and not from the root.
    score: i16,
    depth: u8,
    bound: Bound,
}

/// Where a position is in the search.
#[derive(Clone, Copy)]
struct Place {
    node: Node,
    /// Plies from the root.
    height: usize,
    /// Plies since a disc was placed or taken.
    quiet: usize,
}

/// It keeps what it has learnt from one search to the next.
pub struct Engine<'a> {
    weights: &'a Weights,
    pub endgames: Option<&'a Endgames>,
    table: Transpositions<Entry>,
    /// By side and the points of a move: how well it has done of late.
    history: [[[i32; 24]; NOWHERE as usize + 1]; 2],
    /// By height: the last move that refuted another there.
    killers: [Ply; MAX_HEIGHT],
    /// The keys of the positions before this one, in the game and then in the search.
    path: Vec<u64>,
    /// The moves of each position on the path, with how soon to try them.
    moves: Vec<(Ply, i32)>,
}

impl Place {
    #[inline(always)]
    fn after(self, ply: Ply) -> Self {
        let quiet = if ply.is_quiet() { self.quiet + 1 } else { 0 };
        Self { node: self.node.after(ply), height: self.height + 1, quiet }
    }

    /// The score of losing here.
    fn lost(self) -> i32 {
        self.height as i32 - WON
    }
}

/// The same score, seen from so many plies further on.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}

impl<'a> Engine<'a> {
    /// `nodes` is about how many it will search, which sets the size of its table.
    pub fn new(weights: &'a Weights, nodes: u64) -> Self {
        Self {
            weights,
            endgames: None,
            table: Transpositions::for_nodes(nodes),
            history: [[[0; 24]; NOWHERE as usize + 1]; 2],
            killers: [Ply::default(); MAX_HEIGHT],
            path: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// Searches `plies` one ply deeper at a time, up to `depth` or until `search` stops it. Of equals, the earlier
    /// wins.
    pub fn rank(&mut self, root: &Root, plies: &[Ply], depth: u8, wanted: Wanted, search: &mut Search) -> Found {
        let place = Place { node: root.node, height: 0, quiet: root.earlier.len() };
        let mut found = Found { moves: plies.iter().map(|&ply| Scored { ply, score: 0 }).collect(), depth: 0 };
        while found.depth < depth {
            self.moves.clear();
            self.path = root.earlier.iter().chain([&root.node]).map(|node| node.key()).collect();
            let depth = i32::from(found.depth);
            let finished = match wanted {
                Wanted::Best => self.move_best_to_front(place, &mut found.moves, depth, search),
                Wanted::Every => self.score_and_sort(place, &mut found.moves, depth, search),
            };
            if finished.is_none() {
                break;
            }
            found.depth += 1;
            // An ending that is well within the depth is unlikely to change with more.
            let is_settled = |scored: &Scored| WON - scored.score.abs() < depth / 2;
            if found.moves.iter().take(if wanted == Wanted::Best { 1 } else { usize::MAX }).all(is_settled) {
                break;
            }
        }
        found
    }

    /// If it is stopped, a better move that it has found so far is at the front all the same.
    fn move_best_to_front(&mut self, at: Place, moves: &mut [Scored], depth: i32, search: &mut Search) -> Option<()> {
        let mut best = -WON;
        for index in 0..moves.len() {
            let next = at.after(moves[index].ply);
            if index > 0 && -self.negamax(next, depth, -best - 1, -best, search)? <= best {
                continue;
            }
            let score = -self.negamax(next, depth, -WON, -best, search)?;
            if score > best {
                (best, moves[index].score) = (score, score);
                moves[..=index].rotate_right(1);
            }
        }
        Some(())
    }

    fn score_and_sort(&mut self, at: Place, moves: &mut [Scored], depth: i32, search: &mut Search) -> Option<()> {
        let mut fresh = moves.to_vec();
        for scored in &mut fresh {
            scored.score = -self.negamax(at.after(scored.ply), depth, -WON, WON, search)?;
        }
        moves.copy_from_slice(&sorted_by_key(fresh, |scored| -scored.score));
        Some(())
    }

    /// The score, if the rules or an endgame table give it. A first repetition is taken for a draw, since it could be
    /// made again.
    #[inline(always)]
    fn known_score(&self, at: Place) -> Option<i32> {
        if at.node.is_lost() {
            return Some(at.lost());
        }
        let since_last_capture = &self.path[self.path.len().saturating_sub(at.quiet)..];
        if at.quiet >= QUIET_PLIES || at.quiet >= 4 && since_last_capture.contains(&at.node.key()) {
            return Some(0);
        }
        let value = self.endgames?.value(at.node)?;
        let lost = at.lost() + i32::from(value.plies().unwrap_or(0));
        Some(match value.verdict() {
            Verdict::Win => -lost,
            Verdict::Loss => lost,
            Verdict::Draw | Verdict::Unknown => 0,
        })
    }

    /// A lead fades as the draw for lack of a capture comes near, so the side that leads gets on with it.
    #[inline(always)]
    fn estimate(&self, at: Place) -> i32 {
        evaluate(at.node, self.weights) * (256 - at.quiet as i32) / 256
    }

    /// Principal variation search. It gives nothing once it has been stopped.
    fn negamax(&mut self, at: Place, depth: i32, mut alpha: i32, beta: i32, search: &mut Search) -> Option<i32> {
        if depth <= 0 || at.height >= MAX_HEIGHT {
            return self.quiesce(at, alpha, beta, search);
        }
        search.step().then_some(())?;
        if let Some(score) = self.known_score(at) {
            return Some(score);
        }
        let (key, is_principal) = (at.node.key(), beta - alpha > 1);
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| !is_principal && i32::from(entry.depth) >= depth) {
            let score = shifted(entry.score.into(), -(at.height as i32));
            // In a null window, a score serves unless it is only a bound on the wrong side.
            let useless = if score >= beta { Bound::AtMost } else { Bound::AtLeast };
            if entry.bound != useless {
                return Some(score);
            }
        }
        if !is_principal && depth <= FUTILITY_DEPTH && beta.abs() < DECIDED {
            let at_least = self.estimate(at) - FUTILITY_MARGIN * depth;
            if at_least >= beta {
                return Some(at_least);
            }
        }

        let first = self.moves.len();
        self.list_moves(at, known.map(|entry| entry.best));
        let count = self.moves.len() - first;
        // A forced move costs no depth.
        let next_depth = depth - i32::from(count > 1);
        let (mut best, mut bound) = (Scored { ply: Ply::default(), score: -WON }, Bound::AtMost);
        self.path.push(key);
        for tried in 0..count {
            let (ply, order) = self.take_next(first + tried);
            let next = at.after(ply);
            let mut score = WON;
            if tried > 0 {
                let reduction = reduction(depth, tried, order, is_principal);
                score = -self.negamax(next, next_depth - reduction, -alpha - 1, -alpha, search)?;
                if score > alpha && reduction > 0 {
                    score = -self.negamax(next, next_depth, -alpha - 1, -alpha, search)?;
                }
            }
            if tried == 0 || alpha < score && score < beta {
                score = -self.negamax(next, next_depth, -beta, -alpha, search)?;
            }
            if score > best.score {
                best = Scored { ply, score };
            }
            if score >= beta {
                bound = Bound::AtLeast;
                self.learn_from_cutoff(at, first..first + tried, ply, depth);
                break;
            }
            if score > alpha {
                (alpha, bound) = (score, Bound::Exact);
            }
        }
        self.path.pop();
        self.moves.truncate(first);
        let score = shifted(best.score, at.height as i32) as i16;
        self.table.set(key, Entry { best: best.ply, score, depth: depth as u8, bound });
        Some(best.score)
    }

    /// Searches only captures, so that no position is judged just before one.
    fn quiesce(&mut self, at: Place, alpha: i32, beta: i32, search: &mut Search) -> Option<i32> {
        search.step().then_some(())?;
        if let Some(score) = self.known_score(at) {
            return Some(score);
        }
        let (mut best, closing) = (self.estimate(at), at.node.closing_points(at.node.mine));
        if best >= beta || closing == 0 {
            return Some(best);
        }
        let first = self.moves.len();
        at.node.for_each_ply_to(closing, |ply| {
            self.moves.extend(ply.is_capture().then(|| (ply, capture_order(at.node, ply))));
        });
        for index in first..self.moves.len() {
            let (ply, _) = self.take_next(index);
            best = best.max(-self.quiesce(at.after(ply), -beta, -alpha.max(best), search)?);
            if best >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        Some(best)
    }

    #[inline(always)]
    fn list_moves(&mut self, Place { node, height, .. }: Place, best_before: Option<Ply>) {
        let (threats, killer) = (node.closing_points(node.theirs), self.killers[height]);
        let history = &self.history[usize::from(node.is_reds_turn)];
        node.for_each_ply_to(ALL, |ply| {
            let history = history[usize::from(ply.from)][usize::from(ply.to)];
            let order = match () {
                () if Some(ply) == best_before => FIRST,
                () if ply.is_capture() => capture_order(node, ply),
                () if threats >> ply.to & 1 == 1 => BLOCK + history,
                () if ply == killer => KILLER,
                () => history,
            };
            self.moves.push((ply, order));
        });
    }

    /// Brings the most promising of the moves from `index` on to that place. Most positions need only their first few.
    #[inline(always)]
    fn take_next(&mut self, index: usize) -> (Ply, i32) {
        let rest = &mut self.moves[index..];
        let best = (0..rest.len()).max_by_key(|&at| rest[at].1).unwrap_or(0);
        rest.swap(0, best);
        rest[0]
    }

    /// `failed` are the moves that were tried before `ply`.
    fn learn_from_cutoff(&mut self, at: Place, failed: std::ops::Range<usize>, ply: Ply, depth: i32) {
        if ply.is_capture() {
            return;
        }
        self.killers[at.height] = ply;
        let (history, bonus) = (&mut self.history[usize::from(at.node.is_reds_turn)], (16 * depth * depth).min(2000));
        for (ply, change) in self.moves[failed].iter().map(|&(other, _)| (other, -bonus)).chain([(ply, bonus)]) {
            let sum = &mut history[usize::from(ply.from)][usize::from(ply.to)];
            // The sum decays in proportion to its size, which keeps it within `MAX_HISTORY`.
            *sum += change - *sum * bonus / MAX_HISTORY;
        }
    }
}

/// The disc to take first is the one that leaves the other side the fewest mills to close.
#[inline(always)]
fn capture_order(node: Node, ply: Ply) -> i32 {
    let after = node.after(ply);
    CAPTURE + 2 - size(after.closing_points(after.mine)) as i32
}

/// Late move reduction: how much less deeply to search a move that comes late in the order, until it proves better than
/// the best so far.
#[inline(always)]
fn reduction(depth: i32, tried: usize, order: i32, is_principal: bool) -> i32 {
    if depth < 3 || tried < 2 {
        return 0;
    }
    let by_lateness = 1 + (depth.ilog2() * tried.ilog2()) as i32 / 4;
    (by_lateness - i32::from(is_principal) - i32::from(order >= KILLER)).clamp(0, depth - 2)
}
