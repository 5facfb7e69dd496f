//! Takes a lesson's touches, keys and lines. Only the marked move is played, and anything else is answered.

use ratatui_core::layout::Rect;

use super::{Stage, Teacher, Way};
use crate::engine::game::Refusal;
use crate::term::event::Key;
use crate::ui::kit::commands::{self, Words};
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::{Action, Intent};
use crate::ui::kit::preferences::Preferences;
use crate::ui::kit::screen::{Input, Respond, Shortcut};
use crate::ui::play::moves::read_typed;
use crate::ui::play::pointer::Pointing;
use crate::ui::play::view::{Held, Pick, View};

pub const SKIP: &str = "skip";

/// An attempt at the step that is not made on a spot of the board.
pub enum Attempt {
    Typed(String),
    /// A touch on nothing.
    Miss,
}

impl<G: View> Teacher<G> {
    fn take_pick(&mut self, pick: Pick<G::Move>, cx: &mut Context) -> Option<Intent> {
        let wanted = self.wanted()?;
        match pick {
            Pick::Play(mv) if mv == wanted => return self.make_move(cx),
            Pick::Hold(held, _) if held == Held::Nothing || (self.lesson.is_part_of)(&self.position, held, wanted) => {
                self.pointer.held = held;
                cx.clear_message();
                cx.announce(self.instruction(Way::of(cx)));
            }
            _ => self.correct(cx),
        }
        None
    }

    fn correct(&self, cx: &mut Context) {
        let instruction = self.instruction(Way::of(cx));
        let typed = Refusal::Move(format!("the lesson wants another. {instruction}"));
        cx.refuse(cx.keys_or_touch(typed.to_string(), format!("Not there. {instruction}")));
    }

    /// What a line comes to, if it is in the game's notation.
    fn pick_typed(&self, line: &str) -> Option<Pick<G::Move>> {
        let whole_move = || match read_typed(&self.position, line) {
            (moves, _) if let Some(&mv) = moves.first() => Some(Pick::Play(mv)),
            (_, refusal) => refusal.filter(|why| !matches!(why, Refusal::Format(_))).map(Pick::Refuse),
        };
        self.position.pick_typed(self.pointer.held.begun(), line).or_else(whole_move)
    }

    fn go_back_to(&mut self, step: usize, cx: &mut Context) {
        self.go_to(step);
        cx.clear_message();
        self.announce_step(cx);
    }
}

impl<G: View> Respond for Teacher<G> {
    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) -> Option<Intent> {
        match (input, self.stage) {
            (Input::Key(Key::Esc), _) => return Some(Intent::Back),
            (Input::Key(Key::Enter), Stage::Done(_)) => return Some(self.go_on()),
            // The next step has not been shown yet, so this cannot be meant for it.
            (Input::Press(_) | Input::Key(_), Stage::Replying { .. }) => self.reply(cx),
            (_, Stage::Replying { .. } | Stage::Done(_)) => {}
            (_, Stage::Asking(_)) => match self.pointer.follow(input, &self.position, cx.appearance())? {
                Pointing::MoveCursor(spot) => cx.announce(self.position.read_out(spot)),
                Pointing::Pick(pick) => return self.take_pick(pick, cx),
            },
        }
        None
    }

    fn read(&self, words: &Words) -> Option<Intent> {
        let is_onward = matches!(self.stage, Stage::Done(_)) && words.first == (self.lesson.onward)().word();
        if words.first == SKIP || is_onward {
            return Some(self.go_on());
        }
        // The other side may be about to move, so the line is tried on the board of each step.
        let is_spelled = |(position, _): &(G, _)| position.parse(words.whole).is_ok();
        let is_move = self.pick_typed(words.whole).is_some() || self.script.iter().any(is_spelled);
        (is_move && commands::read(words).is_none()).then(|| Intent::custom(Attempt::Typed(words.whole.to_owned())))
    }

    fn handle_intent(&mut self, intent: Intent, cx: &mut Context) -> Option<Intent> {
        match intent {
            _ if let Some(attempt) = intent.as_custom::<Attempt>() => {
                self.reply(cx);
                let pick = if let Attempt::Typed(line) = attempt { self.pick_typed(line) } else { None };
                return self.take_pick(pick.unwrap_or(Pick::Refuse(Refusal::NotYourTurn)), cx);
            }
            Intent::Act(Action::Undo) => self.go_back_to(self.steps_done().saturating_sub(1), cx),
            Intent::Act(Action::Restart) => self.go_back_to(0, cx),
            Intent::Act(Action::Hint) => cx.say(self.instruction(Way::of(cx))),
            Intent::Act(Action::New) => return Some(self.go_on()),
            Intent::Act(_) | Intent::Moves(_) => {
                return Some(Intent::refuse("that needs a game, and this is a lesson"));
            }
            _ => return Some(intent),
        }
        None
    }

    fn shortcut(&self, key: char, _: Preferences) -> Option<Shortcut> {
        Some(Shortcut { intent: commands::on_key(key)?.intent(), affects_statistics: false })
    }
}
