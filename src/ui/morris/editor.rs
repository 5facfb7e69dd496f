//! The editor: any discs anywhere, until `analyze` finds nothing wrong and play starts.

use ratatui_core::layout::Rect;

use super::board::{self, Scene};
use crate::engine::options::Options;
use crate::engine::text::sentence;
use crate::games::morris::board::{Colour, DISCS, Point};
use crate::games::morris::setup::Setup;
use crate::term::event::Key;
use crate::ui::canvas::{Canvas, Target, is_narrow, split_top, width};
use crate::ui::commands::{Action, Command};
use crate::ui::context::{Context, Go};
use crate::ui::screen::{Button, Chrome, Input, Screen};
use crate::ui::theme;
use crate::ui::view::Marks;

const HOW: &str =
    "Click or Enter turns a point red, blue, then empty. Or type red a5, blue c5, clear a5, turn blue, hand 2 2.";

const MAX_UNDO: usize = 200;

pub struct Editor {
    setup: Setup,
    /// The opponent and the rules for the game that follows.
    options: Options,
    cursor: Point,
    /// Once `analyze` has found faults, the discs in those that remain stay marked.
    is_checking: bool,
    /// Until the player sets the hands, a disc put on the board comes out of one. These are the
    /// hands that the editor opened with.
    hands_at_most: Option<[u8; 2]>,
    /// The set-ups before this one, for undo.
    earlier: Vec<Setup>,
    /// Whether the last key was an Esc that would have thrown changes away.
    is_leaving: bool,
}

impl Editor {
    pub fn open(setup: Setup, options: Options, cx: &mut Context) {
        cx.open(Self {
            setup,
            options,
            cursor: Point::nth(board::HOME),
            is_checking: false,
            hands_at_most: Some(setup.hands),
            earlier: Vec::new(),
            is_leaving: false,
        });
        cx.go(Go::Say(HOW.to_owned()));
    }

    fn cycle(&mut self, point: Point, cx: &mut Context) {
        let next = match self.setup.disc(point) {
            None => Some(Colour::Red),
            Some(Colour::Red) => Some(Colour::Blue),
            Some(Colour::Blue) => None,
        };
        self.put(point, next, cx);
    }

    fn put(&mut self, point: Point, disc: Option<Colour>, cx: &mut Context) {
        self.cursor = point;
        self.setup.set(point, disc);
        if let Some(most) = self.hands_at_most {
            let off_board = self.setup.discs.map(|discs| DISCS.saturating_sub(discs.count_ones() as u8));
            self.setup.hands = [0, 1].map(|side| most[side].min(off_board[side]));
        }
        cx.announce(board::read_out(&self.setup, point));
    }

    /// Notes the set-up that an edit has just changed.
    fn changed_from(&mut self, before: Setup) {
        if before != self.setup {
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDO));
            self.earlier.push(before);
        }
    }

    /// Starts play from a legal set-up, and then runs a command.
    fn analyze(&mut self, then: &str, cx: &mut Context) {
        self.is_checking = true;
        let mut reasons: Vec<_> =
            self.setup.check().err().into_iter().flatten().map(|fault| sentence(&fault.reason)).collect();
        // A finished game can be loaded, but is nothing to start play from.
        if self.setup.total(self.setup.turn) == 2 {
            reasons.push(format!("{} has 2 discs; play needs 3.", self.setup.turn));
        }
        if reasons.is_empty() {
            cx.go(Go::Start(self.options.clone().with("position", self.setup)));
            cx.go(Go::Run(then.to_owned()));
        } else {
            cx.refuse(format!("Not playable yet. {}", reasons.join(" ")));
        }
    }

    /// The turn and the hands, each with the line that changes it.
    fn settings(&self) -> [(String, String); 3] {
        let [red, blue] = self.setup.hands;
        let fewer = |hand: u8| hand.checked_sub(1).unwrap_or(DISCS);
        [
            (format!("[Turn: {:4}]", self.setup.turn.to_string()), format!("turn {}", self.setup.turn.other().word())),
            (format!("[● hand: {red}]"), format!("hand {} {blue}", fewer(red))),
            (format!("[■ hand: {blue}]"), format!("hand {red} {}", fewer(blue))),
        ]
    }
}

impl Screen for Editor {
    fn chrome(&self) -> Chrome {
        let how = Button::new("", "arrows+Enter or click", "").rank(1);
        let buttons = vec![
            how,
            Button::word("analyze"),
            Button::word("clear"),
            Command::Game(Action::Undo).button().rank(1),
            Button::new("Esc", "back", "back"),
        ];
        Chrome { heading: ("Morris editor", String::new()), prompt: "Edit>", buttons, ..Chrome::default() }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &str) {
        let (top, room) = split_top(area, 1);
        let mut x = top.x + top.width.saturating_sub(38) / 2;
        for (label, line) in self.settings() {
            canvas.clickable(Rect::new(x, top.y, width(&label), 1), || Target::Line(line));
            x = canvas.text(x, top.y, &label, theme::STRONG) + 2;
        }
        let faults = self.setup.check().err().filter(|_| self.is_checking).unwrap_or_default();
        let scene =
            Scene { setup: self.setup, threatened: faults.iter().fold(0, |all, fault| all | fault.discs), targets: 0 };
        // On the smallest screens, the board leaves room for the list of faults.
        let room = split_top(room, room.height.saturating_sub(if is_narrow(room) { 3 } else { 0 })).0;
        scene.draw(&Marks { cursor: Some(self.cursor.index()), ..Marks::default() }, canvas, room);
    }

    fn text(&self) -> String {
        let [red, blue] = self.setup.hands;
        format!("{}Turn: {}   In hand: Red {red}, Blue {blue}\n", board::in_text(&self.setup), self.setup.turn)
    }

    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) {
        let (before, is_leaving) = (self.setup, std::mem::take(&mut self.is_leaving));
        match input {
            Input::Key(Key::Arrow(arrow)) => {
                self.cursor = board::towards(self.cursor, arrow);
                cx.announce(board::read_out(&self.setup, self.cursor));
            }
            Input::Key(Key::Enter | Key::Char(' ')) => self.cycle(self.cursor, cx),
            Input::Key(Key::Delete | Key::Backspace) => self.put(self.cursor, None, cx),
            Input::Key(Key::Esc) if is_leaving || self.earlier.is_empty() => cx.go(Go::Back),
            Input::Key(Key::Esc) => {
                self.is_leaving = true;
                cx.say("Esc again drops this set-up; analyze plays it.");
            }
            Input::Press(spot) => self.cycle(Point::nth(spot), cx),
            _ => {}
        }
        self.changed_from(before);
    }

    fn has_undo(&self) -> bool {
        true
    }

    fn line(&mut self, line: &str, cx: &mut Context) -> bool {
        let (before, line) = (self.setup, line.to_lowercase());
        let words: Vec<_> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let colour = |word: &str| Colour::NAMES.into_iter().find(|&(name, _)| name == word).map(|(_, colour)| colour);
        let hand = |word: &str| word.parse().ok().filter(|&discs: &u8| discs <= DISCS);
        match words[..] {
            ["analyze" | "analyse" | "play"] => self.analyze("verdict", cx),
            ["save"] => self.analyze("save", cx),
            ["u" | "undo"] => {
                self.setup = self.earlier.pop().unwrap_or(self.setup);
                return true;
            }
            ["clear"] => {
                (self.setup, self.hands_at_most) = (Setup { discs: [0, 0], hands: [0, 0], ..self.setup }, None)
            }
            ["turn", word] if let Some(turn) = colour(word) => self.setup.turn = turn,
            ["hand", red, blue] if let (Some(red), Some(blue)) = (hand(red), hand(blue)) => {
                (self.setup.hands, self.hands_at_most) = ([red, blue], None)
            }
            [word @ ("red" | "blue" | "clear" | "delete"), ref places @ ..] if !places.is_empty() => {
                match places.iter().map(|place| place.parse()).collect::<Result<Vec<Point>, _>>() {
                    Ok(places) => places.into_iter().for_each(|point| self.put(point, colour(word), cx)),
                    Err(why) => cx.refuse(why),
                }
            }
            [word] if let Ok(point) = word.parse() => self.cycle(point, cx),
            [word, ..] if let Some(command) = Command::named(word) => match command {
                Command::Game(action) if ![Action::New, Action::Restart].contains(&action) => {
                    cx.refuse("That needs a game in play: type analyze first");
                }
                _ => return false,
            },
            _ => cx.refuse(format!("Invalid format. {HOW}")),
        }
        self.changed_from(before);
        true
    }
}
