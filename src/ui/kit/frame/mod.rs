//! What surrounds every screen: the header above, and the message, prompt and footer below.

mod footer;
mod header;
mod message;

use ratatui_core::layout::{Margin, Position, Rect, Size};

use self::message::Lines;
use super::canvas::{Canvas, centre, is_narrow, split_top, wrap};
use super::chrome::Chrome;
use super::message::Message;
use super::prompt::Prompt;
use super::theme;

const SMALLEST: Size = Size::new(40, 22);
/// On a larger terminal the screen is centred, which also bounds what a session holds.
const LARGEST: Size = Size::new(96, 44);
/// The prompt and the footer take a row each.
const PROMPT_AND_FOOTER: u16 = 2;
/// However few rows are kept for it, a message is never cut shorter than this.
const LEAST_MESSAGE: u16 = 2;

pub struct Frame {
    /// All that is drawn on.
    pub stage: Rect,
    /// What is left for the screen.
    pub body: Rect,
    header: Rect,
    /// The rows kept for the message, the prompt and the footer.
    foot: Rect,
}

/// The rows that the frame keeps for itself.
struct Rows {
    header: u16,
    message: u16,
}

impl Rows {
    fn beside_a_wide_screen(height: u16) -> Self {
        match height {
            ..=23 => Self { header: 1, message: 2 },
            24..=25 => Self { header: 2, message: 2 },
            _ => Self { header: 2, message: 3 },
        }
    }

    /// On the smallest screens, a game needs the header's row for its board.
    fn beside_a_narrow_screen(height: u16, is_game: bool) -> Self {
        match height {
            ..=22 if is_game => Self { header: 0, message: 1 },
            23 if is_game => Self { header: 0, message: 2 },
            ..=25 => Self { header: 1, message: 2 },
            26..=29 => Self { header: 1, message: 3 },
            _ => Self { header: 2, message: 4 },
        }
    }
}

impl Frame {
    pub fn new(size: Size, is_game: bool) -> Self {
        let stage = centre(Rect::new(0, 0, size.width, size.height), LARGEST.width, LARGEST.height);
        let margin = if stage.width >= SMALLEST.width + 2 { 1 } else { 0 };
        let inner = stage.inner(Margin::new(margin, 0));
        let rows = if is_narrow(inner) {
            Rows::beside_a_narrow_screen(stage.height, is_game)
        } else {
            Rows::beside_a_wide_screen(stage.height)
        };
        let (header, rest) = split_top(inner, rows.header);
        let (body, foot) = split_top(rest, rest.height.saturating_sub(rows.message + PROMPT_AND_FOOTER));
        Self { stage, body, header, foot }
    }

    pub fn is_too_small(&self) -> bool {
        self.stage.width < SMALLEST.width || self.stage.height < SMALLEST.height
    }

    pub fn ask_for_room(&self, canvas: &mut Canvas) {
        let Rect { width, height, .. } = self.stage;
        let text = format!("Soliterm needs more room: {SMALLEST}, not {width}x{height}. Your game is safe.");
        let lines = wrap(&text, width);
        for (line, y) in lines.iter().zip(centre(self.stage, width, lines.len() as u16).y..) {
            canvas.centred(self.stage, y, line, theme::TEXT);
        }
    }

    /// Draws over the screen, and returns where the cursor belongs.
    pub fn draw(&self, canvas: &mut Canvas, chrome: &Chrome, message: &Message, prompt: &Prompt) -> Position {
        header::draw(canvas, self.header, chrome);
        let lines = Lines::new(message, chrome.badge, self.foot.width, self.most_lines(message));
        let last_row = Rect { y: self.foot.bottom() - 1, height: 1, ..self.foot };
        let prompt_row = if self.has_footer(chrome, lines.height()) {
            footer::draw(canvas, last_row, &chrome.buttons);
            Rect { y: last_row.y - 1, ..last_row }
        } else {
            last_row
        };
        lines.draw(canvas, Rect { y: prompt_row.y - lines.height(), height: lines.height(), ..self.foot });
        prompt.draw(canvas, prompt_row, chrome.prompt)
    }

    fn message_rows(&self) -> u16 {
        self.foot.height - PROMPT_AND_FOOTER
    }

    /// A message may cover some of the board, but only until the player next does something.
    fn most_lines(&self, message: &Message) -> u16 {
        if message.is_new { self.foot.height + self.body.height / 2 } else { self.message_rows().max(LEAST_MESSAGE) }
    }

    /// On the smallest screens, a long message takes a reminder's row before it covers any of the board.
    fn has_footer(&self, chrome: &Chrome, lines: u16) -> bool {
        !chrome.is_in_play || self.message_rows() >= LEAST_MESSAGE || lines <= self.message_rows()
    }
}
