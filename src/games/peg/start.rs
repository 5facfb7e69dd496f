//! Which board a game of peg solitaire is played on, and from which holes to which.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use super::board::{Board, MAX_SIDE};
use super::book::{self, Problem};
use super::catalog::{self, Named};
use super::error::BoardError;
use super::finish::Finish;
use super::goal::Goal;
use super::lattice::Lattice;
use super::notation::HoleName;
use super::variant::Variant;
use super::{id, puzzle};
use crate::engine::daily::{self, Date};
use crate::engine::pairs::{Pairs, name_of};
use crate::engine::start::{self, GameId, Keys, StartContext, StartError};
use crate::engine::stats::StatsKey;
use crate::engine::text::{after_title, is_same_name};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Start {
    pub board: BoardName,
    /// In place of the board's own.
    pub lattice: Option<Lattice>,
    /// The holes that start empty, in place of the board's own.
    pub empty: Vec<HoleName>,
    pub finish: Option<Finish>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BoardName {
    Named(&'static Named),
    /// One from the book that is not a named board.
    Problem(&'static Problem),
    Puzzle(u64),
    Daily(Date),
    /// Holes and pegs alone: a start gives them any other lattice or goal.
    Drawn(Arc<Board>),
    /// A puzzle that chance has yet to choose.
    Random,
    /// The daily puzzle, before the date is known.
    Today,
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

    /// The day whose puzzle it is.
    pub fn day(&self) -> Option<Date> {
        if let BoardName::Daily(day) = self.board { Some(day).filter(|_| !self.is_altered()) } else { None }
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
            .with_any("day", if let BoardName::Daily(day) = self.board { Some(day) } else { None })
    }

    fn resolved(self, context: &mut StartContext) -> Self {
        let board = match self.board {
            BoardName::Random => BoardName::Puzzle(1 + context.rng.below(999_999) as u64),
            BoardName::Today => BoardName::Daily(context.today),
            // Until its day comes, it is only a puzzle.
            board @ BoardName::Daily(day) if day > context.today => board.undated(),
            board => board,
        };
        Self { board, ..self }
    }

    fn is_handmade(&self) -> bool {
        matches!(self.board, BoardName::Drawn(_))
    }

    fn again(&self) -> Self {
        match self.board {
            BoardName::Puzzle(_) | BoardName::Daily(_) => Self::on(BoardName::Random),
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
            BoardName::Daily(_) | BoardName::Today => Variant::Daily,
            BoardName::Puzzle(_) | BoardName::Random => Variant::Random,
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

/// A day's puzzle has its date for a number, as YYYYMMDD.
impl BoardName {
    /// Whether `text` is meant to pick a board by itself, so is not the name of a file.
    pub fn is_one(text: &str) -> bool {
        let text = text.to_ascii_lowercase();
        catalog::find(&text).is_some()
            || book::find(&text).is_some()
            || id::is_id(&text)
            || text == "daily"
            || text.split(':').next() == Some("random")
    }

    /// With a day, it must name the daily puzzle or have that day's number, and is then that day's puzzle.
    pub fn dated(self, day: Option<Date>) -> Result<Self, BoardError> {
        match (self, day) {
            (board, None) => Ok(board),
            (Self::Today, Some(day)) => Ok(Self::Daily(day)),
            (Self::Puzzle(number), Some(day)) if number == daily::number(day) => Ok(Self::Daily(day)),
            (other, Some(day)) => Err(BoardError::NotDailyPuzzle { board: other.to_string(), day }),
        }
    }

    /// The same board, but not as any day's puzzle.
    pub fn undated(self) -> Self {
        if let Self::Daily(day) = self { Self::Puzzle(daily::number(day)) } else { self }
    }

    /// What the screen calls the board.
    pub fn title(&self) -> String {
        match self {
            Self::Named(named) => named.title.to_owned(),
            Self::Problem(problem) => problem.title.to_owned(),
            Self::Puzzle(number) => format!("Puzzle {number}"),
            Self::Daily(day) => format!("Daily puzzle {day}"),
            Self::Drawn(_) => "Custom board".to_owned(),
            Self::Random => "Random puzzle".to_owned(),
            Self::Today => "Daily puzzle".to_owned(),
        }
    }

    /// The board that the screen calls `title`.
    pub fn titled(title: &str) -> Option<Self> {
        let named = catalog::NAMED.iter().find(|named| is_same_name(named.title, title)).map(Self::Named);
        let problem = || book::problems().iter().find(|problem| is_same_name(problem.title, title)).map(Self::Problem);
        let unresolved = || [Self::Random, Self::Today].into_iter().find(|board| is_same_name(&board.title(), title));
        let puzzle = || after_title(title, "Puzzle")?.parse().ok().map(Self::Puzzle);
        let daily = || daily::read_day(after_title(title, "Daily puzzle")?).ok().map(Self::Daily);
        named.or_else(problem).or_else(unresolved).or_else(puzzle).or_else(daily)
    }

    fn build(&self) -> Result<Board, BoardError> {
        match self {
            Self::Named(named) => named.board(),
            Self::Problem(problem) => {
                start::parse::<Start>(problem.start).map_err(|_| BoardError::DamagedProblem(problem.name))?.board()
            }
            Self::Puzzle(number) => Ok(puzzle::generate(*number)),
            Self::Daily(day) => Ok(puzzle::generate(daily::number(*day))),
            Self::Drawn(board) => Ok(Board::clone(board)),
            Self::Random | Self::Today => Err(BoardError::Unresolved),
        }
    }
}

impl Default for BoardName {
    fn default() -> Self {
        Self::Named(catalog::SOLITERM_BOARD)
    }
}

impl FromStr for BoardName {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match text.to_ascii_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "daily" => Ok(Self::Today),
            name if let Some(named) = catalog::find(name) => Ok(Self::Named(named)),
            name if let Some(problem) = book::find(name) => Ok(Self::Problem(problem)),
            name if let Some(number) = name.strip_prefix("random:") => {
                number.parse().map(Self::Puzzle).map_err(|_| BoardError::BadPuzzleNumber(number.to_owned()))
            }
            text if id::is_id(text) => Ok(Self::Drawn(id::read(&text.to_ascii_uppercase())?.into())),
            name => Err(BoardError::UnknownBoard(name.to_owned())),
        }
    }
}

impl Display for BoardName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(named) => f.write_str(named.name),
            Self::Problem(problem) => f.write_str(problem.name),
            Self::Puzzle(number) => write!(f, "random:{number}"),
            Self::Daily(day) => write!(f, "random:{}", daily::number(*day)),
            Self::Drawn(board) => f.write_str(&id::write(board)),
            Self::Random => f.write_str("random"),
            Self::Today => f.write_str("daily"),
        }
    }
}
