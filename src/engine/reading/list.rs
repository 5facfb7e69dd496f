//! A list in brackets, as JSON or a program prints one.

use super::lines::Line;

/// What an object may call its list of moves.
const KEYS: [&str; 5] = ["line", "moves", "solution", "jumps", "steps"];

/// A line for each item, if the file is one list over several lines, or an object with a list of moves.
pub fn items(lines: &[Line]) -> Option<Vec<Line>> {
    let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    let is_object = text.trim_start().starts_with('{');
    let inside = match text.trim_start().strip_prefix('[') {
        _ if is_object => KEYS.iter().find_map(|key| list_called(key, &text))?,
        inside => inside.filter(|_| lines.len() > 1)?,
    };
    let mut at = text[..text.len() - inside.len()].matches('\n').count();
    let (mut items, mut item, mut depth) = (Vec::new(), None::<Line>, 0);
    for (offset, c) in inside.char_indices() {
        match (c, depth) {
            (',', 0) => items.extend(item.take()),
            (']', 0) => {
                let rest = &inside[offset + 1..];
                let is_whole_file = rest.trim().is_empty() || is_object && !has_another_object(rest);
                return is_whole_file.then(|| items.into_iter().chain(item).collect());
            }
            _ if c.is_whitespace() => item.iter_mut().for_each(|item| item.text.push(' ')),
            _ => item.get_or_insert_with(|| Line::new(lines[at].number, "")).text.push(c),
        }
        at += usize::from(c == '\n');
        depth += i32::from("[({".contains(c)) - i32::from("])}".contains(c));
    }
    None
}

/// Whether anything follows the end of the object that `rest` is the rest of.
fn has_another_object(rest: &str) -> bool {
    let mut depth = 1;
    let end = rest.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    });
    end.is_some_and(|end| rest[end + 1..].contains(char::is_alphanumeric))
}

/// What follows `"key": [`.
fn list_called<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (_, rest) = text.split_once(&format!("\"{key}\""))?;
    rest.trim_start().strip_prefix(':')?.trim_start().strip_prefix('[')
}
