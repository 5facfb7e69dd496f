//! The cards in words, for someone who cannot see them.

use super::place::Place;
use crate::engine::text::{count, listed, quote};
use crate::games::klondike::card::{Card, Suit};
use crate::games::klondike::deal::PILES;
use crate::games::klondike::notation::Source;
use crate::games::klondike::position::Position;
use crate::games::klondike::visible::Visible;
use crate::ui::kit::canvas::Spot;
use crate::ui::play::view::Speech;

impl Speech for Position {
    fn introduce(&self) -> String {
        let seen = self.visible();
        let (draw, home) = (seen.rules.draw, seen.cards_home());
        format!("{PILES} piles, draw {draw}. The goal is all 52 cards on the foundations, which have {home}.")
    }

    fn read_position(&self, part: &str) -> Result<String, String> {
        let seen = self.visible();
        match part.trim_start_matches("pile").trim() {
            "" => {
                let piles: String = (0..PILES).map(|at| pile(seen, at, false) + " ").collect();
                Ok(format!("{piles}{} {} Add a number to hear one pile.", talon(seen), foundations(seen)))
            }
            "w" | "waste" | "stock" => Ok(talon(seen)),
            "f" | "foundations" => Ok(foundations(seen)),
            number => match number.parse() {
                Ok(number @ 1..=PILES) => Ok(pile(seen, number - 1, true)),
                _ => Err(format!("name a pile from 1 to {PILES}, w or f, not {}", quote(part))),
            },
        }
    }

    fn read_out(&self, spot: Spot) -> String {
        Place::at(spot).0.read_out(self.visible())
    }
}

fn name(card: &Card) -> String {
    card.name().trim_start_matches("the ").to_owned()
}

/// Unless it `is_in_full`, a long run is only its ends.
fn pile(seen: &Visible, at: usize, is_in_full: bool) -> String {
    let cards = match &seen.up[at][..] {
        [] => "empty".to_owned(),
        [first, _, .., last] if !is_in_full => format!("{} down to {}", name(first), name(last)),
        run => run.iter().map(name).collect::<Vec<_>>().join(", "),
    };
    let down = if seen.down[at] > 0 { format!("{} face down, ", seen.down[at]) } else { String::new() };
    format!("Pile {}: {down}{cards}.", at + 1)
}

fn talon(seen: &Visible) -> String {
    let shown = seen.waste_showing().rev();
    let waste = Some(shown.map(|card| name(&card)).collect::<Vec<_>>().join(", on ")).filter(|cards| !cards.is_empty());
    format!("Waste: {}. Stock: {}.", waste.as_deref().unwrap_or("empty"), count(seen.stock_left(), "card"))
}

fn foundations(seen: &Visible) -> String {
    let tops: Vec<_> =
        Suit::ALL.iter().filter_map(|&suit| seen.top(Source::Foundation(suit))).map(|top| name(&top)).collect();
    format!("Foundations: {}.", if tops.is_empty() { "empty".to_owned() } else { listed(tops, "and") })
}
