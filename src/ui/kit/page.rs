//! A page of text that scrolls: the instructions, the help and the statistics.

use std::cell::Cell;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::canvas::{self, Canvas, Hit, Spot, centre, width, wrap};
use super::chrome::{Button, Chrome};
use super::context::Context;
use super::intent::Intent;
use super::screen::{Input, Narrate, Render, Respond, Screen};
use super::theme;
use crate::term::event::{Arrow, Key};

const WIDEST: u16 = 78;
/// The room for the name of a row.
const ROW_NAME: usize = 24;

pub enum Block {
    Heading(String),
    Paragraph(String),
    /// A name, what it means in a column beside it, and what a click on it does.
    Term(String, String, Option<Intent>),
    /// The headings of the figures in the rows that follow.
    Columns(String),
    /// A name, and figures that must fit the narrowest screen. They go below it if there is no room beside it.
    Row(String, String),
    /// A quiet line.
    Note(String),
}

pub struct Page {
    title: &'static str,
    blocks: Vec<Block>,
    top: usize,
    /// The rows that are a page further on, as it was last drawn.
    leaf: Cell<usize>,
}

/// A part that stands out, and the plain rest.
#[derive(Default)]
struct Line<'a> {
    lead: String,
    style: Style,
    intent: Option<&'a Intent>,
    rest: String,
}

impl Line<'_> {
    fn plain(rest: String) -> Self {
        Self { rest, ..Self::default() }
    }

    fn styled(lead: &str, style: Style) -> Self {
        Self { lead: lead.to_owned(), style, ..Self::default() }
    }
}

impl Page {
    pub fn new(title: &'static str, blocks: Vec<Block>) -> Self {
        Self { title, blocks, top: 0, leaf: Cell::new(0) }
    }

    fn lines(&self, room: u16) -> Vec<Line<'_>> {
        let names = self.blocks.iter().map(|block| if let Block::Term(name, ..) = block { width(name) } else { 0 });
        let column = names.max().unwrap_or(0) + 2;
        let mut lines = Vec::new();
        let is_narrow = canvas::is_narrow(Rect::new(0, 0, room, 1));
        let mut after_heading = true;
        for block in &self.blocks {
            if matches!(block, Block::Heading(_) | Block::Paragraph(_)) && !after_heading {
                lines.push(Line::default());
            }
            after_heading = matches!(block, Block::Heading(_));
            match block {
                Block::Heading(text) => lines.push(Line::styled(text, theme::ACCENT)),
                Block::Paragraph(text) => lines.extend(wrap(text, room).into_iter().map(Line::plain)),
                Block::Note(text) => lines.push(Line::styled(text, theme::QUIET)),
                Block::Columns(text) if is_narrow => lines.push(Line::styled(text, theme::QUIET)),
                Block::Columns(text) => lines.push(Line::styled(&format!("{:ROW_NAME$}{text}", ""), theme::QUIET)),
                Block::Row(name, figures) if is_narrow => {
                    lines.extend([Line::styled(name, theme::STRONG), Line::plain(figures.clone())]);
                }
                Block::Row(name, figures) => lines.push(Line::plain(format!("{name:ROW_NAME$.ROW_NAME$}{figures}"))),
                Block::Term(name, meaning, intent) => {
                    let style = if intent.is_some() { theme::CLICKABLE } else { theme::STRONG };
                    for (at, rest) in wrap(meaning, room.saturating_sub(column)).into_iter().enumerate() {
                        let (name, intent) = if at == 0 { (name.as_str(), intent.as_ref()) } else { ("", None) };
                        lines.push(Line { lead: format!("{name:0$}", usize::from(column)), style, intent, rest });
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

impl Render for Page {
    fn chrome(&self) -> Chrome {
        let buttons = vec![Button::new("Enter", "back", Intent::Back), Button::note("↑↓", "scroll")];
        Chrome { title: self.title, prompt: "Command>", buttons, ..Chrome::default() }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: Option<Spot>) {
        let (rows, most) = self.extent(area);
        let area = centre(area, WIDEST, area.height);
        let top = self.top.min(most);
        self.leaf.set(rows.saturating_sub(1).min(most - top));
        canvas.clickable(Rect { height: area.height + 1, ..area }, || Hit::Spot(0));
        for (line, y) in self.lines(area.width).iter().skip(top).take(rows).zip(area.y..) {
            let x = canvas.text(area.x, y, &line.lead, line.style);
            canvas.text(x, y, &line.rest, theme::TEXT);
            if let Some(intent) = line.intent {
                canvas.clickable(Rect::new(area.x, y, x - area.x, 1), || Hit::Intent(intent.clone()));
            }
        }
        if most > 0 {
            // The row below the area is the message's, which is drawn over this.
            let label = if top < most { "▼ more" } else { "▲ top" };
            canvas.text(area.right() - width(label), area.bottom(), label, theme::ACCENT);
        }
    }
}

impl Narrate for Page {
    fn text(&self) -> String {
        self.lines(WIDEST).into_iter().map(|line| line.lead + &line.rest + "\n").collect()
    }
}

impl Respond for Page {
    fn input(&mut self, input: Input, area: Rect, _: &mut Context) -> Option<Intent> {
        let (rows, most) = self.extent(area);
        let (top, leaf) = (self.top.min(most), rows.saturating_sub(1));
        self.top = match input {
            Input::Key(Key::Enter | Key::Esc) => return Some(Intent::Back),
            Input::Key(Key::Arrow(Arrow::Up)) | Input::Wheel(Arrow::Up) => top.saturating_sub(1),
            Input::Key(Key::Arrow(Arrow::Down)) | Input::Wheel(Arrow::Down) => top + 1,
            Input::Key(Key::PageUp) => top.saturating_sub(leaf),
            Input::Press(_) if top == most => 0,
            Input::Key(Key::PageDown | Key::Char(' ')) | Input::Press(_) => top + leaf,
            Input::Key(Key::Home) => 0,
            Input::Key(Key::End) => most,
            _ => top,
        };
        None
    }

    fn handle_intent(&mut self, intent: Intent, cx: &mut Context) -> Option<Intent> {
        if !matches!(intent, Intent::More) || !cx.message.text.is_empty() {
            return Some(intent);
        }
        self.top += self.leaf.get();
        None
    }
}

impl Screen for Page {
    fn heap_bytes(&self) -> usize {
        self.blocks.capacity() * 256
    }

    fn cursor(&self) -> usize {
        self.top
    }

    fn set_cursor(&mut self, top: usize) {
        self.top = top;
    }
}
