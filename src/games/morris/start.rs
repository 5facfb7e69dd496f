//! Who plays a game of Morris, by which rules, and from where.

use super::board::Board;
use super::colour::Colour;
use super::opponent::{Level, Opponent};
use super::puzzles::Puzzle;
use super::setup::Setup;
use super::state::Rules;
use super::variant::Variant;
use crate::engine::pairs::{Pairs, name_of};
use crate::engine::start::{self, GameId, Keys, StartContext, StartError};
use crate::engine::stats::StatsKey;
use crate::engine::turn::{Seat, Seats};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Start {
    /// A position to play from, in place of the empty board.
    pub position: Option<Setup>,
    pub opponent: Opponent,
    /// The player's side against the computer or a friend.
    pub colour: Colour,
    pub rules: Rules,
    pub first: First,
}

/// Who moves first on an empty board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum First {
    /// Chance has yet to choose.
    Open,
    Chosen(Colour),
    Tossed(Colour),
}

impl First {
    pub fn colour(self) -> Option<Colour> {
        match self {
            Self::Open => None,
            Self::Chosen(colour) | Self::Tossed(colour) => Some(colour),
        }
    }
}

impl Start {
    /// The computer's colour, if it plays.
    pub fn computer(&self) -> Option<Colour> {
        matches!(self.opponent, Opponent::Computer(_)).then_some(self.colour.other())
    }

    pub fn board(&self) -> Board {
        self.rules.board()
    }

    /// The same players, from the empty `board`.
    pub fn on(self, board: Board) -> Self {
        Self { position: None, rules: self.rules.or_usual_on(board), ..self }
    }

    /// The same players from `position`, which chooses the board.
    pub fn at(self, position: Setup) -> Self {
        Self { position: Some(position), ..self.on(position.board) }
    }

    pub fn opponent_name(&self) -> &'static str {
        self.opponent.name(self.board())
    }

    pub fn setup(&self) -> Setup {
        self.position.unwrap_or(Setup::start(self.board(), self.first.colour().unwrap_or(Colour::Red)))
    }
}

impl Default for Start {
    fn default() -> Self {
        let opponent = Opponent::Computer(Level::Easy);
        Self { position: None, opponent, colour: Colour::Red, rules: Rules::Standard, first: First::Open }
    }
}

impl start::Start for Start {
    const GAME: GameId = GameId("morris");

    const KEYS: Keys = Keys { choices: &["position", "opponent", "colour", "rules", "first"], notes: &["tossed"] };

    const HAS_ROOMS: bool = true;

    fn read(pairs: &Pairs) -> Result<Self, StartError> {
        let position = pairs.parsed("position")?;
        let usual = position.map_or_else(Self::default, |position| Self::default().at(position));
        Ok(Self {
            position,
            opponent: pairs.choice("opponent", &Opponent::NAMES)?.unwrap_or(usual.opponent),
            colour: pairs.choice("colour", &Colour::NAMES)?.unwrap_or(usual.colour),
            rules: pairs.choice("rules", &Rules::NAMES)?.unwrap_or(usual.rules),
            first: match (pairs.choice("first", &Colour::NAMES)?, pairs.get("tossed")) {
                (None, _) => First::Open,
                (Some(colour), None) => First::Chosen(colour),
                (Some(colour), Some(_)) => First::Tossed(colour),
            },
        })
    }

    fn write(&self, pairs: Pairs) -> Pairs {
        pairs
            .with_any("position", self.position)
            .with("opponent", self.opponent_name())
            .with_any("colour", (self.opponent != Opponent::Human).then(|| self.colour.word()))
            .with("rules", name_of(&self.rules, &Rules::NAMES))
            .with_any("first", self.first.colour().map(Colour::word))
            .with_any("tossed", matches!(self.first, First::Tossed(_)).then_some("yes"))
    }

    fn resolved(self, context: &mut StartContext) -> Self {
        let first = match self.first {
            _ if self.position.is_some() => First::Open,
            First::Open => First::Tossed(Colour::BOTH[context.rng.below(2)]),
            decided => decided,
        };
        let colour = if self.opponent == Opponent::Human { Colour::Red } else { self.colour };
        Self { first, colour, ..self }
    }

    fn for_friend(&self) -> Self {
        Self { colour: self.colour.other(), ..*self }
    }

    fn is_handmade(&self) -> bool {
        self.position.is_some() && Puzzle::of(self).is_none()
    }

    fn title(&self) -> Option<&'static str> {
        Some(self.board().title())
    }

    fn again(&self) -> Self {
        let first = if let First::Chosen(_) = self.first { self.first } else { First::Open };
        Self { position: None, first, ..*self }
    }

    fn alike(&self) -> Vec<Self> {
        let colours = match self.first {
            First::Open => return vec![*self],
            First::Chosen(colour) => vec![colour],
            First::Tossed(_) => Colour::BOTH.to_vec(),
        };
        let firsts = colours.into_iter().flat_map(|colour| [First::Chosen(colour), First::Tossed(colour)]);
        firsts.map(|first| Self { first, ..*self }).collect()
    }

    fn seats(&self) -> Seats {
        let seat = |colour| match self.opponent {
            Opponent::Computer(_) if colour != self.colour => Seat::Computer,
            Opponent::Friend if colour != self.colour => Seat::Friend,
            _ => Seat::Here,
        };
        Seats::Pair(seat(Colour::Red), seat(Colour::Blue))
    }
}

impl StatsKey for Start {
    type Variant = Variant;

    fn variant(&self) -> Variant {
        match (self.position, self.opponent) {
            _ if Puzzle::of(self).is_some() => Variant::Puzzles,
            (Some(_), Opponent::Human) => Variant::SetUpForTwo(self.board()),
            (Some(_), _) => Variant::SetUp(self.board()),
            (None, opponent) => Variant::Against(self.board(), opponent),
        }
    }

    fn entry(&self) -> Option<String> {
        Puzzle::of(self).map(|puzzle| puzzle.position.to_string())
    }

    fn variants() -> Vec<Variant> {
        Variant::all()
    }
}
