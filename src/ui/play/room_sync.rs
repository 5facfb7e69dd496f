//! A match in a room: keeping it in step with the room, and what the player can ask of a friend.

use super::Play;
use super::company::{Company, Reach};
use super::saver::Saver;
use super::sharing;
use super::view::View;
use crate::engine::room::deed::{Deed, Gesture, Offer};
use crate::engine::room::visit::{Change, Visit};
use crate::engine::room::{Invitation, News, Request, Role, Sight};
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
    pub fn arriving(invitation: Invitation, sight: Sight) -> Result<Self, String> {
        let mut company = Company::new(Visit::arriving(invitation, sight))?;
        let game = company.new_match()?;
        Ok(Self { company: Some(company), ..Self::new(game) })
    }

    /// Takes up the seat in a saved game.
    pub(super) fn return_to_room(&mut self, visit: Visit) -> Result<(), String> {
        let company = Company::<G>::new(visit)?;
        if company.visit.seat.is_none() {
            self.game.only_watch();
        }
        self.game.follow(company.table.moves(), company.table.declared);
        self.company = Some(company);
        Ok(())
    }

    /// The room, unless this game is only a record of one that was played there.
    pub(super) fn live(&self) -> Option<&Company<G>> {
        self.company.as_deref().filter(|company| !company.visit.is_past)
    }

    /// Whether it is a new game for two friends, whose room has yet to be made.
    pub(super) fn is_founding(&self) -> bool {
        self.game.seats().has_friend() && self.company.is_none() && self.game.history().is_blank()
    }

    pub(super) fn enter_room(&mut self, cx: &mut Context) {
        let request = match (self.live(), &cx.can.server) {
            (Some(company), _) => company.visit.watch(),
            (None, Some(server)) if self.is_founding() => {
                Request::Found { start: to_shared_pairs(self.game.start()).to_string(), server: server.clone() }
            }
            _ => return,
        };
        cx.effects.push(Effect::Room(request));
    }

    pub(super) fn leave_room(&self, cx: &mut Context) {
        if self.live().is_some() || self.is_founding() {
            cx.effects.push(Effect::Room(Request::Leave));
        }
    }

    /// What an action comes to in a game with a friend, if it is not what it would be in any other.
    pub(super) fn act_in_room(&mut self, action: Action, cx: &mut Context) -> Option<Result<(), String>> {
        let is_open = self.live().is_some_and(|company| matches!(company.table.status(), Status::ToMove(_)));
        let why = match action {
            _ if !self.game.seats().has_friend() => return None,
            Action::Share if let Some(company) = self.live() => {
                sharing::invite(&company.visit.invitation, company.table.has_guest, cx);
                return Some(Ok(()));
            }
            Action::Undo if self.pointer.held.begun().is_some() => return None,
            Action::Undo if is_open => return Some(self.gesture(Gesture::Offer(Offer::TakeBack), cx)),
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
    pub(super) fn propose(&mut self, deed: Deed) -> Result<(), String> {
        let Some(company) = &mut self.company else { return Ok(()) };
        let role = company.visit.role().ok_or("you are only watching")?;
        if company.visit.unsent.len() >= MAX_UNSENT {
            return Err("wait until the room is back".to_owned());
        }
        company.table.apply(role, &deed)?;
        company.visit.unsent.push(deed);
        self.owes_put |= company.visit.unsent.len() == 1;
        self.saver.changed();
        Ok(())
    }

    pub(super) fn count_if_confirmed(&mut self) {
        if self.live().is_some_and(|company| company.visit.unsent.is_empty()) {
            self.game.confirm_ending();
        }
    }

    pub(super) fn send_unsent(&mut self, cx: &mut Context) {
        let is_owed = std::mem::take(&mut self.owes_put);
        let company = self.live().filter(|company| is_owed && company.reach != Reach::Away);
        cx.effects.extend(company.and_then(|company| company.visit.put()).map(Effect::Room));
    }

    pub(super) fn gesture(&mut self, gesture: Gesture, cx: &mut Context) -> Result<(), String> {
        let Some(company) = self.company.as_mut().filter(|company| !company.visit.is_past) else {
            return Err("that needs a game in a room".to_owned());
        };
        let role = company.visit.role().ok_or("you are only watching")?;
        // To offer what the friend has offered is to accept it.
        let gesture = match gesture {
            Gesture::Offer(offer @ (Offer::Draw | Offer::Rematch)) if company.asked() == Some(offer) => {
                Gesture::Accept(offer)
            }
            other => other,
        };
        if gesture == Gesture::Resign && !std::mem::replace(&mut company.is_resigning, true) {
            company.table.clone().apply(role, &Deed::Gesture(gesture))?;
            cx.say("Resign this game? Choose resign again to do it.");
            return Ok(());
        }
        self.propose(Deed::Gesture(gesture))?;
        self.catch_up(&[(role, Deed::Gesture(gesture))], cx)
    }

    pub(super) fn hear_room(&mut self, news: News, cx: &mut Context) -> Result<(), String> {
        let is_founding = self.is_founding();
        let Some(company) = self.company.as_mut().filter(|company| !company.visit.is_past) else {
            return if is_founding { self.hear_founding(news, cx) } else { Ok(()) };
        };
        match news {
            News::Seen(sight) if sight.name == company.visit.invitation.name => return self.see(sight, cx),
            News::Missing { name } if name == company.visit.invitation.name => {
                self.owes_put = true;
                if company.visit.seat.is_none() {
                    company.reach = Reach::Away;
                    cx.say("The room is closed until one of its players comes back.");
                } else if company.reach == Reach::Away {
                    company.reach = Reach::Connecting;
                    cx.say("The room is back.");
                }
            }
            News::Away if company.reach != Reach::Away => {
                company.reach = Reach::Away;
                cx.refuse("The room cannot be reached. Your game is safe, and any move will be sent once it can");
            }
            News::Refused { why } => {
                company.reach = Reach::Refused;
                return Err(refusal(&why));
            }
            _ => {}
        }
        Ok(())
    }

    fn hear_founding(&mut self, news: News, cx: &mut Context) -> Result<(), String> {
        match news {
            News::Founded { name, token, room } => {
                let invitation = Invitation { name, server: cx.can.server.clone().unwrap_or_default() };
                let mut company = Company::new(Visit::new(invitation, Some((Role::Host, token)), room))?;
                (self.game, self.company) = (company.new_match()?, Some(company));
                self.saver.changed();
                self.enter_room(cx);
                Ok(())
            }
            News::Away => Err("the server cannot be reached yet; trying again".to_owned()),
            News::Refused { why } => Err(refusal(&why)),
            News::Seen(_) | News::Missing { .. } => Ok(()),
        }
    }

    fn see(&mut self, sight: Sight, cx: &mut Context) -> Result<(), String> {
        let Some(company) = &mut self.company else { return Ok(()) };
        let (before, reach) =
            (company.visit.clone(), std::mem::replace(&mut company.reach, Reach::Live(sight.presence)));
        let change = company.visit.see::<G>(sight);
        company.table = company.visit.table()?;
        company.is_resigning &= company.visit.room == before.room;
        if company.visit != before {
            self.saver.changed();
        }
        self.owes_put = !company.visit.unsent.is_empty() || matches!(change, Change::Behind | Change::Disputed);
        let (has_sent, own) = (!before.unsent.is_empty() && company.visit.unsent.is_empty(), company.visit.role());
        match change {
            Change::Disputed => {
                company.reach = Reach::Disputed;
                return Err(DISPUTE.to_owned());
            }
            Change::Unseated => {
                cx.change(Record::Delete { key: before.invitation.key() });
                self.game = company.new_match()?;
                cx.say("Someone else took the seat first, so you are watching.");
            }
            Change::Behind => self.tell_reach(reach, cx),
            Change::Agrees { mut gained, dropped } => {
                gained.retain(|(role, deed)| Some(*role) != own || !before.unsent.contains(deed));
                self.catch_up(&gained, cx)?;
                let has_acted = before.unsent.iter().any(|deed| *deed != Deed::JOIN);
                let has_just_acted = has_acted && reach == Reach::Connecting && cx.message.tone != Tone::Working;
                let has_fresher_news = !gained.is_empty() || has_just_acted;
                if !has_fresher_news || matches!(reach, Reach::Live(_)) {
                    self.tell_reach(reach, cx);
                }
                match dropped.first() {
                    Some(deed) => cx.add(&too_late(deed)),
                    None if has_sent && has_acted => cx.add("Sent."),
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// Brings the match up to the room, and tells of the `deeds` that it has not told of yet.
    fn catch_up(&mut self, deeds: &[(Role, Deed)], cx: &mut Context) -> Result<(), String> {
        let Some(company) = &self.company else { return Ok(()) };
        let (before, turns) = (self.game.position().clone(), self.game.history().at());
        if company.table.round != company.visit.round {
            self.begin_rematch(cx)?;
        } else if self.game.follow(company.table.moves(), company.table.declared) {
            self.saver.played();
            match self.game.history().played().split_last() {
                Some((&mv, earlier)) if earlier.len() == turns => self.moved(&before, mv, false, cx),
                _ => {
                    self.changed(cx);
                    cx.say(self.turn_text());
                }
            }
            self.cheer_a_win(cx);
        }
        self.tell_deeds(deeds, cx);
        Ok(())
    }

    /// Puts the game that has ended among the saved ones, and starts the room's next.
    fn begin_rematch(&mut self, cx: &mut Context) -> Result<(), String> {
        let Some(company) = &mut self.company else { return Ok(()) };
        let past = Visit { unsent: Vec::new(), is_past: true, ..company.visit.clone() };
        let ended = past.table::<G>()?;
        self.game.follow(ended.moves(), ended.declared);
        self.game.confirm_ending();
        self.game.take_tallies().into_iter().for_each(|tally| self.saver.count(tally, cx));
        if past.seat.is_some() {
            Saver::keep_past(&self.game, past, cx);
        }
        self.game = company.new_match()?;
        self.changed(cx);
        cx.say(format!("A rematch. {}", G::welcome(&self.game)));
        Ok(())
    }
}

fn too_late(deed: &Deed) -> String {
    let name = match deed {
        Deed::Move(word) => format!("move {word}"),
        Deed::Gesture(Gesture::Resign) => "resignation".to_owned(),
        Deed::Gesture(Gesture::Offer(_)) => "offer".to_owned(),
        Deed::Gesture(Gesture::Join | Gesture::Accept(_) | Gesture::Decline) => "answer".to_owned(),
    };
    format!("Your {name} came too late: the game had changed.")
}

/// The reason has come from a server, which may be anyone's.
pub fn refusal(why: &str) -> String {
    clipped(why, 160)
}
