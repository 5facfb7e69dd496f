//! Which deal a game of Klondike is, and how its stock is drawn.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use super::deal::Deal;
use super::visible::Rules;
use crate::engine::pairs::Pairs;
use crate::engine::start::{self, Chance, Keys};
use crate::engine::text::quote;
use crate::engine::tokens::is_number;

/// PySolFC's game numbers have up to 20 digits.
const NUMBERS: std::ops::Range<u128> = 1..100_000_000_000_000_000_000;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Start {
    /// With none, chance chooses.
    pub deal: Option<DealName>,
    pub rules: Rules,
    pub winnable: Winnable,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DealName {
    Number(u128),
    Cards(Arc<Deal>),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Winnable {
    #[default]
    Unasked,
    /// The deal is only where the search for a winnable one begins.
    Wanted,
    Proved,
}

impl Winnable {
    /// Only the solver's word is a proof, so anyone else's is a wish.
    fn unproved(self) -> Self {
        if self == Self::Proved { Self::Wanted } else { self }
    }
}

impl start::Start for Start {
    const GAME: &'static str = "klondike";
    const KEYS: Keys = Keys { choices: &["deal", "draw", "passes", "winnable"], notes: &["winnable"] };

    fn read(pairs: &Pairs) -> Result<Self, String> {
        let passes = pairs.get("passes").map(|text| match text.parse() {
            Ok(passes @ 1..) => Ok(passes),
            _ => Err(format!("passes must be a number from 1 to 255, not {}", quote(text))),
        });
        let draw = pairs.choice("draw", &Rules::DRAWS)?.unwrap_or(Rules::default().draw);
        let winnable = match pairs.get("winnable").map(str::to_ascii_lowercase).as_deref() {
            None | Some("0" | "no" | "false") => Winnable::Unasked,
            Some("proved") => Winnable::Proved,
            Some(_) => Winnable::Wanted,
        };
        Ok(Self { deal: pairs.parsed("deal")?, rules: Rules { draw, passes: passes.transpose()? }, winnable })
    }

    fn write(&self, pairs: Pairs) -> Pairs {
        let winnable = match self.winnable {
            Winnable::Unasked => None,
            Winnable::Wanted => Some("yes"),
            Winnable::Proved => Some("proved"),
        };
        let pairs = pairs.with_any("deal", self.deal.as_ref()).with("draw", self.rules.draw);
        pairs.with_any("passes", self.rules.passes).with_any("winnable", winnable)
    }

    fn variant(&self) -> String {
        let limit = if self.rules.passes.is_some() { "-limited" } else { "" };
        format!("draw-{}{limit}", self.rules.draw)
    }

    fn settled(self, chance: &mut Chance) -> Self {
        let deal = self.deal.unwrap_or_else(|| DealName::Number(1 + chance.rng.below(999_999_999) as u128));
        Self { deal: Some(deal), rules: self.rules, winnable: self.winnable.unproved() }
    }

    fn is_handmade(&self) -> bool {
        matches!(self.deal, Some(DealName::Cards(_))) && !self.needs_search()
    }

    fn again(&self) -> Self {
        Self { deal: None, rules: self.rules, winnable: self.winnable.unproved() }
    }

    fn needs_search(&self) -> bool {
        self.winnable == Winnable::Wanted
    }
}

impl DealName {
    pub fn deal(&self) -> Deal {
        match self {
            Self::Number(number) => Deal::numbered(*number),
            Self::Cards(deal) => Deal::clone(deal),
        }
    }

    /// The deal with the next number, if there is one.
    pub fn next(&self) -> Option<Self> {
        match self {
            Self::Number(number) if NUMBERS.contains(&(number + 1)) => Some(Self::Number(number + 1)),
            _ => None,
        }
    }
}

impl FromStr for DealName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            _ if text.contains('_') => Ok(Self::Cards(Deal::from_id(text)?.into())),
            Ok(number) if is_number(text) && NUMBERS.contains(&number) => Ok(Self::Number(number)),
            _ => Err(format!("{} is not a game number from 1, of up to 20 digits", quote(text))),
        }
    }
}

impl Display for DealName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Cards(deal) => f.write_str(&deal.id()),
        }
    }
}
