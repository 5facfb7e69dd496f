//! Where the cards start: by PySolFC's game number, or card by card.

use rand_mt::Mt;

use super::card::{Card, DECK, Suit, cards};
use super::error::{CardList, CardPlace, DealError, DeckFault};

pub const PILES: usize = 7;
/// No deal may hide more, or hold more in stock, than an ordinary one. The solver packs by these.
pub const MAX_DOWN: usize = 6;
pub const MAX_TALON: usize = 24;
pub const MAX_ALL_DOWN: usize = 21;
pub const LAST_MICROSOFT: u128 = 32_000;
const LISTED_FAULTS: usize = 3;

/// Each list runs from its bottom card to its top.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Deal {
    pub down: [Vec<Card>; PILES],
    pub up: [Vec<Card>; PILES],
    pub stock: Vec<Card>,
    pub waste: Vec<Card>,
    /// For each suit, the highest rank that is home already.
    pub homes: [u8; 4],
}

impl Deal {
    /// PySolFC shuffles as Microsoft's FreeCell does up to 32000, and with Python's generator after.
    pub fn numbered(number: u128) -> Self {
        use Suit::{Clubs, Diamonds, Hearts, Spades};
        let mut deck: Vec<Card>;
        if number <= LAST_MICROSOFT {
            deck =
                (1..=13).flat_map(|rank| [Clubs, Diamonds, Hearts, Spades].map(|suit| Card::new(rank, suit))).collect();
            let mut seed = number as u32;
            for last in (1..52).rev() {
                seed = seed.wrapping_mul(214_013).wrapping_add(2_531_011);
                deck.swap(last, (seed >> 16 & 0x7fff) as usize % (last + 1));
            }
        } else {
            let suits = [Clubs, Spades, Hearts, Diamonds].into_iter();
            deck = suits.flat_map(|suit| (1..=13).map(move |rank| Card::new(rank, suit))).collect();
            let mut twister = Mt::new_with_key((0..=number.ilog2() / 32).map(|word| (number >> (32 * word)) as u32));
            for last in (1..52).rev() {
                let bits = u64::from(twister.next_u32() >> 5) << 26 | u64::from(twister.next_u32() >> 6);
                deck.swap(last, (bits as f64 / (1u64 << 53) as f64 * (last + 1) as f64) as usize);
            }
        }
        // Rows are dealt from the right, and the face-up cards last.
        let mut deal = Self::default();
        for pile in (1..PILES).flat_map(|first| (first..PILES).rev()) {
            deal.down[pile].extend(deck.pop());
        }
        deal.up.iter_mut().rev().for_each(|pile| pile.extend(deck.pop()));
        Self { stock: deck, ..deal }
    }

    /// The cards that are home already, each suit from its ace.
    pub fn home(&self) -> Vec<Card> {
        let of_suit = |suit: Suit| (1..=self.homes[suit as usize]).map(move |rank| Card::new(rank, suit));
        Suit::ALL.into_iter().flat_map(of_suit).collect()
    }

    /// Takes `cards`, and all below them in their suits, to be home.
    pub fn put_home(&mut self, cards: &[Card]) {
        for card in cards {
            let top = &mut self.homes[card.suit() as usize];
            *top = card.rank().max(*top);
        }
    }

    fn lists(&self) -> impl Iterator<Item = (CardList, Vec<Card>)> {
        let piles = (0..PILES).map(|at| (CardList::Pile(at + 1), [&self.down[at][..], &self.up[at]].concat()));
        piles.chain([
            (CardList::Stock, self.stock.clone()),
            (CardList::Waste, self.waste.clone()),
            (CardList::Foundations, self.home()),
        ])
    }

    /// The first few cards that are there twice, and the first few that are not there.
    fn deck_faults(&self) -> Vec<DeckFault> {
        let (mut places, mut faults) = ([None; 52], Vec::new());
        for (list, cards) in self.lists() {
            for (card, number) in cards.into_iter().zip(1..) {
                let again = CardPlace(list, number);
                if let Some(first) = places[card.index()].replace(again) {
                    faults.push(DeckFault::Repeated { card, first, again });
                }
            }
        }
        faults.truncate(LISTED_FAULTS);
        let missing = cards(DECK).filter(|card| places[card.index()].is_none());
        faults.extend(missing.take(LISTED_FAULTS).map(DeckFault::Missing));
        faults
    }

    /// Refuses a deal with a card twice or not at all, or with a pile that play could not have made.
    pub fn checked(self) -> Result<Self, DealError> {
        let faults = self.deck_faults();
        if !faults.is_empty() {
            return Err(DealError::WrongDeck(faults));
        }
        for ((down, up), pile) in self.down.iter().zip(&self.up).zip(1..) {
            if let Some(&[under, card]) = up.array_windows().find(|&&[under, card]| !card.fits_on(Some(under))) {
                return Err(DealError::BrokenRun { card, under, pile });
            } else if down.len() > MAX_DOWN || !down.is_empty() && up.is_empty() {
                return Err(DealError::BadPile(pile));
            }
        }
        let face_down: usize = self.down.iter().map(Vec::len).sum();
        if self.stock.len() + self.waste.len() > MAX_TALON || face_down > MAX_ALL_DOWN {
            return Err(DealError::TooManyHidden);
        }
        Ok(self)
    }

    /// The deal as one word, for saves and links: sixteen lists with `_` between them, and one more
    /// if any cards are home.
    pub fn id(&self) -> String {
        let home = Some(self.home()).filter(|home| !home.is_empty());
        let lists = self.down.iter().chain(&self.up).chain([&self.stock, &self.waste]).chain(&home);
        let words = lists.map(|list| list.iter().map(|card| card.to_string().replace("10", "T")).collect::<String>());
        words.collect::<Vec<_>>().join("_").to_ascii_lowercase()
    }

    pub fn from_id(id: &str) -> Result<Self, DealError> {
        let list = |word: &str| word.as_bytes().chunks(2).map(|pair| Card::parse(str::from_utf8(pair).ok()?)).collect();
        let lists: Option<Vec<Vec<Card>>> = id.split('_').map(list).collect();
        let lists = lists.filter(|_| Self::is_id(id)).ok_or(DealError::BadId)?;
        let piles = |first: usize| std::array::from_fn(|at| lists[first + at].clone());
        let (stock, waste) = (lists[2 * PILES].clone(), lists[2 * PILES + 1].clone());
        let mut deal = Self { down: piles(0), up: piles(PILES), stock, waste, homes: [0; 4] };
        deal.put_home(&lists[2 * PILES + 2..].concat());
        deal.checked()
    }

    pub fn is_id(word: &str) -> bool {
        matches!(word.split('_').count(), 16 | 17)
    }
}
