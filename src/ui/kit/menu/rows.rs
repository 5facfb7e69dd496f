//! Draws a menu as numbered rows, for keys and a mouse.

use ratatui_core::layout::Rect;

use super::Menu;
use crate::ui::kit::canvas::{Canvas, Hit, Spot, centre, clip, fit, is_narrow, width};
use crate::ui::kit::theme;

/// With room for so many columns, a longer detail is cut short, and does not cost every item its own.
const ENOUGH_DETAIL: u16 = 48;

/// The lines for each item.
pub fn pitch(menu: &Menu, area: Rect) -> u16 {
    if is_narrow(area) && usize::from(area.height) + 1 >= 2 * menu.items.len() { 2 } else { 1 }
}

pub fn draw(menu: &Menu, canvas: &mut Canvas, area: Rect, highlighted: Option<Spot>) {
    let (chosen, count, pitch) = (highlighted.unwrap_or(menu.at), menu.items.len(), pitch(menu, area));
    let labels = menu.items.iter().map(|item| width(&item.label)).max().unwrap_or(0) + 6;
    let details = menu.items.iter().map(|item| width(&item.detail)).max().unwrap_or(0);
    let spare = area.width.saturating_sub(labels);
    let details = if details > 0 && details.min(ENOUGH_DETAIL) + 2 <= spare { spare.min(details + 2) } else { 0 };
    let list = centre(area, labels + details, (count as u16 * pitch).saturating_sub(pitch - 1));
    let rows = usize::from(list.height.div_ceil(pitch));
    let first = menu.first_row(highlighted, 1, rows, pitch);
    for (at, y) in (first..count).zip((list.y..list.bottom()).step_by(pitch.into())) {
        let item = &menu.items[at];
        let edge = match at {
            _ if at == chosen => "›",
            _ if at == first && first > 0 => "▲",
            _ if at + 1 == first + rows && at + 1 < count => "▼",
            _ => " ",
        };
        let x = canvas.text(list.x, y, edge, theme::ACCENT);
        let x = canvas.text(x, y, &format!("{:>2} ", at + 1), theme::QUIET);
        let label = format!(" {} ", fit(&item.label, labels.min(list.width).saturating_sub(6)));
        let x = canvas.text(x, y, &label, if at == chosen { theme::CHOSEN } else { theme::TEXT });
        if details > 0 {
            let style = if item.is_detail_earned { theme::CLICKABLE } else { theme::QUIET };
            canvas.text(x + 2, y, clip(&item.detail, details - 2), style);
        }
        canvas.clickable(Rect { y, height: pitch, ..list }, || Hit::Spot(at));
    }
}
