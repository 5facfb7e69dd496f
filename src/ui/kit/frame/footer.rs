//! The row of buttons at the bottom.

use ratatui_core::layout::Rect;

use crate::ui::kit::canvas::{Canvas, Hit, is_narrow, width};
use crate::ui::kit::chrome::Button;
use crate::ui::kit::theme;

const GAP: &str = " · ";

pub fn draw(canvas: &mut Canvas, area: Rect, buttons: &[Button]) {
    let mut x = area.x;
    for (at, button) in that_fit(buttons, area).into_iter().enumerate() {
        if at > 0 {
            x = canvas.text(x, area.y, GAP, theme::QUIET);
        }
        if let Some(intent) = &button.intent {
            let reach = Rect::new(x.saturating_sub(1), area.y, length(button) + 2, 1);
            canvas.clickable(reach, || Hit::Intent(intent.clone()));
        }
        let (key_style, label_style) =
            if button.is_focused { (theme::CHOSEN, theme::CHOSEN) } else { (theme::ACCENT, theme::QUIET) };
        x = canvas.text(x, area.y, &button.key, key_style);
        x = canvas.text(x, area.y, space(button), label_style);
        x = canvas.text(x, area.y, &button.label, label_style);
    }
}

/// Drops the buttons that matter least until the rest fit.
fn that_fit(buttons: &[Button], area: Rect) -> Vec<&Button> {
    let rank = |button: &Button| button.narrow_rank.filter(|_| is_narrow(area)).unwrap_or(button.rank);
    let total = |shown: &[&Button]| shown.iter().map(|button| length(button) + width(GAP)).sum::<u16>();
    let mut shown: Vec<_> = buttons.iter().collect();
    while total(&shown) > area.width + width(GAP)
        && let Some(least) = (0..shown.len()).max_by_key(|&at| rank(shown[at]))
    {
        shown.remove(least);
    }
    shown
}

/// What goes between the key and the label.
fn space(button: &Button) -> &'static str {
    if button.key.is_empty() || button.label.is_empty() { "" } else { " " }
}

fn length(button: &Button) -> u16 {
    width(&button.key) + width(space(button)) + width(&button.label)
}
