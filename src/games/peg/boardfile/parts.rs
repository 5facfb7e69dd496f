//! Sorts a board file's lines by what they tell.

use super::drawing::{is_padding, is_word_for_a_mark};
use super::{GOAL, LATTICE, Line, MARKS, comments, labels, rows};
use crate::engine::order::sort_by;
use crate::engine::reading::notes::passed_over;
use crate::engine::text::{quote, uncommented};
use crate::games::peg::board::MAX_SIDE;
use crate::games::peg::finish::Finish;
use crate::games::peg::id;

const MAX_ROWS: usize = 4 * MAX_SIDE;

/// Each line with a key holds only what follows the key.
#[derive(Default)]
pub struct Parts {
    pub lattice: Option<Line>,
    pub marks: Option<Line>,
    /// It is empty if the goal is drawn below it.
    pub goal: Option<Line>,
    pub id: Option<Line>,
    pub board: Vec<Line>,
    pub drawn_goal: Vec<Line>,
    pub notes: Vec<String>,
}

impl Parts {
    pub fn of(text: &str) -> Result<Self, String> {
        let mut parts = Self::default();
        let (lines, mut passed) = comments::remove(text);
        for line in lines {
            if parts.take_setting(&line) {
                continue;
            }
            let is_goal = parts.goal.as_ref().is_some_and(|goal| goal.text.is_empty());
            let drawing = if is_goal { &mut parts.drawn_goal } else { &mut parts.board };
            drawing.extend(rows::in_line(&line));
        }
        if parts.id.is_none() {
            let with_words = cut_notes(&mut parts.board);
            parts.notes.extend(passed_over("the words on ", &with_words));
            trim_prose(&mut parts.board, &mut passed)?;
            trim_prose(&mut parts.drawn_goal, &mut passed)?;
        }
        sort_by(&mut passed, Ord::cmp);
        parts.notes.extend(passed_over("", &passed));
        Ok(parts)
    }

    /// Returns whether the line was a setting or a game ID.
    fn take_setting(&mut self, line: &Line) -> bool {
        let with = |text| Some(Line::new(line.number, text));
        let is_finish = |text: &&str| read_finish(text).is_ok();
        let has_board = self.id.is_some() || self.board.last().is_some_and(|row| !is_prose(&row.text));
        let in_title = line.text.rsplit_once("Goal:").map(|(_, goal)| goal);
        if let Some(name) = value_of(LATTICE, &line.text) {
            self.lattice = with(name);
        } else if let Some(marks) = value_of(MARKS, &line.text).filter(|marks| !is_prose(marks)) {
            self.marks = with(marks);
        } else if let Some(goal) = value_of(GOAL, &line.text).filter(|goal| has_board || is_finish(goal)) {
            self.goal = with(goal);
        } else if let Some(goal) = value_of("marked", &line.text).or(in_title.filter(|_| !has_board)).filter(is_finish)
        {
            self.goal = with(goal);
        } else if let Some(id) = line.text.split(is_padding).find(|word| id::is_id(word) && !word.ends_with(':')) {
            self.id = self.id.take().or(with(id));
        } else {
            return false;
        }
        true
    }
}

/// What follows `key` and a colon, or nothing if the line is only that word.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (word, value) = line.split_once([':', '=']).unwrap_or((line, ""));
    word.trim_matches(is_padding).eq_ignore_ascii_case(key).then(|| value.trim_matches(is_padding))
}

/// Holes with anything that separates between them, `any`, `2 pegs`, or `2 pegs on D1 and D4`.
pub fn read_finish(text: &str) -> Result<Finish, String> {
    let text = text.to_ascii_lowercase();
    let words: Vec<_> = text.split(is_padding).filter(|word| !["", "and", "hole", "holes"].contains(word)).collect();
    match words[..] {
        [pegs, "peg" | "pegs"] => format!("any:{pegs}").parse(),
        [_, "peg" | "pegs", "on", ref holes @ ..] | ref holes => holes.join(",").parse(),
    }
}

/// Prose has more letters than a board has marks. A row with one wrong mark is a mistake, and must not pass for it.
pub fn is_prose(line: &str) -> bool {
    let has_cells = line.split(is_padding).filter(|word| !word.is_empty()).nth(2).is_some() && !line.contains('=');
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !(has_cells && is_word_for_a_mark(word)));
    let is_word = |word: &str| distinct(word.chars()) > 2 && word.contains(|c| !"oxphOXPH".contains(c));
    (words().any(is_word) || distinct(words().flat_map(str::chars)) > 3) && !labels::is_ruler(line)
}

/// It counts no further than four.
fn distinct(letters: impl Iterator<Item = char>) -> usize {
    let mut seen = Vec::new();
    for letter in letters.map(|letter| letter.to_ascii_lowercase()) {
        if seen.len() < 4 && !seen.contains(&letter) {
            seen.push(letter);
        }
    }
    seen.len()
}

/// Takes the words from beside each row that has some, and returns their lines.
fn cut_notes(rows: &mut [Line]) -> Vec<usize> {
    let plain = rows.iter().filter(|row| !is_prose(&row.text)).take(MAX_ROWS);
    let marks: String = plain.flat_map(|row| row.text.chars().take(4 * MAX_ROWS)).collect();
    let mut cut = Vec::new();
    for row in rows.iter_mut().filter(|row| is_prose(&row.text)).take(MAX_ROWS) {
        let is_foreign =
            |word: &str| 2 * word.chars().take(MAX_ROWS).filter(|&c| !marks.contains(c)).count() > word.chars().count();
        let is_in_note = |word: &str| ["=", "←"].contains(&word) || word.chars().count() > 1 && is_foreign(word);
        let words = row.text.split_inclusive(is_padding).take(4 * MAX_ROWS);
        let length = words.take_while(|word| !is_in_note(word.trim_end_matches(is_padding))).map(str::len).sum();
        let head = &row.text[..length];
        let head = head.rsplit_once("  ").map_or(head, |(row, _)| if row.trim().is_empty() { head } else { row });
        let is_ornament = row.text.ends_with(head.trim());
        if head.chars().filter(|&c| !is_padding(c)).count() > 2 && !is_ornament {
            row.text.truncate(head.len());
            cut.push(row.number);
        }
    }
    cut
}

/// A row with a word in one of its cells is a mistake, and no title.
fn is_mostly_cells(line: &str) -> bool {
    let cells = || line.split(is_padding).filter(|cell| !cell.is_empty());
    let marks = cells().filter(|cell| cell.chars().count() == 1).count();
    marks > 3 * (cells().count() - marks) && !line.contains('=') && marks < cells().count()
}

/// Moves the lines of prose before and after a drawing to `passed`.
fn trim_prose(rows: &mut Vec<Line>, passed: &mut Vec<usize>) -> Result<(), String> {
    let is_apart = |row: &Line| is_prose(&row.text) && !is_mostly_cells(&row.text);
    let before = rows.iter().take_while(|row| is_apart(row) || rows::is_underline(&row.text)).count();
    passed.extend(rows.drain(..before).map(|row| row.number));
    passed.extend(std::iter::from_fn(|| rows.pop_if(|row| is_apart(row))).map(|row| row.number));
    if let Some(row) = rows.iter().find(|row| is_prose(&row.text)) {
        return Err(row.fault(format!("{} is not part of a board, and a file holds only one", quote(row.text.trim()))));
    }
    if rows.first().is_some_and(|first| rows::is_size(&first.text, rows.len() - 1)) {
        rows.remove(0);
    }
    rows.get(MAX_ROWS).map_or(Ok(()), |row| Err(row.fault(format!("a board has at most {MAX_SIDE} rows"))))
}

/// Whether a file is more like a board than like anything else.
pub fn are_mostly_marks(text: &str) -> bool {
    let lines = || text.lines().map(uncommented).filter(|line| !is_prose(line));
    let signs = || lines().flat_map(str::chars).filter(|&c| !is_padding(c));
    let marks = signs().filter(|&c| "oOxX*._●○".contains(c)).count();
    marks > 2 * (signs().count() - marks) + 2 || text.lines().any(|line| id::is_id(line.trim()))
}
