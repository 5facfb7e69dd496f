//! The places where cards lie.

use crate::engine::text::count;
use crate::games::klondike::card::Suit;
use crate::games::klondike::notation::{Source, Target};
use crate::games::klondike::visible::Visible;
use crate::term::event::Arrow;
use crate::ui::kit::canvas::Spot;
use crate::ui::kit::theme::Appearance;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Stock,
    Cards(Source),
}

/// The foundations from left to right.
const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts];
const PLACES: usize = 13;

impl Place {
    pub fn all() -> impl Iterator<Item = Self> {
        let sources = (0..7).map(Source::Pile).chain([Source::Waste]).chain(SUITS.map(Source::Foundation));
        sources.map(Self::Cards).chain([Self::Stock])
    }

    /// A spot is a place, and for a click on a run, how many of its cards are taken hold of.
    pub fn spot(self, held: usize) -> Spot {
        Self::all().position(|place| place == self).unwrap_or(0) + PLACES * held
    }

    pub fn at(spot: Spot) -> (Self, usize) {
        (Self::all().nth(spot % PLACES).unwrap_or(Self::Stock), spot / PLACES)
    }

    /// Its column of seven, and its row of two. The waste has two columns, and this is the left one.
    pub fn cell(self, appearance: Appearance) -> (i8, i8) {
        let [stock, waste, foundations] = if appearance.stock_on_right { [6, 4, 0] } else { [0, 1, 3] };
        match self {
            Self::Stock => (stock, 0),
            Self::Cards(Source::Waste) => (waste, 0),
            Self::Cards(Source::Foundation(suit)) => {
                (foundations + SUITS.iter().position(|&s| s == suit).unwrap_or(0) as i8, 0)
            }
            Self::Cards(Source::Pile(at)) => (at as i8, 1),
        }
    }

    pub fn next(self, arrow: Arrow, appearance: Appearance) -> Self {
        let cell = |place: Self| place.cell(appearance);
        let is_level = arrow.step().1 == 0;
        let found = arrow.nearest(cell(self), Self::all().map(cell)).and_then(|at| Self::all().nth(at));
        found.filter(|&next| !is_level || cell(next).1 == cell(self).1).unwrap_or(self)
    }

    /// What a typed move calls it. The stock is no source, and `d3` is the diamonds' move, so its label is a whole
    /// move.
    pub fn label(self) -> String {
        match self {
            Self::Stock => "draw".to_owned(),
            Self::Cards(Source::Waste) => "w".to_owned(),
            Self::Cards(Source::Foundation(_)) => "f".to_owned(),
            Self::Cards(Source::Pile(at)) => (at + 1).to_string(),
        }
    }

    /// Where a legal move lands.
    pub fn of_target(seen: &Visible, source: Source, target: Target) -> Option<Self> {
        match target {
            Target::Pile(at) => Some(Self::Cards(Source::Pile(at))),
            Target::Foundation => seen.top(source).map(|card| Self::Cards(Source::Foundation(card.suit()))),
        }
    }

    pub fn read_out(self, seen: &Visible) -> String {
        let Self::Cards(source) = self else {
            return format!("Stock, {}", count(seen.stock_left(), "card"));
        };
        let top = seen.top(source).map_or("empty".to_owned(), |card| card.name());
        match source {
            Source::Pile(at) => {
                format!("Pile {}, {top}, {} face up", at + 1, seen.up[usize::from(at)].len())
            }
            Source::Waste => format!("Waste, {top}"),
            Source::Foundation(suit) => format!("Foundation of {}, {top}", suit.name()),
        }
    }
}
