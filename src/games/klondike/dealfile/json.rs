//! Deals as Solvitaire's JSON.

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::layout::{self, Layout, Written};
use crate::engine::reading::notes::{Noted, passed_over};
use crate::engine::text::uncommented;
use crate::games::klondike::card::Card;
use crate::games::klondike::deal::{Deal, PILES};

/// Parsed JSON can take a hundred times the room of its text, so only this much is parsed at once.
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
    let is_json = |line: &str| line.trim_start().starts_with(['{', '}', '[', ']', '"', ',']);
    let json: String = text.lines().flat_map(|line| [if is_json(line) { line } else { "" }, "\n"]).collect();
    let is_passed = |&(line, _): &(&str, usize)| !is_json(line) && !uncommented(line).trim().is_empty();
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
                // A full parse names the cause better, where there is little enough to parse.
                let full = serde_json::from_str::<Value>(&start[..start.floor_char_boundary(MAX_DEAL)]).err();
                let error =
                    full.filter(|full| (full.line(), full.column()) == (error.line(), error.column())).unwrap_or(error);
                let (line, words) = (line + error.line().max(1) - 1, error.to_string());
                let cause = words.split(" at line ").next().unwrap_or_default();
                return Err(format!("line {line}, column {}: it is not valid JSON ({cause})", error.column()));
            }
            Some(Ok(value)) => value.get(),
        };
        for text in members(value) {
            deals.push(
                parse(text)
                    .and_then(|value| deal(&value))
                    .map_err(|why| format!("line {line}, deal {}: {why}", deals.len() + 1))?,
            );
        }
        line += start[..stream.byte_offset()].matches('\n').count();
        rest = &start[stream.byte_offset()..];
    }
}

/// The members of a valid JSON list, or any other value by itself.
fn members(json: &str) -> impl Iterator<Item = &str> {
    let mut rest = json.strip_prefix('[').unwrap_or(json);
    std::iter::from_fn(move || {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let member = Deserializer::from_str(start).into_iter::<&RawValue>().next()?.ok()?.get();
        rest = &start[member.len()..];
        Some(member)
    })
}

fn parse(text: &str) -> Result<Value, String> {
    if text.len() > MAX_DEAL {
        return Err(format!("one deal may be {} KiB at most", MAX_DEAL / 1024));
    }
    serde_json::from_str(text).map_err(|_| "it is nested too deeply, or has a bad number or escape in it".to_owned())
}

fn field<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    let is_it = |key: &str| key.trim().replace(['_', '-'], " ").eq_ignore_ascii_case(name);
    value.as_object()?.iter().find(|(key, value)| is_it(key) && !value.is_null()).map(|(_, value)| value)
}

/// An empty string stands for no cards.
fn list(value: Option<&Value>, name: &str) -> Result<Vec<Written>, String> {
    let Some(value) = value.filter(|&value| value != "") else { return Ok(Vec::new()) };
    let items = value.as_array().ok_or_else(|| format!("{name} must be a list of cards"))?;
    layout::cards(items.iter().map(word).collect::<Vec<_>>().iter().map(String::as_str), name)
}

/// Printing any value as it is would add a float printer to the static build.
fn word(item: &Value) -> String {
    match item {
        Value::String(text) => text.trim().to_owned(),
        Value::Array(_) => "[...]".to_owned(),
        Value::Object(_) => "{...}".to_owned(),
        Value::Bool(is_true) => is_true.to_string(),
        Value::Number(number) => number.as_i64().map_or("a fraction".to_owned(), |number| number.to_string()),
        Value::Null => "null".to_owned(),
    }
}

/// They may be one list, or a list for each suit.
fn homes(value: Option<&Value>) -> Result<Vec<Written>, String> {
    let lists = match value.and_then(Value::as_array) {
        Some(lists) if lists.iter().any(Value::is_array) => lists.iter().map(Some).collect(),
        _ => vec![value],
    };
    Ok(lists.into_iter().map(|own| list(own, "the foundations")).collect::<Result<Vec<_>, _>>()?.concat())
}

fn deal(value: &Value) -> Result<Deal, String> {
    let value = field(value, "deal").unwrap_or(value);
    let is_in_use = |key: &&str| !list(field(value, key), key).is_ok_and(|cards| cards.is_empty());
    if let Some(key) = OTHER_KEYS.into_iter().find(is_in_use) {
        return Err(format!("it is for another game, as Klondike has no \"{key}\""));
    }
    let piles = field(value, PILES_KEY).and_then(Value::as_array).filter(|piles| piles.len() == PILES);
    let piles = piles.ok_or_else(|| format!("\"{PILES_KEY}\" must be a list of {PILES} piles"))?;
    let piles = piles.iter().zip(1..).map(|(pile, at)| list(Some(pile), &format!("pile {at}")));
    let layout = Layout {
        piles: piles.collect::<Result<_, _>>()?,
        stock: list(field(value, "stock"), "the stock")?,
        waste: list(field(value, "waste"), "the waste")?,
        homes: homes(field(value, "foundations"))?,
    };
    layout.deal()
}
