//! A row of settings above a board: words in brackets, or for a finger, blocks.

use ratatui_core::layout::Rect;

use super::footer::{BLOCK_HEIGHT, draw_blocks};
use crate::ui::kit::canvas::{Canvas, Hit, centre, width};
use crate::ui::kit::chrome::Button;
use crate::ui::kit::theme::{self, Appearance};

/// Blocks that are any wider no longer look like buttons.
const WIDEST: u16 = 60;

pub fn height(appearance: Appearance) -> u16 {
    if appearance.has_blocks() { BLOCK_HEIGHT } else { 1 }
}

/// The focused button is the one in use.
pub fn draw(canvas: &mut Canvas, area: Rect, buttons: &[Button]) {
    if canvas.appearance.has_blocks() {
        return draw_blocks(canvas, centre(area, WIDEST, area.height), &buttons.iter().collect::<Vec<_>>());
    }
    let (used, gaps) = (buttons.iter().map(|button| width(&button.label) + 2).sum::<u16>(), buttons.len() as u16 - 1);
    let gap = (area.width.saturating_sub(used) / gaps.max(1)).min(2);
    let mut x = centre(area, used + gaps * gap, 1).x;
    for button in buttons {
        let label = format!("[{}]", button.label);
        if let Some(intent) = &button.intent {
            canvas.clickable(Rect::new(x, area.y, width(&label), 1), || Hit::Intent(intent.clone()));
        }
        x = canvas.text(x, area.y, &label, if button.is_focused { theme::CHOSEN } else { theme::STRONG }) + gap;
    }
}
