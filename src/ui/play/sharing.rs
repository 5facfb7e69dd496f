//! How a friend can open the same start: by a link, or by a command.

use crate::engine::pairs::Pairs;
use crate::engine::room::Invitation;
use crate::engine::shape::Shape;
use crate::engine::start::{GAME_KEY, Start, to_shared_pairs};
use crate::ui::kit::context::Context;
use crate::ui::kit::effect::{Effect, Notification};

/// How a game ended, for the player to paste with its link.
pub struct SharedResult {
    pub text: String,
    pub shape: Option<Shape>,
}

impl SharedResult {
    fn on_screen(&self) -> String {
        format!("{}. {}", self.text, self.shape.map_or(String::new(), |shape| shape.in_signs() + " "))
    }

    fn for_pasting(self) -> String {
        self.shape.into_iter().fold(self.text, |text, shape| format!("{text}\n{}", shape.in_emoji()))
    }
}

/// A `result` goes before the link or the command.
pub fn share<S: Start>(start: &S, result: Option<SharedResult>, cx: &mut Context) {
    let pairs = to_shared_pairs(start);
    let lead = result.as_ref().map_or(String::new(), SharedResult::on_screen);
    let Some(address) = &cx.capabilities.address else {
        return cx.say(format!("{lead}This opens the same game: {}", command_line::<S>(&pairs)));
    };
    let link = format!("{address}?{}", pairs.query());
    // A phone hands the link to another app, so nobody needs to read it.
    let shown =
        cx.keys_or_touch(format!("This link opens the same game: {link}"), "The link opens the same game.".to_owned());
    cx.say(lead + &shown);
    if cx.capabilities.clipboard {
        cx.effects.push(Effect::Notify(Notification::Share { link, result: result.map(SharedResult::for_pasting) }));
    }
}

pub fn invite(invitation: &Invitation, is_full: bool, cx: &mut Context) {
    let link = invitation.link();
    let effect = if is_full {
        "Both seats are taken, so anyone else with this link watches"
    } else {
        "The first to open this link takes the other seat, and others watch"
    };
    cx.say(format!("{effect}: {link}"));
    if cx.capabilities.clipboard {
        cx.effects.push(Effect::Notify(Notification::Share { link, result: None }));
    }
}

/// Each key is also a flag of `play`, and the main one is its argument.
fn command_line<S: Start>(pairs: &Pairs) -> String {
    let words = pairs.iter().map(|(key, value)| match key {
        GAME_KEY => format!("soliterm {value} play"),
        _ if key == S::KEYS.main() => value.to_owned(),
        _ => format!("--{key} {value}"),
    });
    words.collect::<Vec<_>>().join(" ")
}
