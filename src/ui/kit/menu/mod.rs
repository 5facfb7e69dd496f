//! A list to choose from.

mod item;
mod rows;
mod tiles;

use std::cell::Cell;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

pub use self::item::Item;
use self::tiles::Tiles;
use super::canvas::{Canvas, Spot, centre, split_top, wrap};
use super::chrome::{Button, Chrome, PageButton};
use super::commands::{self, Words};
use super::context::Context;
use super::intent::Intent;
use super::screen::{Input, Narrate, Render, Respond, Screen};
use super::theme;
use crate::engine::par::Stars;
use crate::engine::reading::tokens::is_number;
use crate::engine::text::{is_same_name, quote};
use crate::term::event::{Arrow, Key};

/// The items of a question.
const YES: usize = 0;
const NO: usize = 1;
const TEXT_COLUMNS: u16 = 60;
const HOW_TO_ANSWER: &str = "Type yes or no.";

/// Draws what goes with the list, and returns the room left for the list.
pub type Decor = Box<dyn Fn(&Menu, &mut Canvas, Rect) -> Rect + Send>;

pub struct Menu {
    /// Empty for the title screen.
    pub title: &'static str,
    /// On the title screen it is only read out.
    pub subtitle: String,
    pub items: Vec<Item>,
    pub at: usize,
    /// The paragraphs above the list.
    text: Vec<(String, Style)>,
    /// Whether its items are just yes and no.
    is_question: bool,
    decor: Option<Decor>,
    /// The button for a second thing to do with an item. In a menu that has one, the first click on an item only marks
    /// it.
    extra: Option<Button>,
    /// The first row shown, if a finger has scrolled the list away from the marked one.
    scrolled: Option<usize>,
    /// The first row of items and the lines for each, as last drawn.
    shown: Cell<(usize, u16)>,
    /// The rows that a finger has moved, short of a whole item.
    swiped: i16,
}

/// What to do, and with which item.
#[derive(Debug, Clone, Copy)]
enum Choice {
    Take(usize),
    Extra(usize),
    /// Show the rows from this one.
    Scroll(usize),
}

impl Menu {
    pub fn new(title: &'static str, items: Vec<Item>) -> Self {
        Self {
            title,
            subtitle: String::new(),
            items,
            at: 0,
            text: Vec::new(),
            is_question: false,
            decor: None,
            extra: None,
            scrolled: None,
            shown: Cell::new((0, 1)),
            swiped: 0,
        }
    }

    /// Asks before doing `intent`. No is marked, so that Enter alone does no harm.
    pub fn question(title: &'static str, text: String, yes: &str, intent: Intent) -> Self {
        let items = vec![Item::new(yes, "", intent), Item::new("No", "", Intent::Back)];
        Self { is_question: true, at: NO, ..Self::new(title, items).with_text(vec![(text, theme::TEXT)]) }
    }

    pub fn with_text(self, text: Vec<(String, Style)>) -> Self {
        Self { text, ..self }
    }

    pub fn with_decor(self, decor: Decor) -> Self {
        Self { decor: Some(decor), ..self }
    }

    pub fn with_extra(self, button: Button) -> Self {
        Self { extra: Some(button), ..self }
    }

    /// Takes the marked item.
    pub fn go(&self) -> Intent {
        Intent::custom(Choice::Take(self.at))
    }

    fn mark(&mut self, at: usize, cx: &mut Context) {
        if let Some(item) = self.items.get(at) {
            self.at = at;
            cx.announce(format!("{}. {}", item.label, item.detail));
        }
    }

    /// A finger moves the list by a row at a time, and leaves the mark where it is.
    fn swipe(&mut self, rows: i16) {
        let (first, pitch) = self.shown.get();
        self.swiped += rows;
        let first = first.saturating_add_signed((self.swiped / pitch as i16).into());
        self.swiped %= pitch as i16;
        self.scrolled = Some(first);
        self.shown.set((first, pitch));
    }

    /// The rows that the whole list would take in `area`.
    pub fn height_in(&self, area: Rect, canvas: &Canvas) -> u16 {
        if canvas.appearance.touch {
            return Tiles::new(self, area).height();
        }
        self.items.len() as u16 * rows::pitch(self, area)
    }

    /// The first row to show, when so many `rows` fit, each of so many `columns` and `pitch` lines. It is noted for
    /// the next swipe.
    fn first_row(&self, highlighted: Option<Spot>, columns: usize, rows: usize, pitch: u16) -> usize {
        let around_mark = (highlighted.unwrap_or(self.at) / columns).saturating_sub(rows / 2);
        let first = self.scrolled.filter(|_| highlighted.is_none()).unwrap_or(around_mark);
        let first = first.min(self.items.len().div_ceil(columns).saturating_sub(rows));
        self.shown.set((first, pitch));
        first
    }

    /// The item that a typed number names.
    fn numbered(&self, text: &str) -> Option<usize> {
        text.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.items.len())
    }

    /// The item that is typed by its name. A command of one word comes first, since players name some items.
    fn named(&self, words: &Words) -> Option<usize> {
        let is_command = words.rest.is_empty() && commands::read(words).is_some();
        let is_named = |item: &Item| is_same_name(&item.label[..item.name_length], words.whole);
        self.items.iter().position(is_named).filter(|_| !is_command)
    }

    fn choice(&self, number: &str, choice: fn(usize) -> Choice) -> Intent {
        match self.numbered(number) {
            Some(at) => Intent::custom(choice(at)),
            None => Intent::Refuse(format!("the items run from 1 to {}, not {}", self.items.len(), quote(number))),
        }
    }
}

/// Returns the room that is left.
fn draw_text(menu: &Menu, canvas: &mut Canvas, area: Rect) -> Rect {
    let how = (menu.is_question && !canvas.appearance.is_touch_only()).then(|| (HOW_TO_ANSWER.to_owned(), theme::TEXT));
    let wrapped = |(text, style): &(String, Style)| {
        let style = *style;
        wrap(text, area.width.min(TEXT_COLUMNS)).into_iter().map(move |line| (line, style))
    };
    let lines: Vec<_> = menu.text.iter().chain(&how).flat_map(wrapped).collect();
    // The list comes first, where there is not room for both.
    let list_rows = menu.height_in(area, canvas);
    let text_rows = (lines.len() as u16 + 1).min(area.height.saturating_sub(list_rows));
    let block = centre(area, TEXT_COLUMNS, if menu.decor.is_some() { area.height } else { text_rows + list_rows });
    for ((line, style), y) in lines.iter().zip(block.y..block.y + text_rows) {
        canvas.text(block.x, y, line, *style);
    }
    split_top(Rect { x: area.x, width: area.width, ..block }, text_rows).1
}

impl Render for Menu {
    fn chrome(&self) -> Chrome {
        let go = Button::new("Enter", "go", self.go()).on_touch("open");
        let go = if self.extra.is_some() { go } else { go.for_keys() };
        let mut buttons = vec![Button::note("↑↓", "choose").rank(2), go];
        let intent = Some(Intent::custom(Choice::Extra(self.at)));
        buttons.extend(self.extra.clone().map(|extra| Button { intent, ..extra }));
        if self.title.is_empty() {
            buttons.extend([commands::INSTRUCTIONS.button().rank(1), commands::QUIT.button()].map(Button::for_keys));
        } else {
            buttons.push(Button::back());
        }
        Chrome { title: self.title, subtitle: self.subtitle.clone(), prompt: "Choose>", buttons, ..Chrome::default() }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, highlighted: Option<Spot>) {
        let area = if self.text.is_empty() { area } else { draw_text(self, canvas, area) };
        let area = self.decor.as_ref().map_or(area, |decor| decor(self, canvas, area));
        if canvas.appearance.touch {
            Tiles::new(self, area).draw(canvas, highlighted);
        } else {
            rows::draw(self, canvas, area, highlighted);
        }
    }

    fn page_buttons(&self) -> &'static [PageButton] {
        if self.title.is_empty() {
            &[PageButton::Help]
        } else {
            &[PageButton::Back, PageButton::Menu, PageButton::Help]
        }
    }

    fn highlighted_by(&self, typed: &str) -> Option<Spot> {
        self.numbered(typed)
    }
}

impl Narrate for Menu {
    fn text(&self) -> String {
        let line = |(item, number): (&Item, usize)| format!("{number:>2}  {:24}  {}", item.label, item.detail);
        let lines = self.items.iter().zip(1..).map(line).map(|line| line.trim_end().to_owned() + "\n");
        let heading = self.text.iter().map(|(text, _)| text).chain(self.title.is_empty().then_some(&self.subtitle));
        let heading = heading.map(|heading| format!("{heading}\n"));
        Stars::spell_out(heading.chain(lines).collect())
    }

    fn how_to_type(&self) -> String {
        if self.is_question { HOW_TO_ANSWER } else { "Type a number." }.to_owned()
    }
}

impl Respond for Menu {
    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) -> Option<Intent> {
        let (count, last) = (self.items.len().max(1), self.items.len().saturating_sub(1));
        let at = match input {
            Input::Key(Key::Enter | Key::Char(' ')) => return Some(self.go()),
            Input::Key(Key::Esc) => return Some(Intent::Back),
            Input::Key(Key::Arrow(Arrow::Up)) => (self.at + last) % count,
            Input::Key(Key::Arrow(Arrow::Down)) => (self.at + 1) % count,
            Input::Wheel(arrow) if cx.appearance().touch => {
                self.swipe(arrow.step().1.into());
                return None;
            }
            Input::Wheel(Arrow::Up) => self.at.saturating_sub(1),
            Input::Wheel(Arrow::Down) => self.at + 1,
            Input::Key(Key::Home | Key::PageUp) => 0,
            Input::Key(Key::End | Key::PageDown) => last,
            Input::Press(at) if self.extra.is_some() && at != self.at => at,
            Input::Press(at) => {
                // The list stays where it is, so that the next press lands where the player expects.
                self.scrolled = Some(self.shown.get().0);
                return Some(Intent::custom(Choice::Take(at)));
            }
            _ => return None,
        };
        self.scrolled = matches!(input, Input::Press(_)).then_some(self.shown.get().0);
        self.mark(at, cx);
        None
    }

    fn read(&self, words: &Words) -> Option<Intent> {
        let is_extra = self.extra.as_ref().is_some_and(|extra| extra.key == words.first);
        match (words.first.as_str(), words.rest) {
            (_, "") if is_extra => Some(Intent::custom(Choice::Extra(self.at))),
            (_, number) if is_extra && is_number(number) => Some(self.choice(number, Choice::Extra)),
            ("yes" | "y", "") if self.is_question => Some(Intent::custom(Choice::Take(YES))),
            ("no" | "n", "") if self.is_question => Some(Intent::custom(Choice::Take(NO))),
            ("go", _) => Some(self.go()),
            (number, "") if is_number(number) => Some(self.choice(number, Choice::Take)),
            _ => self.named(words).map(|at| Intent::custom(Choice::Take(at))),
        }
    }

    fn handle_intent(&mut self, intent: Intent, _: &mut Context) -> Option<Intent> {
        let Some(&choice) = intent.as_custom() else { return Some(intent) };
        let (at, intent) = match choice {
            Choice::Take(at) => (at, Some(self.items.get(at)?.intent.clone())),
            Choice::Extra(at) => (at, self.items.get(at)?.extra.clone()),
            Choice::Scroll(first) => {
                self.scrolled = Some(first);
                return None;
            }
        };
        self.at = at;
        intent
    }
}

impl Screen for Menu {
    /// An item with an extra may also have a preview.
    fn heap_bytes(&self) -> usize {
        self.items.capacity() * if self.extra.is_some() { 1536 } else { 384 }
    }

    fn cursor(&self) -> usize {
        self.at
    }

    fn set_cursor(&mut self, at: usize) {
        self.at = at.min(self.items.len().saturating_sub(1));
    }

    fn scroll(&self) -> Option<usize> {
        self.scrolled
    }

    fn set_scroll(&mut self, first_row: Option<usize>) {
        self.scrolled = first_row;
    }
}
