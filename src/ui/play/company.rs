//! The room that a match is in, as the player sees it.

use super::view::View;
use crate::engine::game::Game;
use crate::engine::matches::Match;
use crate::engine::room::deed::Offer;
use crate::engine::room::table::Table;
use crate::engine::room::visit::Visit;
use crate::engine::room::{Presence, Role};

pub struct Company<G: Game> {
    pub visit: Visit,
    /// The room as the player sees it.
    pub table: Table<G>,
    pub reach: Reach,
    /// Whether the player has just asked to resign, and been asked if they mean it.
    pub is_resigning: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Connecting,
    Live(Presence),
    Away,
    /// The server's room is not the player's copy.
    Disputed,
    Refused,
}

impl<G: Game> Company<G> {
    pub fn new(visit: Visit) -> Result<Box<Self>, String> {
        Ok(Box::new(Self { table: visit.table()?, visit, reach: Reach::Connecting, is_resigning: false }))
    }

    /// The offer that the player is to answer.
    pub fn asked(&self) -> Option<Offer> {
        let (by, offer) = self.table.offer.filter(|_| !self.visit.is_past)?;
        (self.visit.role() == Some(by.other())).then_some(offer)
    }

    /// Whether it is waiting for a server that has not been found wanting.
    pub fn is_busy(&self) -> bool {
        match self.reach {
            _ if self.visit.is_past => false,
            Reach::Connecting => true,
            Reach::Live(_) => !self.visit.unsent.is_empty(),
            Reach::Away | Reach::Disputed | Reach::Refused => false,
        }
    }

    pub fn new_match(&mut self) -> Result<Match<G>, String>
    where
        G: View,
    {
        self.visit.round = self.table.round;
        let mut game = Match::new(self.table.start_for(self.visit.role().unwrap_or(Role::Host)), self.visit.seed())?;
        if self.visit.seat.is_none() {
            game.only_watch();
        }
        game.follow(self.table.moves(), self.table.declared);
        Ok(game)
    }
}
