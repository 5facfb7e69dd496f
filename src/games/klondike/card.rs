//! Cards and suits.

use std::fmt::{self, Display};

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
pub const KING: u8 = 13;

/// Suits of one colour are neighbours, which the solver's bit masks rely on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suit {
    Clubs,
    Spades,
    Diamonds,
    Hearts,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Spades, Self::Diamonds, Self::Hearts];

    pub fn is_red(self) -> bool {
        self as u8 >= 2
    }

    pub fn letter(self) -> char {
        ['c', 's', 'd', 'h'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["clubs", "spades", "diamonds", "hearts"][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|suit| suit.letter() == letter.to_ascii_lowercase())
    }
}

/// Numbered from 0 by rank, and then by suit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Card(u8);

/// A set of cards: bit `n` is card `n`.
pub type Cards = u64;

pub const DECK: Cards = (1 << 52) - 1;

pub fn cards(mut set: Cards) -> impl Iterator<Item = Card> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| Card(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        first
    })
}

impl Card {
    /// `rank` runs from 1 for the ace to 13.
    pub fn new(rank: u8, suit: Suit) -> Self {
        Self((rank - 1) * 4 + suit as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn bit(self) -> Cards {
        1 << self.0
    }

    pub fn rank(self) -> u8 {
        self.0 / 4 + 1
    }

    pub fn rank_name(self) -> &'static str {
        RANKS[usize::from(self.0 / 4)]
    }

    pub fn suit(self) -> Suit {
        Suit::ALL[self.index() % 4]
    }

    /// Whether this card may lie on a pile with `top` on top.
    pub fn fits_on(self, top: Option<Self>) -> bool {
        top.map_or(self.rank() == KING, |top| {
            top.rank() == self.rank() + 1 && top.suit().is_red() != self.suit().is_red()
        })
    }

    /// Reads `10H` or `TH`, and `JH` or `11H`, in any case.
    pub fn parse(text: &str) -> Option<Self> {
        let suit = Suit::from_letter(text.chars().next_back()?)?;
        let rank = match text[..text.len() - 1].to_ascii_uppercase().as_str() {
            "T" => 9,
            "1" => 0,
            "11" => 10,
            "12" => 11,
            "13" => 12,
            name => RANKS.iter().position(|&rank| rank == name)?,
        };
        Some(Self::new(rank as u8 + 1, suit))
    }

    /// "the 10 of hearts".
    pub fn name(self) -> String {
        let rank = match self.rank() {
            1 => "ace",
            11 => "jack",
            12 => "queen",
            KING => "king",
            _ => self.rank_name(),
        };
        format!("the {rank} of {}", self.suit().name())
    }
}

/// `10H`.
impl Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.rank_name(), self.suit().letter().to_ascii_uppercase()))
    }
}
