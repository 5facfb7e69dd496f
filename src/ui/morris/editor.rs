//! The editor: any discs anywhere, until `analyze` finds nothing wrong and play starts.

use ratatui_core::layout::Rect;

use super::board::{self, Scene};
use crate::engine::text::sentence;
use crate::games::morris::board::{Colour, DISCS, Point};
use crate::games::morris::setup::Setup;
use crate::games::morris::start::Start;
use crate::term::event::Key;
use crate::ui::kit::canvas::{Canvas, Hit, Spot, is_narrow, split_top, width};
use crate::ui::kit::chrome::{Button, Chrome};
use crate::ui::kit::commands::{self, Words};
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::{Action, Intent};
use crate::ui::kit::screen::{Grids, Input, Screen};
use crate::ui::kit::theme::{self, Look};
use crate::ui::play::view::Marks;

const HOW: &str =
    "Click or Enter turns a point red, blue, then empty. Or type red a5, blue c5, clear a5, turn blue, hand 2 2.";

const MAX_UNDO: usize = 200;

pub struct Editor {
    draft: Draft,
    /// The opponent and the rules for the game that follows.
    start: Start,
    cursor: Point,
    /// Once `analyze` has found faults, the discs in those that remain stay marked.
    is_checking: bool,
    /// The drafts before this one, for undo.
    earlier: Vec<Draft>,
    /// Whether the player has just asked to leave, and been told what that would drop.
    is_leaving: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Draft {
    setup: Setup,
    /// Until the player sets the hands, a disc put on the board comes out of one. These are the
    /// hands that the editor opened with.
    hands_at_most: Option<[u8; 2]>,
}

#[derive(Debug, Clone)]
enum Edit {
    Cycle(Point),
    Put(Vec<Point>, Option<Colour>),
    Turn(Colour),
    Hands([u8; 2]),
    Clear,
    /// Take back an undo.
    Restore(Draft),
}

impl Edit {
    fn read(words: &[&str]) -> Option<Result<Self, String>> {
        let colour = |word: &str| Colour::BOTH.into_iter().find(|colour| colour.word() == word);
        let hand = |word: &str| word.parse().ok().filter(|&discs: &u8| discs <= DISCS);
        Some(match *words {
            ["clear"] => Ok(Self::Clear),
            ["turn", word] => Ok(Self::Turn(colour(word)?)),
            ["hand", red, blue] => Ok(Self::Hands([hand(red)?, hand(blue)?])),
            [word @ ("red" | "blue" | "clear" | "delete"), ref names @ ..] if !names.is_empty() => {
                let points = names.iter().map(|name| name.parse::<Point>()).collect::<Result<_, _>>();
                points.map(|points| Self::Put(points, colour(word))).map_err(|why| why.to_string())
            }
            [name] => Ok(Self::Cycle(name.parse().ok()?)),
            _ => return None,
        })
    }
}

impl Editor {
    pub fn new(start: Start) -> Self {
        let draft = Draft { setup: start.setup(), hands_at_most: Some(start.setup().hands) };
        Self {
            draft,
            start,
            cursor: Point::nth(board::HOME),
            is_checking: false,
            earlier: Vec::new(),
            is_leaving: false,
        }
    }

    fn edit(&mut self, edit: &Edit, cx: &mut Context) {
        let (before, setup) = (self.draft, self.draft.setup);
        match *edit {
            Edit::Cycle(point) => {
                let next = match setup.disc(point) {
                    None => Some(Colour::Red),
                    Some(Colour::Red) => Some(Colour::Blue),
                    Some(Colour::Blue) => None,
                };
                self.put(point, next, cx);
            }
            Edit::Put(ref points, disc) => points.iter().for_each(|&point| self.put(point, disc, cx)),
            Edit::Turn(turn) => self.draft.setup.turn = turn,
            Edit::Hands(hands) => self.draft = Draft { setup: Setup { hands, ..setup }, hands_at_most: None },
            Edit::Clear => {
                self.draft = Draft { setup: Setup { discs: [0, 0], hands: [0, 0], ..setup }, hands_at_most: None }
            }
            Edit::Restore(draft) => self.draft = draft,
        }
        if self.draft.setup != setup {
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDO));
            self.earlier.push(before);
        }
    }

    fn put(&mut self, point: Point, disc: Option<Colour>, cx: &mut Context) {
        let setup = &mut self.draft.setup;
        self.cursor = point;
        setup.set(point, disc);
        if let Some(most) = self.draft.hands_at_most {
            let off_board = setup.discs.map(|discs| DISCS.saturating_sub(discs.count_ones() as u8));
            setup.hands = [0, 1].map(|side| most[side].min(off_board[side]));
        }
        cx.announce(board::read_out(setup, point));
    }

    fn as_start(&self) -> Start {
        Start { position: Some(self.draft.setup), ..self.start }
    }

    /// Starts play from a legal set-up, and then does `action` there.
    fn analyze(&mut self, action: Action) -> Intent {
        let setup = self.draft.setup;
        self.is_checking = true;
        let mut reasons: Vec<_> =
            setup.check().err().into_iter().flatten().map(|fault| sentence(&fault.reason)).collect();
        // A finished game can be loaded, but is nothing to start play from.
        if setup.total(setup.turn) == 2 {
            reasons.push(format!("{} has 2 discs; play needs 3.", setup.turn));
        }
        if reasons.is_empty() {
            Intent::Series(vec![Intent::Draft(None), Intent::start(self.as_start()), Intent::Act(action)])
        } else {
            Intent::Refuse(format!("Not playable yet. {}", reasons.join(" ")))
        }
    }

    /// The turn and the hands, each with what a click on it does.
    fn settings(&self) -> [(String, Edit); 3] {
        let Setup { hands: [red, blue], turn, .. } = self.draft.setup;
        let fewer = |hand: u8| hand.checked_sub(1).unwrap_or(DISCS);
        [
            (format!("[Turn: {:4}]", turn.to_string()), Edit::Turn(turn.other())),
            (format!("[● hand: {red}]"), Edit::Hands([fewer(red), blue])),
            (format!("[■ hand: {blue}]"), Edit::Hands([red, fewer(blue)])),
        ]
    }
}

impl Screen for Editor {
    fn chrome(&self) -> Chrome {
        let buttons = vec![
            Button::note("", "arrows+Enter or click").rank(1),
            Button::new("analyze", "", Intent::Act(Action::Verdict)),
            Button::new("clear", "", Intent::own(Edit::Clear)),
            commands::UNDO.button().rank(1),
            Button::back(),
        ];
        Chrome { title: "Morris editor", prompt: "Edit>", buttons, ..Chrome::default() }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: Option<Spot>) {
        let (top, room) = split_top(area, 1);
        let mut x = top.x + top.width.saturating_sub(38) / 2;
        for (label, edit) in self.settings() {
            canvas.clickable(Rect::new(x, top.y, width(&label), 1), || Hit::Intent(Intent::own(edit)));
            x = canvas.text(x, top.y, &label, theme::STRONG) + 2;
        }
        let setup = self.draft.setup;
        let faults = setup.check().err().filter(|_| self.is_checking).unwrap_or_default();
        let scene = Scene { setup, threatened: faults.iter().fold(0, |all, fault| all | fault.discs), targets: 0 };
        // On the smallest screens, the board leaves room for the list of faults.
        let room = split_top(room, room.height.saturating_sub(if is_narrow(room) { 3 } else { 0 })).0;
        scene.draw(&Marks { cursor: Some(self.cursor.index()), ..Marks::default() }, canvas, room);
    }

    fn grids(&self, look: Look) -> Grids {
        let Grids { upright, sideways } = board::wishes().grids(Look { touch: false, ..look });
        Grids { upright: (upright.0 + 2, upright.1 + 1), sideways: (sideways.0, sideways.1 + 1) }
    }

    fn text(&self) -> String {
        let setup @ Setup { hands: [red, blue], turn, .. } = self.draft.setup;
        format!("{}Turn: {turn}   In hand: Red {red}, Blue {blue}\n", board::in_text(&setup))
    }

    fn greeting(&self) -> Option<String> {
        Some(HOW.to_owned())
    }

    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) -> Option<Intent> {
        match input {
            Input::Key(Key::Arrow(arrow)) => {
                (self.cursor, self.is_leaving) = (board::towards(self.cursor, arrow), false);
                cx.announce(board::read_out(&self.draft.setup, self.cursor));
                None
            }
            Input::Key(Key::Enter | Key::Char(' ')) => Some(Intent::own(Edit::Cycle(self.cursor))),
            Input::Key(Key::Delete | Key::Backspace) => Some(Intent::own(Edit::Put(vec![self.cursor], None))),
            Input::Key(Key::Esc) => Some(Intent::Back),
            Input::Press(spot) => Some(Intent::own(Edit::Cycle(Point::nth(spot)))),
            _ => None,
        }
    }

    fn read(&self, words: &Words) -> Option<Intent> {
        let line = words.whole.to_lowercase();
        let parts: Vec<_> = line.split([' ', ',']).filter(|part| !part.is_empty()).collect();
        match Edit::read(&parts) {
            Some(edit) => Some(Intent::or_refuse(edit.map(Intent::own))),
            None if parts == ["play"] => Some(Intent::Act(Action::Verdict)),
            None if commands::read(words).is_some() => None,
            None => Some(Intent::Refuse(format!("Invalid format. {HOW}"))),
        }
    }

    fn obey(&mut self, intent: Intent, cx: &mut Context) -> Option<Intent> {
        let was_leaving = std::mem::take(&mut self.is_leaving);
        match intent {
            _ if let Some(edit) = intent.as_own() => self.edit(edit, cx),
            Intent::Act(Action::Undo) => self.draft = self.earlier.pop().unwrap_or(self.draft),
            Intent::Act(action @ (Action::Verdict | Action::Save)) => return Some(self.analyze(action)),
            Intent::Act(Action::New | Action::Restart) => return Some(intent),
            Intent::Act(_) => return Some(Intent::Refuse("that needs a game in play: type analyze first".to_owned())),
            Intent::Back if was_leaving => {
                self.earlier.clear();
                return Some(Intent::Series(vec![Intent::Draft(None), Intent::Back]));
            }
            Intent::Back if !self.earlier.is_empty() => {
                self.is_leaving = true;
                cx.say("Esc again drops this set-up; analyze plays it.");
                return None;
            }
            _ => return Some(intent),
        }
        Some(Intent::Draft(Some(self.as_start().into())))
    }

    fn before_shortcut(&self, key: char) -> Option<Intent> {
        (commands::UNDO.key() == Some(key)).then(|| Intent::own(Edit::Restore(self.draft)))
    }
}
