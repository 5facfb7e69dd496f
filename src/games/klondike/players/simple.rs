//! The rules of Surya Dutta's simulator, untuned. Its first, turning up a card, is the game's own.

use super::Player;
use crate::games::klondike::deal::PILES;
use crate::games::klondike::notation::{Move, Source, Target};
use crate::games::klondike::visible::Visible;

#[derive(Default)]
pub struct Simple {
    /// Whether a card has moved since the waste was last turned over.
    has_moved: bool,
}

impl Player for Simple {
    fn moves(&mut self, seen: &Visible) -> Vec<Move> {
        if let Some(mv) = first_that_applies(seen) {
            self.has_moved = true;
            return vec![mv];
        }
        let may_draw = seen.stock_left() > 0 || std::mem::take(&mut self.has_moved);
        Vec::from_iter(may_draw.then_some(Move::Draw))
    }
}

fn first_that_applies(seen: &Visible) -> Option<Move> {
    let piles = || 0..PILES as u8;
    let pairs = || piles().flat_map(|from| piles().map(move |to| (from, to)));
    let (down, up) = (|at: u8| seen.down[usize::from(at)], |at: u8| seen.up[usize::from(at)].len());
    let between = |(from, to)| (Source::Pile(from), Target::Pile(to));
    let drawn_to = |to| (Source::Waste, Target::Pile(to));

    let home = piles().map(Source::Pile).chain([Source::Waste]).map(|source| (source, Target::Foundation));
    let lone_king = pairs().filter(|&(from, to)| up(from) == 1 && down(from) > 0 && up(to) == 0).map(between);
    let drawn_king = piles().filter(|&to| up(to) == 0).map(drawn_to);
    let drawn = piles().map(drawn_to);
    // A run with nothing under it gains nothing by moving to an empty pile.
    let empties = |from, to| down(from) == 0 && up(to) > 0 && seen.clears(Source::Pile(from), Target::Pile(to));
    let runs = pairs().filter(|&(from, to)| down(to) < down(from) || empties(from, to)).map(between);
    let mut rules = home.chain(lone_king).chain(drawn_king).chain(drawn).chain(runs);
    rules
        .find(|&(source, target)| seen.carried(source, target).is_ok())
        .map(|(source, target)| Move::Carry(source, target))
}
