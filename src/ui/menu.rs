//! A list to choose from. Choosing an item is the same as typing its line.

use ratatui_core::layout::Rect;

use super::canvas::{Canvas, Target, centre, is_narrow, width};
use super::commands::Command;
use super::context::{Context, Go};
use super::screen::{Button, Chrome, Input, Screen, first_word};
use super::theme;
use crate::engine::options::Options;
use crate::term::event::{Arrow, Key};

pub struct Item {
    pub label: String,
    pub detail: String,
    pub line: String,
}

impl Item {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, line: impl Into<String>) -> Self {
        Self { label: label.into(), detail: detail.into(), line: line.into() }
    }

    /// An item that starts the game in `options`.
    pub fn starting(label: &str, detail: &str, options: &Options) -> Self {
        Self::new(label, detail, format!("{} {options}", options.game()))
    }

    /// An item that shows `key`, and opens the game's menu again with its next value. The first
    /// value stands for leaving it unset.
    pub fn setting(label: &str, options: &Options, key: &str, values: &[&str]) -> Self {
        let at = values.iter().position(|&value| options.get(key) == Some(value)).unwrap_or(0);
        let next = options.clone().without(key).with_any(key, values.get(at + 1));
        Self::new(format!("{label}: {}", values[at]), "choose to change", format!("{} menu {next}", options.game()))
    }
}

/// Draws what goes with the list, given the chosen item, and returns the room left for the list.
pub type Decor = Box<dyn Fn(&Menu, &mut Canvas, Rect) -> Rect + Send>;

pub struct Menu {
    /// Empty for the title screen.
    pub title: &'static str,
    pub items: Vec<Item>,
    pub at: usize,
    pub decor: Decor,
    /// A second thing to do with an item: a command, which takes the place of the first word of
    /// the item's line, and its label. With one, the first click on an item only chooses it.
    pub extra: Option<(&'static str, &'static str)>,
}

impl Menu {
    pub fn new(title: &'static str, items: Vec<Item>) -> Self {
        Self { title, items, at: 0, decor: Box::new(|_, _, area| area), extra: None }
    }

    fn run(&self, cx: &mut Context) {
        if let Some(item) = self.items.get(self.at) {
            cx.go(Go::Run(item.line.clone()));
        }
    }

    fn choose(&mut self, at: usize, cx: &mut Context) {
        if let Some(item) = self.items.get(at) {
            self.at = at;
            cx.announce(format!("{}. {}", item.label, item.detail));
        }
    }

    /// The item that a typed number names.
    fn numbered(&self, text: &str) -> Option<usize> {
        text.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.items.len())
    }
}

impl Screen for Menu {
    fn chrome(&self) -> Chrome {
        let mut buttons = vec![Button::new("↑↓", "choose", "").rank(2), Button::new("Enter", "go", "go")];
        buttons.extend(self.extra.map(|(word, label)| Button::new(word, label, word)));
        if self.title.is_empty() {
            buttons.extend([Command::Instructions.button().rank(1), Command::Quit.button()]);
        } else {
            buttons.push(Button::new("Esc", "back", "back"));
        }
        Chrome { heading: (self.title, String::new()), prompt: "Choose>", buttons, ..Chrome::default() }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, typed: &str) {
        let area = (self.decor)(self, canvas, area);
        let chosen = self.numbered(typed).unwrap_or(self.at);
        let labels = self.items.iter().map(|item| width(&item.label)).max().unwrap_or(0) + 6;
        let details = self.items.iter().map(|item| width(&item.detail)).max().unwrap_or(0);
        let details = if details > 0 && labels + details + 2 <= area.width { details + 2 } else { 0 };
        let count = self.items.len();
        // A finger needs more room than an arrow key.
        let pitch = if usize::from(area.height) + 1 >= 2 * count && is_narrow(area) { 2 } else { 1 };
        let list = centre(area, labels + details, (count as u16 * pitch).saturating_sub(pitch - 1));
        let rows = usize::from(list.height.div_ceil(pitch));
        let first = chosen.saturating_sub(rows / 2).min(count.saturating_sub(rows));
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
                canvas.text(x + 2, y, &item.detail, theme::QUIET);
            }
            canvas.clickable(Rect { y, height: pitch, ..list }, || Target::Spot(at));
        }
    }

    fn cursor(&mut self) -> Option<&mut usize> {
        Some(&mut self.at)
    }

    fn text(&self) -> String {
        let line = |(item, number): (&Item, usize)| format!("{number:>2}  {:24}  {}", item.label, item.detail);
        let lines = self.items.iter().zip(1..).map(line).map(|line| line.trim_end().to_owned() + "\n");
        lines.collect::<String>() + "Type a number.\n"
    }

    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) {
        let (count, last) = (self.items.len().max(1), self.items.len().saturating_sub(1));
        match input {
            Input::Key(Key::Enter | Key::Char(' ')) => self.run(cx),
            Input::Key(Key::Esc) => cx.go(Go::Back),
            Input::Key(Key::Arrow(Arrow::Up)) => self.choose((self.at + last) % count, cx),
            Input::Key(Key::Arrow(Arrow::Down)) => self.choose((self.at + 1) % count, cx),
            Input::Wheel(Arrow::Up) => self.choose(self.at.saturating_sub(1), cx),
            Input::Wheel(Arrow::Down) => self.choose(self.at + 1, cx),
            Input::Key(Key::Home | Key::PageUp) => self.choose(0, cx),
            Input::Key(Key::End | Key::PageDown) => self.choose(last, cx),
            Input::Press(at) if self.extra.is_some() && at != self.at => self.choose(at, cx),
            Input::Press(at) => {
                self.at = at;
                self.run(cx);
            }
            _ => {}
        }
    }

    fn line(&mut self, line: &str, cx: &mut Context) -> bool {
        let (word, rest) = first_word(line);
        let is_extra = self.extra.is_some_and(|(extra, _)| extra == word);
        let chosen = match (is_extra, word.as_str()) {
            (true, _) if !rest.is_empty() => self.numbered(rest),
            (true, _) | (_, "go") => Some(self.at),
            _ => self.numbered(line),
        };
        let Some((at, item)) = chosen.and_then(|at| Some((at, self.items.get(at)?))) else {
            return false;
        };
        cx.go(Go::Run(if is_extra { format!("{word} {}", first_word(&item.line).1) } else { item.line.clone() }));
        self.at = at;
        true
    }
}
