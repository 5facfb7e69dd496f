//! A game of Morris: the state with its colours, the reasons for refusals, and the endings.

use rustc_hash::FxHashSet;

use super::board::{Board, Point, Points};
use super::colour::Colour;
use super::nine::node::QUIET_PLIES;
use super::record;
use super::setup::{Setup, SetupError};
use super::start::Start;
use super::state::{Move, Rules, State};
use crate::engine::game::{AutoPlay, Game, Refusal, Score};
use crate::engine::movefile::{ReadAs, Reading};
use crate::engine::start::StartError;
use crate::engine::turn::{Outcome, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    Over,
    #[error("discs slide only once all are placed; name one empty point")]
    StillPlacing,
    #[error("all discs are placed; name a disc and the point it slides to")]
    NothingInHand,
    #[error("there is no disc on {}", .0.name())]
    NoDisc(Point),
    #[error("the disc on {} is {}'s", .0.name(), .1)]
    NotYours(Point, Colour),
    #[error("{} is occupied", .0.name())]
    Occupied(Point),
    #[error("{} is not next to {} along a line", .1.name(), .0.name())]
    NotAdjacent(Point, Point),
    #[error("that makes a mill, so add x and the disc to take")]
    MustTake,
    #[error("that move takes no disc")]
    CannotTake,
    #[error("there is no disc of {}'s on {} to take", .1, .0.name())]
    NothingToTake(Point, Colour),
    #[error("the disc on {} is safe in a mill", .0.name())]
    InMill(Point),
}

/// How a game ended. Unless it is a draw, the player to move has lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    TwoDiscs,
    Blocked,
    Repetition,
    /// In the nine men's game, a draw by too many moves in a row that take nothing.
    NoCapture,
}

impl End {
    pub fn is_draw(self) -> bool {
        matches!(self, Self::Repetition | Self::NoCapture)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    pub rules: Rules,
    state: State,
    turn: Colour,
    /// The positions since the last disc was placed or taken. No earlier one can come again.
    earlier: Vec<State>,
    is_third_time: bool,
}

impl Position {
    pub fn new(setup: &Setup, rules: Rules) -> Result<Self, SetupError> {
        if setup.board != rules.board() {
            return Err(SetupError::OtherBoard(setup.board, rules));
        }
        let state = setup.check().map_err(SetupError::Unplayable)?;
        Ok(Self { rules, state, turn: setup.turn, earlier: Vec::new(), is_third_time: false })
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn board(&self) -> Board {
        self.state.board
    }

    /// Since a disc was last placed or taken, the oldest first.
    pub fn earlier(&self) -> &[State] {
        &self.earlier
    }

    /// Where the disc on `from` can go.
    pub fn destinations(&self, from: Point) -> Points {
        self.state.destinations(from, self.rules)
    }

    pub fn is_flying(&self) -> bool {
        self.state.is_flying(self.rules)
    }

    pub fn turn(&self) -> Colour {
        self.turn
    }

    pub fn setup(&self) -> Setup {
        let State { board, mine, theirs, .. } = self.state;
        let mut setup = Setup {
            board,
            discs: [mine, theirs],
            hands: [self.state.my_hand(), self.state.their_hand()],
            turn: self.turn,
        };
        if self.turn == Colour::Blue {
            setup.discs.reverse();
            setup.hands.reverse();
        }
        setup
    }

    pub fn end(&self) -> Option<End> {
        match () {
            () if self.state.is_short() => Some(End::TwoDiscs),
            () if self.is_third_time => Some(End::Repetition),
            () if self.state.all_moves(self.rules, |_| false) => Some(End::Blocked),
            () if self.board() == Board::Nine && self.earlier.len() >= QUIET_PLIES => Some(End::NoCapture),
            () => None,
        }
    }

    /// The positions that would end the game by coming once more, with who is to move in each.
    pub fn seen_twice(&self) -> impl Iterator<Item = (State, Colour)> {
        let latest_first = [&self.state].into_iter().chain(self.earlier.iter().rev()).copied();
        let mut seen = FxHashSet::default();
        latest_first.zip([self.turn, self.turn.other()].into_iter().cycle()).filter(move |&turn| !seen.insert(turn))
    }

    /// Checks that the disc on `from` is the mover's.
    pub fn check_disc(&self, from: Point) -> Result<(), IllegalMove> {
        match () {
            () if from.is_in(self.state.mine) => Ok(()),
            () if from.is_in(self.state.theirs) => Err(IllegalMove::NotYours(from, self.turn.other())),
            () => Err(IllegalMove::NoDisc(from)),
        }
    }

    /// The discs that a move could take. There are none if it makes no mill, or is illegal.
    pub fn takeable(&self, mv: Move) -> Points {
        self.check_step(mv.from, mv.to).unwrap_or(0)
    }

    /// Checks all of a move but what it takes, and returns the discs that it could take.
    fn check_step(&self, from: Option<Point>, to: Point) -> Result<Points, IllegalMove> {
        match from {
            _ if self.end().is_some() => return Err(IllegalMove::Over),
            Some(_) if self.state.is_placing() => return Err(IllegalMove::StillPlacing),
            None if !self.state.is_placing() => return Err(IllegalMove::NothingInHand),
            Some(from) => self.check_disc(from)?,
            None => {}
        }
        match from {
            _ if !to.is_in(self.state.empty()) => Err(IllegalMove::Occupied(to)),
            Some(from) if !to.is_in(self.destinations(from)) => Err(IllegalMove::NotAdjacent(from, to)),
            _ => Ok(self.state.takeable(from, to, self.rules)),
        }
    }
}

impl Game for Position {
    type Start = Start;

    type Move = Move;

    type Illegal = IllegalMove;

    fn begin(start: &Start) -> Result<Self, StartError> {
        Ok(Self::new(&start.setup(), start.rules)?)
    }

    fn status(&self) -> Status {
        match self.end() {
            None => Status::ToMove(self.turn.side()),
            Some(End::Repetition | End::NoCapture) => Status::Over(Outcome::Drawn),
            Some(End::TwoDiscs | End::Blocked) => Status::Over(Outcome::Won(self.turn.other().side())),
        }
    }

    fn parse(&self, token: &str) -> Result<Vec<Move>, Refusal> {
        Ok(vec![self.board().read_move(token)?])
    }

    fn read(&self, text: &str, how: &ReadAs) -> Reading<Self> {
        record::read(self, text, how.on_fault)
    }

    fn write(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        match (self.check_step(mv.from, mv.to)?, mv.takes) {
            (0, None) => {}
            (0, Some(_)) => return Err(IllegalMove::CannotTake),
            (_, None) => return Err(IllegalMove::MustTake),
            (takeable, Some(taken)) if taken.is_in(takeable) => {}
            (_, Some(taken)) if taken.is_in(self.state.theirs) => {
                return Err(IllegalMove::InMill(taken));
            }
            (_, Some(taken)) => return Err(IllegalMove::NothingToTake(taken, self.turn.other())),
        }
        if mv.from.is_none() || mv.takes.is_some() {
            self.earlier.clear();
        } else {
            self.earlier.push(self.state);
        }
        (self.state, self.turn) = (self.state.after(mv), self.turn.other());
        // Every second position back had the same player to move.
        let same_turn = self.earlier.iter().rev().skip(1).step_by(2);
        self.is_third_time = same_turn.filter(|&&earlier| earlier == self.state).count() >= 2;
        Ok(())
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.end().is_some() { Vec::new() } else { self.state.moves(self.rules) }
    }

    fn score(&self, turns: usize) -> Score {
        Score { moves: turns.div_ceil(2), ..Score::default() }
    }
}

impl AutoPlay for Position {}
