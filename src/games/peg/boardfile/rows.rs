//! Takes the rows of a drawing out of what they are wrapped in: a fence, a frame, or a list in a program.

use super::Line;
use super::drawing::{is_padding, is_word_for_a_mark};
use super::prose::is_prose;

const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

pub fn in_line(line: &Line) -> Vec<Line> {
    let text = match line.text.split_once('[') {
        Some((name, _)) if name.trim_end().ends_with(['=', ':', '(']) => &line.text[name.len()..],
        _ => &line.text,
    };
    if is_frame(text.trim()) {
        return Vec::new();
    } else if is_prose(text) {
        return vec![line.clone()];
    }
    let quoted: Vec<_> = text.split(['"', '\'']).skip(1).step_by(2).collect();
    let is_whole_row = |row: &&str| row.chars().count() > 2 && !is_word_for_a_mark(row);
    let rows = match () {
        () if !quoted.is_empty() && quoted.iter().all(is_whole_row) => quoted,
        () if text.contains([']', '}']) => {
            text.split([']', '}']).map(|row| row.trim_start_matches([',', ' '])).collect()
        }
        () => vec![text],
    };
    let bare =
        rows.into_iter().flat_map(|row| row.split('/')).map(|row| row.replace(BRACKETS, "").replace(['"', '\''], ""));
    bare.filter(|row| !row.chars().all(is_padding)).map(|text| Line { number: line.number, text }).collect()
}

/// A Markdown fence, or a line across a table.
fn is_frame(line: &str) -> bool {
    let is_ruled = line.chars().all(|c| "+-=|: ".contains(c) || ('─'..='╿').contains(&c));
    let has_corners = line.starts_with(['+', '|']) && line.ends_with(['+', '|']);
    let is_across =
        line.contains(['─', '═']) || has_corners && ["--", "==", ":-", "+-+"].iter().any(|run| line.contains(run));
    line.starts_with("```") || line.starts_with("~~~") || is_ruled && is_across
}
