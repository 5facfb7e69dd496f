//! What is on screen: the game in play, and the menus and pages that cover it.

use crate::ui::kit::intent::Destination;
use crate::ui::kit::screen::Screen;
use crate::ui::play::Playing;

#[derive(Default)]
pub struct Stack {
    pub game: Option<Box<dyn Playing>>,
    /// The last is on top. Once the session has begun, there is one whenever there is no game.
    covers: Vec<Cover>,
    /// Goes up whenever another screen comes to the top.
    pub turnover: u64,
}

struct Cover {
    screen: Box<dyn Screen>,
    /// What it shows, so that it can be built again.
    destination: Destination,
}

impl Stack {
    pub fn top(&self) -> Option<&dyn Screen> {
        match self.covers.last() {
            Some(cover) => Some(&*cover.screen),
            None => Some(self.game.as_deref()?),
        }
    }

    pub fn top_mut(&mut self) -> Option<&mut dyn Screen> {
        match self.covers.last_mut() {
            Some(cover) => Some(&mut *cover.screen),
            None => Some(self.game.as_deref_mut()?),
        }
    }

    pub fn weight(&self) -> usize {
        let covers = self.covers.iter().map(|cover| cover.screen.weight()).sum::<usize>();
        covers + self.game.as_ref().map_or(0, |game| game.weight())
    }

    pub fn is_covered(&self) -> bool {
        !self.covers.is_empty()
    }

    /// The game, if nothing covers it.
    pub fn showing_game(&mut self) -> Option<&mut Box<dyn Playing>> {
        self.game.as_mut().filter(|_| self.covers.is_empty())
    }

    pub fn destination(&self) -> Option<&Destination> {
        self.covers.last().map(|cover| &cover.destination)
    }

    pub fn set_destination(&mut self, destination: Destination) {
        if let Some(cover) = self.covers.last_mut() {
            cover.destination = destination;
        }
    }

    /// A screen replaces another of its kind, so the stack cannot grow for ever, and the title
    /// screen replaces them all. One that is on top already keeps its cursor.
    pub fn push(&mut self, mut screen: Box<dyn Screen>, destination: Destination) {
        if let Some(top) = self.covers.last().filter(|top| top.destination == destination) {
            screen.set_cursor(top.screen.cursor());
        }
        self.turnover += u64::from(self.destination() != Some(&destination));
        let is_other_kind = |cover: &Cover| !cover.destination.is_same_kind(&destination);
        self.covers.retain(|cover| destination != Destination::Title && is_other_kind(cover));
        self.covers.push(Cover { screen, destination });
    }

    /// Closes the top screen, unless it is all there is. Returns whether it did.
    pub fn pop(&mut self) -> bool {
        let closed = (self.game.is_some() || self.covers.len() > 1) && self.covers.pop().is_some();
        self.turnover += u64::from(closed);
        closed
    }

    pub fn pop_page(&mut self) -> bool {
        use Destination::{Help, Instructions, Message, Statistics};
        self.covers.pop_if(|cover| matches!(cover.destination, Help | Instructions | Statistics | Message(_))).is_some()
    }

    pub fn uncover(&mut self) {
        self.turnover += u64::from(self.is_covered());
        self.covers = Vec::new();
    }

    /// Makes `game` all that there is.
    pub fn seat(&mut self, game: Box<dyn Playing>) -> &mut Box<dyn Playing> {
        (self.covers, self.turnover) = (Vec::new(), self.turnover + 1);
        self.game.insert(game)
    }

    pub fn has_title(&self) -> bool {
        self.covers.first().is_some_and(|cover| cover.destination == Destination::Title)
    }
}
