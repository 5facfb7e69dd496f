//! A game's screen: the facts, the board and the footer.

use ratatui_core::layout::Rect;

use super::Play;
use super::playback::{Playback, Reason};
use crate::ui::canvas::{Canvas, centre, is_narrow, split_left, split_top, width};
use crate::ui::commands::{Action, Command};
use crate::ui::screen::{Button, Chrome};
use crate::ui::theme;
use crate::ui::view::{BREAK, Ending, Fact, Layout, Marks, View};

const PANEL: u16 = 21;

pub fn headline(ending: &Ending) -> &'static str {
    if ending.well_done { "Well done!" } else { "Game over." }
}

fn in_words((label, value): &Fact) -> String {
    if label.is_empty() { value.clone() } else { format!("{label}: {value}") }
}

impl<V: View> Play<V> {
    pub(super) fn dress(&self) -> Chrome {
        let buttons = match (self.playback.as_ref().and_then(Playback::buttons), &self.ending) {
            (Some(buttons), _) => buttons,
            (None, Some(_)) => self.offers(),
            (None, None) => self.footer(),
        };
        Chrome {
            heading: (V::TITLE, if self.is_dealing() { String::new() } else { V::subtitle(&self.options) }),
            prompt: "Enter next move>",
            is_in_play: self.ending.is_none() && self.playback.is_none(),
            buttons,
            badge: self.ending.as_ref().map(|ending| (headline(ending), ending.well_done)),
        }
    }

    fn example(&self) -> Option<String> {
        let may_move = !self.is_dealing() && !self.view.is_waiting(self.game());
        self.view.example(self.game()).filter(|_| may_move)
    }

    fn footer(&self) -> Vec<Button> {
        // Padding keeps the rest of the footer still, and off the wire, as the example changes.
        let example = self.example().map(|mv| Button::new("", &format!("e.g. {mv:4}"), "").rank(1));
        let others = [
            Button::new("", "arrows+Enter or click", "").rank(5),
            Command::Game(Action::Undo).button(),
            Command::Game(Action::Hint).button(),
            Command::Instructions.button().rank(3),
            Command::Help.button().rank(6).when_narrow(1),
            Button::new("Esc", "menu", "menu").rank(7),
            Command::Quit.button().rank(2),
        ];
        example.into_iter().chain(others).collect()
    }

    /// What an ending offers.
    pub(super) fn offers(&self) -> Vec<Button> {
        let mut offers: Vec<_> = self.ending.iter().filter_map(|ending| ending.offer.clone()).collect();
        offers.extend([Button::new("new", "game", "new"), Command::Game(Action::Undo).button(), Button::word("menu")]);
        if let Some(offer) = self.pointer.offer.and_then(|at| offers.get_mut(at)) {
            offer.focused = true;
        }
        offers
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, area: Rect, typed: &str) {
        if self.is_dealing() {
            return;
        }
        let facts = self.view.facts(&self.history, if is_narrow(area) { Layout::Narrow } else { Layout::Wide });
        let board = if is_narrow(area) { draw_above(canvas, area, &facts) } else { draw_beside(canvas, area, &facts) };
        let marks = Marks {
            last: self.history.played().last().copied(),
            hint: self.hint,
            cursor: self.pointer.cursor.filter(|_| self.ending.is_none()),
            selected: V::named(self.game(), typed.trim_start()).or(self.pointer.selected),
            cheer: match self.playback {
                Some(Playback { reason: Reason::Cheer(frame), .. }) => Some(frame),
                _ => None,
            },
        };
        self.view.draw(self.game(), &marks, canvas, board);
    }

    pub(super) fn in_words(&self) -> String {
        let facts = self.view.facts(&self.history, Layout::Words);
        let facts: Vec<_> = facts.iter().filter(|(label, _)| !label.is_empty()).map(in_words).collect();
        let next = match (&self.ending, self.example()) {
            (Some(_), _) => {
                let words: Vec<_> = self.offers().into_iter().map(|offer| offer.line).collect();
                format!("Type one of: {}.\n", words.join(", "))
            }
            (None, Some(example)) if self.history.is_blank() => {
                format!("Type a move, e.g. {example}, or help.\n")
            }
            _ => String::new(),
        };
        format!("{}{}\n{next}", V::text(self.game()), facts.join("   "))
    }
}

fn draw_fact(canvas: &mut Canvas, x: u16, y: u16, (label, value): &Fact) -> u16 {
    if label.is_empty() {
        return canvas.text(x, y, value, theme::TEXT);
    }
    let x = canvas.text(x, y, label, theme::QUIET);
    let x = canvas.text(x, y, ": ", theme::QUIET);
    canvas.text(x, y, value, theme::TEXT)
}

/// Draws the facts in a column, and returns the room left for the board.
fn draw_beside(canvas: &mut Canvas, area: Rect, facts: &[Fact]) -> Rect {
    let (panel, board) = split_left(area, PANEL);
    let panel = centre(panel, PANEL, 15);
    for (fact, y) in facts.iter().zip(panel.y..panel.bottom()) {
        draw_fact(canvas, panel.x, y, fact);
    }
    board
}

/// Draws the facts in rows, and returns the room left for the board.
fn draw_above(canvas: &mut Canvas, area: Rect, facts: &[Fact]) -> Rect {
    let rows = || facts.split(|fact| *fact == BREAK);
    for (row, y) in rows().zip(area.y..) {
        let spare = area.width.saturating_sub(row.iter().map(|fact| width(&in_words(fact))).sum());
        let gap = (spare / (row.len() as u16).saturating_sub(1).max(1)).clamp(1, 3);
        row.iter().fold(area.x, |x, fact| draw_fact(canvas, x, y, fact) + gap);
    }
    split_top(area, rows().count() as u16).1
}
