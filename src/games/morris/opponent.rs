//! The computer player. The weaker levels see only so far, so they go wrong as people do: by missing what lies too far
//! ahead.

use super::analysis::{Proofs, best_move, ranked};
use super::board::{Board, Point};
use super::nine::search::{DECIDED, Wanted};
use super::position::Position;
use super::state::{Move, State};
use super::value::Value;
use crate::engine::game::Game;
use crate::engine::rng::Rng;
use crate::engine::search::Search;

/// For one move at the top level. A server's thread searches them in a fraction of a second.
pub const TOP_NODES: u64 = 1_200_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    /// With six men it is perfect, and with nine only an expert.
    Top,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opponent {
    /// A second person at the keyboard.
    Human,
    Computer(Level),
    /// Someone at another terminal.
    Friend,
}

impl Opponent {
    pub const ALL: [Self; 6] = [
        Self::Human,
        Self::Computer(Level::Easy),
        Self::Computer(Level::Medium),
        Self::Computer(Level::Hard),
        Self::Computer(Level::Top),
        Self::Friend,
    ];
    /// Either name of the top level is taken on either board.
    pub const NAMES: [(&str, Self); 7] = [
        ("human", Self::Human),
        ("easy", Self::Computer(Level::Easy)),
        ("medium", Self::Computer(Level::Medium)),
        ("hard", Self::Computer(Level::Hard)),
        ("perfect", Self::Computer(Level::Top)),
        ("expert", Self::Computer(Level::Top)),
        ("friend", Self::Friend),
    ];

    /// Only the top level has two names: the first is for six men, and the last for nine.
    pub fn name(self, board: Board) -> &'static str {
        let mut names = Self::NAMES.into_iter().filter(|&(_, opponent)| opponent == self).map(|(name, _)| name);
        if board == Board::Six { names.next() } else { names.next_back() }.unwrap_or_default()
    }
}

impl Level {
    /// The move, or none if the game is over. `rng` decides between equals.
    pub fn choose(self, position: &Position, rng: &mut Rng, search: &mut Search) -> Option<Move> {
        match (self, position.board()) {
            (Self::Top, _) => best_move(position, TOP_NODES, rng, search).map(|(mv, _)| mv),
            (Self::Easy, _) => HeuristicPlayer { horizon: 1, alertness: 30 }.choose(position, rng, search),
            (Self::Medium, Board::Six) => HeuristicPlayer { horizon: 6, alertness: 85 }.choose(position, rng, search),
            (Self::Hard, Board::Six) => HeuristicPlayer { horizon: 22, alertness: 100 }.choose(position, rng, search),
            (Self::Medium, Board::Nine) => SearchPlayer { depth: 1, error: 350 }.choose(position, rng, search),
            (Self::Hard, Board::Nine) => SearchPlayer { depth: 4, error: 80 }.choose(position, rng, search),
        }
    }
}

/// It sees the endings within its horizon, and otherwise goes by `heuristic`.
struct HeuristicPlayer {
    /// How many plies ahead it sees an ending.
    horizon: u8,
    /// The per cent of turns on which it looks for the other player's mills.
    alertness: usize,
}

impl HeuristicPlayer {
    fn choose(self, position: &Position, rng: &mut Rng, search: &mut Search) -> Option<Move> {
        let is_alert = rng.below(100) < self.alertness;
        // That is enough to find a win in one, which is all that this looks for with nine men.
        let nodes = position.legal_moves().len() as u64;
        let mut moves = search.within(nodes, |search| Proofs::find(position, search)).moves().to_vec();
        rng.shuffle(&mut moves);
        let chosen = moves.into_iter().max_by_key(|&(mv, value)| {
            let seen = value.filter(|value| value.plies() <= Some(self.horizon));
            (seen.unwrap_or(Value::DRAW).merit(), heuristic(position, mv, is_alert) + rng.below(NOISE) as i32)
        });
        chosen.map(|(mv, _)| mv)
    }
}

/// It searches to a fixed depth, and misjudges each move by a random amount.
struct SearchPlayer {
    /// In plies.
    depth: u8,
    /// The most that chance adds to a move's score.
    error: usize,
}

impl SearchPlayer {
    fn choose(self, position: &Position, rng: &mut Rng, search: &mut Search) -> Option<Move> {
        let rank = |search: &mut Search| ranked(position, &position.legal_moves(), self.depth, Wanted::Every, search);
        let chosen = search.within(TOP_NODES, rank).into_iter().max_by_key(|&(_, score)| {
            // It makes no error about an ending that it has seen, or it might never get there.
            score + if score.abs() > DECIDED { 0 } else { rng.below(self.error) as i32 }
        });
        chosen.map(|(mv, _)| mv)
    }
}

// The points of `heuristic`. A capture outweighs the risk of one in reply, and the rest mostly break ties.
const TAKES: i32 = 40;
const CAN_BE_TAKEN: i32 = -30;
const THREATENS: i32 = 3;
/// For each slide that the mover has more than the other side.
const MOBILITY: i32 = 2;
/// Chance adds less than this to each move.
const NOISE: usize = 8;

/// How a move looks to someone who does not calculate: take, do not be taken, and keep room to slide.
fn heuristic(position: &Position, mv: Move, is_alert: bool) -> i32 {
    let after = position.state().after(mv);
    let can_take = |state: State| !state.all_moves(position.rules, |mv| mv.takes.is_none());
    let slides = |disc: Point| (disc.neighbours() & after.empty()).count_ones() as i32;
    let mobility = |discs| after.board.points(discs).map(slides).sum::<i32>();
    // `after` is from the other player's side, so the mover's discs are `theirs`.
    let threatens = can_take(State { mine: after.theirs, theirs: after.mine, ..after });
    let attack = TAKES * i32::from(mv.takes.is_some()) + THREATENS * i32::from(threatens);
    if !is_alert {
        return attack;
    }
    attack + MOBILITY * (mobility(after.theirs) - mobility(after.mine)) + CAN_BE_TAKEN * i32::from(can_take(after))
}
