//! `link`, `unlink` and `erase`: asking the player, asking the host, and telling what came of it.

use super::App;
use super::error::AppError;
use super::queries::PendingQuery;
use crate::engine::device::{Clearing, DeviceReply, DeviceRequest, LinkCode, PlayerChange};
use crate::ui::kit::effect::Effect;
use crate::ui::kit::environment::Files;
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::kit::menu::Menu;
use crate::ui::kit::message::Tone;

const LINKED: &str = "Linked. Your games and results are on both devices.";

pub fn question(change: PlayerChange, files: Files) -> Menu {
    let keep = if files == Files::Unavailable { "link a browser and export them there" } else { "export them" };
    let (title, text, yes) = match change {
        PlayerChange::Link(code) => (
            "Link this device",
            format!(
                "Share one set of games with the device that shows {code}? The games and results here will be added to \
                 its own, and each device will see all of them. Do this only with a code from a device of your own."
            ),
            "Yes, link this device",
        ),
        PlayerChange::Unlink => (
            "Unlink this device",
            format!(
                "Clear all games and results from this device? Your other linked devices keep them. If you have no other, \
             {keep} first, or you will have no way back to them."
            ),
            "Yes, clear this device",
        ),
        PlayerChange::Erase => (
            "Erase everything",
            format!(
                "Delete all your games and results from the server, this device and every linked device? This cannot be \
             undone. To keep a copy, {keep} first."
            ),
            "Yes, erase everything",
        ),
    };
    Menu::question(title, text, yes, Intent::Device(DeviceRequest::Change(change)))
}

impl App {
    pub(super) fn manage_device(&mut self, request: DeviceRequest) -> Result<(), AppError> {
        self.cx.capabilities.links_devices?;
        if let DeviceRequest::Change(_) = request {
            // The game is saved for the player that it belongs to, before the device becomes another.
            self.leave_game();
        }
        self.pending_queries.push_back(PendingQuery::Device);
        self.cx.effects.push(Effect::Device(request));
        Ok(())
    }

    pub(super) fn take_device_reply(&mut self, reply: DeviceReply) -> Option<Intent> {
        self.pending_queries.pop_front_if(|pending| matches!(pending, PendingQuery::Device))?;
        let said = match reply {
            DeviceReply::Code(code) => return Some(Intent::Open(Destination::Code(code))),
            DeviceReply::Refused(why) if self.stack.game.is_some() => return Some(Intent::Refuse(why)),
            DeviceReply::Refused(why) => Intent::Refuse(why),
            DeviceReply::Changed(PlayerChange::Link(_)) => good(LINKED),
            DeviceReply::Changed(PlayerChange::Unlink) => good("Unlinked. This device has no games now."),
            DeviceReply::Changed(PlayerChange::Erase) => good("Erased. All your games and results are deleted."),
        };
        Some(self.start_afresh(said))
    }

    /// A code works once, so its screen closes. Anywhere else, the player may still be reading the last message.
    pub(super) fn take_used_code(&mut self, code: LinkCode) {
        let its_screen = Destination::Code(code);
        if self.stack.destination() == Some(&its_screen) {
            self.back();
            self.cx.tell(Tone::Good, LINKED);
        } else {
            self.stack.close_covered(&its_screen);
            self.cx.add(LINKED);
        }
        self.take_changed_records();
    }

    /// Nothing of the game on screen may be saved again.
    pub(super) fn forget_player(&mut self, how: Clearing) -> Intent {
        self.leave_game();
        self.cx.effects.retain(|effect| !matches!(effect, Effect::Record(_)));
        self.intent_queue.clear();
        self.start_afresh(Intent::say(match how {
            Clearing::Erased => "Your games were erased on another device, so this one has been cleared too.",
            Clearing::Unlinked => "Your key was unlinked in another session, so this one has been cleared too.",
        }))
    }

    /// Goes to the title screen of whoever the player now is, and then says something.
    fn start_afresh(&mut self, said: Intent) -> Intent {
        self.draft_board = None;
        self.ask_for_preferences();
        Intent::Series(vec![Intent::Open(Destination::Title), said])
    }
}

fn good(text: &str) -> Intent {
    Intent::Say(Tone::Good, text.to_owned())
}
