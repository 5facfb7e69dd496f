//! Deals as Solvitaire's JSON, or as a list of numbers.

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::card::Card;
use super::deal::{Deal, PILES};
use crate::engine::text::quote;

/// Parsed JSON can take a hundred times the room of its text, so only this much is parsed at once.
const MAX_DEAL: usize = 32 * 1024;
const PILES_KEY: &str = "tableau piles";

#[derive(Serialize)]
pub struct Json {
    #[serde(rename = "tableau piles")]
    pub piles: Vec<Vec<String>>,
    pub stock: Vec<String>,
    pub waste: Vec<String>,
}

impl From<&Deal> for Json {
    fn from(deal: &Deal) -> Self {
        let shown = |list: &[Card]| list.iter().map(Card::to_string).collect::<Vec<_>>();
        let hidden = |card: &Card| format!("{}{}", card.rank_name(), card.suit().letter());
        let piles = deal.down.iter().zip(&deal.up).map(|(down, up)| down.iter().map(hidden).chain(shown(up)).collect());
        Self { piles: piles.collect(), stock: shown(&deal.stock), waste: shown(&deal.waste) }
    }
}

pub fn looks_like_deals(text: &str) -> bool {
    text.contains('{') && text.to_ascii_lowercase().contains("tableau")
}

/// The words of a list of game numbers, each with its line, if that is what `text` is. A title, and a
/// comment after `#` and a space, are passed over.
pub fn numbers(text: &str) -> Option<Vec<(usize, &str)>> {
    let is_title = |&(line, _): &(&str, usize)| words(line).next().is_none_or(|word| !word.contains(char::is_numeric));
    let body = text.lines().zip(1..).skip_while(is_title);
    let found: Vec<_> = body.flat_map(|(line, at)| words(line).map(move |word| (at, word))).collect();
    (!text.contains('{') && !found.is_empty()).then_some(found)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"[]".contains(c);
    line.split(is_separator).filter(|word| !word.is_empty()).take_while(|&word| word != "#")
}

/// Reads one deal or many: one a line, spread over lines, or in a list.
pub fn read(text: &str) -> Result<Vec<Deal>, String> {
    // A line with no JSON in it is a title or a comment. It is blanked, so that line numbers hold.
    let is_json = |line: &str| line.trim_start().starts_with(['{', '}', '[', ']', '"', ',']);
    let json: String = text.lines().flat_map(|line| [if is_json(line) { line } else { "" }, "\n"]).collect();
    let (mut deals, mut rest, mut line) = (Vec::new(), json.as_str(), 1);
    loop {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || ",;".contains(c));
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let mut stream = Deserializer::from_str(start).into_iter::<&RawValue>();
        let value = match stream.next() {
            None if deals.is_empty() => return Err("there is no deal in it".to_owned()),
            None => return Ok(deals),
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

/// The deal to play from a file, which must hold just one.
pub fn only<T>(deals: &[T]) -> Result<&T, String> {
    if let [deal] = deals { Ok(deal) } else { Err(format!("that file holds {} deals, and a game is one", deals.len())) }
}

fn field<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    let is_it = |key: &str| key.trim().replace(['_', '-'], " ").eq_ignore_ascii_case(name);
    value.as_object()?.iter().find(|(key, value)| is_it(key) && !value.is_null()).map(|(_, value)| value)
}

/// Each card, and whether its suit is in lower case.
fn list(value: Option<&Value>, name: &str) -> Result<Vec<(Card, bool)>, String> {
    let Some(value) = value else { return Ok(Vec::new()) };
    let items = value.as_array().ok_or_else(|| format!("{name} must be a list of cards"))?;
    let card = |(item, at): (&Value, usize)| {
        let text = item.as_str().map_or_else(|| item.to_string(), |text| text.trim().to_owned());
        let card = Card::parse(&text).ok_or_else(|| format!("{}, card {at} of {name}, is not a card", quote(&text)))?;
        Ok((card, text.ends_with(char::is_lowercase)))
    };
    items.iter().zip(1..).map(card).collect()
}

fn deal(value: &Value) -> Result<Deal, String> {
    let value = field(value, "deal").unwrap_or(value);
    let piles = field(value, PILES_KEY).and_then(Value::as_array).filter(|piles| piles.len() == PILES);
    let piles = piles.ok_or_else(|| format!("\"{PILES_KEY}\" must be a list of {PILES} piles"))?;
    let piles = piles.iter().zip(1..).map(|(pile, at)| list(Some(pile), &format!("pile {at}")));
    let piles = piles.collect::<Result<Vec<_>, _>>()?;
    let only_cards = |list: &[(Card, bool)]| list.iter().map(|&(card, _)| card).collect::<Vec<_>>();
    let talon = |name: &str| list(field(value, name), &format!("the {name}")).map(|list| only_cards(&list));
    let mut deal = Deal { stock: talon("stock")?, waste: talon("waste")?, ..Deal::default() };

    // An ordinary deal can lie only one way, so it needs no help from the case of its letters.
    let is_ordinary = piles.iter().zip(1..).all(|(pile, size)| pile.len() == size);
    let is_one_case =
        piles.iter().flatten().all(|&(_, lower)| lower) || piles.iter().flatten().all(|&(_, lower)| !lower);
    for (at, pile) in piles.iter().enumerate() {
        let marked = pile.iter().take_while(|&&(_, lower)| lower).count();
        let down = if is_ordinary && is_one_case { at } else { marked.min(pile.len().saturating_sub(1)) };
        if let Some((card, _)) = pile[marked..].iter().find(|&&(_, lower)| lower) {
            return Err(format!("{card} is face down on a face-up card in pile {}", at + 1));
        }
        (deal.down[at], deal.up[at]) = (only_cards(&pile[..down]), only_cards(&pile[down..]));
    }
    deal.checked()
}
