//! Klondike with the detail that cannot matter taken out.
//!
//! A run on one of two twins can always move to the other if that is
//! bare, so it never matters which face-up card lies on which: only how many of each pair are bare.
//! And any stock card that drawing can reach is playable at once. What is left fits in 64 bits.

use crate::games::klondike::card::{Card, Cards, DECK, KING, cards};
use crate::games::klondike::deal::PILES;
use crate::games::klondike::sets::{self, ACES, FIRSTS, KINGS, children, other_colour};
use crate::games::klondike::visible::Visible;

/// `State::key` has room for this many turns of the waste.
const MAX_TURNS: u8 = 8;

/// What one card on each foundation adds to `State::code`, and what the first pile's depth is multiplied by.
const HOME_WEIGHTS: [u32; 4] = [1, 14, 14 * 14, 14 * 14 * 14];
const FIRST_PILE_WEIGHT: u32 = 14 * 14 * 14 * 14;

/// Where the card comes from follows from the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub card: Card,
    /// To its foundation, or else onto a pile.
    pub goes_home: bool,
}

impl Step {
    /// The steps of the cards that `Model::movable` gives.
    pub fn all((home, pile): (Cards, Cards)) -> impl Iterator<Item = Self> {
        let of = |set, goes_home| cards(set).map(move |card| Self { card, goes_home });
        of(home, true).chain(of(pile, false))
    }
}

/// What never changes in a search, and the state that it starts from.
#[derive(Debug, Clone)]
pub struct Model {
    /// For each card that is in a pile, or will be turned up in one.
    underneath: [Underneath; 52],
    /// Each talon card's place in the order of drawing.
    places: [u8; 52],
    pub draw: u8,
    pub start: State,
}

/// What lies under a base, and so what changes when it leaves.
#[derive(Debug, Clone, Copy, Default)]
struct Underneath {
    /// The card that is turned up, if any.
    next: Cards,
    hidden: u8,
    /// What `State::code` loses.
    weight: u32,
    /// Whether `next` is a king on the table, which has no reason to move.
    is_next_settled: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct State {
    /// The face-up cards in the piles.
    pub up: Cards,
    /// Those of them that lie on no face-up card, but for kings on the table.
    pub bases: Cards,
    pub talon: Cards,
    pub home: Cards,
    /// The talon again, by place in the order of drawing.
    order: u32,
    /// The heights of the foundations and the depths of the piles, as one number.
    code: u32,
    pub face_down: u8,
    pub in_talon: u8,
    drawn: u8,
    pub turns_left: Option<u8>,
}

impl Model {
    pub fn new(seen: &Visible, down: &[Vec<Card>; PILES], talon: &[Card]) -> Self {
        let mut start = State {
            home: seen.home(),
            order: (1 << talon.len()) - 1,
            code: seen.homes.iter().zip(HOME_WEIGHTS).map(|(&rank, weight)| u32::from(rank) * weight).sum(),
            in_talon: talon.len() as u8,
            drawn: seen.drawn as u8,
            turns_left: seen.turns_left(),
            ..State::default()
        };
        let (mut underneath, mut places) = ([Underneath::default(); 52], [0; 52]);
        for (at, card) in talon.iter().enumerate() {
            places[card.index()] = at as u8;
            start.talon |= card.bit();
        }
        let mut weight = FIRST_PILE_WEIGHT;
        for (down, up) in down.iter().zip(&seen.up) {
            let mut under = Underneath { weight, ..Underneath::default() };
            for (hidden, &card) in (0..).zip(down.iter().chain(up.first())) {
                underneath[card.index()] = Underneath { hidden, ..under };
                (under.next, under.is_next_settled) = (card.bit(), hidden == 0 && card.rank() == KING);
                start.code += weight;
            }
            start.up |= up.iter().map(|card| card.bit()).sum::<Cards>();
            start.bases |= if under.is_next_settled { 0 } else { under.next };
            start.face_down += down.len() as u8;
            weight *= down.len() as u32 + 2;
        }
        Self { underneath, places, draw: seen.rules.draw, start }
    }

    /// Whether every talon card is always within reach, so that their order means nothing.
    pub fn is_talon_free(&self) -> bool {
        self.draw == 1 && self.start.turns_left.is_none()
    }

    /// The same cards, with draw 1 and unlimited passes.
    pub fn with_free_talon(&self) -> Self {
        Self { draw: 1, start: State { turns_left: None, ..self.start }, ..self.clone() }
    }

    /// The talon if it is free, and otherwise no cards.
    pub fn free_talon(&self, state: &State) -> Cards {
        if self.is_talon_free() { state.talon } else { 0 }
    }

    /// How many cards are face down under a base.
    pub fn hidden_under(&self, base: Card) -> u8 {
        self.underneath[base.index()].hidden
    }

    /// How many cards are drawn when `card` tops the waste.
    fn depth_in_talon(&self, state: &State, card: Card) -> u8 {
        (state.order & ((1 << self.places[card.index()]) - 1)).count_ones() as u8 + 1
    }

    /// The draws that bring a talon card to the top of the waste, and whether one turns it over.
    #[inline]
    pub fn draws_to(&self, state: &State, card: Card) -> Option<(u8, bool)> {
        let (goal, size) = (self.depth_in_talon(state, card), state.in_talon);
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

    /// The draws that a step takes, if its card is in the talon.
    pub fn draws_for(&self, state: &State, step: Step) -> Option<u8> {
        (state.talon & step.card.bit() != 0).then(|| self.draws_to(state, step.card))?.map(|(draws, _)| draws)
    }

    /// Those of some talon cards that drawing can bring to the top of the waste.
    #[inline]
    pub fn in_reach(&self, state: &State, some: Cards) -> Cards {
        if self.is_talon_free() {
            return some;
        }
        cards(some).filter(|&card| self.draws_to(state, card).is_some()).map(Card::bit).sum()
    }

    /// The cards that can go home, and those that can go onto a pile.
    #[inline]
    pub fn movable(&self, state: &State) -> (Cards, Cards) {
        let bare = state.bare();
        let fits = children(bare) | if state.has_empty_pile() { KINGS } else { 0 };
        let reachable = self.in_reach(state, state.talon & (fits | state.wanted()));
        (state.wanted() & (state.up & bare | reachable), fits & (state.bases | reachable | state.home_tops()))
    }

    #[inline]
    pub fn after(&self, state: &State, Step { card, goes_home }: Step) -> State {
        let (mut next, bit, weight) = (*state, card.bit(), HOME_WEIGHTS[card.suit() as usize]);
        if state.talon & bit != 0 {
            if state.turns_left.is_some() && self.draws_to(state, card).is_some_and(|(_, turns)| turns) {
                next.turns_left = state.turns_left.map(|turns| turns - 1);
            }
            (next.drawn, next.in_talon) = (self.depth_in_talon(state, card) - 1, state.in_talon - 1);
            next.order ^= 1 << self.places[card.index()];
            next.talon ^= bit;
        } else if state.bases & bit != 0 {
            let under = &self.underneath[card.index()];
            next.bases ^= bit | if under.is_next_settled { 0 } else { under.next };
            next.up |= under.next;
            next.code -= under.weight;
            next.face_down -= u8::from(under.hidden > 0);
        } else if !goes_home {
            (next.home, next.code) = (next.home ^ bit, next.code - weight);
        }
        if goes_home {
            (next.home, next.up, next.code) = (next.home | bit, next.up & !bit, next.code + weight);
        } else {
            next.up |= bit;
        }
        next
    }

    pub fn after_all(&self, state: State, steps: &[Step]) -> State {
        steps.iter().fold(state, |state, &step| self.after(&state, step))
    }

    /// `after`, if the step is legal.
    #[inline]
    pub fn try_step(&self, state: &State, step: Step) -> Option<State> {
        let (bit, bare) = (step.card.bit(), state.bare());
        let (free, has_room) = if step.goes_home {
            (state.up & bare, state.wanted() & bit != 0)
        } else {
            (state.bases | state.home_tops(), children(bare) & bit != 0 || bit & KINGS != 0 && state.has_empty_pile())
        };
        let is_legal = has_room && (free & bit != 0 || self.in_reach(state, state.talon & bit) != 0);
        is_legal.then(|| self.after(state, step))
    }

    /// With more turns of the waste than a key can tell apart, running out of states proves nothing.
    pub fn has_exact_keys(&self) -> bool {
        self.start.turns_left <= Some(MAX_TURNS)
    }

    /// The same for two states only if they are the same game from here on.
    #[inline]
    pub fn key(&self, state: &State) -> u64 {
        // With no limit on passes, a waste of whole draws can be had again by turning it over.
        let is_whole = self.draw == 1 || state.drawn.is_multiple_of(3) || state.drawn == state.in_talon;
        let drawn = if is_whole && state.turns_left.is_none() { 0 } else { state.drawn };
        let turns = state.turns_left.unwrap_or(0).min(MAX_TURNS);
        let key = (u64::from(state.code) * 25 + u64::from(drawn)) * u64::from(MAX_TURNS + 1) + u64::from(turns);
        key << 24 | u64::from(state.order)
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

    /// The next card for each foundation.
    pub fn wanted(&self) -> Cards {
        (self.home << 4 | ACES) & !self.home & DECK
    }

    pub fn home_tops(&self) -> Cards {
        self.home & !(self.home >> 4)
    }

    pub fn safe(&self) -> Cards {
        sets::safe(self.home)
    }

    pub fn is_won(&self) -> bool {
        self.home == DECK
    }
}
