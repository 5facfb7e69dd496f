//! What a game supplies to have an editor: three small traits, on the thing that is edited.
//!
//! A `String` error here is a clause for the editor's own screen.

use std::fmt::Display;

use ratatui_core::layout::Rect;

use super::canvas::{Canvas, Spot};
use super::chrome::Button;
use super::context::Context;
use super::intent::Action;
use crate::engine::job::{Answer, Job};
use crate::engine::start::AnyStart;
use crate::term::event::Arrow;

/// A board or a position that is being edited. The editor keeps a copy for each step of undo.
pub trait Draft: Clone + Send + Sync + 'static {
    type Edit: Send + Sync + 'static;
    type BadEdit: Display;

    /// The start that plays it, which is also how it is stored.
    fn start(&self) -> AnyStart;

    /// The start that `new` edits.
    fn fresh_start(&self) -> AnyStart;

    /// Whether the two differ in nothing that undo should take back.
    fn has_same_content(&self, other: &Self) -> bool;

    /// Moves the cursor to what it changes. After an error the draft is put back as it was.
    fn apply(&mut self, edit: &Self::Edit, cursor: &mut Spot) -> Result<(), Self::BadEdit>;

    /// What to say after any edit.
    fn remark(&self) -> Result<String, String>;

    fn fulfil(&mut self, request: Request, cx: &mut Context) -> Result<Response, String>;

    /// What to say of the answer to a `Response::Search`.
    fn answer(&self, _: Answer) -> String {
        String::new()
    }

    /// About how many bytes a copy holds.
    fn heap_bytes(&self) -> usize {
        size_of::<Self>()
    }
}

/// Turns arrows, clicks and typed words into edits.
pub trait DraftControls: Draft {
    /// How many spots the cursor can be on.
    fn spots(&self) -> usize;

    fn initial_cursor(&self) -> Spot;

    fn step(&self, from: Spot, arrow: Arrow) -> Spot;

    /// What a click or Enter does to a spot, and what Delete does.
    fn on_press(&self, spot: Spot) -> Self::Edit;

    fn on_delete(&self, spot: Spot) -> Self::Edit;

    /// The edit that some words in lower case ask for, if they are meant as one.
    fn read(&self, words: &[&str]) -> Option<Result<Self::Edit, String>>;

    /// The row above the board, and the footer's buttons before undo and Esc.
    fn settings(&self, is_narrow: bool) -> Vec<Button>;

    fn buttons() -> Vec<Button>;
}

/// Shows a draft, on the screen and in words.
pub trait DraftView {
    const WORDS: EditorWords;

    fn draw(&self, cursor: Spot, canvas: &mut Canvas, area: Rect);

    /// The board for plain mode.
    fn drawing(&self) -> String;

    /// What the row above the board shows.
    fn settings_in_words(&self) -> String;

    fn read_out(&self, spot: Spot) -> String;

    fn read_position(&self, part: &str) -> Result<String, String>;
}

/// The fixed text of one game's editor.
pub struct EditorWords {
    pub title: &'static str,
    /// How to edit with a mouse and keys, and with a finger.
    pub pointed: &'static str,
    pub touched: &'static str,
    /// Examples of what can be typed.
    pub typed: &'static str,
    /// Its own commands, each with an example of what follows it, and what they do.
    pub commands: &'static [(&'static str, &'static str)],
    /// What the messages call the draft.
    pub noun: &'static str,
}

/// What the player wants done with a draft.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Play,
    Check,
    Save,
    Share,
    Challenge,
}

pub enum Response {
    /// Start a game from the draft, and then do this there.
    Play(Option<Action>),
    Search(Job),
    /// Set a challenge on it.
    Challenge,
    Done,
}
