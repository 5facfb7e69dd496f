//! A list of moves in brackets, as JSON or as a program prints one.

use std::collections::BTreeMap;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::lines::Line;

/// What a JSON object may call its list of moves.
const KEYS: [&str; 5] = ["line", "moves", "solution", "jumps", "steps"];
/// How many objects deep that list may lie.
const MAX_DEPTH: usize = 8;

/// A line for each item, if the file is one list over several lines, or a JSON object with a list of moves.
pub fn items(lines: &[Line]) -> Option<Vec<Line>> {
    let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    let list = match text.trim() {
        list if list.starts_with('[') && lines.len() > 1 => list,
        object if object.starts_with('{') => move_list_in(only_json_value(object)?, MAX_DEPTH)?,
        _ => return None,
    };
    // `list` is a slice of `text`.
    let offset = list.as_ptr().addr() - text.as_ptr().addr();
    let lines_before = text[..offset].matches('\n').count();
    split_list(list, &lines[lines_before..])
}

/// The JSON value that `text` begins with, if only punctuation follows. A file of many is read line by line.
fn only_json_value(text: &str) -> Option<&str> {
    let value = Deserializer::from_str(text).into_iter::<&RawValue>().next()?.ok()?.get();
    let rest = &text[value.len()..];
    (!rest.contains(char::is_alphanumeric)).then_some(value)
}

/// The text of the list under one of `KEYS`, in this object or in one inside it.
fn move_list_in(object: &str, depth: usize) -> Option<&str> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(object).ok()?;
    let mut named = KEYS.iter().filter_map(|&key| fields.get(key)).map(|value| value.get());
    let in_inner_object = || fields.values().find_map(|value| move_list_in(value.get(), depth.checked_sub(1)?));
    named.find(|value| value.starts_with('[')).or_else(in_inner_object)
}

/// Splits a list at its outermost commas. Its items need not be JSON: a program may print `(2, 4)` or `'d2'`.
/// `lines` are those that it stands on. There are no items if it is not closed, or if anything follows it.
fn split_list(list: &str, lines: &[Line]) -> Option<Vec<Line>> {
    let mut characters = list.strip_prefix('[')?.chars();
    let (mut items, mut item) = (Vec::new(), None::<Line>);
    let (mut line, mut depth) = (0, 0);
    while let Some(c) = characters.next() {
        match (c, depth) {
            (',', 0) => items.extend(item.take()),
            (']', 0) => return characters.as_str().is_empty().then(|| items.into_iter().chain(item).collect()),
            _ if c.is_whitespace() => item.iter_mut().for_each(|item| item.text.push(' ')),
            _ => item.get_or_insert_with(|| Line::new(lines[line].number, "")).text.push(c),
        }
        match c {
            '\n' => line += 1,
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => depth -= 1,
            _ => {}
        }
    }
    None
}
