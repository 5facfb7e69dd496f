//! Prints src/games/peg/graded/days.tsv: `cargo run --example make_dailies`.
//!
//! Each puzzle is played backwards from its goal, so it can be won. Every position that it can reach is then
//! visited, which gives its exact par and how likely random play is to win it. It is kept if it suits its weekday.
//! This shares no code with the game's solver, so the tests check one against the other.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

const BOARDS: &str = include_str!("../src/games/peg/graded/boards.tsv");
const WEEKS: usize = 156;
/// A puzzle with more positions than this could make a hint slow.
const MAX_POSITIONS: usize = 250_000;
/// The neatest of so many backward plays is the one that is tried.
const PLAYS: usize = 300;
/// After so many failures, a day gets another board and goal.
const TRIES: usize = 4;

/// From Monday: the jumps in a solution, and the chance of winning by jumping at random.
///
/// The plain share of lines that win would be a worse measure. Long lines outnumber short ones, so it is high
/// whenever any hole will do for the last peg.
const GRADES: [(RangeInclusive<u32>, Range<f64>); 7] = [
    (5..=5, 0.15..0.5),
    (6..=7, 0.06..0.15),
    (8..=9, 0.02..0.06),
    (10..=11, 0.005..0.02),
    (12..=13, 0.001..0.005),
    (14..=15, 0.0002..0.001),
    (16..=17, 0.000002..0.0002),
];

/// Bit `n` is a board's `n`th hole in reading order.
type Pegs = u64;

struct Jump {
    from: Pegs,
    over: Pegs,
    to: Pegs,
}

struct Board {
    name: &'static str,
    jumps: Vec<Jump>,
    /// For each hole, the holes next to it, and its image from left to right.
    neighbours: Vec<Pegs>,
    mirror: Vec<Pegs>,
}

#[derive(Clone, Copy)]
enum GoalKind {
    AnyHole,
    OneHole,
    Pattern,
}

#[derive(Clone, Copy)]
struct Puzzle {
    pegs: Pegs,
    /// With no holes, the goal is one peg anywhere.
    goal: Pegs,
}

/// What can come of a position.
#[derive(Clone, Copy, Default)]
struct Outlook {
    /// Of a win, if each jump is chosen at random.
    chance: f64,
    /// The fewest moves to the goal, and the pegs that can begin such a line.
    best: Option<(u32, Pegs)>,
}

/// SplitMix64.
struct Rng(u64);

impl Rng {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }
}

impl Jump {
    fn holes(&self) -> Pegs {
        self.from | self.over | self.to
    }
}

impl Board {
    fn read(row: &'static str) -> Option<Self> {
        let [name, lattice, rows] = row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let is_triangular = lattice == "triangle";
        let mut holes = Vec::new();
        for (marks, row) in rows.split('/').zip(0..) {
            holes.extend(marks.chars().zip(0..).filter(|&(mark, _)| mark == '.').map(|(_, col)| (col, row)));
        }
        let bit = |hole: (i32, i32)| holes.iter().position(|&other| other == hole).map_or(0, |at| 1 << at);
        let steps = &[(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)][..if is_triangular { 6 } else { 4 }];
        let mut board = Self { name, jumps: Vec::new(), neighbours: Vec::new(), mirror: Vec::new() };
        for &(col, row) in &holes {
            let along = |&(right, down): &(i32, i32), far: i32| bit((col + far * right, row + far * down));
            let jumps =
                steps.iter().map(|step| Jump { from: along(step, 0), over: along(step, 1), to: along(step, 2) });
            board.jumps.extend(jumps.filter(|jump| jump.over != 0 && jump.to != 0));
            board.neighbours.push(steps.iter().map(|step| along(step, 1)).sum());
            let cols = || holes.iter().filter(|hole| hole.1 == row).map(|hole| hole.0);
            board.mirror.push(bit((cols().min()? + cols().max()? - col, row)));
        }
        Some(board)
    }

    fn holes_in(&self, pegs: Pegs) -> impl Iterator<Item = usize> {
        (0..self.mirror.len()).filter(move |at| pegs >> at & 1 == 1)
    }

    /// Lower for a pattern that is compact and its own mirror image.
    fn untidiness(&self, pegs: Pegs) -> u32 {
        let mirrored: Pegs = self.holes_in(pegs).map(|at| self.mirror[at]).sum();
        let open_sides: u32 = self.holes_in(pegs).map(|at| (self.neighbours[at] & !pegs).count_ones()).sum();
        4 * (pegs ^ mirrored).count_ones() + open_sides
    }

    /// The pegs that a line may end with: one, or a symmetric pattern of two to four.
    fn last_pegs(&self, kind: GoalKind, rng: &mut Rng) -> Pegs {
        let [first, second] = [(); 2].map(|()| rng.below(self.mirror.len()));
        let pair = |at: usize| 1 << at | self.mirror[at];
        match kind {
            GoalKind::AnyHole | GoalKind::OneHole => 1 << first,
            GoalKind::Pattern if pair(first).count_ones() == 2 && rng.below(2) == 0 => pair(first),
            GoalKind::Pattern => pair(first) | pair(second),
        }
    }

    fn play_backwards(&self, mut pegs: Pegs, jumps: u32, rng: &mut Rng) -> Option<Pegs> {
        for _ in 0..jumps {
            let open: Vec<_> = self.jumps.iter().filter(|jump| pegs & jump.holes() == jump.to).collect();
            pegs ^= open.get(rng.below(open.len().max(1)))?.holes();
        }
        Some(pegs)
    }

    fn candidate(&self, kind: GoalKind, jumps: u32, rng: &mut Rng) -> Option<Puzzle> {
        let last = self.last_pegs(kind, rng);
        let plays = (0..PLAYS).filter_map(|_| self.play_backwards(last, jumps, rng));
        let pegs = plays.min_by_key(|&pegs| self.untidiness(pegs))?;
        Some(Puzzle { pegs, goal: if let GoalKind::AnyHole = kind { 0 } else { last } })
    }

    /// There is none if the puzzle has too many positions.
    fn outlook(&self, puzzle @ Puzzle { pegs, goal }: Puzzle, known: &mut FxHashMap<Pegs, Outlook>) -> Option<Outlook> {
        if pegs.count_ones() == goal.count_ones().max(1) {
            let is_won = goal == 0 || pegs == goal;
            return Some(Outlook { chance: is_won.into(), best: is_won.then_some((0, 0)) });
        } else if let Some(&outlook) = known.get(&pegs) {
            return Some(outlook);
        }
        let (mut outlook, mut open_jumps) = (Outlook::default(), 0.0);
        for jump in self.jumps.iter().filter(|jump| pegs & jump.holes() == jump.from | jump.over) {
            let after = self.outlook(Puzzle { pegs: pegs ^ jump.holes(), ..puzzle }, known)?;
            outlook.chance += after.chance;
            open_jumps += 1.0;
            let Some((later_moves, next_pegs)) = after.best else { continue };
            // If the same peg can go on, this jump is a part of the next move.
            let moves = later_moves + u32::from(next_pegs & jump.to == 0);
            outlook.best = Some(match outlook.best {
                Some((fewest, pegs)) if fewest == moves => (fewest, pegs | jump.from),
                Some(best) if best.0 < moves => best,
                _ => (moves, jump.from),
            });
        }
        outlook.chance /= f64::max(open_jumps, 1.0);
        known.insert(pegs, outlook);
        (known.len() <= MAX_POSITIONS).then_some(outlook)
    }

    /// A puzzle for a weekday, and its par.
    fn puzzle_for(&self, weekday: usize, kind: GoalKind, rng: &mut Rng) -> Option<(Puzzle, u32)> {
        let (sizes, chances) = &GRADES[weekday];
        let jumps = sizes.start() + rng.below(sizes.clone().count()) as u32;
        let puzzle = self.candidate(kind, jumps, rng)?;
        let Outlook { chance, best } = self.outlook(puzzle, &mut FxHashMap::default())?;
        // With no chain to find, every solution would make par.
        let par = best.map(|(moves, _)| moves).filter(|&moves| moves < jumps)?;
        chances.contains(&chance).then_some((puzzle, par))
    }
}

fn main() {
    let boards: Vec<_> = BOARDS.lines().skip(1).filter_map(Board::read).collect();
    let (mut rng, mut used, mut last_board) = (Rng(2027), HashSet::new(), "");
    println!("board\tpegs\tgoal\tpar");
    for day in 0..7 * WEEKS {
        let (board, (puzzle, par)) = loop {
            let board = &boards[rng.below(boards.len())];
            let kind = [GoalKind::AnyHole, GoalKind::OneHole, GoalKind::Pattern][rng.below(3)];
            let mut found = (0..TRIES).filter_map(|_| board.puzzle_for(day % 7, kind, &mut rng));
            if board.name != last_board
                && let Some(found) = found.find(|(puzzle, _)| used.insert((board.name, puzzle.pegs)))
            {
                break (board, found);
            }
        };
        last_board = board.name;
        println!("{}\t{:x}\t{:x}\t{par}", board.name, puzzle.pegs, puzzle.goal);
    }
}
