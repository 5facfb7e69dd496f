//! Which board a game of peg solitaire is played on, and from which holes to which.

use super::board::{Board, MAX_SIDE};
use super::book::{self, Problem};
use super::catalog;
use super::error::BoardError;
use super::finish::Finish;
use super::goal::Goal;
use super::graded;
use super::lattice::Lattice;
use super::name::{BoardName, Series};
use super::notation::HoleName;
use super::variant::Variant;
use crate::engine::daily::{self, Date};
use crate::engine::pairs::{Pairs, name_of};
use crate::engine::par::Par;
use crate::engine::start::{self, GameId, Keys, StartContext, StartError};
use crate::engine::stats::StatsKey;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Start {
    pub board: BoardName,
    /// In place of the board's own.
    pub lattice: Option<Lattice>,
    /// The holes that start empty, in place of the board's own.
    pub empty: Vec<HoleName>,
    pub finish: Option<Finish>,
}

impl Start {
    pub fn on(board: BoardName) -> Self {
        Self { board, ..Self::default() }
    }

    /// The start that gives just this board.
    pub fn drawn(board: &Board) -> Self {
        let lattice = Some(board.lattice).filter(|&lattice| lattice != Lattice::Square);
        let finish = (board.goal != Goal::ONE_PEG).then(|| Finish::of(board));
        let mut bare = board.clone();
        (bare.lattice, bare.goal) = (Lattice::Square, Goal::ONE_PEG);
        Self { lattice, finish, ..Self::on(BoardName::Drawn(bare.into())) }
    }

    /// Whether it changes anything about the board that it names.
    fn is_altered(&self) -> bool {
        self.lattice.is_some() || !self.empty.is_empty() || self.finish.is_some()
    }

    /// Its page in the book, if it has one.
    pub fn problem(&self) -> Option<&'static Problem> {
        match self.board {
            _ if self.is_altered() => None,
            BoardName::Named(named) => book::find(named.name),
            BoardName::Problem(problem) => Some(problem),
            _ => None,
        }
    }

    /// Its par, if that needs no search.
    pub fn known_par(&self) -> Option<Par> {
        match self.board {
            _ if self.is_altered() => None,
            BoardName::Graded(day) | BoardName::Daily(day, Series::Graded) => graded::par(day),
            _ => self.problem().map(|problem| problem.par),
        }
    }

    /// The day whose puzzle it is.
    pub fn day(&self) -> Option<Date> {
        if let BoardName::Daily(day, _) = self.board { Some(day).filter(|_| !self.is_altered()) } else { None }
    }

    /// The rung above this one, if it is on the ladder of levels.
    pub fn next_level(&self) -> Option<Self> {
        let BoardName::Named(level) = self.board else { return None };
        catalog::next_level(level).map(|next| Self::on(BoardName::Named(next)))
    }

    /// The board, whether or not it can be played.
    pub fn layout(&self) -> Result<Board, BoardError> {
        let mut board = self.board.build()?;
        board.lattice = self.lattice.unwrap_or(board.lattice);
        let (left, right) = board.edges();
        if (right - left) as usize >= 2 * MAX_SIDE {
            return Err(BoardError::TooWideOnLattice);
        }
        if !self.empty.is_empty() {
            (board.start, board.goal) = (board.all() & !HoleName::all_on(&self.empty, &board)?, Goal::ONE_PEG);
        }
        if let Some(finish) = &self.finish {
            board.goal = finish.on(&board)?;
        }
        Ok(board)
    }

    pub fn board(&self) -> Result<Board, BoardError> {
        let board = self.layout()?;
        match board.start {
            0 => Err(BoardError::NoPegs),
            full if full == board.all() => Err(BoardError::NoEmptyHole),
            _ => Ok(board),
        }
    }
}

impl start::Start for Start {
    const GAME: GameId = GameId("peg");

    const KEYS: Keys = Keys { choices: &["board", "lattice", "empty", "finish", "day"], notes: &[] };

    fn read(pairs: &Pairs) -> Result<Self, StartError> {
        let board: BoardName = pairs.parsed("board")?.unwrap_or_default();
        Ok(Self {
            board: board.dated(pairs.get("day").map(daily::read_day).transpose()?)?,
            lattice: pairs.choice("lattice", &Lattice::NAMES)?,
            empty: pairs.get("empty").map(HoleName::read_list).transpose()?.unwrap_or_default(),
            finish: pairs.parsed("finish")?,
        })
    }

    fn write(&self, pairs: Pairs) -> Pairs {
        pairs
            .with("board", &self.board)
            .with_any("lattice", self.lattice.map(|lattice| name_of(&lattice, &Lattice::NAMES)))
            .with_any("empty", (!self.empty.is_empty()).then(|| HoleName::write_list(&self.empty)))
            .with_any("finish", self.finish.as_ref())
            .with_any("day", if let BoardName::Daily(day, _) = self.board { Some(day) } else { None })
    }

    fn resolved(self, context: &mut StartContext) -> Self {
        let board = match self.board {
            BoardName::Random => BoardName::Puzzle(1 + context.rng.below(999_999) as u64),
            BoardName::Today => BoardName::daily(context.today),
            // Until its day comes, it is only a puzzle.
            board @ BoardName::Daily(day, _) if day > context.today => board.undated(),
            board => board,
        };
        Self { board, ..self }
    }

    fn is_handmade(&self) -> bool {
        matches!(self.board, BoardName::Drawn(_))
    }

    fn again(&self) -> Self {
        match self.board {
            BoardName::Puzzle(_) | BoardName::Graded(_) | BoardName::Daily(..) => Self::on(BoardName::Random),
            _ => self.clone(),
        }
    }
}

impl StatsKey for Start {
    type Variant = Variant;

    fn variant(&self) -> Variant {
        match self.board {
            _ if self.is_altered() => Variant::Custom,
            BoardName::Named(named) => Variant::Named(named),
            BoardName::Problem(_) => Variant::Book,
            BoardName::Daily(..) | BoardName::Today => Variant::Daily,
            BoardName::Puzzle(_) | BoardName::Graded(_) | BoardName::Random => Variant::Random,
            BoardName::Drawn(_) => Variant::Custom,
        }
    }

    fn variants() -> Vec<Variant> {
        Variant::all()
    }

    fn entry(&self) -> Option<String> {
        match self.board {
            BoardName::Problem(problem) if !self.is_altered() => Some(problem.name.to_owned()),
            _ => self.day().map(|day| day.to_string()),
        }
    }
}
