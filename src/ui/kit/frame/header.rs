//! The top row: the program's name, the screen's title, and its subtitle on the right.

use ratatui_core::layout::Rect;

use crate::ui::kit::canvas::{Canvas, Hit, clip, width};
use crate::ui::kit::chrome::Chrome;
use crate::ui::kit::{commands, theme};

const NAME: &str = "SOLITERM";
const GAP: u16 = 2;

pub fn draw(canvas: &mut Canvas, area: Rect, Chrome { title, subtitle, .. }: &Chrome) {
    if area.is_empty() || title.is_empty() {
        return;
    }
    // A touch screen has a button for the menu, so there the name gives way to a long subtitle.
    if canvas.appearance.touch && width(NAME) + GAP + width(subtitle) > area.width {
        canvas.text(area.x, area.y, clip(subtitle, area.width), theme::QUIET);
        return;
    }
    let title_x = canvas.text(area.x, area.y, NAME, theme::ACCENT) + GAP;
    canvas.clickable(Rect { width: width(NAME), height: 1, ..area }, || Hit::Intent(commands::MENU.intent()));
    let subtitle_x = area.right().saturating_sub(width(subtitle)).max(title_x);
    let both_fit = title_x + width(title) + GAP <= subtitle_x;
    if both_fit || subtitle.is_empty() {
        canvas.text(title_x, area.y, title, theme::TEXT);
    }
    canvas.text(subtitle_x, area.y, clip(subtitle, area.right().saturating_sub(subtitle_x)), theme::QUIET);
}
