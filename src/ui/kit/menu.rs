//! A list to choose from.

use std::cell::Cell;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::canvas::{Canvas, Hit, Spot, centre, is_narrow, split_top, width, wrap};
use super::chrome::{Button, Chrome};
use super::commands::{self, Words};
use super::context::Context;
use super::intent::Intent;
use super::preferences::{Preference, SWITCH};
use super::screen::{Input, Narrate, Render, Respond, Screen};
use super::theme;
use crate::engine::par::Stars;
use crate::engine::reading::tokens::is_number;
use crate::engine::start::AnyStart;
use crate::engine::text::{is_same_name, quote};
use crate::term::event::{Arrow, Key};

/// The items of a question.
const YES: usize = 0;
const NO: usize = 1;
const QUESTION_COLUMNS: u16 = 60;

pub struct Item {
    pub label: String,
    /// How much of the label names the item. The rest is a setting's value.
    pub name_length: usize,
    pub detail: String,
    pub detail_style: Style,
    pub intent: Intent,
    /// What the menu's extra word does with this item.
    pub extra: Option<Intent>,
}

impl Item {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, intent: Intent) -> Self {
        let label = label.into();
        Self { name_length: label.len(), label, detail: detail.into(), detail_style: theme::QUIET, intent, extra: None }
    }

    /// An item that shows the name of `value`, and opens the game's menu again with the next of
    /// `choices`, which `with` puts into a start.
    pub fn setting<T: Copy + PartialEq, S: Into<AnyStart>>(
        label: &str,
        value: T,
        choices: &[(&str, T)],
        with: impl Fn(T) -> S,
    ) -> Self {
        Self::cycling(label, value, choices, |next| Intent::Choose(with(next).into()))
    }

    /// An item that turns one of the player's preferences on or off.
    pub fn switch(label: &str, detail: &str, is_on: bool, preference: fn(bool) -> Preference) -> Self {
        Self { detail: detail.to_owned(), ..Self::cycling(label, is_on, &SWITCH, |on| Intent::Prefer(preference(on))) }
    }

    /// An item that shows the name of `value`, and asks for the next of `choices`.
    pub fn cycling<T: Copy + PartialEq>(
        label: &str,
        value: T,
        choices: &[(&str, T)],
        ask: impl Fn(T) -> Intent,
    ) -> Self {
        let at = choices.iter().position(|&(_, choice)| choice == value).unwrap_or(0);
        let (name, next) = (choices[at].0, choices[(at + 1) % choices.len()].1);
        Self { name_length: label.len(), ..Self::new(format!("{label}: {name}"), "choose to change", ask(next)) }
    }
}

/// A second thing to do with an item. In a menu that has one, the first click on an item only marks it.
#[derive(Debug, Clone, Copy)]
struct Extra {
    word: &'static str,
    label: &'static str,
}

/// Draws what goes with the list, and returns the room left for the list.
pub type Decor = Box<dyn Fn(&Menu, &mut Canvas, Rect) -> Rect + Send>;

pub struct Menu {
    /// Empty for the title screen.
    pub title: &'static str,
    /// On the title screen it is only read out.
    pub subtitle: String,
    pub items: Vec<Item>,
    pub at: usize,
    /// In a menu of just yes and no, what they answer.
    question: Option<String>,
    decor: Decor,
    extra: Option<Extra>,
    /// The first item shown, if a finger has scrolled the list away from the marked one.
    scrolled: Option<usize>,
    /// The first item and the rows for each, as last drawn.
    shown: Cell<(usize, u16)>,
    /// The rows that a finger has moved, short of a whole item.
    swiped: i16,
}

/// What to do, and with which item.
#[derive(Debug, Clone, Copy)]
enum Choice {
    Take(usize),
    Extra(usize),
}

impl Menu {
    pub fn new(title: &'static str, items: Vec<Item>) -> Self {
        Self {
            title,
            subtitle: String::new(),
            items,
            at: 0,
            question: None,
            decor: Box::new(|_, _, area| area),
            extra: None,
            scrolled: None,
            shown: Cell::new((0, 1)),
            swiped: 0,
        }
    }

    /// Asks before doing `intent`. No is marked, so that Enter alone does no harm.
    pub fn question(title: &'static str, text: String, yes: &str, intent: Intent) -> Self {
        let items = vec![Item::new(yes, "", intent), Item::new("No", "", Intent::Back)];
        let question = Some(text + " Type yes or no.");
        Self { question, at: NO, ..Self::new(title, items).with_decor(Box::new(draw_question)) }
    }

    pub fn with_decor(self, decor: Decor) -> Self {
        Self { decor, ..self }
    }

    pub fn with_extra(self, word: &'static str, label: &'static str) -> Self {
        Self { extra: Some(Extra { word, label }), ..self }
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
        self.scrolled = Some(first.saturating_add_signed((self.swiped / pitch as i16).into()));
        self.swiped %= pitch as i16;
        self.shown.set((self.scrolled.unwrap_or(first), pitch));
    }

    /// The rows for each item in `area`. A finger needs some 40 pixels, however many then fit.
    pub fn pitch(&self, area: Rect, canvas: &Canvas) -> u16 {
        // Only a tablet shows so few cells, and each of its rows is a finger tall already.
        let has_large_cells = is_narrow(canvas.grid.area) && canvas.grid.area.height < 30;
        match (canvas.appearance.touch, is_narrow(area)) {
            (true, _) if has_large_cells => 2,
            (true, _) => 3,
            (false, true) if usize::from(area.height) + 1 >= 2 * self.items.len() => 2,
            (false, _) => 1,
        }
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

fn draw_question(menu: &Menu, canvas: &mut Canvas, area: Rect) -> Rect {
    let lines = wrap(menu.question.as_deref().unwrap_or_default(), area.width.min(QUESTION_COLUMNS));
    let text_rows = lines.len() as u16 + 1;
    let block = centre(area, QUESTION_COLUMNS, text_rows + 2 * menu.pitch(area, canvas));
    for (line, y) in lines.iter().zip(block.y..block.bottom()) {
        canvas.text(block.x, y, line, theme::TEXT);
    }
    split_top(Rect { x: area.x, width: area.width, ..block }, text_rows).1
}

impl Render for Menu {
    fn chrome(&self) -> Chrome {
        let mut buttons = vec![Button::note("↑↓", "choose").rank(2), Button::new("Enter", "go", self.go())];
        buttons.extend(
            self.extra.map(|extra| Button::new(extra.word, extra.label, Intent::custom(Choice::Extra(self.at)))),
        );
        if self.title.is_empty() {
            buttons.extend([commands::INSTRUCTIONS.button().rank(1), commands::QUIT.button()]);
        } else {
            buttons.push(Button::back());
        }
        Chrome { title: self.title, subtitle: self.subtitle.clone(), prompt: "Choose>", buttons, ..Chrome::default() }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, highlighted: Option<Spot>) {
        let area = (self.decor)(self, canvas, area);
        let chosen = highlighted.unwrap_or(self.at);
        let labels = self.items.iter().map(|item| width(&item.label)).max().unwrap_or(0) + 6;
        let details = self.items.iter().map(|item| width(&item.detail)).max().unwrap_or(0);
        let details = if details > 0 && labels + details + 2 <= area.width { details + 2 } else { 0 };
        let count = self.items.len();
        let pitch = self.pitch(area, canvas);
        // With no room beside it, an item's detail goes below it if the item has a row to spare.
        let has_second_line = details == 0 && pitch > 1 && canvas.appearance.touch;
        let widest = self.items.iter().map(|item| width(&item.detail) + 5).max().filter(|_| has_second_line);
        let list =
            centre(area, (labels + details).max(widest.unwrap_or(0)), (count as u16 * pitch).saturating_sub(pitch - 1));
        let rows = usize::from(list.height.div_ceil(pitch));
        let first = self
            .scrolled
            .filter(|_| highlighted.is_none())
            .unwrap_or(chosen.saturating_sub(rows / 2))
            .min(count.saturating_sub(rows));
        self.shown.set((first, pitch));
        for (at, y) in (first..count).zip((list.y..list.bottom()).step_by(pitch.into())) {
            let item = &self.items[at];
            let edge = match at {
                _ if at == chosen => "›",
                _ if at == first && first > 0 => "▲",
                _ if at + 1 == first + rows && at + 1 < count => "▼",
                _ => " ",
            };
            let x = canvas.text(list.x, y, edge, theme::ACCENT);
            let x = canvas.text(x, y, &format!("{:>2} ", at + 1), theme::QUIET);
            let label = format!(" {:1$.1$} ", item.label, usize::from(labels.min(list.width).saturating_sub(6)));
            let x = canvas.text(x, y, &label, if at == chosen { theme::CHOSEN } else { theme::TEXT });
            if details > 0 {
                canvas.text(x + 2, y, &item.detail, item.detail_style);
            }
            if has_second_line && y + 1 < area.bottom() {
                let room = usize::from(area.right().saturating_sub(list.x + 5));
                canvas.text(list.x + 5, y + 1, &format!("{:.room$}", item.detail), item.detail_style);
            }
            let reach = if canvas.appearance.touch { area } else { list };
            canvas.clickable(Rect { y: y - (pitch / 3).min(y), height: pitch, ..reach }, || Hit::Spot(at));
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
        let heading = self.question.as_ref().or(self.title.is_empty().then_some(&self.subtitle));
        let heading = heading.map(|heading| format!("{heading}\n"));
        Stars::spell_out(heading.into_iter().chain(lines).collect()) + "Type a number.\n"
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
            Input::Press(at) => return Some(Intent::custom(Choice::Take(at))),
            _ => return None,
        };
        self.scrolled = matches!(input, Input::Press(_)).then_some(self.shown.get().0);
        self.mark(at, cx);
        None
    }

    fn read(&self, words: &Words) -> Option<Intent> {
        let is_extra = self.extra.is_some_and(|extra| extra.word == words.first);
        match (words.first.as_str(), words.rest) {
            (_, "") if is_extra => Some(Intent::custom(Choice::Extra(self.at))),
            (_, number) if is_extra && is_number(number) => Some(self.choice(number, Choice::Extra)),
            ("yes" | "y", "") if self.question.is_some() => Some(Intent::custom(Choice::Take(YES))),
            ("no" | "n", "") if self.question.is_some() => Some(Intent::custom(Choice::Take(NO))),
            ("go", _) => Some(self.go()),
            (number, "") if is_number(number) => Some(self.choice(number, Choice::Take)),
            _ => self.named(words).map(|at| Intent::custom(Choice::Take(at))),
        }
    }

    fn handle_intent(&mut self, intent: Intent, _: &mut Context) -> Option<Intent> {
        let Some(&choice) = intent.as_custom() else { return Some(intent) };
        let (Choice::Take(at) | Choice::Extra(at)) = choice;
        let item = self.items.get(at)?;
        self.at = at;
        match choice {
            Choice::Take(_) => Some(item.intent.clone()),
            Choice::Extra(_) => item.extra.clone(),
        }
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
}
