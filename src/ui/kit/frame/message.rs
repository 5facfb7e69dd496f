//! The message above the prompt, with an ending's badge before it.

use ratatui_core::layout::Rect;

use crate::ui::kit::canvas::{Canvas, wrap_after};
use crate::ui::kit::chrome::Badge;
use crate::ui::kit::message::{Message, Tone};
use crate::ui::kit::theme;

/// A message, wrapped.
pub struct Lines {
    lines: Vec<String>,
    tone: Tone,
    badge: Option<Badge>,
}

impl Lines {
    pub fn new(message: &Message, badge: Option<Badge>, width: u16, most: u16) -> Self {
        // "Well done!" before an error would read as a part of it.
        let badge = badge.filter(|_| message.tone != Tone::Bad);
        let indent = badge.map_or(0, |badge| padded(badge).len() + 1);
        let mut lines = wrap_after(indent, &message.text, width);
        lines.truncate(most.into());
        Self { lines, tone: message.tone, badge }
    }

    pub fn height(&self) -> u16 {
        self.lines.len() as u16
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let style = match self.tone {
            Tone::Plain | Tone::Working => theme::TEXT,
            Tone::Good => theme::GOOD,
            Tone::Bad => theme::BAD,
        };
        canvas.fill(area, theme::TEXT);
        for (line, y) in self.lines.iter().zip(area.y..) {
            canvas.text(area.x, y, line, style);
        }
        if let Some(badge) = self.badge {
            let style = match badge {
                _ if !canvas.look.colour => theme::CHOSEN,
                Badge::WellDone => theme::WON,
                Badge::GameOver => theme::OVER,
            };
            canvas.text(area.x, area.y, &padded(badge), style);
        }
    }
}

fn padded(badge: Badge) -> String {
    format!(" {} ", badge.text())
}
