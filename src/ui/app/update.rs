//! Carries out intents in order: the screen on top may take each, and the app does the rest.

use super::App;
use super::error::AppError;
use super::queries::PendingQuery;
use crate::engine::movefile::ReadAs;
use crate::engine::record::query::Query;
use crate::engine::room::Entrance;
use crate::ui::kit::effect::Effect;
use crate::ui::kit::intent::{Action, Destination, Intent};
use crate::ui::play::sharing;

impl App {
    /// Carries out `intent` after any that are waiting, and all that follows from it.
    pub fn dispatch(&mut self, intent: Option<Intent>) {
        self.intent_queue.extend(intent);
        while !self.is_waiting()
            && !self.has_quit
            && let Some(intent) = self.intent_queue.pop_front()
        {
            let result = self.update(intent);
            self.stop_if_failed(result);
        }
    }

    /// What was to follow a failed step is dropped.
    pub(super) fn stop_if_failed(&mut self, result: Result<(), AppError>) {
        if let Err(why) = result {
            self.intent_queue.clear();
            self.cx.refuse(why);
        }
    }

    fn update(&mut self, intent: Intent) -> Result<(), AppError> {
        // A file that comes after the player has gone on to something else is not the one that `load` asked for.
        self.read_as = ReadAs::default();
        let left_over = match self.stack.top_mut() {
            Some(screen) => screen.handle_intent(intent, &mut self.cx),
            None => Some(intent),
        };
        let pending_delete = self.pending_delete.take();
        let Some(intent) = left_over else { return Ok(()) };
        let is_page_over_board =
            self.stack.editor_or_lesson().is_some() && self.stack.destination().is_some_and(Destination::is_page);
        match intent {
            Intent::Act(_) | Intent::Custom(_) if is_page_over_board => {
                self.stack.close_pages();
                self.intent_queue.push_front(intent);
            }
            Intent::Act(_) | Intent::Moves(_) if self.stack.game.is_some() => {
                self.stack.close_overlays();
                self.intent_queue.push_front(intent);
            }
            Intent::Act(Action::New) => self.start(&(self.games.first().usual)())?,
            Intent::Act(_) | Intent::Moves(_) => return Err(AppError::NoGameInPlay),
            // A word of the game's own reaches it through a screen that covers it.
            Intent::Custom(_) if self.stack.has_overlay() && self.stack.game.is_some() => {
                self.stack.close_overlays();
                self.intent_queue.push_front(intent);
            }
            Intent::Custom(_) => {}
            Intent::Typed(line) => {
                self.stack.close_pages();
                self.intent_queue.extend(self.reader().read(line));
            }
            Intent::Join(invitation) => self.join(invitation, Entrance::Join)?,
            Intent::LookInto(invitation) => self.join(invitation, Entrance::Look)?,
            Intent::Start(start) => self.start(&start)?,
            Intent::Prepared(start) => self.start_prepared(&start)?,
            Intent::Open(destination) => self.open(destination),
            Intent::Choose(chosen) => self.choose(&chosen),
            Intent::Draft(draft) => self.keep_draft(draft),
            Intent::DropDraft(game) => self.drop_draft(game),
            Intent::ResumeOrStart(start) => self.resume_or_start(&start)?,
            Intent::Prefer(preference) => self.prefer(preference),
            Intent::Lesson(name) => self.open_lesson(&name)?,
            Intent::EndLesson(game) => self.end_lesson(game),
            Intent::SetChallenge(edit) => self.edit_challenge(edit)?,
            Intent::ShareChallenge(start) => sharing::challenge(&start, self.games.of(&start).keys, &mut self.cx),
            Intent::Name(name) => self.set_name(&name)?,
            Intent::Watch(start, line) => self.watch(start, line),
            Intent::SetCursor(at) => self.stack.top_mut().into_iter().for_each(|screen| screen.set_cursor(at)),
            Intent::Back => self.back(),
            Intent::Up if self.stack.editor_or_lesson().is_some() => {
                self.stack.close_pages();
                self.back();
            }
            Intent::Up => self.open(Destination::Title),
            Intent::Continue => self.continue_playing(),
            Intent::Resume(key) => self.resume_key(key),
            Intent::Delete(key) => self.ask_to_delete(key, pending_delete)?,
            Intent::Rename(name) => self.ask_to_rename(name)?,
            Intent::ConfirmCopy => self.ask(Query::default(), PendingQuery::Kept),
            Intent::Load(source, how) => self.ask_to_load(source, how),
            Intent::Export(path) => self.export(path),
            Intent::Import(path) => self.import(path)?,
            Intent::Device(request) => self.manage_device(request)?,
            Intent::Describe(topic) => self.describe(&topic)?,
            Intent::More if self.cx.message.text.is_empty() => self.cx.say("There is no more."),
            Intent::More => {
                let paragraphs = [self.cx.message.text.clone()].into_iter().chain(self.cx.message.labelled_note());
                self.open(Destination::Message(paragraphs.collect()));
            }
            Intent::Say(tone, text) => self.cx.tell(tone, text),
            Intent::Refuse(why) => return Err(AppError::Refused(why)),
            Intent::Series(intents) => {
                intents.into_iter().rev().for_each(|intent| self.intent_queue.push_front(intent))
            }
            Intent::Quit => self.quit(),
        }
        Ok(())
    }

    pub(super) fn back(&mut self) {
        if self.stack.pop() {
            self.return_to_screen();
            self.refresh();
        }
    }

    /// Saves, logs, and tells the host to end the session.
    fn quit(&mut self) {
        self.has_quit = true;
        self.close_game();
        self.cx.effects.push(Effect::Quit);
    }
}
