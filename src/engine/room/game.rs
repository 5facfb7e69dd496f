//! What a room's actions come to: the game so far, any open offer, and how it has ended.

use super::action::{Offer, RoomAction, RoomCommand};
use super::{Role, Room};
use crate::engine::game::{Game, Refusal};
use crate::engine::history::History;
use crate::engine::start::{self, Start, StartError};
use crate::engine::turn::{Outcome, Side, Status};

/// Past this many actions a player can only resign, and past half of it there is no rematch.
const MAX_ACTIONS: usize = 1000;
const MAX_START: usize = 200;

/// Why a room, or one more action in it, is against the rules. It is worded for the player who acted.
#[derive(Debug, thiserror::Error)]
pub enum RoomError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("it is not a game for two friends")]
    NotForFriends,
    #[error("that seat is not yours")]
    WrongSeat,
    #[error("the game is over")]
    GameOver,
    #[error("this game has not ended")]
    GameNotOver,
    #[error("this room is full of moves, so the game can only be resigned")]
    TooManyActions,
    #[error("this room is full of games; new makes another")]
    TooManyGames,
    #[error("your friend has not joined yet")]
    NoGuest,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("that is not one move")]
    NotOneMove,
    #[error(transparent)]
    Move(#[from] Refusal),
    #[error("there is no offer to answer")]
    NoOffer,
    #[error("an offer is waiting for its answer")]
    OfferOpen,
    #[error("you have asked that since the last move")]
    OfferRepeated,
    #[error("you have no move to take back")]
    NothingToTakeBack,
}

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
    pub fn new(start: &str) -> Result<Self, RoomError> {
        let own: G::Start = start::parse(start)?;
        if start.len() > MAX_START || !own.seats().has_friend() {
            return Err(RoomError::NotForFriends);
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

    /// Checks every action, up to any that begins a game after `last_round`.
    pub fn up_to(room: &Room, last_round: usize) -> Result<Self, RoomError> {
        let mut room_game = Self::new(&room.start)?;
        for (role, action) in room.actions() {
            if room_game.round == last_round && action.command() == Some(RoomCommand::Accept(Offer::Rematch)) {
                break;
            }
            room_game.apply(role, &action)?;
        }
        Ok(room_game)
    }

    pub fn of(room: &Room) -> Result<Self, RoomError> {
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

    pub fn is_over(&self) -> bool {
        matches!(self.status(), Status::Over(_))
    }

    /// The number of moves before the last one that `role` made.
    fn before_last_move(&self, role: Role) -> Option<usize> {
        let is_own = |&at: &usize| self.history.position_at(at).status() == Status::ToMove(self.side_of(role));
        (0..self.history.at()).rev().find(is_own)
    }

    /// An action that is refused changes nothing.
    pub fn apply(&mut self, role: Role, action: &RoomAction) -> Result<(), RoomError> {
        self.check_may_act(role, action.command())?;
        match action {
            RoomAction::Move(word) => self.play(role, word)?,
            RoomAction::Command(command) => self.run_command(role, *command)?,
        }
        self.actions += 1;
        Ok(())
    }

    /// The checks that every action must pass. `command` is `None` for a move.
    fn check_may_act(&self, role: Role, command: Option<RoomCommand>) -> Result<(), RoomError> {
        use RoomCommand::{Accept, Decline, Join, Resign};
        let must_join_first = role == Role::Guest && !self.has_guest;
        let is_allowed_after_the_end =
            matches!(command, Some(Join | Decline | RoomCommand::Offer(Offer::Rematch) | Accept(Offer::Rematch)));
        if (command == Some(Join)) != must_join_first {
            Err(RoomError::WrongSeat)
        } else if self.is_over() && !is_allowed_after_the_end {
            Err(RoomError::GameOver)
        } else if self.actions >= MAX_ACTIONS && command != Some(Resign) {
            Err(RoomError::TooManyActions)
        } else {
            Ok(())
        }
    }

    fn run_command(&mut self, role: Role, command: RoomCommand) -> Result<(), RoomError> {
        let friends_offer = self.offer.filter(|&(by, _)| by != role).map(|(_, offer)| offer);
        match command {
            RoomCommand::Join => self.has_guest = true,
            RoomCommand::Resign | RoomCommand::Offer(_) if !self.has_guest => return Err(RoomError::NoGuest),
            RoomCommand::Resign => self.declare(Outcome::Won(self.side_of(role.other()))),
            RoomCommand::Offer(offer) => self.make_offer(role, offer)?,
            RoomCommand::Accept(offer) if friends_offer == Some(offer) => self.agree(role.other(), offer)?,
            RoomCommand::Decline if friends_offer.is_some() => self.offer = None,
            RoomCommand::Accept(_) | RoomCommand::Decline => return Err(RoomError::NoOffer),
        }
        Ok(())
    }

    fn play(&mut self, role: Role, word: &str) -> Result<(), RoomError> {
        let position = self.history.now();
        if position.status() != Status::ToMove(self.side_of(role)) {
            return Err(RoomError::NotYourTurn);
        }
        match position.parse(word)?[..] {
            [mv] if position.write(mv) == word => self.history.play(mv)?,
            _ => return Err(RoomError::NotOneMove),
        }
        self.offer = None;
        self.offered.clear();
        Ok(())
    }

    fn declare(&mut self, outcome: Outcome) {
        (self.declared, self.offer) = (Some(outcome), None);
    }

    fn make_offer(&mut self, role: Role, offer: Offer) -> Result<(), RoomError> {
        match offer {
            _ if self.offer.is_some() => Err(RoomError::OfferOpen),
            Offer::Rematch if !self.is_over() => Err(RoomError::GameNotOver),
            Offer::Rematch if self.actions > MAX_ACTIONS / 2 => Err(RoomError::TooManyGames),
            Offer::TakeBack if self.before_last_move(role).is_none() => Err(RoomError::NothingToTakeBack),
            Offer::Draw | Offer::TakeBack if self.offered.contains(&(role, offer)) => Err(RoomError::OfferRepeated),
            _ => {
                self.offered.push((role, offer));
                self.offer = Some((role, offer));
                Ok(())
            }
        }
    }

    fn agree(&mut self, asker: Role, offer: Offer) -> Result<(), RoomError> {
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
