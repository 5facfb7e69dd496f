//! Which deal a game of Klondike is, and how its stock is drawn.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use super::deal::{Deal, LAST_MICROSOFT};
use super::dealfile;
use super::error::DealError;
use super::score::Scoring;
use super::variant::Variant;
use super::visible::Rules;
use crate::engine::daily::{self, Date};
use crate::engine::pairs::{Pairs, name_of};
use crate::engine::reading::tokens::is_number;
use crate::engine::start::{self, GameId, Keys, StartContext, StartError};
use crate::engine::stats::StatsKey;

/// PySolFC's game numbers have up to 20 digits.
const NUMBERS: std::ops::Range<u128> = 1..100_000_000_000_000_000_000;
/// Each day has this many numbers, from its date with three zeros after it. The first that can be won is its deal.
const NUMBERS_A_DAY: u128 = 1000;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Start {
    /// With none, chance chooses.
    pub deal: Option<DealName>,
    pub rules: Rules,
    pub scoring: Scoring,
    pub winnable: Winnable,
    /// The day whose deal it is.
    pub day: Option<Date>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DealName {
    Number(u128),
    Cards(Arc<Deal>),
    /// The daily deal, before the date is known.
    Daily,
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
    /// Only the solver's word is a proof, so anyone else's only asks for one.
    fn unproved(self) -> Self {
        if self == Self::Proved { Self::Wanted } else { self }
    }
}

impl Start {
    /// With no day, it is for whichever day it is when it is played.
    pub fn daily(day: Option<Date>) -> Self {
        Self { deal: Some(DealName::Daily), day, ..Self::default() }
    }

    /// Refuses choices that contradict each other, and adds the passes that Vegas implies.
    pub fn checked(self) -> Result<Self, DealError> {
        let Rules { draw, passes } = self.rules;
        if let (Some(day), Some(deal)) = (self.day, &self.deal)
            && !deal.is_of(day)
        {
            return Err(DealError::NotDailyDeal { deal: deal.to_string(), day });
        }
        match self.scoring {
            Scoring::Vegas if passes.is_some_and(|passes| passes != draw) => Err(DealError::PassesAgainstVegas),
            Scoring::Vegas => Ok(Self { rules: Rules::vegas(draw), ..self }),
            Scoring::Standard => Ok(self),
        }
    }

    /// The day that it counts for. Under other rules than the usual, a day's deal counts as any other does.
    pub fn daily_day(&self) -> Option<Date> {
        self.day.filter(|_| self.rules == Rules::default())
    }
}

impl start::Start for Start {
    const GAME: GameId = GameId("klondike");

    const KEYS: Keys =
        Keys { choices: &["deal", "draw", "passes", "scoring", "winnable", "day"], notes: &["winnable"] };

    fn read(pairs: &Pairs) -> Result<Self, StartError> {
        let passes = pairs.get("passes").map(|text| match text.parse() {
            Ok(passes @ 1..) => Ok(passes),
            _ => Err(DealError::BadPasses(text.to_owned())),
        });
        let draw = pairs.choice("draw", &Rules::DRAWS)?.unwrap_or(Rules::default().draw);
        let winnable = match pairs.get("winnable").map(str::to_ascii_lowercase).as_deref() {
            None | Some("0" | "no" | "false") => Winnable::Unasked,
            Some("proved") => Winnable::Proved,
            Some(_) => Winnable::Wanted,
        };
        let (rules, day) = (Rules { draw, passes: passes.transpose()? }, pairs.get("day").map(daily::read_day));
        let scoring = pairs.choice("scoring", &Scoring::NAMES)?.unwrap_or_default();
        Ok(Self { deal: pairs.parsed("deal")?, rules, scoring, winnable, day: day.transpose()? }.checked()?)
    }

    fn write(&self, pairs: Pairs) -> Pairs {
        let winnable = match self.winnable {
            Winnable::Unasked => None,
            Winnable::Wanted => Some("yes"),
            Winnable::Proved => Some("proved"),
        };
        let pairs = pairs.with_any("deal", self.deal.as_ref()).with("draw", self.rules.draw);
        let scoring = (self.scoring != Scoring::default()).then(|| name_of(&self.scoring, &Scoring::NAMES));
        let pairs = pairs.with_any("passes", self.rules.passes).with_any("scoring", scoring);
        pairs.with_any("winnable", winnable).with_any("day", self.day)
    }

    fn resolved(self, context: &mut StartContext) -> Self {
        let today = context.today;
        let day = self.day.or((self.deal == Some(DealName::Daily)).then_some(today));
        let deal = match (self.deal, day) {
            (None | Some(DealName::Daily), Some(day)) => DealName::first_of(day),
            (deal, _) => deal.unwrap_or_else(|| DealName::Number(1 + context.rng.below(999_999_999) as u128)),
        };
        let winnable = if day.is_some() { Winnable::Wanted } else { self.winnable.unproved() };
        // A day that has not come yet counts for no streak.
        Self { deal: Some(deal), winnable, day: day.filter(|&day| day <= today), ..self }
    }

    fn is_handmade(&self) -> bool {
        matches!(self.deal, Some(DealName::Cards(_))) && !self.needs_search()
    }

    fn again(&self) -> Self {
        Self { deal: None, day: None, winnable: self.winnable.unproved(), ..*self }
    }

    fn needs_search(&self) -> bool {
        self.winnable == Winnable::Wanted
    }
}

impl StatsKey for Start {
    type Variant = Variant;

    fn variant(&self) -> Variant {
        match (self.daily_day(), self.scoring, self.rules) {
            (Some(_), ..) => Variant::Daily,
            (_, Scoring::Vegas, Rules { draw, .. }) => Variant::Vegas { draw },
            (_, _, Rules { draw, passes: Some(_) }) => Variant::Limited { draw },
            (_, _, Rules { draw, passes: None }) => Variant::Unlimited { draw },
        }
    }

    fn variants() -> Vec<Variant> {
        Variant::all()
    }

    fn entry(&self) -> Option<String> {
        self.daily_day().map(|day| day.to_string())
    }
}

impl DealName {
    pub fn deal(&self) -> Option<Deal> {
        match self {
            Self::Number(number) => Some(Deal::numbered(*number)),
            Self::Cards(deal) => Some(Deal::clone(deal)),
            Self::Daily => None,
        }
    }

    pub fn first_of(day: Date) -> Self {
        Self::Number(u128::from(daily::number(day)) * NUMBERS_A_DAY)
    }

    fn is_of(&self, day: Date) -> bool {
        match self {
            Self::Number(number) => number / NUMBERS_A_DAY == u128::from(daily::number(day)),
            Self::Cards(_) => false,
            Self::Daily => true,
        }
    }

    /// Whether `text` is meant as a number or `daily`, and so is not the name of a file.
    pub fn is_one(text: &str) -> bool {
        is_number(digits(text).0) || text.eq_ignore_ascii_case("daily")
    }

    /// The deal with the next number, if there is one.
    pub fn next(&self) -> Option<Self> {
        match self {
            Self::Number(number) if NUMBERS.contains(&(number + 1)) => Some(Self::Number(number + 1)),
            _ => None,
        }
    }
}

/// A number without the `#` or `ms` that PySolFC shows before it, and whether it had `ms`.
fn digits(text: &str) -> (&str, bool) {
    let text = text.strip_prefix('#').unwrap_or(text);
    match text.split_at_checked(2) {
        Some((mark, rest)) if mark.eq_ignore_ascii_case("ms") => (rest, true),
        _ => (text, false),
    }
}

impl FromStr for DealName {
    type Err = DealError;

    fn from_str(text: &str) -> Result<Self, DealError> {
        let (digits, is_microsoft) = digits(text);
        match digits.parse() {
            _ if text.contains('_') => Ok(Self::Cards(Deal::from_id(text)?.into())),
            _ if dealfile::digits::is_one(text) => Ok(Self::Cards(dealfile::digits::parse(text)?.into())),
            _ if text.eq_ignore_ascii_case("daily") => Ok(Self::Daily),
            Ok(number) if is_microsoft && number > LAST_MICROSOFT => Err(DealError::BadMicrosoftNumber(number)),
            Ok(number) if is_number(digits) && NUMBERS.contains(&number) => Ok(Self::Number(number)),
            _ => Err(DealError::BadNumber(text.to_owned())),
        }
    }
}

impl Display for DealName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Cards(deal) => f.write_str(&deal.id()),
            Self::Daily => f.write_str("daily"),
        }
    }
}
