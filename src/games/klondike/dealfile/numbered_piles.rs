//! A deal as Klondike-Solver prints one: a numbered line for each pile, top card first, with `-` before a face-down
//! card.
//!
//! Pile 0 is the waste, 1 to 7 are the tableau, 8 is the stock, and 9 to 12 are the foundations.

use super::layout::{Layout, cards};
use super::{Notes, Sink};
use crate::engine::reading::notes::PassedLines;
use crate::games::klondike::card::Card;
use crate::games::klondike::error::{CardList, DealError};

const WASTE: usize = 0;
const STOCK: usize = 8;
const LAST: usize = 12;

fn numbered(line: &str) -> Option<(usize, &str)> {
    let (number, cards) = line.split_once(':')?;
    Some((number.trim().parse().ok().filter(|&number| number <= LAST)?, cards))
}

/// A numbered list of moves has no line with many cards.
pub fn is_in(text: &str) -> bool {
    let piles = || text.lines().filter_map(numbered);
    let is_long =
        |(_, cards): (usize, &str)| cards.split([' ', '-']).filter(|card| Card::parse(card).is_some()).count() > 3;
    [WASTE, STOCK].iter().all(|&wanted| piles().any(|(number, _)| number == wanted)) && piles().any(is_long)
}

pub fn read(text: &str, sink: Sink) -> Notes {
    let (mut layout, mut passed) = (Layout::default(), PassedLines::default());
    let (mut first_line, mut last_pile) = (1, None);
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let Some((pile, written)) = numbered(line) else {
            passed.add(number);
            continue;
        };
        match last_pile.replace(pile) {
            Some(last) if last < pile => {}
            Some(_) => sink(std::mem::take(&mut layout).deal_from_line(std::mem::replace(&mut first_line, number))?),
            None => first_line = number,
        }
        add(&mut layout, pile, written).map_err(|why| why.at_line(number))?;
    }
    sink(layout.deal_from_line(first_line)?);
    Ok(Vec::from_iter(passed.note("")))
}

fn add(layout: &mut Layout, pile: usize, written: &str) -> Result<(), DealError> {
    let (up, down) = written.split_once('-').unwrap_or((written, ""));
    let bottom_first = |list| {
        let down = down.rsplit([' ', '-']).map(str::to_ascii_lowercase);
        cards(down.chain(up.rsplit([' ', '\t']).map(str::to_ascii_uppercase)), list)
    };
    match pile {
        WASTE => layout.waste = bottom_first(CardList::Waste)?,
        STOCK => layout.stock = bottom_first(CardList::Stock)?,
        1..STOCK => layout.piles.push(bottom_first(CardList::Pile(pile))?),
        _ => layout.homes.extend(bottom_first(CardList::Foundations)?),
    }
    Ok(())
}
