//! A match in a room: keeping it in step with the room, and what the player can ask of a friend.

use super::Play;
use super::room_state::{Connectivity, RoomState};
use super::saver::Saver;
use super::sharing;
use super::view::View;
use crate::engine::room::action::{Offer, RoomAction, RoomCommand};
use crate::engine::room::copy::{Change, RoomCopy};
use crate::engine::room::{Invitation, Role, RoomEvent, RoomRequest, RoomSnapshot};
use crate::engine::start::to_shared_pairs;
use crate::engine::text::clipped;
use crate::engine::turn::Status;
use crate::ui::kit::context::Context;
use crate::ui::kit::effect::{Change as Record, Effect};
use crate::ui::kit::intent::Action;
use crate::ui::kit::message::Tone;

/// More unsent deeds than this are not a player's doing.
const MAX_UNSENT: usize = 8;
const DISPUTE: &str = "the room does not match your copy of the game: it was lost, and put back without you. \
                       Your copy is kept, and new starts another game";

impl<G: View> Play<G> {
    /// For someone who has followed an invitation, and has no seat in the room yet.
    pub fn arriving(invitation: Invitation, snapshot: RoomSnapshot) -> Result<Self, String> {
        let mut room_state = RoomState::new(RoomCopy::arriving(invitation, snapshot))?;
        let game = room_state.new_match()?;
        Ok(Self { room_state: Some(room_state), ..Self::new(game) })
    }

    /// Takes up the seat in a saved game.
    pub(super) fn return_to_room(&mut self, copy: RoomCopy) -> Result<(), String> {
        let room_state = RoomState::<G>::new(copy)?;
        if room_state.copy.seat.is_none() {
            self.game.only_watch();
        }
        self.game.follow(room_state.room_game.moves(), room_state.room_game.declared);
        self.room_state = Some(room_state);
        Ok(())
    }

    /// The room, unless this game is only a record of one that was played there.
    pub(super) fn live(&self) -> Option<&RoomState<G>> {
        self.room_state.as_deref().filter(|room_state| !room_state.copy.is_past)
    }

    /// Whether it is a new game for two friends, whose room has yet to be made.
    pub(super) fn is_creating_room(&self) -> bool {
        self.game.seats().has_friend() && self.room_state.is_none() && self.game.history().is_blank()
    }

    pub(super) fn enter_room(&mut self, cx: &mut Context) {
        let request = match (self.live(), &cx.capabilities.server) {
            (Some(room_state), _) => room_state.copy.watch(),
            (None, Some(server)) if self.is_creating_room() => {
                RoomRequest::Create { start: to_shared_pairs(self.game.start()).to_string(), server: server.clone() }
            }
            _ => return,
        };
        cx.effects.push(Effect::Room(request));
    }

    pub(super) fn leave_room(&self, cx: &mut Context) {
        if self.live().is_some() || self.is_creating_room() {
            cx.effects.push(Effect::Room(RoomRequest::Leave));
        }
    }

    /// What an action comes to in a game with a friend, if it is not what it would be in any other.
    pub(super) fn act_in_room(&mut self, action: Action, cx: &mut Context) -> Option<Result<(), String>> {
        let is_open = self.live().is_some_and(|room_state| matches!(room_state.room_game.status(), Status::ToMove(_)));
        let why = match action {
            _ if !self.game.seats().has_friend() => return None,
            Action::Share if let Some(room_state) = self.live() => {
                sharing::invite(&room_state.copy.invitation, room_state.room_game.has_guest, cx);
                return Some(Ok(()));
            }
            Action::Undo if self.pointer.held.begun().is_some() => return None,
            Action::Undo if is_open => return Some(self.command(RoomCommand::Offer(Offer::TakeBack), cx)),
            Action::Undo => {
                self.game.rewind(self.game.history().at().saturating_sub(1));
                self.changed(cx);
                cx.say("Looking back. Redo steps on, and last returns to the end.");
                return Some(Ok(()));
            }
            Action::Restart | Action::Solve | Action::BestLine => {
                "a game with a friend cannot be restarted or solved; edit sets up its position"
            }
            Action::Hint | Action::Verdict | Action::Review | Action::Edit if is_open => {
                "hints are off until the game ends"
            }
            Action::First | Action::Redo | Action::Replay(_) if is_open => "you can look back once the game ends",
            _ => return None,
        };
        Some(Err(why.to_owned()))
    }

    /// Queues one of the player's deeds. It is sent once it has been saved.
    pub(super) fn propose(&mut self, action: RoomAction) -> Result<(), String> {
        let Some(room_state) = &mut self.room_state else { return Ok(()) };
        let role = room_state.copy.role().ok_or("you are only watching")?;
        if room_state.copy.unsent.len() >= MAX_UNSENT {
            return Err("wait until the room is back".to_owned());
        }
        room_state.room_game.apply(role, &action)?;
        room_state.copy.unsent.push(action);
        self.owes_put |= room_state.copy.unsent.len() == 1;
        self.saver.changed();
        Ok(())
    }

    pub(super) fn count_if_confirmed(&mut self) {
        if self.live().is_some_and(|room_state| room_state.copy.unsent.is_empty()) {
            self.game.confirm_ending();
        }
    }

    pub(super) fn send_unsent(&mut self, cx: &mut Context) {
        let is_owed = std::mem::take(&mut self.owes_put);
        let room_state =
            self.live().filter(|room_state| is_owed && room_state.connectivity != Connectivity::Unreachable);
        cx.effects.extend(room_state.and_then(|room_state| room_state.copy.put()).map(Effect::Room));
    }

    pub(super) fn command(&mut self, command: RoomCommand, cx: &mut Context) -> Result<(), String> {
        let Some(room_state) = self.room_state.as_mut().filter(|room_state| !room_state.copy.is_past) else {
            return Err("that needs a game in a room".to_owned());
        };
        let role = room_state.copy.role().ok_or("you are only watching")?;
        // To offer what the friend has offered is to accept it.
        let command = match command {
            RoomCommand::Offer(offer @ (Offer::Draw | Offer::Rematch)) if room_state.asked() == Some(offer) => {
                RoomCommand::Accept(offer)
            }
            other => other,
        };
        if command == RoomCommand::Resign && !std::mem::replace(&mut room_state.is_resigning, true) {
            room_state.room_game.clone().apply(role, &RoomAction::RoomCommand(command))?;
            cx.say("Resign this game? Choose resign again to do it.");
            return Ok(());
        }
        self.propose(RoomAction::RoomCommand(command))?;
        self.catch_up(&[(role, RoomAction::RoomCommand(command))], cx)
    }

    pub(super) fn handle_room_event(&mut self, event: RoomEvent, cx: &mut Context) -> Result<(), String> {
        let is_creating_room = self.is_creating_room();
        let Some(room_state) = self.room_state.as_mut().filter(|room_state| !room_state.copy.is_past) else {
            return if is_creating_room { self.hear_founding(event, cx) } else { Ok(()) };
        };
        match event {
            RoomEvent::Snapshot(snapshot) if snapshot.name == room_state.copy.invitation.name => {
                return self.see(snapshot, cx);
            }
            RoomEvent::Missing { name } if name == room_state.copy.invitation.name => {
                self.owes_put = true;
                if room_state.copy.seat.is_none() {
                    room_state.connectivity = Connectivity::Unreachable;
                    cx.say("The room is closed until one of its players comes back.");
                } else if room_state.connectivity == Connectivity::Unreachable {
                    room_state.connectivity = Connectivity::Connecting;
                    cx.say("The room is back.");
                }
            }
            RoomEvent::Unreachable if room_state.connectivity != Connectivity::Unreachable => {
                room_state.connectivity = Connectivity::Unreachable;
                cx.refuse("The room cannot be reached. Your game is safe, and any move will be sent once it can");
            }
            RoomEvent::Refused { why } => {
                room_state.connectivity = Connectivity::Refused;
                return Err(refusal(&why));
            }
            _ => {}
        }
        Ok(())
    }

    fn hear_founding(&mut self, event: RoomEvent, cx: &mut Context) -> Result<(), String> {
        match event {
            RoomEvent::Created { name, token, room } => {
                let invitation = Invitation { name, server: cx.capabilities.server.clone().unwrap_or_default() };
                let mut room_state = RoomState::new(RoomCopy::new(invitation, Some((Role::Host, token)), room))?;
                (self.game, self.room_state) = (room_state.new_match()?, Some(room_state));
                self.saver.changed();
                self.enter_room(cx);
                Ok(())
            }
            RoomEvent::Unreachable => Err("the server cannot be reached yet; trying again".to_owned()),
            RoomEvent::Refused { why } => Err(refusal(&why)),
            RoomEvent::Snapshot(_) | RoomEvent::Missing { .. } => Ok(()),
        }
    }

    fn see(&mut self, snapshot: RoomSnapshot, cx: &mut Context) -> Result<(), String> {
        let Some(room_state) = &mut self.room_state else { return Ok(()) };
        let (before, connectivity) = (
            room_state.copy.clone(),
            std::mem::replace(&mut room_state.connectivity, Connectivity::Live(snapshot.presence)),
        );
        let change = room_state.copy.see::<G>(snapshot);
        room_state.room_game = room_state.copy.room_game()?;
        room_state.is_resigning &= room_state.copy.room == before.room;
        if room_state.copy != before {
            self.saver.changed();
        }
        self.owes_put = !room_state.copy.unsent.is_empty() || matches!(change, Change::Behind | Change::Disputed);
        let (has_sent, own) = (!before.unsent.is_empty() && room_state.copy.unsent.is_empty(), room_state.copy.role());
        match change {
            Change::Disputed => {
                room_state.connectivity = Connectivity::Disputed;
                return Err(DISPUTE.to_owned());
            }
            Change::Unseated => {
                cx.change(Record::Delete { key: before.invitation.key() });
                self.game = room_state.new_match()?;
                cx.say("Someone else took the seat first, so you are watching.");
            }
            Change::Behind => self.tell_connectivity(connectivity, cx),
            Change::Agrees { mut gained, dropped } => {
                gained.retain(|(role, action)| Some(*role) != own || !before.unsent.contains(action));
                self.catch_up(&gained, cx)?;
                let has_acted = before.unsent.iter().any(|action| *action != RoomAction::JOIN);
                let has_just_acted =
                    has_acted && connectivity == Connectivity::Connecting && cx.message.tone != Tone::Working;
                let has_fresher_news = !gained.is_empty() || has_just_acted;
                if !has_fresher_news || matches!(connectivity, Connectivity::Live(_)) {
                    self.tell_connectivity(connectivity, cx);
                }
                match dropped.first() {
                    Some(action) => cx.add(&too_late(action)),
                    None if has_sent && has_acted => cx.add("Sent."),
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// Brings the match up to the room, and tells of the `actions` that it has not told of yet.
    fn catch_up(&mut self, actions: &[(Role, RoomAction)], cx: &mut Context) -> Result<(), String> {
        let Some(room_state) = &self.room_state else { return Ok(()) };
        let (before, turns) = (self.game.position().clone(), self.game.history().at());
        if room_state.room_game.round != room_state.copy.round {
            self.begin_rematch(cx)?;
        } else if self.game.follow(room_state.room_game.moves(), room_state.room_game.declared) {
            self.saver.played();
            match self.game.history().played().split_last() {
                Some((&mv, earlier)) if earlier.len() == turns => self.moved(&before, mv, false, cx),
                _ => {
                    self.changed(cx);
                    cx.say(self.turn_text());
                }
            }
            self.celebrate_win(cx);
        }
        self.tell_actions(actions, cx);
        Ok(())
    }

    /// Puts the game that has ended among the saved ones, and starts the room's next.
    fn begin_rematch(&mut self, cx: &mut Context) -> Result<(), String> {
        let Some(room_state) = &mut self.room_state else { return Ok(()) };
        let past = RoomCopy { unsent: Vec::new(), is_past: true, ..room_state.copy.clone() };
        let ended = past.room_game::<G>()?;
        self.game.follow(ended.moves(), ended.declared);
        self.game.confirm_ending();
        self.game.take_tallies().into_iter().for_each(|tally| self.saver.count(tally, cx));
        if past.seat.is_some() {
            Saver::keep_past(&self.game, past, cx);
        }
        self.game = room_state.new_match()?;
        self.changed(cx);
        cx.say(format!("A rematch. {}", G::welcome(&self.game)));
        Ok(())
    }
}

fn too_late(action: &RoomAction) -> String {
    let name = match action {
        RoomAction::Move(word) => format!("move {word}"),
        RoomAction::RoomCommand(RoomCommand::Resign) => "resignation".to_owned(),
        RoomAction::RoomCommand(RoomCommand::Offer(_)) => "offer".to_owned(),
        RoomAction::RoomCommand(RoomCommand::Join | RoomCommand::Accept(_) | RoomCommand::Decline) => {
            "answer".to_owned()
        }
    };
    format!("Your {name} came too late: the game had changed.")
}

/// The reason has come from a server, which may be anyone's.
pub fn refusal(why: &str) -> String {
    clipped(why, 160)
}
