//! The deals that arguments name: numbers, ranges, the daily deal, and files of any of those.

use std::path::Path;

use crate::cli::output::Failure;
use crate::cli::output::note;
use crate::engine::rng::Rng;
use crate::engine::search::Search;
use crate::engine::start::{Start as _, StartContext};
use crate::engine::text::{excerpt, quote};
use crate::games::klondike::deal::Deal;
use crate::games::klondike::position::Position;
use crate::games::klondike::start::{DealName, Start};
use crate::games::klondike::visible::Rules;
use crate::games::klondike::{coach, dealfile};
use crate::host::local::files::{self, FileError};
use crate::host::system;

/// Room for about 100,000 deals.
const MAX_FILE: usize = 32 << 20;
const MAX_DEALS: usize = 1_000_000;

pub enum Given {
    Number(u128),
    Cards { name: String, deal: Box<Deal> },
}

impl Given {
    pub fn number(&self) -> Option<u128> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Number(number) => format!("Deal {number}"),
            Self::Cards { name, .. } => name.clone(),
        }
    }

    pub fn deal(&self) -> Deal {
        match self {
            Self::Number(number) => Deal::numbered(*number),
            Self::Cards { deal, .. } => Deal::clone(deal),
        }
    }

    pub fn position(&self, rules: Rules) -> Position {
        Position::new(self.deal(), rules)
    }
}

/// The one deal that an argument gives. The daily one is left for the game to find.
pub fn name_one(argument: &str) -> Result<DealName, Failure> {
    if DealName::is_one(argument) {
        return Ok(argument.parse()?);
    }
    Ok(match dealfile::only(&read(&[argument.to_owned()], Rules::default())?)? {
        Given::Number(number) => DealName::Number(*number),
        Given::Cards { deal, .. } => DealName::Cards(Deal::clone(deal).into()),
    })
}

/// The daily deal is the day's first that can be won under `rules`.
pub fn read(arguments: &[String], rules: Rules) -> Result<Vec<Given>, Failure> {
    let mut deals = Vec::new();
    for argument in arguments {
        let path = Path::new(argument);
        if DealName::is_one(argument) || !path.exists() && is_named(argument) {
            add_named(argument, rules, &mut deals)?;
        } else if argument == "-" || path.exists() {
            add_file(path, rules, &mut deals)?;
        } else {
            return Err(Failure::usage(format!("{} is not a game number, a range or a file", quote(argument))));
        }
    }
    Ok(deals)
}

fn range(word: &str) -> Option<(&str, &str)> {
    word.split_once('-').filter(|(first, last)| DealName::is_one(first) && DealName::is_one(last))
}

fn is_named(word: &str) -> bool {
    DealName::is_one(word) || range(word).is_some() || Deal::is_id(word)
}

fn add_named(word: &str, rules: Rules, deals: &mut Vec<Given>) -> Result<(), Failure> {
    let (first, last) = range(word).unwrap_or((word, word));
    let numbers = match (first.parse()?, last.parse()?) {
        (DealName::Number(first), DealName::Number(last)) if first <= last => first..=last,
        (DealName::Daily, DealName::Daily) => daily(rules).map(|number| number..=number)?,
        (DealName::Cards(deal), _) => {
            deals.push(Given::Cards { name: format!("Deal {}", excerpt(word)), deal: Deal::clone(&deal).into() });
            return Ok(());
        }
        _ => return Err(Failure::usage(format!("{} should run from a lower number to a higher", quote(word)))),
    };
    if numbers.end() - numbers.start() >= MAX_DEALS.saturating_sub(deals.len()) as u128 {
        return Err(Failure::usage(format!("one command takes {MAX_DEALS} deals at most")));
    }
    deals.extend(numbers.map(Given::Number));
    Ok(())
}

fn add_file(path: &Path, rules: Rules, deals: &mut Vec<Given>) -> Result<(), Failure> {
    let text = files::read_text(path, MAX_FILE)?;
    if let Some(words) = dealfile::numbers::words_in(&text) {
        words.notes.iter().for_each(note);
        let add = |(line, word): &(usize, String)| {
            add_named(word, rules, deals).map_err(|why| Failure::usage(format!("line {line}: {why}")).in_file(path))
        };
        return words.value.iter().try_for_each(add);
    }
    let named = |(deal, at): (Deal, usize)| Given::Cards {
        name: format!("Deal {at} of {}", files::show(path)),
        deal: deal.into(),
    };
    let found = dealfile::read(&text).map_err(|why| FileError::content(path, why))?;
    found.notes.iter().for_each(note);
    deals.extend(found.value.into_iter().zip(1..).map(named));
    Ok(())
}

fn daily(rules: Rules) -> Result<u128, Failure> {
    let today = Start { rules, ..Start::daily(None) }
        .resolved(&mut StartContext { today: system::today(), rng: &mut Rng::new(0) });
    match coach::winnable(&today, &mut Search::unmonitored(u64::MAX)).and_then(|start| start.deal) {
        Some(DealName::Number(number)) => Ok(number),
        _ => Err(Failure::usage("none of today's deals was won under those rules")),
    }
}
