//! What a room's deeds come to: the game so far, any open offer, and how it has ended.

use super::action::{Offer, RoomAction, RoomCommand};
use super::{Role, Room};
use crate::engine::game::Game;
use crate::engine::history::History;
use crate::engine::start::{self, Start};
use crate::engine::turn::{Outcome, Side, Status};

/// Past this many deeds a player can only resign, and past half of it there is no rematch.
const MAX_ACTIONS: usize = 1000;
const MAX_START: usize = 200;

#[derive(Clone)]
pub struct RoomGame<G: Game> {
    /// The host's start for this game.
    start: G::Start,
    /// How many games came before this one.
    pub round: usize,
    history: History<G>,
    /// An ending that the players brought about, and not the rules.
    pub declared: Option<Outcome>,
    pub offer: Option<(Role, Offer)>,
    pub has_guest: bool,
    /// The offers since the last move, none of which may be made twice.
    offered: Vec<(Role, Offer)>,
    actions: usize,
}

impl<G: Game> RoomGame<G> {
    pub fn new(start: &str) -> Result<Self, String> {
        let own: G::Start = start::parse(start)?;
        if start.len() > MAX_START || !own.seats().has_friend() {
            return Err("it is not a game for two friends".to_owned());
        }
        let history = History::new(G::begin(&own)?);
        Ok(Self {
            start: own,
            round: 0,
            history,
            declared: None,
            offer: None,
            has_guest: false,
            offered: Vec::new(),
            actions: 0,
        })
    }

    /// Checks every deed, up to any that begins a game after `last_round`.
    pub fn up_to(room: &Room, last_round: usize) -> Result<Self, String> {
        let mut room_game = Self::new(&room.start)?;
        for (role, action) in room.actions() {
            if room_game.round == last_round && action.command() == Some(RoomCommand::Accept(Offer::Rematch)) {
                break;
            }
            room_game.apply(role, &action)?;
        }
        Ok(room_game)
    }

    pub fn of(room: &Room) -> Result<Self, String> {
        Self::up_to(room, usize::MAX)
    }

    pub fn moves(&self) -> &[G::Move] {
        self.history.played()
    }

    pub fn start_for(&self, role: Role) -> G::Start {
        if role == Role::Host { self.start.clone() } else { self.start.for_friend() }
    }

    pub fn side_of(&self, role: Role) -> Side {
        self.start_for(role).seats().own_side().unwrap_or(Side::One)
    }

    pub fn status(&self) -> Status {
        self.declared.map_or_else(|| self.history.now().status(), Status::Over)
    }

    /// The number of moves before the last one that `role` made.
    fn before_last_move(&self, role: Role) -> Option<usize> {
        let is_own = |&at: &usize| self.history.position_at(at).status() == Status::ToMove(self.side_of(role));
        (0..self.history.at()).rev().find(is_own)
    }

    /// A deed that is refused changes nothing. The reason is worded for the one who tried it.
    pub fn apply(&mut self, role: Role, action: &RoomAction) -> Result<(), String> {
        let command = action.command();
        let is_over = matches!(self.status(), Status::Over(_));
        let is_after_the_end = matches!(
            command,
            Some(
                RoomCommand::Join
                    | RoomCommand::Decline
                    | RoomCommand::Offer(Offer::Rematch)
                    | RoomCommand::Accept(Offer::Rematch)
            )
        );
        if (command == Some(RoomCommand::Join)) != (role == Role::Guest && !self.has_guest) {
            return Err("that seat is not yours".to_owned());
        } else if is_over && !is_after_the_end {
            return Err("the game is over".to_owned());
        } else if self.actions >= MAX_ACTIONS && command != Some(RoomCommand::Resign) {
            return Err("this room is full of moves, so the game can only be resigned".to_owned());
        }
        match command {
            None => self.play(role, action.word())?,
            Some(RoomCommand::Join) => self.has_guest = true,
            Some(RoomCommand::Resign | RoomCommand::Offer(_)) if !self.has_guest => {
                return Err("your friend has not joined yet".to_owned());
            }
            Some(RoomCommand::Resign) => self.declare(Outcome::Won(self.side_of(role.other()))),
            Some(RoomCommand::Offer(offer)) => self.make_offer(role, offer, is_over)?,
            Some(RoomCommand::Accept(offer)) if self.offer == Some((role.other(), offer)) => {
                self.agree(role.other(), offer)?
            }
            Some(RoomCommand::Decline) if self.offer.is_some_and(|(by, _)| by != role) => self.offer = None,
            Some(RoomCommand::Accept(_) | RoomCommand::Decline) => return Err("there is no offer to answer".to_owned()),
        }
        self.actions += 1;
        Ok(())
    }

    fn play(&mut self, role: Role, word: &str) -> Result<(), String> {
        let position = self.history.now();
        if position.status() != Status::ToMove(self.side_of(role)) {
            return Err("it is not your turn".to_owned());
        }
        match position.parse(word).map_err(|why| why.to_string())?[..] {
            [mv] if position.write(mv) == word => self.history.play(mv).map_err(|why| why.to_string())?,
            _ => return Err("that is not one move".to_owned()),
        }
        self.offer = None;
        self.offered.clear();
        Ok(())
    }

    fn declare(&mut self, outcome: Outcome) {
        (self.declared, self.offer) = (Some(outcome), None);
    }

    fn make_offer(&mut self, role: Role, offer: Offer, is_over: bool) -> Result<(), String> {
        let fault = match offer {
            _ if self.offer.is_some() => "an offer is waiting for its answer",
            Offer::Rematch if !is_over => "this game has not ended",
            Offer::Rematch if self.actions > MAX_ACTIONS / 2 => "this room is full of games; new makes another",
            Offer::TakeBack if self.before_last_move(role).is_none() => "you have no move to take back",
            Offer::Draw | Offer::TakeBack if self.offered.contains(&(role, offer)) => {
                "you have asked that since the last move"
            }
            _ => {
                self.offered.push((role, offer));
                self.offer = Some((role, offer));
                return Ok(());
            }
        };
        Err(fault.to_owned())
    }

    fn agree(&mut self, asker: Role, offer: Offer) -> Result<(), String> {
        match offer {
            Offer::Draw => self.declare(Outcome::Drawn),
            Offer::TakeBack => self.history.seek(self.before_last_move(asker).unwrap_or(0)),
            Offer::Rematch => {
                let start = self.start.for_friend();
                self.history = History::new(G::begin(&start)?);
                (self.start, self.round, self.declared) = (start, self.round + 1, None);
            }
        }
        self.offer = None;
        self.offered.clear();
        Ok(())
    }
}
