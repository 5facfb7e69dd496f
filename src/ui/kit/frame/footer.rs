//! The buttons at the bottom: a row of words, or for a finger, blocks.

use ratatui_core::layout::Rect;

use crate::ui::kit::canvas::{Canvas, Hit, is_narrow, width};
use crate::ui::kit::chrome::{Button, Chrome, FooterKind};
use crate::ui::kit::rim;
use crate::ui::kit::theme::{self, Appearance};

const GAP: &str = " · ";
/// A block's rows: its label, and half a row of colour above and below. A touch on any of the three counts.
pub(super) const BLOCK_HEIGHT: u16 = 3;

pub struct Footer<'a> {
    /// Only blocks come in more than one row.
    rows: Vec<Vec<&'a Button>>,
    is_blocks: bool,
    /// Whether a word to type goes without its label, so that every offer fits.
    is_terse: bool,
    /// What follows a key that acts only once Enter is pressed.
    enter: &'static str,
}

impl<'a> Footer<'a> {
    pub fn new(chrome: &'a Chrome, room: u16, appearance: Appearance) -> Self {
        let enter = if appearance.ascii { "+Enter" } else { "↵" };
        let mut footer = Self {
            rows: Vec::new(),
            is_blocks: appearance.has_blocks() && chrome.footer_kind == FooterKind::Offers,
            is_terse: false,
            enter,
        };
        if footer.is_blocks {
            let buttons: Vec<_> = chrome.buttons.iter().filter(|button| !button.is_for_keys).collect();
            let needed: u16 = buttons.iter().map(|button| width(&block_label(button)) + 3).sum();
            let rows = usize::from(needed.div_ceil(room + 1).max(1));
            footer.rows = buttons.chunks(buttons.len().div_ceil(rows).max(1)).map(<[_]>::to_vec).collect();
        } else {
            let is_crowded = footer.that_fit(&chrome.buttons, room).len() < chrome.buttons.len();
            footer.is_terse = is_crowded && chrome.footer_kind == FooterKind::Offers;
            footer.rows = vec![footer.that_fit(&chrome.buttons, room)];
        }
        footer
    }

    pub fn height(&self) -> u16 {
        self.rows.len() as u16 * if self.is_blocks { BLOCK_HEIGHT } else { 1 }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if !self.is_blocks {
            return self.rows.iter().for_each(|row| self.draw_words(canvas, area, row));
        }
        canvas.fill(area, theme::TEXT);
        for (row, y) in self.rows.iter().zip((area.y..).step_by(BLOCK_HEIGHT.into())) {
            draw_blocks(canvas, Rect { y, height: BLOCK_HEIGHT, ..area }, row);
        }
    }

    fn draw_words(&self, canvas: &mut Canvas, area: Rect, buttons: &[&Button]) {
        let mut x = area.x;
        for (at, button) in buttons.iter().enumerate() {
            if at > 0 {
                x = canvas.text(x, area.y, GAP, theme::QUIET);
            }
            if let Some(intent) = &button.intent {
                let reach = Rect::new(x.saturating_sub(1), area.y, self.length(button) + 2, 1);
                canvas.clickable(reach, || Hit::Intent(intent.clone()));
            }
            let (key_style, label_style) =
                if button.is_focused { (theme::CHOSEN, theme::CHOSEN) } else { (theme::ACCENT, theme::QUIET) };
            let [key, enter, space, label] = self.parts(button);
            for (text, style) in [(key, key_style), (enter, key_style), (space, label_style), (label, label_style)] {
                x = canvas.text(x, area.y, text, style);
            }
        }
    }

    /// Drops the buttons that matter least until the rest fit.
    fn that_fit(&self, buttons: &'a [Button], room: u16) -> Vec<&'a Button> {
        let rank =
            |button: &Button| button.narrow_rank.filter(|_| is_narrow(Rect::new(0, 0, room, 1))).unwrap_or(button.rank);
        let mut shown: Vec<_> = buttons.iter().collect();
        let mut total: u16 = shown.iter().map(|button| self.length(button) + width(GAP)).sum();
        while total > room + width(GAP)
            && let Some(least) = (0..shown.len()).max_by_key(|&at| rank(shown[at]))
        {
            total -= self.length(shown.remove(least)) + width(GAP);
        }
        shown
    }

    /// The key, the sign that it needs Enter, a space, and the label.
    fn parts<'b>(&self, button: &'b Button) -> [&'b str; 4] {
        let label = if self.is_terse && button.is_word() { "" } else { &button.label };
        let space = if button.key.is_empty() || label.is_empty() { "" } else { " " };
        [&button.key, if button.needs_enter { self.enter } else { "" }, space, label]
    }

    fn length(&self, button: &Button) -> u16 {
        self.parts(button).into_iter().map(width).sum()
    }
}

/// A finger has no use for the name of a key.
fn block_label(button: &Button) -> String {
    format!("{} {}", if button.is_word() { &button.key } else { "" }, button.label).trim().to_owned()
}

pub(super) fn draw_blocks(canvas: &mut Canvas, area: Rect, buttons: &[&Button]) {
    let labels: Vec<_> = buttons.iter().map(|button| block_label(button)).collect();
    let used: u16 = labels.iter().map(|label| width(label) + 1).sum();
    let padding = (area.width + 1).saturating_sub(used) / buttons.len() as u16;
    let mut x = area.x;
    for (button, label) in buttons.iter().zip(labels) {
        let block = Rect { x, width: width(&label) + padding, ..area };
        let style = if button.is_focused { theme::MAIN_BLOCK } else { theme::BLOCK };
        let face = Rect { y: block.y + 1, height: 1, ..block };
        rim::draw_rim(canvas, &[face], style);
        canvas.fill(face, style);
        canvas.centred(face, face.y, &label, style);
        if let Some(intent) = &button.intent {
            canvas.clickable(block, || Hit::Intent(intent.clone()));
        }
        x = block.right() + 1;
    }
}
