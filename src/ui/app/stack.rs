//! What is on screen: the game in play, and the menus and pages that cover it.

use crate::ui::kit::screen::Screen;
use crate::ui::play::Playing;

#[derive(Default)]
pub struct Stack {
    pub game: Option<Box<dyn Playing>>,
    /// The last is on top. Once the session has begun, there is one whenever there is no game.
    covers: Vec<Box<dyn Screen>>,
}

impl Stack {
    pub fn top(&self) -> Option<&dyn Screen> {
        match self.covers.last() {
            Some(cover) => Some(&**cover),
            None => Some(self.game.as_deref()?),
        }
    }

    pub fn top_mut(&mut self) -> Option<&mut dyn Screen> {
        match self.covers.last_mut() {
            Some(cover) => Some(&mut **cover),
            None => Some(self.game.as_deref_mut()?),
        }
    }

    pub fn is_covered(&self) -> bool {
        !self.covers.is_empty()
    }

    /// The game, if nothing covers it.
    pub fn showing_game(&mut self) -> Option<&mut Box<dyn Playing>> {
        self.game.as_mut().filter(|_| self.covers.is_empty())
    }

    /// A screen replaces another with its title, so the stack cannot grow for ever.
    pub fn push(&mut self, mut screen: Box<dyn Screen>) {
        let title = screen.chrome().title;
        for mut old in self.covers.extract_if(.., |other| other.chrome().title == title) {
            if let (Some(was), Some(is)) = (old.cursor(), screen.cursor()) {
                *is = *was;
            }
        }
        self.covers.push(screen);
    }

    /// Closes the top screen, unless it is all there is. Returns whether it did.
    pub fn pop(&mut self) -> bool {
        (self.game.is_some() || self.covers.len() > 1) && self.covers.pop().is_some()
    }

    pub fn pop_page(&mut self) -> bool {
        self.covers.pop_if(|screen| screen.is_page()).is_some()
    }

    pub fn uncover(&mut self) {
        self.covers = Vec::new();
    }
}
