//! A row of settings above a board: words in brackets, or for a finger, blocks.

use ratatui_core::layout::Rect;

use super::blocks::Blocks;
use crate::ui::kit::canvas::{Canvas, Hit, centre, split_top, width};
use crate::ui::kit::chrome::Button;
use crate::ui::kit::theme;

/// Blocks that are any wider no longer look like buttons.
const WIDEST: u16 = 60;

/// Draws at the top of `area`, and returns the rest of it. The focused button is the one in use.
pub fn draw(canvas: &mut Canvas, area: Rect, buttons: &[Button]) -> Rect {
    if !canvas.appearance.touch {
        draw_words(canvas, area, buttons);
        return split_top(area, 1).1;
    }
    let column = centre(area, WIDEST, area.height);
    let blocks = Blocks::new(buttons, column.width);
    blocks.draw(canvas, column);
    split_top(area, blocks.height()).1
}

fn draw_words(canvas: &mut Canvas, area: Rect, buttons: &[Button]) {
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
