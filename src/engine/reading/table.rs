//! A table whose header says which columns hold the move.

use super::lines::Line;
use super::tokens::whole;

const FROM: [&str; 6] = ["from", "start", "source", "src", "origin", "1"];
const TO: [&str; 8] = ["to", "end", "target", "dest", "destination", "dst", "into", "2"];
const ROW: [&str; 3] = ["row", "r", "y"];
const COLUMN: [&str; 4] = ["col", "column", "c", "x"];
const PLACE: [&str; 5] = ["", "hole", "pos", "square", "pile"];
/// The header is among the first few lines, and has no more columns than this.
const MAX_TITLES: usize = 20;
const MAX_COLUMNS: usize = 64;

struct Header {
    /// None for white space.
    separator: Option<char>,
    /// The columns of each part of a move. A place has one, or two for its row and its column.
    parts: Vec<Vec<usize>>,
    columns: usize,
}

/// Leaves only its move in each row below a header.
pub fn keep_move_columns(lines: &mut [Line]) {
    let header = |at: usize| Header::read(&lines[at].text, &lines.get(at + 1)?.text).map(|header| (at, header));
    let Some((at, header)) = (0..lines.len().min(MAX_TITLES)).find_map(header) else { return };
    // A header such as "r1,c1,r2,c2" could pass for a move.
    lines[at].text = "Header".to_owned();
    lines[at + 1..].iter_mut().for_each(|line| header.cut(line));
}

impl Header {
    fn read(line: &str, next: &str) -> Option<Self> {
        let separator = [',', ';', '\t', '|'].into_iter().find(|&c| line.contains(c));
        let names: Vec<_> = cells(line, separator).iter().map(|name| squeezed(name)).collect();
        let find = |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
        let place = |side: &[&str]| {
            let with = |kinds: &[&str]| names.iter().position(|name| is_called(name, side, kinds));
            with(&ROW).zip(with(&COLUMN)).map(|(row, column)| vec![row, column]).or(with(&PLACE).map(|at| vec![at]))
        };
        let only_counts = |&at: &usize| cells(next, separator).get(at).is_none_or(|cell| matches!(*cell, "0" | "1"));
        let parts = match (place(&FROM), place(&TO).or(find(&["direction", "dir"]).map(|at| vec![at]))) {
            (Some(from), Some(to)) => vec![from, to],
            _ => vec![vec![find(&["move", "jump"]).filter(|at| separator.is_some() && !only_counts(at))?]],
        };
        // "From start to finish" is a title.
        let is_title = separator.is_none() && names.len() > 1 + parts.concat().len();
        let has_words = names.iter().all(|name| name.is_empty() || name.contains(char::is_alphabetic));
        // With several moves in a row, each row is read by itself.
        let is_repeated = parts.concat().iter().any(|&at| names.iter().filter(|&name| *name == names[at]).count() > 1);
        (has_words && !is_title && !is_repeated && names.len() > 1).then_some(Self {
            separator,
            parts,
            columns: names.len(),
        })
    }

    fn cut(&self, line: &mut Line) {
        let (cells, kept) = (cells(&line.text, self.separator), self.parts.concat());
        // A line of another shape is left to be read by itself.
        let has_extra_words = self.separator.is_none() && cells.len() > self.columns;
        if kept.iter().any(|&at| at >= cells.len()) || has_extra_words || is_prose(cells[kept[0]]) {
            return;
        }
        let part = |columns: &Vec<usize>| columns.iter().map(|&at| whole(cells[at])).collect::<Vec<_>>().join(",");
        let text = self.parts.iter().map(part).collect::<Vec<_>>().join(" - ");
        line.was_cut = (0..cells.len()).any(|at| !kept.contains(&at) && cells[at].contains(char::is_alphabetic));
        line.text = text;
    }
}

fn is_prose(cell: &str) -> bool {
    cell.contains(' ') && cell.chars().filter(|c| c.is_alphabetic()).count() > 4
}

fn squeezed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// Whether `name` is a side and a kind, in either order: `from_row`, or `row1`. A kind may be a word cut short.
fn is_called(name: &str, sides: &[&str], kinds: &[&str]) -> bool {
    let rests = sides.iter().flat_map(|side| [name.strip_prefix(side), name.strip_suffix(side)]).flatten();
    rests.into_iter().any(|rest| kinds.iter().any(|&kind| rest == kind || kind.len() > 2 && rest.starts_with(kind)))
}

/// A separator inside quotes or brackets is a part of its cell.
fn cells(line: &str, separator: Option<char>) -> Vec<&str> {
    let (mut is_quoted, mut depth) = (false, 0);
    let separates = |c: char| {
        is_quoted ^= c == '"';
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        !is_quoted && depth <= 0 && separator.map_or(c.is_whitespace(), |own| c == own)
    };
    let cells = line.split(separates).map(|cell| cell.trim().trim_matches('"'));
    cells.filter(|cell| separator.is_some() || !cell.is_empty()).take(MAX_COLUMNS).collect()
}
