//! Moving by cursor, click and drag. None of this state is in the history.

use super::Play;
use crate::term::event::{Arrow, Key};
use crate::ui::canvas::Spot;
use crate::ui::commands::Action;
use crate::ui::context::{Context, Go};
use crate::ui::screen::Input;
use crate::ui::view::{Move, Pick, View};

#[derive(Debug, Default)]
pub(super) struct Pointer {
    /// Hidden until an arrow or Enter is pressed.
    pub cursor: Option<Spot>,
    pub selected: Option<Spot>,
    /// Where the button went down, and whether that spot was selected already.
    pressed: Option<(Spot, bool)>,
    /// Which of an ending's offers Enter takes.
    pub offer: Option<usize>,
}

impl Pointer {
    pub fn clear(&mut self) {
        *self = Self { cursor: self.cursor, ..Self::default() };
    }
}

impl<V: View> Play<V> {
    pub(super) fn point(&mut self, input: Input, cx: &mut Context) {
        match input {
            Input::Key(Key::Home) => self.perform(Action::First, cx),
            Input::Key(Key::End) => self.perform(Action::Last, cx),
            Input::Key(Key::Esc) if self.view.reset() | self.pointer.selected.take().is_some() => cx.say(""),
            Input::Key(Key::Esc) => cx.go(Go::Run("menu".to_owned())),
            Input::Key(key) if self.ending.is_some() => self.choose_offer(key, cx),
            Input::Key(Key::Arrow(arrow)) => self.arrow(arrow, cx),
            Input::Key(key @ (Key::Enter | Key::Char(' '))) => {
                match (V::on_space(self.game()).filter(|_| key != Key::Enter), self.pointer.cursor) {
                    (Some(mv), _) if self.is_ready(cx) => self.make(&[mv], cx),
                    (Some(_), _) => {}
                    (None, Some(spot)) => self.pick(spot, cx),
                    (None, None) => self.show_cursor(V::home(self.game()), cx),
                }
            }
            Input::Press(_) if self.playback.as_ref().is_some_and(|playback| playback.can_stop()) => {
                self.control("stop", cx);
            }
            Input::Press(spot) => {
                self.settle(cx);
                self.pointer.cursor = None;
                // A press on the selected piece may start a drag, so it waits for the release.
                let again = self.pointer.selected == Some(spot);
                if !again {
                    self.pick(spot, cx);
                }
                self.pointer.pressed = (self.pointer.selected == Some(spot)).then_some((spot, again));
            }
            Input::Release(spot) => {
                if self.pointer.pressed.take().is_some_and(|(from, again)| again || from != spot) {
                    self.pick(spot, cx);
                }
            }
            Input::Key(_) | Input::Wheel(_) => {}
        }
    }

    fn arrow(&mut self, arrow: Arrow, cx: &mut Context) {
        let Pointer { cursor, selected, .. } = self.pointer;
        match selected.and_then(|selected| V::push(self.game(), selected, arrow)) {
            Some(target) => {
                let at = self.history.at();
                self.pick(target, cx);
                self.pointer.cursor =
                    if self.pointer.selected.is_none() || self.history.at() > at { Some(target) } else { cursor };
            }
            None => {
                let from = cursor.or(selected).unwrap_or_else(|| V::home(self.game()));
                self.show_cursor(V::step(self.game(), from, arrow), cx);
            }
        }
    }

    fn show_cursor(&mut self, spot: Spot, cx: &mut Context) {
        self.pointer.cursor = Some(spot);
        cx.announce(V::read_out(self.game(), spot));
    }

    fn pick(&mut self, spot: Spot, cx: &mut Context) {
        if !self.is_ready(cx) {
            return;
        }
        match self.view.pick(self.history.now(), self.pointer.selected, spot) {
            Some(pick) => self.take_pick(pick, cx),
            None => {
                self.pointer.selected = None;
                cx.say("");
            }
        }
    }

    pub(super) fn take_pick(&mut self, pick: Pick<Move<V>>, cx: &mut Context) {
        match pick {
            Pick::Select(spot, text) => {
                self.pointer.selected = Some(spot);
                cx.say(text);
            }
            Pick::Prompt(text) => {
                self.pointer.selected = None;
                cx.say(text);
            }
            Pick::Play(mv) => self.make(&[mv], cx),
            Pick::Refuse(why) => cx.refuse(why),
        }
    }

    /// No offer is in focus at first, so one Enter too many does not leave the ending.
    fn choose_offer(&mut self, key: Key, cx: &mut Context) {
        let offers = self.offers();
        let at = match (key, self.pointer.offer) {
            (Key::Enter, Some(at)) => return cx.go(Go::Run(offers[at].line.clone())),
            (Key::Arrow(Arrow::Left | Arrow::Up), Some(at)) => at + offers.len() - 1,
            (Key::Arrow(_), Some(at)) => at + 1,
            (Key::Enter | Key::Arrow(_), None) => 0,
            _ => return,
        };
        self.pointer.offer = Some(at % offers.len());
        cx.announce(offers[at % offers.len()].line.clone());
    }
}
