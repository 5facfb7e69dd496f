//! A page of text that scrolls: the instructions, the help and the statistics.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::canvas::{Canvas, Target, centre, width, wrap};
use super::context::{Context, Go};
use super::screen::{Button, Chrome, Input, Screen};
use super::theme;
use crate::term::event::{Arrow, Key};

const WIDEST: u16 = 78;

pub enum Block {
    Heading(String),
    Paragraph(String),
    /// A name, and what it means in a column beside it.
    Term(String, String),
    /// A term whose name is a command, which a click on it runs.
    Command(String, String),
    /// A line of a table, which must fit the narrowest screen.
    Row(String),
    /// The same, as the table's first line.
    Columns(String),
}

pub struct Page {
    title: &'static str,
    blocks: Vec<Block>,
    top: usize,
}

/// A line: a part that stands out, with its style, and the plain rest.
type Line = (String, Style, String);

impl Page {
    pub fn new(title: &'static str, blocks: Vec<Block>) -> Self {
        Self { title, blocks, top: 0 }
    }

    fn lines(&self, room: u16) -> Vec<Line> {
        let names = self
            .blocks
            .iter()
            .map(|block| if let Block::Term(name, _) | Block::Command(name, _) = block { width(name) } else { 0 });
        let column = names.max().unwrap_or(0) + 2;
        let mut lines: Vec<Line> = Vec::new();
        let plain = |text: String| (String::new(), theme::TEXT, text);
        let mut after_heading = true;
        for block in &self.blocks {
            if matches!(block, Block::Heading(_) | Block::Paragraph(_)) && !after_heading {
                lines.push(plain(String::new()));
            }
            after_heading = matches!(block, Block::Heading(_));
            match block {
                Block::Heading(text) => lines.push((text.clone(), theme::ACCENT, String::new())),
                Block::Paragraph(text) => lines.extend(wrap(text, room).into_iter().map(plain)),
                Block::Row(text) => lines.push(plain(text.clone())),
                Block::Columns(text) => lines.push((text.clone(), theme::QUIET, String::new())),
                Block::Term(name, meaning) | Block::Command(name, meaning) => {
                    let style = if matches!(block, Block::Command(..)) { theme::LINK } else { theme::STRONG };
                    for (at, line) in wrap(meaning, room.saturating_sub(column)).into_iter().enumerate() {
                        let name = if at == 0 { name.as_str() } else { "" };
                        lines.push((format!("{name:0$}", usize::from(column)), style, line));
                    }
                }
            }
        }
        lines
    }

    /// The rows of text that `area` shows, and how far the page can scroll in it.
    fn extent(&self, area: Rect) -> (usize, usize) {
        let rows = usize::from(area.height);
        (rows, self.lines(area.width.min(WIDEST)).len().saturating_sub(rows))
    }
}

impl Screen for Page {
    fn chrome(&self) -> Chrome {
        let buttons = vec![Button::new("Enter", "back", "back"), Button::new("↑↓", "scroll", "")];
        Chrome { heading: (self.title, String::new()), prompt: "Command>", buttons, ..Chrome::default() }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &str) {
        let (rows, most) = self.extent(area);
        let area = centre(area, WIDEST, area.height);
        let top = self.top.min(most);
        canvas.clickable(Rect { height: area.height + 1, ..area }, || Target::Spot(0));
        for ((lead, style, rest), y) in self.lines(area.width).iter().skip(top).take(rows).zip(area.y..) {
            let x = canvas.text(area.x, y, lead, *style);
            canvas.text(x, y, rest, theme::TEXT);
            if let Some(word) = lead.split_whitespace().next_back().filter(|_| *style == theme::LINK) {
                canvas.clickable(Rect::new(area.x, y, x - area.x, 1), || Target::Line(word.to_owned()));
            }
        }
        if most > 0 {
            // The row below the area is the message's, and a page has no message.
            let label = if top < most { "▼ more" } else { "▲ top" };
            canvas.text(area.right() - width(label), area.bottom(), label, theme::ACCENT);
        }
    }

    fn text(&self) -> String {
        self.lines(WIDEST).into_iter().map(|(lead, _, rest)| lead + &rest + "\n").collect()
    }

    fn input(&mut self, input: Input, area: Rect, cx: &mut Context) {
        let (rows, most) = self.extent(area);
        let (top, leaf) = (self.top.min(most), rows.saturating_sub(1));
        self.top = match input {
            Input::Key(Key::Enter | Key::Esc) => return cx.go(Go::Back),
            Input::Key(Key::Arrow(Arrow::Up)) | Input::Wheel(Arrow::Up) => top.saturating_sub(1),
            Input::Key(Key::Arrow(Arrow::Down)) | Input::Wheel(Arrow::Down) => top + 1,
            Input::Key(Key::PageUp) => top.saturating_sub(leaf),
            Input::Press(_) if top == most => 0,
            Input::Key(Key::PageDown | Key::Char(' ')) | Input::Press(_) => top + leaf,
            Input::Key(Key::Home) => 0,
            Input::Key(Key::End) => most,
            _ => top,
        };
    }

    fn line(&mut self, _: &str, _: &mut Context) -> bool {
        false
    }

    fn is_page(&self) -> bool {
        true
    }
}
