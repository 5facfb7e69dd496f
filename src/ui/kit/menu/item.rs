//! One thing to choose in a menu.

use crate::engine::start::AnyStart;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::preferences::{Preference, SWITCH};

pub struct Item {
    pub label: String,
    /// How much of the label names the item. The rest is a setting's value.
    pub name_length: usize,
    pub detail: String,
    /// Whether the detail is something that the player has won, such as stars, and so stands out.
    pub is_detail_earned: bool,
    pub intent: Intent,
    /// What the menu's extra word does with this item.
    pub extra: Option<Intent>,
}

impl Item {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, intent: Intent) -> Self {
        let label = label.into();
        Self { name_length: label.len(), label, detail: detail.into(), is_detail_earned: false, intent, extra: None }
    }

    /// An item that shows the name of `value`, and opens the game's menu again with the next of
    /// `choices`, which `with` puts into a start.
    pub fn setting<T: Copy + PartialEq, S: Into<AnyStart>>(
        label: &str,
        value: T,
        choices: &[(&str, T)],
        with: impl Fn(T) -> S,
    ) -> Self {
        Self::cycling(label, value, choices, |next| Intent::Choose(with(next).into()))
    }

    /// An item that turns one of the player's preferences on or off.
    pub fn switch(label: &str, detail: &str, is_on: bool, preference: fn(bool) -> Preference) -> Self {
        Self::preference(label, detail, is_on, &SWITCH, preference)
    }

    /// The same for a preference whose two values have other names.
    pub fn preference(
        label: &str,
        detail: &str,
        value: bool,
        names: &[(&str, bool)],
        preference: fn(bool) -> Preference,
    ) -> Self {
        Self {
            detail: detail.to_owned(),
            ..Self::cycling(label, value, names, |next| Intent::Prefer(preference(next)))
        }
    }

    /// An item that shows the name of `value`, and asks for the next of `choices`.
    pub fn cycling<T: Copy + PartialEq>(
        label: &str,
        value: T,
        choices: &[(&str, T)],
        ask: impl Fn(T) -> Intent,
    ) -> Self {
        let at = choices.iter().position(|&(_, choice)| choice == value).unwrap_or(0);
        let (name, next) = (choices[at].0, choices[(at + 1) % choices.len()].1);
        Self { name_length: label.len(), ..Self::new(format!("{label}: {name}"), "choose to change", ask(next)) }
    }
}
