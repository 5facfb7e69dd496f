//! What surrounds every screen: the header above, and the message, prompt and footer below. On a
//! phone that lies on its side, they all go beside a game.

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
use super::theme::{self, Appearance};

pub const SMALLEST: Size = Size::new(40, 22);
/// On a larger terminal the screen is centred, which also bounds what a session holds.
const LARGEST: Size = Size::new(104, 48);
/// The columns for everything but the board, when that is all beside it.
pub const ASIDE: u16 = 32;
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
    /// The room between the header and the message, if they are beside the body.
    pub aside: Option<Rect>,
    header: Rect,
    /// The rows kept for the message, the prompt and the footer.
    foot: Rect,
    /// Whether a new message may cover some of the screen, until the player next does something.
    may_cover: bool,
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
    pub fn new(size: Size, is_game: bool, least_rows: Option<u16>, appearance: Appearance) -> Self {
        let stage = centre(Rect::new(0, 0, size.width, size.height), LARGEST.width, LARGEST.height);
        let margin = if stage.width >= SMALLEST.width + 2 { 1 } else { 0 };
        let inner = stage.inner(Margin::new(margin, 0));
        // A cell is twice as tall as it is wide, so this is a screen that is wider than it is tall.
        let is_on_its_side = appearance.touch && !is_narrow(inner) && size.width > 2 * size.height;
        if is_game && is_on_its_side {
            let (side, body) = split_left(inner, ASIDE);
            let stacked = Self::stacked(stage, Rect { width: ASIDE - 1, ..side }, &Rows::ASIDE);
            return Self { body, aside: Some(stacked.body), ..stacked };
        }
        if !is_narrow(inner) {
            return Self::stacked(stage, inner, &Rows::of_a_wide_screen(stage.height));
        }
        let mut rows = Rows::of_a_narrow_screen(stage.height, is_game);
        let spare = least_rows.map_or(0, |least| stage.height.saturating_sub(least + rows.header + PROMPT_AND_FOOTER));
        rows.message = rows.message.max(spare.min(ROOMY_MESSAGE));
        // A page gives a phone the rows that it needs.
        Self { may_cover: appearance.touch, ..Self::stacked(stage, inner, &rows) }
    }

    fn stacked(stage: Rect, column: Rect, rows: &Rows) -> Self {
        let (header, rest) = split_top(column, rows.header);
        let (body, foot) = split_top(rest, rest.height.saturating_sub(rows.message + PROMPT_AND_FOOTER));
        Self { stage, body, aside: None, header, foot, may_cover: true }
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

    /// Draws over the screen.
    pub fn draw(&self, canvas: &mut Canvas, chrome: &Chrome, message: &Message, prompt: &Prompt) -> PromptRow {
        header::draw(canvas, self.header, chrome);
        let free = self.free_rows(canvas, chrome);
        let most = if self.may_cover && message.is_new { self.foot.height + self.body.height / 3 + 3 } else { free };
        let lines = Lines::new(message, chrome.badge, self.foot.width, most);
        let footer =
            self.has_footer(chrome, lines.height()).then(|| Footer::new(chrome, self.foot.width, canvas.appearance));
        let footer_area = self.rows_above(self.foot.bottom(), footer.as_ref().map_or(0, Footer::height));
        let area = self.rows_above(footer_area.y, 1);

        footer.inspect(|footer| footer.draw(canvas, footer_area));
        lines.draw(canvas, self.rows_above(area.y, lines.height()));
        let cursor = prompt.draw(canvas, area, chrome.prompt);
        PromptRow { area, cursor, is_settled: lines.height() <= free }
    }

    fn rows_above(&self, y: u16, height: u16) -> Rect {
        Rect { y: y.saturating_sub(height), height, ..self.foot }
    }

    fn message_rows(&self) -> u16 {
        self.foot.height - PROMPT_AND_FOOTER
    }

    /// The rows that a message can have without covering anything that has been drawn.
    fn free_rows(&self, canvas: &mut Canvas, chrome: &Chrome) -> u16 {
        let is_blank = |&y: &u16| (self.stage.left()..self.stage.right()).all(|x| canvas.is_blank(x, y));
        let blank =
            if self.may_cover { 0 } else { (self.body.top()..self.body.bottom()).rev().take_while(is_blank).count() };
        self.message_rows() + blank as u16 + u16::from(!self.has_footer(chrome, u16::MAX))
    }

    /// On the smallest screens, a long message takes a reminder's row before it covers any of the board.
    fn has_footer(&self, chrome: &Chrome, lines: u16) -> bool {
        chrome.footer_kind != FooterKind::Reminder
            || self.message_rows() >= LEAST_MESSAGE
            || lines <= self.message_rows()
    }
}
