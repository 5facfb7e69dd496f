//! Asking for searches, and acting on what they find.

use super::Play;
use super::playback::Reason;
use crate::engine::coach::{Advice, Ask, Coach, Job};
use crate::engine::game::{Game, MAX_MOVES};
use crate::engine::record::SavedLine;
use crate::engine::search::Progress;
use crate::ui::context::{Context, Go, Tone};
use crate::ui::effect::Effect;
use crate::ui::view::{Move, View};

impl<V: View> Play<V> {
    pub(super) fn ask(&mut self, ask: Ask, cx: &mut Context) {
        let (id, seed) = (cx.rng.next() as u32, cx.rng.next() as u32);
        let line = SavedLine { moves: self.history.start().write_line(self.history.played()), at: self.history.at() };
        self.asked = Some((id, ask));
        cx.effects.push(Effect::Search { job: Job { id, ask, start: self.options.to_string(), line, seed } });
    }

    pub(super) fn cancel(&mut self, cx: &mut Context) {
        if self.asked.take().is_some() {
            cx.effects.push(Effect::Cancel);
        }
    }

    pub(super) fn is_asking(&self, ask: Ask) -> bool {
        self.asked.is_some_and(|(_, asked)| asked == ask)
    }

    pub(super) fn is_dealing(&self) -> bool {
        V::opening(&self.options).is_some()
    }

    /// Lets the computer move, if it is its turn. A move that it has made here before is made
    /// again, so that the rest of the line can still be redone.
    pub(super) fn reply(&mut self, cx: &mut Context) {
        let is_free = self.asked.is_none() && self.playback.is_none() && self.history.at() < MAX_MOVES;
        if !is_free || !self.view.is_waiting(self.game()) {
            return;
        }
        if self.history.ahead().is_empty() { self.ask(Ask::Reply, cx) } else { self.begin_playback(Reason::Reply, cx) }
    }

    pub(super) fn show_progress(&self, id: u32, progress: Progress, cx: &mut Context) {
        if let (Some((asked, _)), Progress::Table(per_cent)) = (self.asked, progress)
            && asked == id
        {
            cx.notice = (Tone::Working, format!("Working out every position, just this once: {per_cent}%"));
        }
    }

    /// Asks on the player's behalf. A hint comes from the plan if there is one, so that following
    /// hints follows one winning line.
    pub(super) fn consult(&mut self, ask: Ask, cx: &mut Context) {
        if let (Ask::Hint, Some(&next)) = (ask, self.plan.first()) {
            self.cancel(cx);
            self.show_hint(next, V::Game::WINNABLE.unwrap_or_default(), cx);
        } else if let (Ask::Solve | Ask::Verdict, Some(text), false) = (ask, V::Game::WINNABLE, self.plan.is_empty()) {
            self.cancel(cx);
            let line = self.game().write_line(&self.plan);
            self.take_advice(ask, Advice { line, ..Advice::saying(text) }, cx);
        } else if !self.is_asking(ask) {
            cx.say("Thinking...");
            self.ask(ask, cx);
        }
    }

    fn show_hint(&mut self, mv: Move<V>, text: &str, cx: &mut Context) {
        self.view.reset();
        self.pointer.clear();
        self.hint = Some(mv);
        cx.say(format!("Try {}. {text}", V::suggest(self.game(), mv)).trim_end());
    }

    pub(super) fn take_advice(&mut self, ask: Ask, advice: Advice, cx: &mut Context) {
        if cx.notice.0 == Tone::Working {
            cx.say("");
        }
        if let Some(at) = advice.rewind {
            self.seek(at, cx);
        }
        let line = self.game().parse_line(&advice.line).unwrap_or_default();
        if advice.is_plan {
            self.plan = line.clone();
        }
        if !line.is_empty() && ask != Ask::Reply {
            self.marks.helped = true;
            self.unsaved = true;
        }
        match (ask, line.first()) {
            (Ask::Hint, Some(&mv)) => self.show_hint(mv, &advice.text, cx),
            (Ask::Review, Some(&better)) => {
                self.hint = Some(better);
                cx.say(format!("{} You can go on from here; last returns.", advice.text));
            }
            (Ask::Solve, Some(_)) => {
                cx.say(advice.text);
                self.play_out(&line, Reason::Solve, cx);
            }
            (Ask::Reply, Some(_)) => self.play_out(&line, Reason::Reply, cx),
            (Ask::Deal, _) => match advice.start.and_then(|start| start.parse().ok()) {
                Some(options) => cx.go(Go::Start(options)),
                None => cx.refuse(advice.text),
            },
            (Ask::Reply, None) => cx.refuse(advice.text),
            _ => {
                cx.say(advice.text);
                self.reply(cx);
            }
        }
    }
}
