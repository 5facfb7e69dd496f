//! The message above the prompt, with an ending's badge before it.

use ratatui_core::layout::Rect;

use crate::ui::kit::canvas::{self, Canvas, Hit, clip, width, wrap, wrap_after};
use crate::ui::kit::chrome::Badge;
use crate::ui::kit::commands::MORE;
use crate::ui::kit::message::{Message, Tone};
use crate::ui::kit::theme;

/// A message, wrapped.
pub struct Lines {
    lines: Vec<String>,
    /// The first of `lines` that is a part of a note.
    note_from: usize,
    /// They follow `lines`.
    refusal: Vec<String>,
    tone: Tone,
    badge: Option<Badge>,
    is_cut: bool,
}

/// What stands between a message that is cut short and the word that shows the rest.
const CUT: &str = "... ";
/// What begins each line of a note.
const BAR: &str = "│ ";

impl Lines {
    pub fn new(message: &Message, badge: Option<Badge>, width: u16, most: u16) -> Self {
        // "Well done!" before an error would read as a part of it.
        let badge = badge.filter(|_| message.tone != Tone::Bad);
        let indent = badge.map_or(0, |badge| padded(badge).len() + 1);
        let mut lines = wrap_after(indent, &message.text, width);
        let note_from = lines.len();
        let note =
            message.labelled_note().into_iter().flat_map(|note| wrap(&note, width.saturating_sub(canvas::width(BAR))));
        lines.extend(note.map(|line| format!("{BAR}{line}")));
        let mut refusal = if message.refusal.is_empty() { Vec::new() } else { wrap(&message.refusal, width) };
        refusal.truncate(usize::from(most).saturating_sub(1).max(1));
        let most = most.saturating_sub(refusal.len() as u16);
        let is_cut = lines.len() > most.into();
        lines.truncate(most.into());
        if let Some(last) = lines.last_mut().filter(|_| is_cut) {
            let room = clip(last, width.saturating_sub((CUT.len() + MORE.word().len()) as u16)).len();
            let end = if room < last.len() {
                last[..room].rfind(' ').filter(|&end| end > indent).unwrap_or(room)
            } else {
                room
            };
            *last = last[..end].trim_end_matches(['.', ',', ';', ':']).to_owned() + CUT;
        }
        Self { lines, note_from, refusal, tone: message.tone, badge: badge.filter(|_| most > 0), is_cut }
    }

    pub fn height(&self) -> u16 {
        (self.lines.len() + self.refusal.len()) as u16
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let style = match self.tone {
            Tone::Plain | Tone::Working => theme::TEXT,
            Tone::Good => theme::GOOD,
            Tone::Bad => theme::BAD,
        };
        canvas.cover(area, theme::TEXT);
        let own = self
            .lines
            .iter()
            .enumerate()
            .map(|(at, line)| (line, if at < self.note_from { style } else { theme::QUOTED }));
        let styled = own.chain(self.refusal.iter().map(|line| (line, theme::BAD)));
        for ((line, style), y) in styled.zip(area.y..) {
            canvas.text(area.x, y, line, style);
        }
        if let Some(last) = self.lines.last().filter(|_| self.is_cut) {
            let more = Rect::new(area.x + width(last), area.y + self.lines.len() as u16 - 1, width(MORE.word()), 1);
            canvas.text(more.x, more.y, MORE.word(), theme::ACCENT);
            canvas.clickable(more, || Hit::Intent(MORE.intent()));
        }
        if let Some(badge) = self.badge {
            let style = match badge {
                _ if !canvas.appearance.has_colour() => theme::CHOSEN,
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
