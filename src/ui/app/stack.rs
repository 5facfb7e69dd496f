//! What is on screen: the game in play, and the menus and pages that cover it.

use crate::ui::kit::intent::Destination;
use crate::ui::kit::screen::Screen;
use crate::ui::play::AnyPlay;

#[derive(Default)]
pub struct Stack {
    pub game: Option<Box<dyn AnyPlay>>,
    /// The last is on top. Once the session has begun, there is one whenever there is no game.
    overlays: Vec<Overlay>,
    /// Goes up whenever another screen comes to the top.
    pub generation: u64,
    change: ScreenChange,
}

/// What has happened to the top screen since `Stack::take_change` was last called.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScreenChange {
    #[default]
    None,
    /// The player has asked again for the screen that was on top already.
    Rebuilt,
    /// Another screen has come to the top.
    Replaced,
}

struct Overlay {
    screen: Box<dyn Screen>,
    /// What it shows, so that it can be built again.
    destination: Destination,
}

impl Stack {
    pub fn take_change(&mut self) -> ScreenChange {
        std::mem::take(&mut self.change)
    }

    pub fn note_rebuilt(&mut self) {
        self.change = self.change.max(ScreenChange::Rebuilt);
    }

    fn note_replaced(&mut self) {
        self.generation += 1;
        self.change = ScreenChange::Replaced;
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        match self.overlays.last() {
            Some(overlay) => Some(&*overlay.screen),
            None => Some(self.game.as_deref()?),
        }
    }

    pub fn top_mut(&mut self) -> Option<&mut dyn Screen> {
        match self.overlays.last_mut() {
            Some(overlay) => Some(&mut *overlay.screen),
            None => Some(self.game.as_deref_mut()?),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        let overlays = self.overlays.iter().map(|overlay| overlay.screen.heap_bytes()).sum::<usize>();
        overlays + self.game.as_ref().map_or(0, |game| game.heap_bytes())
    }

    pub fn has_overlay(&self) -> bool {
        !self.overlays.is_empty()
    }

    /// The game, if nothing covers it.
    pub fn showing_game(&mut self) -> Option<&mut Box<dyn AnyPlay>> {
        self.game.as_mut().filter(|_| self.overlays.is_empty())
    }

    pub fn destination(&self) -> Option<&Destination> {
        self.overlays.last().map(|overlay| &overlay.destination)
    }

    /// What each screen over the game shows, from the bottom, and where its cursor is.
    pub fn overlays(&self) -> impl Iterator<Item = (&Destination, usize)> {
        self.overlays.iter().map(|overlay| (&overlay.destination, overlay.screen.cursor()))
    }

    pub fn set_destination(&mut self, destination: Destination) {
        if let Some(overlay) = self.overlays.last_mut() {
            overlay.destination = destination;
        }
    }

    /// A screen replaces another of its kind, so the stack cannot grow for ever, and the title
    /// screen replaces them all. One that is on top already keeps its cursor.
    pub fn push(&mut self, mut screen: Box<dyn Screen>, destination: Destination) {
        if let Some(top) = self.overlays.last().filter(|top| top.destination.is_same_screen(&destination)) {
            screen.set_cursor(top.screen.cursor());
            screen.set_scroll(top.screen.scroll());
        }
        if self.destination() != Some(&destination) {
            self.note_replaced();
        }
        let is_other_kind = |overlay: &Overlay| !overlay.destination.is_same_kind(&destination);
        self.overlays.retain(|overlay| destination != Destination::Title && is_other_kind(overlay));
        self.overlays.push(Overlay { screen, destination });
    }

    /// Closes the top screen, unless it is all there is. Returns whether it did.
    pub fn pop(&mut self) -> bool {
        let closed = (self.game.is_some() || self.overlays.len() > 1) && self.overlays.pop().is_some();
        if closed {
            self.note_replaced();
        }
        closed
    }

    /// Closes a screen that is not on top.
    pub fn close_covered(&mut self, destination: &Destination) {
        self.overlays.retain(|overlay| overlay.destination != *destination);
    }

    pub fn pop_page(&mut self) -> bool {
        self.overlays.pop_if(|overlay| overlay.destination.is_page()).is_some()
    }

    /// The highest screen over the game that is no page.
    fn under_pages(&self) -> Option<&Overlay> {
        self.overlays.iter().rfind(|overlay| !overlay.destination.is_page())
    }

    pub fn destination_under_pages(&self) -> Option<&Destination> {
        self.under_pages().map(|overlay| &overlay.destination)
    }

    /// An editor or a lesson, if nothing but pages cover it. It takes the commands that the game otherwise would.
    pub fn editor_or_lesson(&self) -> Option<&dyn Screen> {
        let is_editor_or_lesson =
            |overlay: &&Overlay| matches!(overlay.destination, Destination::Draft(_) | Destination::Lesson(..));
        self.under_pages().filter(is_editor_or_lesson).map(|overlay| &*overlay.screen)
    }

    pub fn close_pages(&mut self) {
        while self.pop_page() {
            self.note_replaced();
        }
    }

    pub fn close_overlays(&mut self) {
        if self.has_overlay() {
            self.note_replaced();
        }
        self.overlays = Vec::new();
    }

    /// Makes `game` all that there is.
    pub fn open_game(&mut self, game: Box<dyn AnyPlay>) -> &mut Box<dyn AnyPlay> {
        self.overlays = Vec::new();
        self.note_replaced();
        self.game.insert(game)
    }

    pub fn has_title(&self) -> bool {
        self.overlays.first().is_some_and(|overlay| overlay.destination == Destination::Title)
    }
}
