//! Where the cards start: by PySolFC's game number, or card by card.

use rand_mt::Mt;

use super::card::{Card, Cards, DECK, Suit, cards};

pub const PILES: usize = 7;
/// No deal may hide more, or hold more in stock, than an ordinary one. The solver packs by these.
const MAX_DOWN: usize = 6;
const MAX_TALON: usize = 24;
const MAX_ALL_DOWN: usize = 21;
pub const LAST_MICROSOFT: u128 = 32_000;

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

    /// Each list of cards, with the name that an error gives it.
    fn parts(&self) -> impl Iterator<Item = (String, Vec<Card>)> {
        let piles = (0..PILES).map(|at| (format!("pile {}", at + 1), [&self.down[at][..], &self.up[at]].concat()));
        let others =
            [("the stock", self.stock.clone()), ("the waste", self.waste.clone()), ("the foundations", self.home())];
        piles.chain(others.map(|(name, cards)| (name.to_owned(), cards)))
    }

    /// Refuses a deal with a card twice or not at all, or with a pile that play could not have made.
    pub fn checked(self) -> Result<Self, String> {
        let (mut places, mut faults) = (vec![String::new(); 52], Vec::new());
        let mut found: Cards = 0;
        for (name, part) in self.parts() {
            for (card, at) in part.into_iter().zip(1..) {
                let place = format!("card {at} of {name}");
                if found & card.bit() != 0 {
                    faults.push(format!("{card} is repeated: it is {} and {place}", places[card.index()]));
                }
                found |= card.bit();
                places[card.index()] = place;
            }
        }
        faults.truncate(3);
        faults.extend(
            cards(DECK & !found).take(3).map(|card| format!("{card} is missing from the piles, stock and waste")),
        );
        if !faults.is_empty() {
            return Err(faults.join("; "));
        }
        for (at, (down, up)) in self.down.iter().zip(&self.up).enumerate() {
            if let Some(pair) = up.windows(2).find(|pair| !pair[1].fits_on(Some(pair[0]))) {
                return Err(format!("{} cannot lie face up on {} in pile {}", pair[1], pair[0], at + 1));
            } else if down.len() > MAX_DOWN || !down.is_empty() && up.is_empty() {
                return Err(format!("pile {} must have a face-up card, on at most {MAX_DOWN} face-down", at + 1));
            }
        }
        if self.stock.len() + self.waste.len() > MAX_TALON
            || self.down.iter().map(Vec::len).sum::<usize>() > MAX_ALL_DOWN
        {
            return Err(format!(
                "at most {MAX_TALON} cards may be in the stock and waste, and {MAX_ALL_DOWN} face down"
            ));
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

    pub fn from_id(id: &str) -> Result<Self, String> {
        let list = |word: &str| word.as_bytes().chunks(2).map(|pair| Card::parse(str::from_utf8(pair).ok()?)).collect();
        let lists: Option<Vec<Vec<Card>>> = id.split('_').map(list).collect();
        let lists = lists.filter(|_| Self::is_id(id)).ok_or("that deal is not whole")?;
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
