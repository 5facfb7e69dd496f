//! What surrounds every screen: the header above, and the message, prompt and footer below. On a
//! phone that lies on its side, they all go beside a board.

mod blocks;
mod footer;
mod header;
mod message;
pub mod toolbar;

use ratatui_core::layout::{Margin, Position, Rect, Size};

use self::footer::Footer;
use self::message::Lines;
use super::canvas::{Canvas, centre, is_narrow, split_left, split_top, wrap};
use super::chrome::{Chrome, FooterKind};
use super::message::Message;
use super::prompt::Prompt;
use super::screen::Content;
use super::theme::{self, Appearance};

const SMALLEST: Size = Size::new(40, 22);
/// On a larger terminal the screen is centred, which also bounds what a session holds.
const LARGEST: Size = Size::new(104, 48);
/// A phone on its side has few rows, and wants all of its columns.
const LARGEST_ON_TOUCH: Size = Size::new(160, 56);
/// The columns for everything but the board, when that is all beside it.
const ASIDE: u16 = 32;
/// The prompt and the footer take a row each.
const PROMPT_AND_FOOTER: u16 = 2;
/// With fewer rows than this kept for it, a message may take a reminder's.
const LEAST_MESSAGE: u16 = 2;
/// The rows that a message wants, where a screen can spare them.
const ROOMY_MESSAGE: u16 = 4;

pub struct Frame {
    /// All that is drawn on.
    pub stage: Rect,
    /// What is left for the screen.
    pub body: Rect,
    header: Rect,
    /// The rows kept for the message, the prompt and the footer.
    foot: Rect,
    overflow: Overflow,
}

/// Where a message goes that needs more rows than are kept for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Overflow {
    /// Over some of the screen, until the player next does something.
    OverScreen,
    /// Into the rows that the screen has left blank.
    BlankRows,
    /// Over the facts, which are above it in the column beside the board.
    OverAside(Rect),
}

/// Where the prompt was drawn.
#[derive(Debug, Clone, Copy)]
pub struct PromptRow {
    pub area: Rect,
    pub cursor: Position,
    /// Whether the next key leaves the message above it as it is.
    pub is_settled: bool,
}

/// The rows that the frame keeps for itself.
struct Rows {
    header: u16,
    message: u16,
}

impl Rows {
    const ASIDE: Self = Self { header: 2, message: 3 };
    /// With no prompt, its row is the message's too.
    const TOUCHED_TEXT: Self = Self { header: 2, message: 2 };

    fn of_a_wide_screen(height: u16) -> Self {
        match height {
            ..=23 => Self { header: 1, message: 2 },
            24..=25 => Self { header: 2, message: 2 },
            _ => Self { header: 2, message: 3 },
        }
    }

    /// On the smallest screens, a game needs the header's row for its board.
    fn of_a_narrow_screen(height: u16, is_game: bool) -> Self {
        match height {
            ..=22 if is_game => Self { header: 0, message: 1 },
            23 if is_game => Self { header: 0, message: 2 },
            ..=25 => Self { header: 1, message: 2 },
            26..=36 => Self { header: 1, message: 3 },
            _ => Self { header: 2, message: 4 },
        }
    }
}

impl Frame {
    /// `least_rows` is all that the screen needs, if it can shrink.
    pub fn new(size: Size, content: Content, least_rows: Option<u16>, appearance: Appearance) -> Self {
        let largest = if appearance.touch { LARGEST_ON_TOUCH } else { LARGEST };
        let stage = centre(Rect::new(0, 0, size.width, size.height), largest.width, largest.height);
        let margin = if stage.width >= SMALLEST.width + 2 { 1 } else { 0 };
        let inner = stage.inner(Margin::new(margin, 0));
        // A cell is twice as tall as it is wide, so this is a screen that is wider than it is tall.
        let is_on_its_side = appearance.touch && !is_narrow(inner) && size.width > 2 * size.height;
        if content != Content::Text && is_on_its_side {
            let (side, body) = split_left(inner, ASIDE);
            let stacked = Self::stacked(stage, Rect { width: ASIDE - 1, ..side }, &Rows::ASIDE);
            return Self { body, overflow: Overflow::OverAside(stacked.body), ..stacked };
        }
        if content == Content::Text && appearance.is_touch_only() {
            return Self::stacked(stage, inner, &Rows::TOUCHED_TEXT);
        }
        if !is_narrow(inner) {
            return Self::stacked(stage, inner, &Rows::of_a_wide_screen(stage.height));
        }
        let mut rows = Rows::of_a_narrow_screen(stage.height, content == Content::Game);
        let spare = least_rows.map_or(0, |least| stage.height.saturating_sub(least + rows.header + PROMPT_AND_FOOTER));
        rows.message = rows.message.max(spare.min(ROOMY_MESSAGE));
        Self { overflow: Overflow::BlankRows, ..Self::stacked(stage, inner, &rows) }
    }

    fn stacked(stage: Rect, column: Rect, rows: &Rows) -> Self {
        let (header, rest) = split_top(column, rows.header);
        let (body, foot) = split_top(rest, rest.height.saturating_sub(rows.message + PROMPT_AND_FOOTER));
        Self { stage, body, header, foot, overflow: Overflow::OverScreen }
    }

    /// The room between the header and the message, if they are beside the body.
    pub fn aside(&self) -> Option<Rect> {
        if let Overflow::OverAside(aside) = self.overflow { Some(aside) } else { None }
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

    /// Draws over the screen. A touch screen has no prompt until there is a keyboard.
    pub fn draw(&self, canvas: &mut Canvas, chrome: &Chrome, message: &Message, prompt: &Prompt) -> Option<PromptRow> {
        header::draw(canvas, self.header, chrome);
        let prompt_rows = u16::from(!canvas.appearance.is_touch_only());
        let footer = Footer::new(chrome, self.foot.width, canvas.appearance);
        let footer_rows = |lines| if self.has_footer(chrome, lines) { footer.height() } else { 0 };
        let spare = self.spare_rows(canvas);
        let free = (self.foot.height + spare).saturating_sub(footer_rows(u16::MAX) + prompt_rows).max(1);
        let may_cover = self.overflow == Overflow::OverScreen && message.is_new;
        let most = if may_cover { self.foot.height + self.body.height / 3 + 3 } else { free };
        let lines = Lines::new(message, chrome.badge, self.foot.width, most);

        let footer_area = self.rows_above(self.foot.bottom(), footer_rows(lines.height()));
        let prompt_area = self.rows_above(footer_area.y, prompt_rows);
        let mut message_area = self.rows_above(prompt_area.y, lines.height());
        // With no prompt to stand over, it goes where the player is looking: under the board, or beside it.
        message_area.y = message_area.y.min(match self.overflow {
            Overflow::BlankRows if prompt_rows == 0 => self.foot.y - spare + 1,
            Overflow::OverAside(_) if prompt_rows == 0 => self.foot.y,
            _ => u16::MAX,
        });
        if !footer_area.is_empty() {
            footer.draw(canvas, footer_area);
        }
        lines.draw(canvas, message_area);
        let cursor = (prompt_rows > 0).then(|| prompt.draw(canvas, prompt_area, chrome.prompt))?;
        Some(PromptRow { area: prompt_area, cursor, is_settled: lines.height() <= free })
    }

    fn rows_above(&self, y: u16, height: u16) -> Rect {
        Rect { y: y.saturating_sub(height), height, ..self.foot }
    }

    fn message_rows(&self) -> u16 {
        self.foot.height - PROMPT_AND_FOOTER
    }

    /// The rows above the foot that a message can have without covering any of a board.
    fn spare_rows(&self, canvas: &mut Canvas) -> u16 {
        // A message may lie on a terminal's empty felt, but a touch screen has the rows to keep it clear.
        let is_free = if canvas.appearance.touch { Canvas::is_bare } else { Canvas::is_blank };
        let is_blank = |&y: &u16| (self.stage.left()..self.stage.right()).all(|x| is_free(canvas, x, y));
        match self.overflow {
            Overflow::OverScreen => 0,
            Overflow::BlankRows => (self.body.top()..self.body.bottom()).rev().take_while(is_blank).count() as u16,
            Overflow::OverAside(aside) => aside.height,
        }
    }

    /// On the smallest screens, a long message takes a reminder's row before it covers any of the board.
    fn has_footer(&self, chrome: &Chrome, lines: u16) -> bool {
        chrome.footer_kind != FooterKind::Reminder
            || self.message_rows() >= LEAST_MESSAGE
            || lines <= self.message_rows()
    }
}
