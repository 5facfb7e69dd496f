//! The marks of a drawing and where they stand, before it is known what they mean.

use super::BoardFileError;
use super::Line;
use crate::engine::reading::tokens::whole;
use crate::games::peg::board::MAX_SIDE;
use crate::games::peg::error::BoardError;

/// No board is this wide, however it is spaced.
const MAX_WIDTH: usize = 32 * MAX_SIDE;
const WORDS: &str = "-1 peg marble true hole empty false none null nan off wall invalid";

#[derive(Clone, Copy)]
pub struct PlacedMark<'a> {
    pub mark: &'a str,
    pub row: usize,
    pub col: usize,
}

pub struct Drawing<'a> {
    pub rows: &'a [Line],
    /// In reading order, without the blanks.
    pub placed_marks: Vec<PlacedMark<'a>>,
}

impl<'a> Drawing<'a> {
    /// The marks may stand side by side, be spaced out, or be in cells.
    pub fn of(rows: &'a [Line]) -> Result<Self, BoardFileError> {
        let has_cells = rows.iter().any(|row| row.text.trim_matches(is_padding).contains(is_separator));
        let has_words = rows.iter().any(|row| row.text.split_whitespace().any(is_word_for_a_mark));
        let mut placed_marks = Vec::new();
        for (row, line) in rows.iter().enumerate() {
            let text = line.text.trim_end_matches(is_padding);
            if text.chars().nth(MAX_WIDTH).is_some() {
                return Err(line.fault(BoardError::TooManyColumns));
            }
            let marks: Vec<_> = match () {
                () if has_cells => text.split(is_separator).collect(),
                () if has_words => text.split_whitespace().collect(),
                () => text.trim_start_matches(is_separator).matches(|c| c != EMOJI_STYLE).collect(),
            };
            for (col, mark) in
                marks.iter().map(|mark| whole(mark.trim_matches(|c| is_padding(c) || c == EMOJI_STYLE))).enumerate()
            {
                if mark.chars().count() > 1 && !is_word_for_a_mark(mark) {
                    return Err(line.fault(BoardFileError::CrowdedCell(mark.to_owned())));
                }
                placed_marks.extend((!mark.is_empty()).then_some(PlacedMark { mark, row, col }));
            }
        }
        Ok(Self { rows, placed_marks })
    }

    pub fn by_row(&self) -> impl Iterator<Item = &[PlacedMark<'a>]> {
        self.placed_marks.chunk_by(|a, b| a.row == b.row)
    }

    /// How many ends of the first row and of the last have this mark.
    pub fn corners(&self, mark: &str) -> usize {
        let outer = self.by_row().next().into_iter().chain(self.by_row().last());
        outer.flat_map(|row| [row[0], row[row.len() - 1]]).filter(|placed| placed.mark == mark).count()
    }

    pub fn is_at_a_side(&self, mark: &str) -> bool {
        self.by_row().any(|row| row[0].mark == mark || row[row.len() - 1].mark == mark)
    }

    /// Whether its rows begin and end together, so that no blank is off the board.
    pub fn is_rectangular(&self) -> bool {
        let ends = |row: &[PlacedMark]| (row[0].col, row[row.len() - 1].col);
        self.by_row().all(|row| Some(ends(row)) == self.by_row().next().map(ends))
    }
}

/// It follows a sign that is to be drawn in colour.
const EMOJI_STYLE: char = '\u{fe0f}';

pub fn is_word_for_a_mark(word: &str) -> bool {
    WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '|' | '│' | '║')
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || is_separator(c) || c == '"'
}
