//! The screen that shows a code for another device: as a QR code, as a link and as letters to type.

use ratatui_core::layout::{Rect, Size};
use ratatui_core::style::Style;

use crate::engine::device::{CODE_MINUTES, LinkCode};
use crate::term::event::Key;
use crate::ui::kit::canvas::{Canvas, Spot, centre, is_narrow, split_left, split_top, wrap};
use crate::ui::kit::chrome::{Button, Chrome};
use crate::ui::kit::commands::LINK;
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::qr::QrCode;
use crate::ui::kit::screen::{Input, Narrate, Render, Respond, Screen};
use crate::ui::kit::theme;

/// For the words, where they go beside the QR code.
const TEXT_COLUMNS: u16 = 38;
const GAP: u16 = 2;

pub struct CodeScreen {
    code: LinkCode,
    /// There is no link if the page has not told its address.
    link: Option<String>,
    qr_code: Option<QrCode>,
}

impl CodeScreen {
    pub fn new(code: LinkCode, page: Option<&str>) -> Self {
        let link = page.filter(|page| !page.is_empty()).map(|page| code.link(page));
        Self { code, qr_code: link.as_deref().and_then(QrCode::of), link }
    }

    /// A blank paragraph is a blank line.
    fn paragraphs(&self, shows_qr_code: bool) -> Vec<(String, Style)> {
        let mut paragraphs = vec![(format!("Code: {}", self.code), theme::ACCENT), Default::default()];
        if let Some(link) = &self.link {
            let how = if shows_qr_code {
                "Scan this with your other device's camera, or open"
            } else {
                "On your other device, open"
            };
            paragraphs.extend([(how.to_owned(), theme::TEXT), (link.clone(), theme::STRONG)]);
        }
        paragraphs.extend([
            (format!("There, the command {} also takes the code.", LINK.word()), theme::TEXT),
            Default::default(),
            (
                format!("It works once, for {CODE_MINUTES} minutes. Whoever uses it shares all your games."),
                theme::QUIET,
            ),
        ]);
        paragraphs
    }

    fn lines(&self, width: u16, shows_qr_code: bool) -> Vec<(String, Style)> {
        let wrapped = |(text, style): (String, Style)| wrap(&text, width).into_iter().map(move |line| (line, style));
        self.paragraphs(shows_qr_code).into_iter().flat_map(wrapped).collect()
    }

    /// Where the QR code and the words go, if both fit.
    fn lay_out(&self, qr_code: &QrCode, area: Rect) -> Option<(Rect, Rect)> {
        if is_narrow(area) {
            let text_rows = self.lines(area.width, true).len() as u16;
            let size = qr_code.size_within(Size::new(area.width, area.height.checked_sub(text_rows + 1)?))?;
            let (above, below) = split_top(centre(area, area.width, size.height + 1 + text_rows), size.height + 1);
            return Some((centre(above, size.width, size.height), below));
        }
        let size = qr_code.size_within(Size::new(area.width - TEXT_COLUMNS - GAP, area.height))?;
        let both = centre(area, size.width + GAP + TEXT_COLUMNS, area.height);
        let (left, right) = split_left(both, size.width + GAP);
        Some((centre(Rect { width: size.width, ..left }, size.width, size.height), right))
    }
}

impl Render for CodeScreen {
    fn chrome(&self) -> Chrome {
        let buttons = vec![
            Button::new("Enter", "back", Intent::Back).for_keys(),
            Button::new(LINK.word(), "new code", LINK.intent()).on_touch("new code"),
        ];
        Chrome { title: "Link a device", prompt: "Command>", buttons, ..Chrome::default() }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: Option<Spot>) {
        let qr_code = self.qr_code.as_ref().filter(|_| !canvas.appearance.ascii);
        let placed = qr_code.and_then(|qr_code| Some((qr_code, self.lay_out(qr_code, area)?)));
        let mut text_area = centre(area, 2 * TEXT_COLUMNS, area.height);
        if let Some((qr_code, (picture, beside))) = placed {
            qr_code.draw(canvas, picture);
            text_area = beside;
        }
        let lines = self.lines(text_area.width, placed.is_some());
        let text_area = centre(text_area, text_area.width, lines.len() as u16);
        for ((line, style), y) in lines.iter().zip(text_area.y..text_area.bottom()) {
            canvas.text(text_area.x, y, line, *style);
        }
    }
}

impl Narrate for CodeScreen {
    fn text(&self) -> String {
        self.paragraphs(false).into_iter().map(|(text, _)| text + "\n").collect()
    }
}

impl Respond for CodeScreen {
    fn input(&mut self, input: Input, _: Rect, _: &mut Context) -> Option<Intent> {
        matches!(input, Input::Key(Key::Enter | Key::Esc)).then_some(Intent::Back)
    }
}

impl Screen for CodeScreen {}
