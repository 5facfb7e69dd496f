//! Klondike in words, for the screen, plain mode and the simulator.

use super::card::Suit;
use super::notation::{Move, Source, Target};
use super::visible::Visible;
use crate::engine::text::count;

/// What a legal move did, given what was seen before and after it.
pub fn describe(before: &Visible, mv: Move, after: &Visible) -> String {
    let Move::Carry(source, target) = mv else {
        return after
            .top(Source::Waste)
            .map_or("Turned the waste over.".to_owned(), |card| format!("Drew {}.", card.name()));
    };

    let turned = after.top(source).filter(|_| before.clears(source, target));
    let turned = turned.map_or(String::new(), |card| format!(", and turned up {}", card.name()));
    format!("Moved {}{turned}.", describe_carry(before, source, target))
}

/// "the 4 of spades and 2 cards to pile 6".
pub fn describe_carry(seen: &Visible, source: Source, target: Target) -> String {
    let Ok((card, carried)) = seen.carried(source, target) else { return String::new() };
    let others = if carried > 1 { format!(" and {}", count(carried - 1, "card")) } else { String::new() };
    format!("{}{others} to {}", card.name(), place(target))
}

pub fn place(target: Target) -> String {
    if let Target::Pile(at) = target { format!("pile {}", at + 1) } else { "its foundation".to_owned() }
}

/// The table, a line for each pile, from its bottom card to its top.
pub fn layout(seen: &Visible) -> String {
    let top = |source| seen.top(source).map_or("--".to_owned(), |card| card.to_string());
    let homes = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades].map(|suit| top(Source::Foundation(suit)));
    let waste: String = seen.waste_showing().map(|card| format!(" {card}")).collect();
    let mut text =
        format!("Foundations: {}\nWaste:{}\n", homes.join(" "), if waste.is_empty() { " --" } else { &waste });
    for ((up, &down), number) in seen.up.iter().zip(&seen.down).zip(1..) {
        let cards: String = up.iter().map(|card| format!(" {card}")).collect();
        text += &format!("{number}:{}{cards}\n", " ##".repeat(down));
    }
    text
}
