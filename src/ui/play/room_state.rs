//! The room that a match is in, as the player sees it.

use super::view::View;
use crate::engine::game::Game;
use crate::engine::matches::Match;
use crate::engine::room::action::Offer;
use crate::engine::room::copy::RoomCopy;
use crate::engine::room::game::RoomGame;
use crate::engine::room::{Presence, Role};

pub struct RoomState<G: Game> {
    pub copy: RoomCopy,
    /// The room as the player sees it.
    pub room_game: RoomGame<G>,
    pub connectivity: Connectivity,
    /// Whether the player has just asked to resign, and been asked if they mean it.
    pub is_resigning: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Connectivity {
    Connecting,
    Live(Presence),
    Unreachable,
    /// The server's room is not the player's copy.
    Disputed,
    Refused,
}

impl<G: Game> RoomState<G> {
    pub fn new(copy: RoomCopy) -> Result<Box<Self>, String> {
        Ok(Box::new(Self {
            room_game: copy.room_game()?,
            copy,
            connectivity: Connectivity::Connecting,
            is_resigning: false,
        }))
    }

    /// The offer that the player is to answer.
    pub fn asked(&self) -> Option<Offer> {
        let (by, offer) = self.room_game.offer.filter(|_| !self.copy.is_past)?;
        (self.copy.role() == Some(by.other())).then_some(offer)
    }

    /// Whether it is waiting for a server that has not been found wanting.
    pub fn is_busy(&self) -> bool {
        match self.connectivity {
            _ if self.copy.is_past => false,
            Connectivity::Connecting => true,
            Connectivity::Live(_) => !self.copy.unsent.is_empty(),
            Connectivity::Unreachable | Connectivity::Disputed | Connectivity::Refused => false,
        }
    }

    pub fn new_match(&mut self) -> Result<Match<G>, String>
    where
        G: View,
    {
        self.copy.round = self.room_game.round;
        let mut game = Match::new(self.room_game.start_for(self.copy.role().unwrap_or(Role::Host)), self.copy.seed())?;
        if self.copy.seat.is_none() {
            game.only_watch();
        }
        game.follow(self.room_game.moves(), self.room_game.declared);
        Ok(game)
    }
}
