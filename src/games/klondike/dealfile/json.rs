//! Deals as Solvitaire's JSON.

use serde::Serialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::layout::{self, Layout, Written};
use crate::engine::reading::notes::{Noted, passed_over};
use crate::games::klondike::card::Card;
use crate::games::klondike::deal::{Deal, PILES};

const MAX_DEAL: usize = 32 * 1024;
const PILES_KEY: &str = "tableau piles";
/// Solvitaire has these for other games.
const OTHER_KEYS: [&str; 5] = ["cells", "reserve", "hole", "sequences", "accordion"];

#[derive(Serialize)]
pub struct Json {
    #[serde(rename = "tableau piles")]
    pub piles: Vec<Vec<String>>,
    pub stock: Vec<String>,
    pub waste: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub foundations: Vec<String>,
}

impl From<&Deal> for Json {
    fn from(deal: &Deal) -> Self {
        let shown = |list: &[Card]| list.iter().map(Card::to_string).collect::<Vec<_>>();
        let hidden = |card: &Card| format!("{}{}", card.rank_name(), card.suit().letter());
        let piles = deal.down.iter().zip(&deal.up).map(|(down, up)| down.iter().map(hidden).chain(shown(up)).collect());
        Self {
            piles: piles.collect(),
            stock: shown(&deal.stock),
            waste: shown(&deal.waste),
            foundations: shown(&deal.home()),
        }
    }
}

pub fn is_in(text: &str) -> bool {
    text.contains('{') && text.to_ascii_lowercase().contains("tableau")
}

/// Reads one deal or many: one a line, spread over lines, or in a list.
pub fn read(text: &str) -> Result<Noted<Vec<Deal>>, String> {
    // A line with no JSON in it is a title or a comment. It is blanked, so that line numbers hold.
    let titles = text.lines().take_while(|line| !line.trim_start().starts_with(['{', '['])).count();
    let is_json = |line: &str, number| number > titles && line.trim_start().starts_with(['{', '}', '[', ']', '"', ',']);
    let json: String =
        text.lines().zip(1..).flat_map(|(line, at)| [if is_json(line, at) { line } else { "" }, "\n"]).collect();
    let is_passed = |&(line, number): &(&str, usize)| !is_json(line, number) && !line.trim().is_empty();
    let passed: Vec<_> = text.lines().zip(1..).filter(is_passed).map(|(_, number)| number).collect();
    let (mut deals, mut rest, mut line) = (Vec::new(), json.as_str(), 1);
    loop {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || ",;".contains(c));
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let mut stream = Deserializer::from_str(start).into_iter::<&RawValue>();
        let value = match stream.next() {
            None if deals.is_empty() => return Err("there is no deal in it".to_owned()),
            None => return Ok(Noted { value: deals, notes: Vec::from_iter(passed_over("", &passed)) }),
            Some(Err(error)) => {
                let (before, words) = (start.split('\n').take(error.line()).collect::<Vec<_>>(), error.to_string());
                let cause = match before.split_last() {
                    Some((last, earlier)) if has_trailing_comma(earlier, last, error.column()) => "trailing comma",
                    _ => words.split(" at line ").next().unwrap_or_default(),
                };
                let line = line + error.line().max(1) - 1;
                return Err(format!("line {line}, column {}: it is not valid JSON ({cause})", error.column()));
            }
            Some(Ok(value)) => value.get(),
        };
        for text in if value.starts_with('[') { members(value).collect() } else { vec![value] } {
            deals.push(deal(text).map_err(|why| format!("line {line}, deal {}: {why}", deals.len() + 1))?);
        }
        line += start[..stream.byte_offset()].matches('\n').count();
        rest = &start[stream.byte_offset()..];
    }
}

/// Whether the character in `column` of the `last` line closes a list just after a comma.
fn has_trailing_comma(earlier: &[&str], last: &str, column: usize) -> bool {
    let Some((before, rest)) = last.split_at_checked(column.saturating_sub(1)) else { return false };
    let written = earlier.iter().chain([&before]).map(|line| line.trim_end()).rfind(|line| !line.is_empty());
    rest.starts_with([']', '}']) && written.is_some_and(|line| line.ends_with(','))
}

/// The text of each member of a valid JSON list, or of each key and value of an object in turn. A tree of
/// values could take a hundred times the room.
fn members(json: &str) -> impl Iterator<Item = &str> {
    let mut rest = json.strip_prefix(['[', '{']).unwrap_or_default();
    std::iter::from_fn(move || {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ':');
        let member = Deserializer::from_str(start).into_iter::<&RawValue>().next()?.ok()?.get();
        rest = &start[member.len()..];
        Some(member)
    })
}

/// What a string says, or any other value as it is written.
fn word(json: &str) -> String {
    serde_json::from_str::<String>(json).as_deref().unwrap_or(json).trim().to_owned()
}

fn field<'a>(object: &'a str, name: &str) -> Option<&'a str> {
    let mut members = members(object.starts_with('{').then_some(object)?);
    let pairs = std::iter::from_fn(|| members.next().zip(members.next()));
    let is_it = |key| word(key).replace(['_', '-'], " ").eq_ignore_ascii_case(name);
    pairs.filter(|&(key, value)| is_it(key) && value != "null").map(|(_, value)| value).last()
}

/// An empty string stands for no cards.
fn list(json: Option<&str>, name: &str) -> Result<Vec<Written>, String> {
    match json {
        None | Some("\"\"") => Ok(Vec::new()),
        Some(json) if json.starts_with('[') => layout::cards(members(json).map(word), name),
        Some(_) => Err(format!("{name} must be a list of cards")),
    }
}

/// They may be one list, or a list for each suit.
fn homes(json: Option<&str>) -> Result<Vec<Written>, String> {
    let is_nested = |json: &&str| members(json).any(|member| member.starts_with('['));
    let mut cards = Vec::new();
    for own in json.filter(is_nested).map_or(Vec::from_iter(json), |json| members(json).collect()) {
        cards.extend(list(Some(own), "the foundations")?);
    }
    Ok(cards)
}

fn deal(json: &str) -> Result<Deal, String> {
    if json.len() > MAX_DEAL {
        return Err(format!("one deal may be {} KiB at most", MAX_DEAL / 1024));
    }
    let json = field(json, "deal").unwrap_or(json);
    let is_in_use = |key: &&str| !list(field(json, key), key).is_ok_and(|cards| cards.is_empty());
    if let Some(key) = OTHER_KEYS.into_iter().find(is_in_use) {
        return Err(format!("it is for another game, as Klondike has no \"{key}\""));
    }
    let piles = field(json, PILES_KEY).filter(|piles| piles.starts_with('[') && members(piles).count() == PILES);
    let piles = piles.ok_or_else(|| format!("\"{PILES_KEY}\" must be a list of {PILES} piles"))?;
    let piles = members(piles).zip(1..).map(|(pile, at)| list(Some(pile), &format!("pile {at}")));
    let layout = Layout {
        piles: piles.collect::<Result<_, _>>()?,
        stock: list(field(json, "stock"), "the stock")?,
        waste: list(field(json, "waste"), "the waste")?,
        homes: homes(field(json, "foundations"))?,
    };
    layout.deal()
}
