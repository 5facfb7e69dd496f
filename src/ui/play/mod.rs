//! One match on screen, for any game: its keys, hints, playback and saving.
//!
//! `Play` holds the parts and passes the player's intents between them. The match decides what may
//! happen; the parts here decide how it looks and when.

mod actions;
mod advice;
mod adviser;
mod any_play;
mod background;
mod challenge;
mod facts;
mod footer;
mod info;
mod input;
pub mod lesson;
mod lifecycle;
mod motion;
mod moves;
mod pacer;
mod pointer;
mod quick_keys;
mod review;
mod room_commands;
mod room_state;
mod room_sync;
mod room_words;
mod saver;
mod screen;
pub mod sharing;
mod speaking;
pub mod view;

use self::adviser::Adviser;
pub use self::any_play::{AnyPlay, AsMove, GameEvent, Overview};
use self::motion::MoveAnimation;
use self::pacer::{CELEBRATION_FRAMES, Pacer};
use self::pointer::Pointer;
use self::room_state::Membership;
pub use self::room_state::RoomProblem;
use self::saver::Saver;
use self::view::{Ending, Held, Pick, View};
use super::kit::chrome::Badge;
use super::kit::context::Context;
use super::kit::message::{Message, Tone};
use crate::engine::advice::Ask;
use crate::engine::game::ReplayError;
use crate::engine::matches::{Match, Phase, Playback};
use crate::engine::record::save::Stored;
use crate::engine::room::game::RoomError;
use crate::engine::start::Start;

pub struct Play<G: View> {
    game: Match<G>,
    pointer: Pointer<G::Move>,
    adviser: Adviser<G::Move>,
    pacer: Pacer,
    animation: Option<MoveAnimation<G::Move>>,
    saver: Saver,
    /// Which of an ending's offers Enter takes.
    offer: usize,
    /// A refusal to repeat after the computer's move, which would otherwise wipe it out unread.
    too_early: Option<String>,
    /// What the statistics have to say of this ending.
    praise: Option<String>,
    /// The mistake that a review is showing, by the number of moves before it.
    mistake: Option<usize>,
    /// When the last move was made or the game was opened, by the steady clock, plus any time behind another screen
    /// since.
    thinking_since: u64,
    /// Whether moves are to be shown as the keys that make them with no Enter.
    has_quick_keys: bool,
    shows_clock: bool,
    membership: Membership<G>,
}

/// Who has made a move that is being shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mover {
    Player,
    /// The computer, a friend, a redo, a replay or a lesson.
    Other,
}

/// Why a saved game cannot be opened.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error(transparent)]
    Moves(#[from] ReplayError),
    #[error(transparent)]
    Room(#[from] RoomError),
}

impl<G: View> Play<G> {
    pub fn new(game: Match<G>) -> Self {
        let (pointer, adviser, pacer, saver) = Default::default();
        Self {
            membership: Membership::for_new_match(&game),
            game,
            pointer,
            adviser,
            pacer,
            animation: None,
            saver,
            offer: 0,
            too_early: None,
            praise: None,
            mistake: None,
            thinking_since: 0,
            has_quick_keys: false,
            shows_clock: true,
        }
    }

    pub fn restore(Stored { key, text, save }: Stored, seed: u64) -> Result<Self, RestoreError> {
        let seed = save.room_copy.as_ref().map_or(seed, |copy| copy.seed());
        let mut play = Self { saver: Saver::of(key, text, &save), ..Self::new(Match::restore(&save, seed)?) };
        if let Some(copy) = save.room_copy.filter(|_| G::Start::HAS_ROOMS) {
            play.return_to_room(copy)?;
        }
        if let Some(Pick::Hold(held, _)) = save.begun.and_then(|begun| play.game.position().pick_typed(None, &begun)) {
            play.pointer.held = held;
        }
        Ok(play)
    }

    /// Copies those that drawing needs, since it is given no context.
    fn take_preferences(&mut self, cx: &Context) {
        (self.has_quick_keys, self.shows_clock) = (cx.has_quick_keys(), cx.preferences.clock);
    }

    /// Changes what the player has in hand. A move that is begun is a part of the saved game.
    fn hold(&mut self, held: Held<G::Move>) {
        if self.pointer.held.begun() != held.begun() {
            self.saver.mark_unsaved();
        }
        self.pointer.held = held;
    }

    fn ending(&self) -> Option<(Badge, Ending)> {
        let badge = if self.game.is_own_win() { Badge::WellDone } else { Badge::GameOver };
        self.game.outcome().map(|outcome| (badge, self.challenge_ending(self.room_ending(outcome))))
    }

    /// Returns whether there is one.
    fn show_ending(&self, cx: &mut Context) -> bool {
        let Some((badge, ending)) = self.ending() else { return false };
        let tone = if badge == Badge::WellDone { Tone::Good } else { Tone::Plain };
        let praise = self.praise.iter().flat_map(|praise| [" ", praise]);
        cx.message = Message::new(tone, ending.text + &praise.collect::<String>());
        true
    }

    fn tell_ending(&self, cx: &mut Context) {
        if let Some((badge, ending)) = self.ending() {
            self.show_ending(cx);
            cx.announce(format!("{} {}", badge.text(), ending.text));
            speaking::announce_offers(&footer::offers(ending, self.offer), cx);
        }
    }

    /// Drops whatever belonged to the position before.
    fn changed(&mut self, cx: &mut Context) {
        self.adviser.forget(cx);
        self.hold(Held::Nothing);
        self.saver.mark_unsaved();
        (self.animation, self.mistake) = (None, None);
        (self.offer, self.too_early, self.praise) = (0, None, None);
    }

    /// Says what a move from `before` has just done.
    fn moved(&mut self, before: &G, mv: G::Move, mover: Mover, cx: &mut Context) {
        let too_early = self.too_early.take();
        self.changed(cx);
        self.animation = cx.animates_moves().then(|| MoveAnimation::new(mv, mover, cx.now));
        cx.say(before.describe(mv, self.game.position()));
        self.tell_ending(cx);
        too_early.inspect(|text| cx.add(text));
    }

    /// Sets going whatever the match is waiting for, other than the player.
    fn start_pending_work(&mut self, cx: &mut Context) {
        if self.game.phase() == Phase::Preparing {
            self.adviser.ask(Ask::Prepare, &self.game, cx);
        } else if self.game.awaits_computer() && self.game.history().ahead().is_empty() {
            self.adviser.ask_if_idle(Ask::Reply, &self.game, cx);
        } else if self.game.awaits_computer() && self.adviser.is_idle() {
            // A move that it has made here before is made again, so the rest can still be redone.
            self.game.play_on(Playback::Reply);
        } else if cx.reduces_motion() && self.game.playback() == Some(Playback::Finish) {
            self.finish_playback(cx);
        }
        self.pacer.sync(self.game.playback(), self.thinking_since, cx.now);
    }

    /// Plays a playback's next move.
    fn step(&mut self, cx: &mut Context) {
        let (before, is_new) = (self.game.position().clone(), self.game.playback() != Some(Playback::Replay));
        if let Some(mv) = self.game.step() {
            self.moved(&before, mv, Mover::Other, cx);
            if is_new {
                self.saver.mark_unlogged();
            }
        }
    }

    /// Ends any playback or celebration. Moves that are certain to come are played at once.
    fn finish_playback(&mut self, cx: &mut Context) {
        while self.game.playback().is_some_and(Playback::is_certain) {
            self.step(cx);
        }
        self.game.stop();
        self.saver.mark_stale_if_advanced();
        self.pacer = Pacer::Idle;
    }

    fn celebrate_win(&mut self, cx: &Context) {
        if !cx.reduces_motion() && self.game.playback().is_none() && self.game.is_own_win() {
            self.pacer = Pacer::celebrate(CELEBRATION_FRAMES, cx.now);
        }
    }
}
