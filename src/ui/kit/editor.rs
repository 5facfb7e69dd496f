//! What the games' editors share: a cursor, a row of settings, undo, and a draft that outlasts the session.

use ratatui_core::layout::Rect;

use super::canvas::{Canvas, Spot, is_narrow, split_top};
use super::chrome::{Button, Chrome, FooterKind};
use super::commands::{self, Words};
use super::context::Context;
use super::environment::Capabilities;
use super::frame::toolbar;
use super::intent::Topic;
use super::intent::{Action, Intent};
use super::screen::{Grids, Input, Screen};
use super::theme::Appearance;
use crate::engine::job::{Answer, Job, JobId};
use crate::engine::start::AnyStart;
use crate::term::event::{Arrow, Key};

const MAX_UNDO: usize = 200;

/// What is being edited. A copy is kept for each step of undo.
pub trait Draft: Clone + Send + Sync + 'static {
    type Edit: Send + Sync + 'static;

    const TITLE: &'static str;
    /// How to edit by pointing, and what can be typed.
    const POINTED: &'static str;
    const TYPED: &'static str;
    /// What the messages call the draft, and the word that plays it.
    const NOUN: &'static str;
    const PLAY: &'static str;

    fn start(&self) -> AnyStart;

    /// Whether the two differ in nothing that undo should take back.
    fn has_same_content(&self, other: &Self) -> bool;

    fn spots(&self) -> usize;
    fn initial_cursor(&self) -> Spot;
    fn step(&self, from: Spot, arrow: Arrow) -> Spot;
    fn read_out(&self, spot: Spot) -> String;
    fn read_position(&self, part: &str) -> Result<String, String>;

    /// What a click or Enter does to a spot, and what Delete does.
    fn on_press(&self, spot: Spot) -> Self::Edit;
    fn on_delete(&self, spot: Spot) -> Self::Edit;

    /// The edit that some words in lower case ask for, if they are meant as one.
    fn read(&self, words: &[&str]) -> Option<Result<Self::Edit, String>>;

    /// Moves the cursor to what it changes. After an error the draft is put back as it was.
    fn apply(&mut self, edit: &Self::Edit, cursor: &mut Spot) -> Result<(), String>;

    /// What to say after any edit.
    fn remark(&self) -> Result<String, String>;

    /// The row above the board, and the footer's buttons before undo and Esc.
    fn settings(&self, is_narrow: bool) -> Vec<Button>;
    fn buttons() -> Vec<Button>;

    fn ask(&mut self, request: Request, cx: &mut Context) -> Result<Response, String>;

    /// What to say of the answer to a `Response::Search`.
    fn answer(_: Answer) -> String {
        String::new()
    }

    fn draw(&self, cursor: Spot, canvas: &mut Canvas, area: Rect);
    fn grids(&self, appearance: Appearance) -> Grids;
    fn text(&self) -> String;

    /// About how many bytes a copy holds.
    fn heap_bytes(&self) -> usize {
        size_of::<Self>()
    }
}

/// What the player wants done with a draft.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Play,
    Check,
    Save,
    Share,
}

pub enum Response {
    /// Start a game from the draft, and then do this there.
    Play(Option<Action>),
    Search(Job),
    Done,
}

pub struct Editor<D> {
    draft: D,
    cursor: Spot,
    /// The drafts before this one and after it, for undo and redo. The nearest are last.
    earlier: Vec<D>,
    later: Vec<D>,
    /// Whether nothing has been done since it opened.
    is_untouched: bool,
    /// Whether the player has just asked to leave, and been told what that would drop.
    is_leaving: bool,
    search: Option<JobId>,
}

/// Takes back an undo or a redo that turned out to be the first letter of a word.
struct Restore<D>(D);

impl<D: Draft> Editor<D> {
    /// Undo leads back to `earlier`, a draft that this one will take the place of.
    pub fn new(draft: D, earlier: Option<D>) -> Self {
        let earlier = earlier.into_iter().filter(|earlier| !earlier.has_same_content(&draft)).collect();
        Self {
            cursor: draft.initial_cursor(),
            draft,
            earlier,
            later: Vec::new(),
            is_untouched: true,
            is_leaving: false,
            search: None,
        }
    }

    fn edit(&mut self, edit: &D::Edit, cx: &mut Context) -> Intent {
        let (mut draft, mut cursor) = (self.draft.clone(), self.cursor);
        if let Err(why) = draft.apply(edit, &mut cursor) {
            return Intent::Refuse(why);
        }
        let before = std::mem::replace(&mut self.draft, draft);
        self.cursor = cursor;
        cx.announce(self.draft.read_out(cursor));
        if self.draft.has_same_content(&before) {
            return self.remark(cx);
        }
        self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDO));
        self.earlier.push(before);
        self.later.clear();
        self.changed(cx)
    }

    /// Undoes or redoes, and returns whether there was anything to.
    fn undo_or_redo(&mut self, action: Action) -> bool {
        let (from, to) = match action {
            Action::Undo => (&mut self.earlier, &mut self.later),
            _ => (&mut self.later, &mut self.earlier),
        };
        let Some(draft) = from.pop() else { return false };
        self.cursor = if draft.spots() == self.draft.spots() { self.cursor } else { draft.initial_cursor() };
        to.push(std::mem::replace(&mut self.draft, draft));
        true
    }

    fn restore(&mut self, wanted: &D) {
        let is_wanted = |drafts: &[D]| drafts.last().is_some_and(|draft| draft.has_same_content(wanted));
        match () {
            () if self.draft.has_same_content(wanted) => {}
            () if is_wanted(&self.later) => _ = self.undo_or_redo(Action::Redo),
            () if is_wanted(&self.earlier) => _ = self.undo_or_redo(Action::Undo),
            () => {}
        }
    }

    fn changed(&mut self, cx: &mut Context) -> Intent {
        self.is_untouched = false;
        cx.cancel_search(self.search.take());
        Intent::Series(vec![Intent::Draft(self.draft.start()), self.remark(cx)])
    }

    fn remark(&self, cx: &mut Context) -> Intent {
        match self.draft.remark() {
            Ok(text) => cx.say(text),
            Err(why) => cx.refuse(why),
        }
        Intent::NOTHING
    }

    fn ask(&mut self, request: Request, cx: &mut Context) -> Intent {
        match self.draft.ask(request, cx) {
            Ok(Response::Play(then)) => {
                let start = self.draft.start();
                let dropped = (!self.is_untouched || self.earlier.is_empty()).then(|| Intent::DropDraft(start.game()));
                Intent::Series([Intent::Start(start)].into_iter().chain(dropped).chain(then.map(Intent::Act)).collect())
            }
            Ok(Response::Search(job)) => {
                self.search = Some(cx.search(job));
                cx.say("Thinking...");
                Intent::NOTHING
            }
            Ok(Response::Done) => Intent::NOTHING,
            Err(why) => Intent::Refuse(why),
        }
    }
}

impl<D: Draft> Screen for Editor<D> {
    fn chrome(&self) -> Chrome {
        let mut buttons = vec![Button::note("", "arrows+Enter or click").rank(2).for_keys()];
        buttons.extend(D::buttons());
        buttons.extend([commands::UNDO.button().rank(1).for_keys(), Button::back()]);
        Chrome { title: D::TITLE, prompt: "Edit>", buttons, footer_kind: FooterKind::Offers, ..Chrome::default() }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: Option<Spot>) {
        let (top, room) = split_top(area, toolbar::height(canvas.appearance));
        toolbar::draw(canvas, top, &self.draft.settings(is_narrow(area)));
        self.draft.draw(self.cursor, canvas, room);
    }

    fn grids(&self, appearance: Appearance) -> Grids {
        let Grids { upright, sideways } = Grids::within_margins(appearance, |appearance| self.draft.grids(appearance));
        let rows = toolbar::height(appearance);
        Grids { upright: (upright.0, upright.1 + rows), sideways: (sideways.0, sideways.1 + rows) }
    }

    fn text(&self) -> String {
        self.draft.text()
    }

    fn describe(&self, topic: &Topic) -> Option<Result<String, String>> {
        Some(topic.part().and_then(|part| self.draft.read_position(part)))
    }

    fn greeting(&self, capabilities: &Capabilities) -> Option<String> {
        let earlier = (!self.earlier.is_empty()).then(|| format!(" Undo brings back your earlier {}.", D::NOUN));
        let lead = if capabilities.pointing { format!("{} Or type", D::POINTED) } else { "Type".to_owned() };
        Some(format!("{lead} {}{}", D::TYPED, earlier.unwrap_or_default()))
    }

    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) -> Option<Intent> {
        match input {
            Input::Key(Key::Arrow(arrow)) => {
                (self.cursor, self.is_leaving) = (self.draft.step(self.cursor, arrow), false);
                cx.announce(self.draft.read_out(self.cursor));
                None
            }
            Input::Key(Key::Enter | Key::Char(' ')) => Some(Intent::custom(self.draft.on_press(self.cursor))),
            Input::Key(Key::Delete | Key::Backspace) => Some(Intent::custom(self.draft.on_delete(self.cursor))),
            Input::Key(Key::Esc) => Some(Intent::Back),
            Input::Press(spot) => Some(Intent::custom(self.draft.on_press(spot))),
            _ => None,
        }
    }

    fn read(&self, words: &Words) -> Option<Intent> {
        let line = words.whole.to_ascii_lowercase();
        let parts: Vec<_> = line.split([' ', ',']).filter(|part| !part.is_empty()).collect();
        match (self.draft.read(&parts), &parts[..]) {
            (Some(edit), _) => Some(Intent::or_refuse(edit.map(Intent::custom))),
            (None, ["play"]) => Some(Intent::custom(Request::Play)),
            (None, ["check"]) => Some(Intent::custom(Request::Check)),
            _ if commands::read(words).is_some() => None,
            _ => Some(Intent::Refuse(format!("Invalid format. Type {}", D::TYPED))),
        }
    }

    fn handle_intent(&mut self, intent: Intent, cx: &mut Context) -> Option<Intent> {
        let was_leaving = std::mem::take(&mut self.is_leaving);
        Some(match intent {
            _ if let Some(edit) = intent.as_custom() => self.edit(edit, cx),
            _ if let Some(&request) = intent.as_custom() => self.ask(request, cx),
            _ if let Some(Restore(draft)) = intent.as_custom() => {
                self.restore(draft);
                self.changed(cx)
            }
            Intent::Act(action @ (Action::Undo | Action::Redo)) if self.undo_or_redo(action) => self.changed(cx),
            Intent::Act(Action::Undo) => Intent::say("There is nothing to undo."),
            Intent::Act(Action::Redo) => Intent::say("There is nothing to redo."),
            Intent::Act(Action::Verdict | Action::Solve) => self.ask(Request::Check, cx),
            Intent::Act(Action::Save) => self.ask(Request::Save, cx),
            Intent::Act(Action::Share) => self.ask(Request::Share, cx),
            Intent::Act(Action::New | Action::Restart) => intent,
            Intent::Act(_) => Intent::Refuse(format!("that needs a game in play: type {} first", D::PLAY)),
            Intent::Back if was_leaving => {
                self.is_untouched = true;
                Intent::Series(vec![Intent::DropDraft(self.draft.start().game()), Intent::Back])
            }
            Intent::Back if !self.is_untouched => {
                self.is_leaving = true;
                Intent::say(format!("Esc again drops this {}; menu keeps it for later.", D::NOUN))
            }
            _ => intent,
        })
    }

    fn handle_answer(&mut self, answer: Answer, cx: &mut Context) -> Option<Answer> {
        if self.search.take_if(|&mut id| id == answer.id).is_none() {
            return Some(answer);
        }
        cx.say(D::answer(answer));
        None
    }

    fn before_shortcut(&self, key: char) -> Option<Intent> {
        let travels = matches!(commands::on_key(key)?.intent(), Intent::Act(Action::Undo | Action::Redo));
        travels.then(|| Intent::custom(Restore(self.draft.clone())))
    }

    fn heap_bytes(&self) -> usize {
        4096 + self.earlier.iter().chain(&self.later).map(D::heap_bytes).sum::<usize>()
    }
}
