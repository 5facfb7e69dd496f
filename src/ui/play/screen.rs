//! A match as a screen: what it draws, and how it takes keys, clicks and lines.

use ratatui_core::layout::Rect;

use super::moves::QuickKey;
use super::pacer::Control;
use super::pointer::Pointing;
use super::room_state::RoomState;
use super::view::{BREAK, Fact};
use super::view::{Held, Marks, Panel, Pick, View};
use super::{Play, facts, footer, motion};
use crate::engine::matches::{Bookmark, Phase, Playback};
use crate::engine::room::action::RoomCommand;
use crate::term::event::{Arrow, Key};
use crate::ui::kit::canvas::{Canvas, Spot, is_narrow};
use crate::ui::kit::chrome::{Chrome, FooterKind};
use crate::ui::kit::commands::{self, Words};
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::{Action, Intent, Topic};
use crate::ui::kit::screen::{Grids, Input, Screen};
use crate::ui::kit::theme::Appearance;

/// About what the first and the current position hold.
const POSITIONS_BYTES: usize = 1536;
const REMARK_BYTES: usize = 160;

/// How things stood before a key that acts at once.
struct BeforeShortcut<M> {
    bookmark: Bookmark<M>,
    held: Held<M>,
    hint: Option<M>,
}

impl<G: View> Play<G> {
    /// A move to show, if it is the player's turn.
    pub(super) fn example(&self) -> Option<String> {
        let is_waiting =
            self.game.phase() == Phase::Preparing || self.game.is_computers_turn() || self.why_not_in_room().is_some();
        if is_waiting { None } else { self.game.position().example(self.pointer.held.begun()) }
    }

    fn facts(&self, panel: Panel) -> Vec<Fact> {
        let mut facts = G::facts(&self.game, panel);
        if let Some(room_state) = self.live() {
            // A narrow screen has room for it only in its last row.
            let last_row = facts.iter().rposition(|fact| *fact == BREAK).filter(|_| panel == Panel::Narrow);
            facts.insert(last_row.map_or(0, |at| at + 1), room_state.fact());
        }
        facts
    }

    fn choose_offer(&mut self, key: Key, cx: &mut Context) -> Option<Intent> {
        let offers = footer::offers(self.ending()?.1, self.offer);
        self.offer = self.offer.min(offers.len() - 1);
        let step = match key {
            Key::Enter => return offers[self.offer].intent.clone(),
            Key::Arrow(Arrow::Left | Arrow::Up) => offers.len() - 1,
            Key::Arrow(Arrow::Right | Arrow::Down) => 1,
            _ => return None,
        };
        self.offer = (self.offer + step) % offers.len();
        cx.announce(offers[self.offer].word().to_owned());
        None
    }

    fn point(&mut self, input: Input, cx: &mut Context) {
        self.room_state.iter_mut().for_each(|room_state| room_state.is_resigning &= matches!(input, Input::Release(_)));
        if let Input::Press(_) | Input::Grab(_) = input {
            self.finish_playback(cx);
        }
        match self.pointer.follow(input, self.game.position()) {
            Some(Pointing::MoveCursor(spot)) => cx.announce(self.game.position().read_out(spot)),
            Some(Pointing::Pick(pick)) if self.may_move(Some("Your move"), cx) => self.take_pick(pick, cx),
            _ => {}
        }
        self.start_pending_work(cx);
    }

    fn take_back(&mut self, before: &BeforeShortcut<G::Move>, cx: &mut Context) {
        self.game.return_to(&before.bookmark);
        self.changed(cx);
        (self.pointer.held, self.adviser.hint) = (before.held, before.hint);
        cx.clear_message();
        self.show_ending(cx);
    }
}

impl<G: View> Screen for Play<G> {
    fn chrome(&self) -> Chrome {
        let ending = self.ending();
        let is_preparing = self.game.phase() == Phase::Preparing;
        let offers = self.live().and_then(RoomState::offers).or_else(|| self.review_buttons());
        Chrome {
            title: G::ABOUT.title,
            subtitle: if is_preparing { String::new() } else { G::subtitle(self.game.start()) },
            prompt: "Enter next move>",
            footer_kind: match self.game.phase() {
                Phase::ToMove(_) if offers.is_some() => FooterKind::Offers,
                Phase::Preparing | Phase::ToMove(_) => FooterKind::Reminder,
                Phase::Replaying(Playback::Replay, _) | Phase::Over(_) => FooterKind::Offers,
                Phase::Replaying(..) => FooterKind::Buttons,
            },
            badge: ending.as_ref().map(|&(badge, _)| badge),
            buttons: self.pacer.buttons().unwrap_or_else(|| match ending {
                Some((_, ending)) => footer::offers(ending, self.offer),
                None if let Some(offers) = offers => offers,
                None if let Some(room_state) = self.live() => room_state.buttons(self.example()),
                None => footer::in_play(self.example(), !is_preparing && self.game.position().safe_move().is_some()),
            }),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, highlighted: Option<Spot>) {
        if self.game.phase() == Phase::Preparing {
            return;
        }
        let board = if let Some(aside) = canvas.aside {
            facts::draw_column(canvas, aside, &self.facts(Panel::Wide));
            area
        } else if is_narrow(area) {
            facts::draw_above(canvas, area, &self.facts(Panel::Narrow))
        } else {
            facts::draw_beside(canvas, area, &self.facts(Panel::Wide))
        };
        let (position, is_over) = (self.game.position(), self.game.outcome().is_some());
        let marks = Marks {
            last: self.game.history().played().last().copied(),
            hint: self.adviser.hint,
            keeping: self.adviser.keeping.as_deref().unwrap_or_default(),
            grades: &self.adviser.grades,
            cursor: self.pointer.cursor.filter(|_| !is_over),
            held: match (self.pointer.held, highlighted) {
                (Held::Nothing | Held::Piece(_), Some(named)) if !is_over => Held::Piece(named),
                (held, _) => held,
            },
            animation: self.animation,
            is_in_play: true,
        };
        position.draw(&marks, canvas, board);
        if let Some(frames_left) = self.pacer.celebration_frame() {
            motion::draw_confetti(canvas, board, frames_left);
        }
    }

    fn highlighted_by(&self, typed: &str) -> Option<Spot> {
        self.game.position().named(typed)
    }

    fn grids(&self, appearance: Appearance) -> Grids {
        self.game.position().preferred_size().grids(appearance)
    }

    fn text(&self) -> String {
        let next = self.ending().map_or(String::new(), |(_, ending)| {
            let offers = footer::offers(ending, self.offer);
            format!("Type one of: {}.\n", offers.iter().map(|offer| offer.word()).collect::<Vec<_>>().join(", "))
        });
        format!("{}{}\n{next}", self.game.position().text(), facts::in_words(&self.facts(Panel::Words)))
    }

    fn describe(&self, topic: &Topic) -> Option<Result<String, String>> {
        Some(self.speak_of(topic))
    }

    /// A board that shrank in play would move under the player's hand.
    fn least_rows(&self) -> Option<u16> {
        let facts = || self.facts(Panel::Narrow).split(|fact| *fact == BREAK).count() as u16;
        self.game.outcome().and(self.game.position().least_rows()).map(|rows| rows + facts())
    }

    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) -> Option<Intent> {
        let can_stop = self.game.playback().is_some_and(|playback| !playback.is_certain());
        match input {
            Input::Key(Key::Home) => return Some(Intent::Act(Action::First)),
            Input::Key(Key::End) => return Some(Intent::Act(Action::Last)),
            Input::Key(Key::Esc) if self.pointer.held != Held::Nothing => self.take_pick(Pick::DROP, cx),
            Input::Key(Key::Esc) => return Some(commands::MENU.intent()),
            Input::Key(key) if self.game.outcome().is_some() => return self.choose_offer(key, cx),
            Input::Press(_) if can_stop => return Some(Intent::custom(Control::Stop)),
            _ => self.point(input, cx),
        }
        None
    }

    fn read(&self, words: &Words) -> Option<Intent> {
        self.read_review(words).or_else(|| self.live()?.read(words)).or_else(|| G::command(&self.game, words))
    }

    fn handle_intent(&mut self, intent: Intent, cx: &mut Context) -> Option<Intent> {
        let mut next = None;
        if let Some(room_state) = &mut self.room_state {
            room_state.is_resigning &= intent.as_custom() == Some(&RoomCommand::Resign);
        }
        match intent {
            Intent::Act(action) => {
                self.finish_playback(cx);
                next = self.act(action, cx);
            }
            Intent::Moves(line) => {
                self.finish_playback(cx);
                self.take_typed(&line, cx);
            }
            _ if let Some(key) = intent.as_custom() => {
                self.finish_playback(cx);
                self.take_quick_key(key, cx);
            }
            _ if let Some(&control) = intent.as_custom() => self.control(control, cx),
            _ if let Some(&command) = intent.as_custom() => {
                self.finish_playback(cx);
                next = self.command(command, cx).err().map(Intent::Refuse);
            }
            _ if let Some(&step) = intent.as_custom() => {
                self.finish_playback(cx);
                next = self.step_to(step, cx);
            }
            _ if let Some(before) = intent.as_custom() => self.take_back(before, cx),
            _ => return Some(intent),
        }
        self.start_pending_work(cx);
        next
    }

    /// The history and a job's copy of it each take fewer bytes than the record does.
    fn heap_bytes(&self) -> usize {
        size_of::<Self>()
            + POSITIONS_BYTES
            + 3 * self.saver.record_length()
            + self.game.remarks.len() * REMARK_BYTES
            + self.room_state.as_ref().map_or(0, |room_state| POSITIONS_BYTES + 2 * room_state.copy.room.heap_bytes())
    }

    fn quick_key(&self, key: char) -> Option<Intent> {
        let is_in_play = self.game.outcome().is_none();
        self.game.position().pick_by_key(self.pointer.held, key).filter(|_| is_in_play)?;
        Some(Intent::custom(QuickKey(key)))
    }

    fn before_shortcut(&self, _: char) -> Option<Intent> {
        // What is asked of a friend cannot be taken back if the key turns out to begin a word.
        if self.game.seats().has_friend() {
            return None;
        }
        let (held, hint) = (self.pointer.held, self.adviser.hint);
        Some(Intent::custom(BeforeShortcut { bookmark: self.game.bookmark(), held, hint }))
    }
}
