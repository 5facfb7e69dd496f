//! Rounds off a board or a button.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::canvas::Canvas;
use super::glyphs;

/// Gives `planks` a rim of their background colour, of half a row above and below, with round corners. They
/// must be filled afterwards, which covers whatever falls inside the shape.
pub fn draw_rim(canvas: &mut Canvas, planks: &[Rect], style: Style) {
    if canvas.appearance.ascii {
        return;
    }
    let style = Style { fg: style.bg, ..Style::new() };
    let [top_left, top_right, bottom_left, bottom_right] =
        if canvas.appearance.font { glyphs::CORNERS } else { ['▄', '▄', '▀', '▀'] };
    for plank in planks {
        let (left, right, above) = (plank.x, plank.right() - 1, plank.y.saturating_sub(1));
        for (x, y, corner) in [
            (left, above, top_left),
            (right, above, top_right),
            (left, plank.bottom(), bottom_left),
            (right, plank.bottom(), bottom_right),
        ] {
            canvas.put(x, y, corner, style);
        }
    }
    for plank in planks {
        for x in plank.x + 1..plank.right() - 1 {
            canvas.put(x, plank.y.saturating_sub(1), '▄', style);
            canvas.put(x, plank.bottom(), '▀', style);
        }
    }
}
