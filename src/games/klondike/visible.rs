//! What the player has seen. Whether a move is legal depends on nothing else.
//!
//! The screen, the hint and the simulated players are handed this and never a `Position`, and no
//! unseen card is in it, so they cannot peek.

use super::card::{Card, Cards, KING, Suit};
use super::deal::PILES;
use super::notation::{Move, Source, Target};
use super::sets;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub draw: u8,
    /// How many times the stock may be gone through, if that is limited.
    pub passes: Option<u8>,
}

impl Rules {
    pub const DRAWS: [(&str, u8); 2] = [("1", 1), ("3", 3)];

    pub fn vegas(draw: u8) -> Self {
        Self { draw, passes: Some(draw) }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self { draw: 1, passes: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the stock and the waste are both empty")]
    NothingToDraw,
    #[error("that was the last pass through the stock")]
    NoPassLeft,
    #[error("there is no card there to move")]
    NoCard,
    #[error("those cards are there already")]
    AlreadyThere,
    #[error("only a king can start an empty pile")]
    NeedsKing,
    #[error("nothing goes on an ace in a pile")]
    OnAce,
    #[error("{} takes a {} card one rank lower", .0.name(), if .0.suit().is_red() { "black" } else { "red" })]
    NoFit(Card),
    #[error("the foundation needs {} first", .0.name())]
    NotNext(Card),
    #[error("no card on a foundation fits pile {}", .0 + 1)]
    NoneComesBack(u8),
    #[error("two cards on the foundations fit there, so type {0} or {1}")]
    TwoComeBack(Move, Move),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Visible {
    pub rules: Rules,
    /// How many cards are face down in each pile.
    pub down: [usize; PILES],
    pub up: [Vec<Card>; PILES],
    /// The waste and then the stock, in the order of drawing. A card is known once it has been drawn.
    pub talon: Vec<Option<Card>>,
    /// How many of those are the waste.
    pub drawn: usize,
    /// The top rank of each suit's foundation.
    pub homes: [u8; 4],
    /// How many times the waste has been turned over.
    pub turned: u16,
}

impl Visible {
    pub fn stock_left(&self) -> usize {
        self.talon.len() - self.drawn
    }

    pub fn cards_home(&self) -> usize {
        self.homes.iter().map(|&rank| usize::from(rank)).sum()
    }

    pub fn cards_out(&self) -> usize {
        52 - self.cards_home()
    }

    pub fn is_won(&self) -> bool {
        self.homes == [KING; 4]
    }

    /// How many more times the waste may be turned over, if that is limited.
    pub fn turns_left(&self) -> Option<u8> {
        self.rules.passes.map(|passes| passes - 1 - self.turned as u8)
    }

    pub fn top(&self, source: Source) -> Option<Card> {
        match source {
            Source::Pile(at) => self.up[usize::from(at)].last().copied(),
            Source::Waste => self.talon[self.drawn.checked_sub(1)?],
            Source::Foundation(suit) => {
                Some(self.homes[suit as usize]).filter(|&rank| rank > 0).map(|rank| Card::new(rank, suit))
            }
        }
    }

    /// The cards of the waste that can be seen, the top one last.
    pub fn waste_showing(&self) -> impl DoubleEndedIterator<Item = Card> {
        self.talon[self.drawn.saturating_sub(self.rules.draw.into())..self.drawn].iter().flatten().copied()
    }

    pub fn check_draw(&self) -> Result<(), IllegalMove> {
        match () {
            () if self.talon.is_empty() => Err(IllegalMove::NothingToDraw),
            () if self.stock_left() == 0 && self.turns_left() == Some(0) => Err(IllegalMove::NoPassLeft),
            () => Ok(()),
        }
    }

    /// The lowest card that a move carries, and how many it carries.
    pub fn carried(&self, source: Source, target: Target) -> Result<(Card, usize), IllegalMove> {
        let top = self.top(source).ok_or(IllegalMove::NoCard)?;
        let to = match (source, target) {
            (Source::Foundation(_), Target::Foundation) => return Err(IllegalMove::AlreadyThere),
            (Source::Pile(from), Target::Pile(to)) if from == to => {
                return Err(IllegalMove::AlreadyThere);
            }
            (_, Target::Pile(to)) => to,
            (_, Target::Foundation) => {
                let next = Card::new(self.homes[top.suit() as usize] + 1, top.suit());
                return if top == next { Ok((top, 1)) } else { Err(IllegalMove::NotNext(next)) };
            }
        };
        let run = if let Source::Pile(from) = source { &self.up[usize::from(from)][..] } else { &[top] };
        let under = self.top(Source::Pile(to));
        match (run.iter().position(|card| card.fits_on(under)), under) {
            (Some(at), _) => Ok((run[at], run.len() - at)),
            (None, None) => Err(IllegalMove::NeedsKing),
            (None, Some(under)) if under.rank() == 1 => Err(IllegalMove::OnAce),
            (None, Some(under)) => Err(IllegalMove::NoFit(under)),
        }
    }

    /// Where cards can go from `source`, the foundation first.
    pub fn targets(&self, source: Source) -> impl Iterator<Item = Target> {
        let all = std::iter::once(Target::Foundation).chain((0..PILES as u8).map(Target::Pile));
        all.filter(move |&target| self.carried(source, target).is_ok())
    }

    /// The move to a pile from whichever foundation has a card that fits it.
    pub fn back_to(&self, pile: u8) -> Result<Move, IllegalMove> {
        let to = Target::Pile(pile);
        let sources = Suit::ALL.into_iter().map(Source::Foundation);
        let moves: Vec<_> =
            sources.filter(|&from| self.carried(from, to).is_ok()).map(|from| Move::Carry(from, to)).collect();
        match moves[..] {
            [] => Err(IllegalMove::NoneComesBack(pile)),
            [only] => Ok(only),
            [one, other, ..] => Err(IllegalMove::TwoComeBack(one, other)),
        }
    }

    /// Whether the card on top of `source` can go home, and no pile can need it.
    pub fn is_safe(&self, source: Source) -> bool {
        self.carried(source, Target::Foundation).is_ok_and(|(card, _)| sets::safe(self.home()) & card.bit() != 0)
    }

    /// With draw 3, to take even a safe card from the waste may put others out of reach.
    pub fn safe_move(&self) -> Option<Move> {
        let mut sources = (0..PILES as u8).map(Source::Pile).chain((self.rules.draw == 1).then_some(Source::Waste));
        Some(Move::Carry(sources.find(|&source| self.is_safe(source))?, Target::Foundation))
    }

    /// The cards on the foundations.
    pub fn home(&self) -> Cards {
        let of_suit = |suit: Suit| (1..=self.homes[suit as usize]).map(move |rank| Card::new(rank, suit).bit());
        Suit::ALL.into_iter().flat_map(of_suit).sum()
    }

    /// Whether a move takes all of a pile's face-up cards.
    pub fn clears(&self, source: Source, target: Target) -> bool {
        let Source::Pile(at) = source else { return false };
        self.carried(source, target).is_ok_and(|(_, count)| count == self.up[usize::from(at)].len())
    }

    pub fn turns_one_up(&self, source: Source, target: Target) -> bool {
        matches!(source, Source::Pile(at) if self.down[usize::from(at)] > 0) && self.clears(source, target)
    }

    /// The moves from the waste and the piles, then the draw, then those from the foundations.
    pub fn legal_moves(&self) -> Vec<Move> {
        let from = |source| self.targets(source).map(move |target| Move::Carry(source, target));
        let forward = std::iter::once(Source::Waste).chain((0..PILES as u8).map(Source::Pile)).flat_map(from);
        let back = Suit::ALL.into_iter().map(Source::Foundation).flat_map(from);
        forward.chain(self.check_draw().ok().map(|()| Move::Draw)).chain(back).collect()
    }
}
