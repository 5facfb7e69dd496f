//! Klondike with the detail that cannot matter taken out.
//!
//! Two cards of one rank and colour are twins. A run on one can always move to the other if that is
//! bare, so it never matters which face-up card lies on which: only how many of each pair are bare.
//! And any stock card that drawing can reach is playable at once. What is left fits in 64 bits.

use crate::games::klondike::card::{Card, Cards, KING, Suit, cards};
use crate::games::klondike::deal::{MAX_DOWN, PILES};
use crate::games::klondike::visible::Visible;

/// The first card of each pair of twins.
const FIRSTS: Cards = 0x5555_5555_5555_5555;
const BLACK: Cards = 0x3333_3333_3333_3333;
pub const KINGS: Cards = 0xf << 48;
/// `State::key` has room for this many turns of the waste.
pub const MAX_TURNS: u8 = 8;

/// `set`, and the twin of each card in it.
pub fn with_twins(set: Cards) -> Cards {
    ((set | set >> 1) & FIRSTS) * 3
}

fn other_colour(set: Cards) -> Cards {
    (set & BLACK) << 2 | (set >> 2) & BLACK
}

/// The cards on which a card of `set` could lie.
pub fn parents(set: Cards) -> Cards {
    other_colour(with_twins(set & !KINGS)) << 4
}

/// The cards that could lie on a card of `set`.
pub fn children(set: Cards) -> Cards {
    other_colour(with_twins(set)) >> 4
}

/// Where the card comes from follows from the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub card: Card,
    /// To its foundation, or else onto a pile.
    pub goes_home: bool,
}

/// What never changes in a search, and the state that it starts from.
#[derive(Debug, Clone)]
pub struct Model {
    /// Each pile's face-down cards, and then the card that rests on them.
    columns: [[Card; MAX_DOWN + 1]; PILES],
    /// Each card's pile, or its place in the order of drawing.
    places: [u8; 52],
    pub draw: u8,
    pub start: State,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct State {
    /// The face-up cards in the piles.
    pub up: Cards,
    /// Those of them that lie on no face-up card, but for kings on the table.
    pub bases: Cards,
    pub talon: Cards,
    /// The next card for each foundation.
    pub wanted: Cards,
    /// The talon again, by place in the order of drawing.
    order: u32,
    /// How much of each column is still in place.
    depths: [u8; PILES],
    homes: [u8; 4],
    drawn: u8,
    pub turns_left: Option<u8>,
}

impl Model {
    pub fn new(seen: &Visible, down: &[Vec<Card>; PILES], talon: &[Card]) -> Self {
        let start = State {
            order: (1 << talon.len()) - 1,
            homes: seen.homes,
            drawn: seen.drawn as u8,
            turns_left: seen.turns_left(),
            wanted: Suit::ALL.into_iter().map(|suit| Card::new(seen.homes[suit as usize] + 1, suit).bit()).sum(),
            ..State::default()
        };
        let mut model = Self { columns: Default::default(), places: [0; 52], draw: seen.rules.draw, start };
        for (at, card) in talon.iter().enumerate() {
            model.places[card.index()] = at as u8;
            model.start.talon |= card.bit();
        }
        let mut start = model.start;
        for (pile, (down, up)) in down.iter().zip(&seen.up).enumerate() {
            for (depth, &card) in down.iter().chain(up.first()).enumerate() {
                model.columns[pile][depth] = card;
                model.places[card.index()] = pile as u8;
            }
            start.up |= up.iter().map(|card| card.bit()).sum::<Cards>();
            model.expose(&mut start, pile, (down.len() + up.len().min(1)) as u8);
        }
        Self { start, ..model }
    }

    fn expose(&self, state: &mut State, pile: usize, depth: u8) {
        state.depths[pile] = depth;
        let Some(top) = usize::from(depth).checked_sub(1).map(|top| self.columns[pile][top]) else {
            return;
        };
        state.up |= top.bit();
        if depth == 1 && top.rank() == KING {
            state.depths[pile] = 0;
        } else {
            state.bases |= top.bit();
        }
    }

    /// Whether every talon card is always within reach, so that their order means nothing.
    pub fn is_talon_free(&self) -> bool {
        self.draw == 1 && self.start.turns_left.is_none()
    }

    /// How many cards are face down under a base.
    pub fn hidden_under(&self, state: &State, base: Card) -> u8 {
        state.depths[usize::from(self.places[base.index()])] - 1
    }

    /// How many cards are drawn when `card` tops the waste.
    fn depth_in_talon(&self, state: &State, card: Card) -> u8 {
        (state.order & ((1 << self.places[card.index()]) - 1)).count_ones() as u8 + 1
    }

    /// The draws that bring a talon card to the top of the waste, and whether one turns it over.
    #[inline]
    pub fn draws_to(&self, state: &State, card: Card) -> Option<(u8, bool)> {
        let (goal, size) = (self.depth_in_talon(state, card), state.order.count_ones() as u8);
        let draws = |cards: u8| if self.draw == 1 { cards } else { cards.div_ceil(3) };
        let lands = |cards: u8| self.draw == 1 || cards.is_multiple_of(3) || goal == size;
        match goal.checked_sub(state.drawn) {
            Some(ahead) if lands(ahead) => Some((draws(ahead), false)),
            _ if lands(goal) && state.turns_left != Some(0) => {
                Some((draws(size - state.drawn) + 1 + draws(goal), true))
            }
            _ => None,
        }
    }

    /// The cards that can go home, and those that can go onto a pile.
    #[inline]
    pub fn movable(&self, state: &State) -> (Cards, Cards) {
        let bare = state.bare();
        let fits = children(bare) | if state.has_empty_pile() { KINGS } else { 0 };
        let mut reachable = state.talon & (fits | state.wanted);
        if !self.is_talon_free() {
            reachable = cards(reachable).filter(|&card| self.draws_to(state, card).is_some()).map(Card::bit).sum();
        }
        (state.wanted & (state.up & bare | reachable), fits & (state.bases | reachable | state.home_tops()))
    }

    #[inline]
    pub fn after(&self, state: &State, Step { card, goes_home }: Step) -> State {
        let (mut next, bit, suit) = (*state, card.bit(), card.suit() as usize);
        if state.talon & bit != 0 {
            if state.turns_left.is_some() && self.draws_to(state, card).is_some_and(|(_, turns)| turns) {
                next.turns_left = state.turns_left.map(|turns| turns - 1);
            }
            next.drawn = self.depth_in_talon(state, card) - 1;
            next.order ^= 1 << self.places[card.index()];
            next.talon ^= bit;
        } else if state.bases & bit != 0 {
            next.bases ^= bit;
            self.expose(&mut next, self.places[card.index()].into(), self.hidden_under(state, card));
        } else if !goes_home {
            next.homes[suit] -= 1;
            next.wanted ^= bit | bit << 4;
        }
        if goes_home {
            next.homes[suit] += 1;
            next.wanted ^= bit | bit << 4;
            next.up &= !bit;
        } else {
            next.up |= bit;
        }
        next
    }

    /// `after`, if the step is legal.
    pub fn try_step(&self, state: &State, step: Step) -> Option<State> {
        let (home, pile) = self.movable(state);
        (step.card.bit() & if step.goes_home { home } else { pile } != 0).then(|| self.after(state, step))
    }

    /// The same for two states only if they are the same game from here on.
    #[inline]
    pub fn key(&self, state: &State) -> u64 {
        // With no limit on passes, a waste of whole draws can be had again by turning it over.
        let is_whole =
            self.draw == 1 || state.drawn.is_multiple_of(3) || u32::from(state.drawn) == state.order.count_ones();
        let drawn = if is_whole && state.turns_left.is_none() { 0 } else { state.drawn };
        let piles = state.depths.iter().zip(&self.start.depths);
        let key = piles.fold(0, |key, (&depth, &most)| key * (u64::from(most) + 1) + u64::from(depth));
        let key = state.homes.iter().fold(key, |key, &rank| key * 14 + u64::from(rank));
        let turns = state.turns_left.unwrap_or(0).min(MAX_TURNS);
        ((key * 25 + u64::from(drawn)) * u64::from(MAX_TURNS + 1) + u64::from(turns)) << 24 | u64::from(state.order)
    }
}

impl State {
    /// Both twins of each pair that has more cards face up than there are lying on them.
    #[inline]
    pub fn bare(&self) -> Cards {
        let lying = other_colour(self.up & !self.bases & !KINGS) << 4;
        let (any, both) = (|set: Cards| set | set >> 1, |set: Cards| set & set >> 1);
        ((both(self.up) & !both(lying) | any(self.up) & !any(lying)) & FIRSTS) * 3
    }

    #[inline]
    pub fn has_empty_pile(&self) -> bool {
        (self.bases | self.up & KINGS).count_ones() < PILES as u32
    }

    pub fn home_tops(&self) -> Cards {
        self.wanted >> 4
    }

    /// The cards that no pile can have a use for, because every card that could lie on them, and
    /// on those, can go home instead.
    #[inline]
    pub fn safe(&self) -> Cards {
        let of_suit = |suit: usize| {
            let most = (self.homes[suit ^ 2].min(self.homes[suit ^ 3]) + 2).min(self.homes[suit ^ 1] + 3).min(KING);
            0x1111_1111_1111_1111 << suit & ((1 << (4 * most)) - 1)
        };
        of_suit(0) | of_suit(1) | of_suit(2) | of_suit(3)
    }

    pub fn face_down(&self) -> u8 {
        self.depths.iter().map(|depth| depth.saturating_sub(1)).sum()
    }

    pub fn cards_home(&self) -> u8 {
        self.homes.iter().sum()
    }

    pub fn is_won(&self) -> bool {
        self.homes == [KING; 4]
    }
}
