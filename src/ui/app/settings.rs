//! The player's preferences: their menu, and keeping them.

use super::App;
use super::games::Games;
use super::queries::PendingQuery;
use crate::engine::pairs::name_of;
use crate::engine::record::query::{Query, Reply};
use crate::engine::record::{Choice, Kind};
use crate::ui::kit::context::Context;
use crate::ui::kit::effect::{Effect, Notification};
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::preferences::{Preference, Preferences, QUICK_KEYS, SIDES, SWITCH, THEMES};
use crate::ui::play::GameEvent;

/// The name of the choice that holds them.
const SETTINGS: &str = "settings";

pub fn menu(games: Games, cx: &Context) -> Menu {
    let Preferences { theme, motion, .. } = cx.preferences;
    let mut items = vec![
        Item::cycling("Theme", theme, &THEMES, |theme| Intent::Prefer(Preference::Theme(theme))),
        Item::cycling("Motion", motion, &SWITCH, |motion| Intent::Prefer(Preference::Motion(motion))),
    ];
    items.extend(games.iter().flat_map(|game| (game.switches)(cx)));
    Menu::new("Settings", items)
}

impl App {
    pub(super) fn ask_for_preferences(&mut self) {
        self.ask(Query::record(Kind::Choice.key(SETTINGS)), PendingQuery::Preferences);
    }

    pub(super) fn take_preferences(&mut self, mut reply: Reply) {
        let stored = reply.take_record().and_then(|(_, text)| Choice::read(&text).ok()?.start.parse().ok());
        self.set_preferences(Preferences::read(&stored.unwrap_or_default()));
    }

    pub(super) fn prefer(&mut self, preference: Preference) {
        self.set_preferences(self.cx.preferences.with(preference));
        self.store_choice(SETTINGS, &self.cx.preferences.write());
        let Preferences { theme, motion, .. } = self.cx.preferences;
        self.cx.say(match preference {
            Preference::Theme(_) => format!("The theme is {}.", name_of(&theme, &THEMES)),
            Preference::Motion(_) => format!("Motion is {}.", name_of(&motion, &SWITCH)),
            Preference::Coach(true) => "The coach is on. It judges each peg jump, which counts as help.".to_owned(),
            Preference::Coach(false) => "The coach is off.".to_owned(),
            Preference::Auto(true) => "Auto is on. After each move, every card that is safe goes home.".to_owned(),
            Preference::Auto(false) => "Auto is off.".to_owned(),
            Preference::Quick(true) => format!("Quick keys are on. {QUICK_KEYS}"),
            Preference::Quick(false) => "Quick keys are off.".to_owned(),
            Preference::FourColours(true) => {
                "The deck has four colours: diamonds are orange, and clubs blue.".to_owned()
            }
            Preference::FourColours(false) => "The deck has two colours.".to_owned(),
            Preference::Clock(true) => "The clock is on.".to_owned(),
            Preference::Clock(false) => "The clock is off. A win still tells its time.".to_owned(),
            Preference::StockOnRight(side) => format!("The stock is on the {}.", name_of(&side, &SIDES)),
        });
        self.refresh();
    }

    fn set_preferences(&mut self, preferences: Preferences) {
        self.cx.preferences = preferences;
        self.send_to_game(GameEvent::PreferencesChanged);
        self.cx.effects.push(Effect::Notify(Notification::Theme { theme: preferences.theme }));
    }
}
