//! Draws one card. A card cut down to its top row still shows what it is.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use crate::games::klondike::card::{Card, Suit};
use crate::ui::kit::canvas::{Canvas, width};
use crate::ui::kit::theme;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Plain,
    Selected,
    /// A card that the hint names, or that can take the selection.
    Marked,
}

/// Without colour, the red suits are drawn hollow.
pub fn symbol(suit: Suit, canvas: &Canvas) -> char {
    match (suit, canvas.look.colour) {
        (Suit::Clubs, _) => '♣',
        (Suit::Spades, _) => '♠',
        (Suit::Diamonds, true) => '♦',
        (Suit::Diamonds, false) => '♢',
        (Suit::Hearts, true) => '♥',
        (Suit::Hearts, false) => '♡',
    }
}

/// A frame with `top` along its upper edge and `inside` within it.
fn frame(canvas: &mut Canvas, area: Rect, is_double: bool, (top, inside): (Option<char>, char), style: Style) {
    let [across, down, top_left, top_right, bottom_left, bottom_right] =
        if is_double { ['═', '║', '╔', '╗', '╚', '╝'] } else { ['─', '│', '╭', '╮', '╰', '╯'] };
    for at in area.positions() {
        let (left, right, middle) = match at.y - area.y {
            0 => (top_left, top_right, top.unwrap_or(across)),
            row if row + 1 == area.height => (bottom_left, bottom_right, across),
            _ => (down, down, inside),
        };
        canvas.put(
            at.x,
            at.y,
            if at.x == area.x {
                left
            } else if at.x + 1 == area.right() {
                right
            } else {
                middle
            },
            style,
        );
    }
}

pub fn face(canvas: &mut Canvas, area: Rect, card: Card, face: Face) {
    let style = match face {
        Face::Plain => theme::CARD,
        Face::Selected => theme::CARD_SELECTED,
        Face::Marked => theme::CARD_MARKED,
    };
    frame(canvas, area, face == Face::Selected, (None, ' '), style);
    let (ink, suit) = (ink(card), symbol(card.suit(), canvas));
    let label = format!("{}{suit}", card.rank_name());
    canvas.text(area.x + 1, area.y, &label, ink);
    if area.height > 2 {
        canvas.put(area.x + area.width / 2, area.y + (area.height - 1) / 2, suit, ink);
    }
    if area.height > 3 {
        canvas.text(area.right() - 1 - width(&label), area.bottom() - 1, &label, ink);
    }
}

/// The left edge of a card under another in the waste, `showing` columns wide.
pub fn edge(canvas: &mut Canvas, area: Rect, card: Card, showing: u16) {
    if showing >= 4 {
        return face(canvas, area, card, Face::Plain);
    }
    // One column is left beside the border, so the suit goes under the rank and a ten is T.
    frame(canvas, area, false, (None, ' '), theme::CARD);
    canvas.text(area.x + 1, area.y, &card.rank_name().replace("10", "T"), ink(card));
    canvas.put(area.x + 1, area.y + 1, symbol(card.suit(), canvas), ink(card));
}

fn ink(card: Card) -> Style {
    if card.suit().is_red() { theme::RED_SUIT } else { theme::BLACK_SUIT }
}

/// A card's back, with the number of cards that it stands for if that is given.
pub fn back(canvas: &mut Canvas, area: Rect, number: Option<usize>) {
    frame(canvas, area, false, ((area.height == 1 && !canvas.look.colour).then_some('░'), '░'), theme::CARD_BACK);
    if let Some(number) = number {
        let text = format!("{number:^0$}", usize::from(area.width - 2));
        canvas.centred(area, area.y + (area.height - 1) / 2, &text, theme::ON_BACK);
    }
}

/// An empty place, with a sign of what belongs there.
pub fn slot(canvas: &mut Canvas, area: Rect, sign: &str) {
    frame(canvas, area, false, (None, ' '), theme::ON_FELT);
    canvas.centred(area, area.y + (area.height - 1) / 2, sign, theme::ON_FELT);
}
