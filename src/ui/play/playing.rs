//! What the app sees of a match on screen, whichever game it is.

use ratatui_core::layout::Rect;

use super::friend::Company;
use super::moves::QuickKey;
use super::pacer::{Control, Pacer};
use super::pointer::Gesture;
use super::view::{BREAK, Fact};
use super::view::{Held, Manual, Marks, Panel, Pick, View};
use super::{Play, company, facts, footer, motion, saver};
use crate::engine::advice::{Advice, Ask};
use crate::engine::job::{Answer, JobId};
use crate::engine::matches::{Bookmark, Phase, Playback};
use crate::engine::record::save::Attempt;
use crate::engine::record::tally::Tally;
use crate::engine::room::table::Gesture as Deed;
use crate::engine::room::{self, Name};
use crate::engine::search::Progress;
use crate::engine::start::AnyStart;
use crate::engine::text::count;
use crate::engine::turn::Seats;
use crate::term::event::{Arrow, Key};
use crate::ui::kit::canvas::{Canvas, Spot, is_narrow};
use crate::ui::kit::chrome::{Chrome, Footing};
use crate::ui::kit::commands::{self, Words};
use crate::ui::kit::context::Context;
use crate::ui::kit::environment::Files;
use crate::ui::kit::intent::{Action, Intent};
use crate::ui::kit::message::Tone;
use crate::ui::kit::screen::{Grids, Input, Screen};
use crate::ui::kit::theme::Look;

/// About what the first and the current position hold.
const POSITIONS_WEIGHT: usize = 1536;
const REMARK_WEIGHT: usize = 160;

/// A `Play`, whatever its game.
pub trait Playing: Screen {
    fn overview(&self) -> Overview;
    fn manual(&self) -> Manual;

    /// How a typed line stands to this game's moves.
    fn as_move(&self, line: &str) -> AsMove;

    /// Called as the game comes on screen.
    fn open(&mut self, cx: &mut Context);

    /// Called as a screen that covered the game closes.
    fn reappear(&mut self, cx: &mut Context);

    /// Saves the game for the last time, and logs it if a move was made.
    fn close(&mut self, cx: &mut Context);

    /// Asks the host to save the game if it has changed. `before_ending` is shown each ending that
    /// the statistics are about to be told of.
    fn flush(&mut self, before_ending: &mut dyn FnMut(&Tally, &mut Context), cx: &mut Context);

    /// Starts any search that is wanted without the player's word, if no other is running.
    fn use_idle_solver(&mut self, cx: &mut Context);

    /// Plays pasted moves. Returns false, and does nothing, if the text is rather a file to load.
    fn paste(&mut self, text: &str, cx: &mut Context) -> bool;

    /// Offers a key to a line that is playing itself, and returns what the key asks of it.
    fn interrupt(&mut self, key: Key, cx: &mut Context) -> Option<Intent>;

    fn hear(&mut self, news: News, cx: &mut Context) -> Option<Intent>;
    fn deadline(&self) -> Option<u64>;

    /// Whether nothing is playing itself, or about to.
    fn is_still(&self) -> bool;

    /// In a room: its name, and a few words for the tab's title.
    fn room_headline(&self) -> Option<(&Name, String)>;

    /// Whether a room has yet to answer what it was last asked.
    fn awaits_room(&self) -> bool;

    /// Called once the deadline has come.
    fn tick(&mut self, cx: &mut Context);
}

/// What comes to a game from elsewhere than the player.
pub enum News {
    Progress(JobId, Progress),
    Answer(Answer),
    /// The file that it was loaded from is the log of this attempt.
    OwnLog(Attempt),
    /// A sentence to add to its ending.
    Praise(String),
    Room(room::News),
}

pub struct Overview {
    /// Where it is stored.
    pub key: Option<String>,
    pub start: AnyStart,
    pub summary: String,
    pub turns: usize,
    pub seats: Seats,
    pub room: Option<Name>,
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

/// How things stood before a key that acts at once.
struct BeforeShortcut<M> {
    bookmark: Bookmark<M>,
    held: Held<M>,
    hint: Option<M>,
}

impl<G: View> Play<G> {
    /// A move to show, if it is the player's turn.
    fn example(&self) -> Option<String> {
        let is_waiting =
            self.game.phase() == Phase::Preparing || self.game.is_computers_turn() || self.why_not_in_room().is_some();
        if is_waiting { None } else { self.game.position().example(self.pointer.held.begun()) }
    }

    fn facts(&self, panel: Panel) -> Vec<Fact> {
        let mut facts = G::facts(&self.game, panel);
        if let Some(company) = self.live() {
            // A narrow screen has room for it only in its last row.
            let last_row = facts.iter().rposition(|fact| *fact == BREAK).filter(|_| panel == Panel::Narrow);
            facts.insert(last_row.map_or(0, |at| at + 1), company.fact());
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
        self.company.iter_mut().for_each(|company| company.is_resigning &= matches!(input, Input::Release(_)));
        if let Input::Press(_) | Input::Grab(_) = input {
            self.settle(cx);
        }
        match self.pointer.follow(input, self.game.position()) {
            Some(Gesture::Visit(spot)) => cx.announce(self.game.position().read_out(spot)),
            Some(Gesture::Pick(pick)) if self.may_move(Some("Your move"), cx) => self.take_pick(pick, cx),
            _ => {}
        }
        self.proceed(cx);
    }

    fn take_answer(&mut self, answer: Answer, cx: &mut Context) -> Option<Intent> {
        // An answer for a position that the player has left finds nothing waiting for it.
        let ask = self.adviser.finish(answer.id)?;
        if cx.message.tone == Tone::Working && !ask.is_unbidden() {
            cx.hush();
        }
        match (ask, answer.into_advice::<G>()) {
            // To proceed would only ask again, so that waits for the player's next key.
            (Ask::Reply | Ask::Prepare, Advice::Nothing(why)) => Some(Intent::Refuse(why)),
            (Ask::Par | Ask::Judge, Advice::Nothing(text)) => {
                self.go_without(ask, &text, cx);
                None
            }
            (Ask::Prepare, advice) => self.take_advice(advice, cx),
            (_, advice) => {
                let next = self.take_advice(advice, cx);
                self.proceed(cx);
                next
            }
        }
    }

    fn take_back(&mut self, before: &BeforeShortcut<G::Move>, cx: &mut Context) {
        self.game.return_to(&before.bookmark);
        self.changed(cx);
        (self.pointer.held, self.adviser.hint) = (before.held, before.hint);
        cx.hush();
        self.show_ending(cx);
    }
}

impl<G: View> Screen for Play<G> {
    fn chrome(&self) -> Chrome {
        let ending = self.ending();
        let is_preparing = self.game.phase() == Phase::Preparing;
        let offers = self.live().and_then(Company::offers).or_else(|| self.review_buttons());
        Chrome {
            title: G::ABOUT.title,
            subtitle: if is_preparing { String::new() } else { G::subtitle(self.game.start()) },
            prompt: "Enter next move>",
            footing: match self.game.phase() {
                Phase::ToMove(_) if offers.is_some() => Footing::Offers,
                Phase::Preparing | Phase::ToMove(_) => Footing::Reminder,
                Phase::Replaying(Playback::Replay, _) | Phase::Over(_) => Footing::Offers,
                Phase::Replaying(..) => Footing::Buttons,
            },
            badge: ending.as_ref().map(|&(badge, _)| badge),
            buttons: self.pacer.buttons().unwrap_or_else(|| match ending {
                Some((_, ending)) => footer::offers(ending, self.offer),
                None if let Some(offers) = offers => offers,
                None if let Some(company) = self.live() => company.buttons(self.example()),
                None => footer::in_play(self.example(), !is_preparing && self.game.position().safe_move().is_some()),
            }),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, lit: Option<Spot>) {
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
            held: match (self.pointer.held, lit) {
                (Held::Nothing | Held::Piece(_), Some(named)) if !is_over => Held::Piece(named),
                (held, _) => held,
            },
            flight: self.flight,
        };
        position.draw(&marks, canvas, board);
        if let Some(frames_left) = self.pacer.cheer_frame() {
            motion::draw_confetti(canvas, board, frames_left);
        }
    }

    fn lit_by(&self, typed: &str) -> Option<Spot> {
        self.game.position().named(typed)
    }

    fn grids(&self, look: Look) -> Grids {
        self.game.position().wishes().grids(look)
    }

    fn text(&self) -> String {
        let next = match (self.ending(), self.example()) {
            (Some((_, ending)), _) => {
                let offers = footer::offers(ending, self.offer);
                format!("Type one of: {}.\n", offers.iter().map(|offer| offer.word()).collect::<Vec<_>>().join(", "))
            }
            (None, Some(example)) if self.game.history().is_blank() => {
                format!("Type a move, e.g. {example}, or help.\n")
            }
            _ => String::new(),
        };
        format!("{}{}\n{next}", self.game.position().text(), facts::in_words(&self.facts(Panel::Words)))
    }

    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) -> Option<Intent> {
        let can_stop = self.game.playback().is_some_and(|playback| !playback.is_certain());
        match input {
            Input::Key(Key::Home) => return Some(Intent::Act(Action::First)),
            Input::Key(Key::End) => return Some(Intent::Act(Action::Last)),
            Input::Key(Key::Esc) if self.pointer.held != Held::Nothing => self.take_pick(Pick::DROP, cx),
            Input::Key(Key::Esc) => return Some(commands::MENU.intent()),
            Input::Key(key) if self.game.outcome().is_some() => return self.choose_offer(key, cx),
            Input::Press(_) if can_stop => return Some(Intent::own(Control::Stop)),
            _ => self.point(input, cx),
        }
        None
    }

    fn read(&self, words: &Words) -> Option<Intent> {
        let can_stop = self.game.playback().is_some_and(|playback| !playback.is_certain());
        let control = Control::named(&words.first).filter(|_| can_stop && words.rest.is_empty());
        control
            .map(Intent::own)
            .or_else(|| self.read_review(words))
            .or_else(|| self.live()?.read(words))
            .or_else(|| G::command(&self.game, words))
    }

    fn obey(&mut self, intent: Intent, cx: &mut Context) -> Option<Intent> {
        let mut next = None;
        if let Some(company) = &mut self.company {
            company.is_resigning &= intent.as_own() == Some(&Deed::Resign);
        }
        match intent {
            Intent::Act(action) => {
                self.settle(cx);
                next = self.act(action, cx);
            }
            Intent::Moves(line) => {
                self.settle(cx);
                self.take_typed(&line, cx);
            }
            _ if let Some(key) = intent.as_own() => {
                self.settle(cx);
                self.take_quick_key(key, cx);
            }
            _ if let Some(&control) = intent.as_own() => self.control(control, cx),
            _ if let Some(&gesture) = intent.as_own() => {
                self.settle(cx);
                next = self.gesture(gesture, cx).err().map(Intent::Refuse);
            }
            _ if let Some(&step) = intent.as_own() => {
                self.settle(cx);
                next = self.step_to(step, cx);
            }
            _ if let Some(before) = intent.as_own() => self.take_back(before, cx),
            _ => return Some(intent),
        }
        self.proceed(cx);
        next
    }

    /// The history and a job's copy of it each take fewer bytes than the record does.
    fn weight(&self) -> usize {
        size_of::<Self>()
            + POSITIONS_WEIGHT
            + 3 * self.saver.record_length()
            + self.game.remarks.len() * REMARK_WEIGHT
            + self.company.as_ref().map_or(0, |company| POSITIONS_WEIGHT + 2 * company.visit.room.weight())
    }

    fn quick_key(&self, key: char) -> Option<Intent> {
        let is_in_play = self.game.outcome().is_none();
        self.game.position().pick_by_key(self.pointer.held, key).filter(|_| is_in_play)?;
        Some(Intent::own(QuickKey(key)))
    }

    fn before_shortcut(&self, _: char) -> Option<Intent> {
        // What is asked of a friend cannot be taken back if the key turns out to begin a word.
        if self.game.seats().has_friend() {
            return None;
        }
        let (held, hint) = (self.pointer.held, self.adviser.hint);
        Some(Intent::own(BeforeShortcut { bookmark: self.game.bookmark(), held, hint }))
    }
}

impl<G: View> Playing for Play<G> {
    fn overview(&self) -> Overview {
        let (start, turns) = (self.game.start().clone().into(), self.game.history().at());
        Overview {
            key: self.saver.key().map(str::to_owned),
            start,
            seats: self.game.seats(),
            summary: saver::summary(&self.game),
            turns,
            room: self.live().map(|company| company.visit.invitation.name.clone()),
        }
    }

    fn manual(&self) -> Manual {
        let mut manual = self.game.position().manual(self.game.start());
        let in_room = company::WORDS.into_iter().filter(|_| self.live().is_some());
        manual.words.extend(in_room.map(|(word, about, gesture)| (word, about, Intent::own(gesture))));
        manual
    }

    fn as_move(&self, line: &str) -> AsMove {
        let (position, lower) = (self.game.position(), line.to_lowercase());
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
        self.saver.claim(cx);
        self.enter_room(cx);
        match self.game.history().at() {
            _ if self.live().is_some() => cx.say("Entering the room."),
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
        self.proceed(cx);
    }

    fn reappear(&mut self, cx: &mut Context) {
        self.tell_standing(cx);
    }

    fn close(&mut self, cx: &mut Context) {
        self.settle(cx);
        self.adviser.cancel(cx);
        if self.game.end_demonstration() {
            self.saver.changed();
        }
        self.flush(&mut |_, _| {}, cx);
        self.leave_room(cx);
        if self.company.as_ref().map_or(self.game.is_worth_keeping(), |company| company.visit.seat.is_some()) {
            self.saver.put_back(cx);
        }
        if self.saver.owes_log() && self.game.history().at() > 0 && cx.can.files == Files::ByPath {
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
            self.saver.catch_up();
        }
        self.saver.save_if_changed(
            &self.game,
            self.pointer.held.begun(),
            self.company.as_ref().map(|company| &company.visit),
            cx,
        );
        self.send_unsent(cx);
    }

    fn use_idle_solver(&mut self, cx: &mut Context) {
        self.ask_unbidden(cx);
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        self.settle(cx);
        let was_moves = self.take_pasted(text, cx);
        self.proceed(cx);
        was_moves
    }

    fn interrupt(&mut self, key: Key, cx: &mut Context) -> Option<Intent> {
        let playback = self.game.playback();
        if let Some(control) = playback.and_then(|playback| Control::on_key(key, playback)) {
            return Some(Intent::own(control));
        }
        if self.adviser.is_asking(Ask::Solve) {
            self.adviser.cancel(cx);
            cx.say("Stopped. It is your move.");
        }
        self.settle(cx);
        self.proceed(cx);
        // This Enter was pressed before the ending was there to be read, so it takes no offer.
        (playback == Some(Playback::Finish) && key == Key::Enter).then_some(Intent::NOTHING)
    }

    fn hear(&mut self, news: News, cx: &mut Context) -> Option<Intent> {
        match news {
            News::Progress(id, progress) => self.adviser.show_progress(id, progress, cx),
            News::Answer(answer) => return self.take_answer(answer, cx),
            News::OwnLog(attempt) => {
                self.game.adopt(attempt);
                self.saver.changed();
            }
            News::Praise(text) if self.game.outcome().is_some() => {
                cx.add(&text);
                self.praise = Some(text);
            }
            News::Praise(_) => {}
            News::Room(news) => return self.hear_room(news, cx).err().map(Intent::Refuse),
        }
        None
    }

    fn deadline(&self) -> Option<u64> {
        self.pacer.due().into_iter().chain(self.flight.map(|flight| flight.due)).min()
    }

    fn is_still(&self) -> bool {
        matches!(self.pacer, Pacer::Idle) && !self.adviser.is_awaited()
    }

    fn room_headline(&self) -> Option<(&Name, String)> {
        Some((&self.live()?.visit.invitation.name, self.headline()?))
    }

    fn awaits_room(&self) -> bool {
        self.live().map_or(self.is_founding(), |company| company.is_busy())
    }

    fn tick(&mut self, cx: &mut Context) {
        if let Some(flight) = self.flight.filter(|flight| flight.due <= cx.now.steady) {
            self.flight = flight.next();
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
                self.saver.coast();
            }
            self.cheer_a_win(cx);
            self.proceed(cx);
        }
    }
}
