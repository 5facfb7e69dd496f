//! What the app sees of a match on screen, whichever game it is.

use super::pacer::{Control, Pacer};
use super::view::{Manual, View};
use super::{Play, saver};
use crate::engine::advice::{Advice, Ask};
use crate::engine::job::{Answer, JobId};
use crate::engine::matches::Playback;
use crate::engine::reading::fit::Fit;
use crate::engine::record::save::Attempt;
use crate::engine::record::tally::Tally;
use crate::engine::room::{self, RoomName};
use crate::engine::search::Progress;
use crate::engine::start::AnyStart;
use crate::engine::text::count;
use crate::engine::turn::Seats;
use crate::term::event::Key;
use crate::ui::kit::commands::{self};
use crate::ui::kit::context::Context;
use crate::ui::kit::environment::Files;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::message::Tone;
use crate::ui::kit::screen::Screen;

/// A `Play`, whatever its game.
pub trait AnyPlay: Screen {
    fn overview(&self) -> Overview;
    fn manual(&self) -> Manual;

    /// How a typed line stands to this game's moves.
    fn as_move(&self, line: &str) -> AsMove;

    /// Called as the game comes on screen.
    fn open(&mut self, cx: &mut Context);

    /// What to say to a screen reader as it comes on screen.
    fn introduction(&self) -> Option<String>;

    /// Called as a screen that covered the game closes.
    fn reappear(&mut self, cx: &mut Context);

    /// Saves the game for the last time, and logs it if a move was made.
    fn close(&mut self, cx: &mut Context);

    /// Asks the host to save the game if it has changed. `before_ending` is shown each ending that
    /// the statistics are about to be told of.
    fn flush(&mut self, before_ending: &mut dyn FnMut(&Tally, &mut Context), cx: &mut Context);

    /// Starts any search that is wanted without the player's word, if no other is running.
    fn use_idle_solver(&mut self, cx: &mut Context);

    /// Plays pasted moves. Returns false, and does nothing, if the text is rather a file to load: if it has no
    /// move for this position, or the `rival` fit that it has as a new game is better.
    fn paste(&mut self, text: &str, rival: Option<Fit>, cx: &mut Context) -> bool;

    /// Offers a key to a line that is playing itself, and returns what the key asks of it.
    fn interrupt(&mut self, key: Key, cx: &mut Context) -> Option<Intent>;

    fn handle_event(&mut self, event: GameEvent, cx: &mut Context) -> Option<Intent>;
    fn deadline(&self) -> Option<u64>;

    /// Whether nothing is playing itself, or about to.
    fn is_still(&self) -> bool;

    /// In a room: its name, and a few words for the tab's title.
    fn room_headline(&self) -> Option<(&RoomName, String)>;

    /// Whether a room has yet to answer what it was last asked.
    fn awaits_room(&self) -> bool;

    /// Called once the deadline has come.
    fn tick(&mut self, cx: &mut Context);
}

/// What comes to a game from elsewhere than the player.
pub enum GameEvent {
    Progress(JobId, Progress),
    Answer(Answer),
    /// The file that it was loaded from is the log of this attempt.
    OwnLog(Attempt),
    /// A sentence to add to its ending.
    Praise(String),
    Room(room::RoomEvent),
}

pub struct Overview {
    /// Where it is stored.
    pub key: Option<String>,
    pub start: AnyStart,
    pub summary: String,
    pub turns: usize,
    pub seats: Seats,
    pub room: Option<RoomName>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum AsMove {
    No,
    /// More letters could make a legal move of it.
    Beginning,
    /// It is in the game's notation, but cannot be played here.
    Spelled,
    Legal,
}

impl<G: View> Play<G> {
    fn take_answer(&mut self, answer: Answer, cx: &mut Context) -> Option<Intent> {
        // An answer for a position that the player has left finds nothing waiting for it.
        let ask = self.adviser.finish(answer.id)?;
        if cx.message.tone == Tone::Working && !ask.is_background() {
            cx.clear_message();
        }
        match (ask, answer.into_advice::<G>()) {
            // To proceed would only ask again, so that waits for the player's next key.
            (Ask::Reply | Ask::Prepare, Advice::Nothing(why)) => Some(Intent::Refuse(why)),
            (Ask::Par | Ask::Judge, Advice::Nothing(text)) => {
                self.take_empty_answer(ask, &text, cx);
                None
            }
            (Ask::Prepare, advice) => self.take_advice(advice, cx),
            (_, advice) => {
                let next = self.take_advice(advice, cx);
                self.start_pending_work(cx);
                next
            }
        }
    }
}

impl<G: View> AnyPlay for Play<G> {
    fn overview(&self) -> Overview {
        let (start, turns) = (self.game.start().clone().into(), self.game.history().at());
        Overview {
            key: self.saver.key().map(str::to_owned),
            start,
            seats: self.game.seats(),
            summary: saver::summary(&self.game),
            turns,
            room: self.live().map(|room_state| room_state.copy.invitation.name.clone()),
        }
    }

    fn manual(&self) -> Manual {
        let mut manual = self.game.position().manual(self.game.start());
        let in_room = commands::IN_A_ROOM.iter().filter(|_| self.live().is_some());
        manual.words.extend(in_room.map(|command| (command.word(), command.about, command.intent())));
        manual
    }

    fn as_move(&self, line: &str) -> AsMove {
        let (position, lower) = (self.game.position(), line.to_ascii_lowercase());
        if self.is_move(line) {
            AsMove::Legal
        } else if position.parse(line).is_ok() {
            AsMove::Spelled
        } else if position.legal_moves().into_iter().any(|mv| position.write(mv).starts_with(&lower)) {
            AsMove::Beginning
        } else {
            AsMove::No
        }
    }

    fn open(&mut self, cx: &mut Context) {
        self.thinking_since = cx.now.steady;
        self.saver.report_current(cx);
        self.enter_room(cx);
        match self.game.history().at() {
            _ if self.live().is_some() => cx.tell(Tone::Working, "Entering the room."),
            0 => cx.say(G::welcome(&self.game)),
            moves if self.saver.was_opened() => {
                cx.say(format!("Your game is as you left it, after {}.", count(moves, "turn")));
            }
            // It has just been loaded, and the loader says so.
            _ => {}
        }
        if let Some(rest) = self.pointer.held.begun().and_then(|begun| self.game.position().example(Some(begun))) {
            cx.add(&format!("Finish your move, as with {rest}."));
        }
        self.tell_ending(cx);
        self.start_pending_work(cx);
    }

    fn introduction(&self) -> Option<String> {
        self.introduce()
    }

    fn reappear(&mut self, cx: &mut Context) {
        self.tell_status(cx);
    }

    fn close(&mut self, cx: &mut Context) {
        self.finish_playback(cx);
        self.adviser.cancel(cx);
        if self.game.end_demonstration() {
            self.saver.changed();
        }
        self.flush(&mut |_, _| {}, cx);
        self.leave_room(cx);
        if self.room_state.as_ref().map_or(self.game.is_worth_keeping(), |room_state| room_state.copy.seat.is_some()) {
            self.saver.restore_if_deleted(cx);
        }
        if self.saver.needs_log() && self.game.history().at() > 0 && cx.capabilities.files == Files::ByPath {
            self.saver.log(&self.game, false, cx);
        }
    }

    fn flush(&mut self, before_ending: &mut dyn FnMut(&Tally, &mut Context), cx: &mut Context) {
        self.count_if_confirmed();
        for tally in self.game.take_tallies() {
            if tally.left.or(tally.moves).is_some() {
                before_ending(&tally, cx);
            }
            self.saver.count(tally, cx);
            self.saver.mark_stale_if_advanced();
        }
        self.saver.save_if_changed(
            &self.game,
            self.pointer.held.begun(),
            self.room_state.as_ref().map(|room_state| &room_state.copy),
            cx,
        );
        self.send_unsent(cx);
    }

    fn use_idle_solver(&mut self, cx: &mut Context) {
        self.start_background_search(cx);
    }

    fn paste(&mut self, text: &str, rival: Option<Fit>, cx: &mut Context) -> bool {
        self.finish_playback(cx);
        let was_moves = self.take_pasted(text, rival, cx);
        self.start_pending_work(cx);
        was_moves
    }

    fn interrupt(&mut self, key: Key, cx: &mut Context) -> Option<Intent> {
        let playback = self.game.playback();
        if let Some(control) = playback.and_then(|playback| Control::on_key(key, playback)) {
            return Some(Intent::custom(control));
        }
        if self.adviser.is_asking(Ask::Solve) {
            self.adviser.cancel(cx);
            cx.say("Stopped. It is your move.");
        }
        self.finish_playback(cx);
        self.start_pending_work(cx);
        // This Enter was pressed before the ending was there to be read, so it takes no offer.
        (playback == Some(Playback::Finish) && key == Key::Enter).then_some(Intent::NOTHING)
    }

    fn handle_event(&mut self, event: GameEvent, cx: &mut Context) -> Option<Intent> {
        match event {
            GameEvent::Progress(id, progress) => self.adviser.show_progress(id, progress, cx),
            GameEvent::Answer(answer) => return self.take_answer(answer, cx),
            GameEvent::OwnLog(attempt) => {
                self.game.adopt(attempt);
                self.saver.changed();
            }
            GameEvent::Praise(text) if self.game.outcome().is_some() => {
                cx.add(&text);
                self.praise = Some(text);
            }
            GameEvent::Praise(_) => {}
            GameEvent::Room(event) => return self.handle_room_event(event, cx).err().map(Intent::Refuse),
        }
        None
    }

    fn deadline(&self) -> Option<u64> {
        self.pacer.due().into_iter().chain(self.animation.map(|animation| animation.due)).min()
    }

    fn is_still(&self) -> bool {
        matches!(self.pacer, Pacer::Idle) && !self.adviser.is_awaited()
    }

    fn room_headline(&self) -> Option<(&RoomName, String)> {
        Some((&self.live()?.copy.invitation.name, self.headline()?))
    }

    fn awaits_room(&self) -> bool {
        self.live().map_or(self.is_creating_room(), |room_state| room_state.is_busy())
    }

    fn tick(&mut self, cx: &mut Context) {
        if let Some(animation) = self.animation.filter(|animation| animation.due <= cx.now.steady) {
            self.animation = animation.next();
        }
        if self.pacer.due().is_none_or(|due| due > cx.now.steady) {
            return;
        }
        self.pacer.stepped(cx.now);
        if self.game.playback().is_some() {
            let was_stored = self.saver.has_line();
            self.step(cx);
            if self.game.history().ahead().is_empty() {
                self.game.stop();
            } else if was_stored && self.game.playback().is_some() {
                self.saver.mark_playback_advanced();
            }
            self.celebrate_win(cx);
            self.start_pending_work(cx);
        }
    }
}
