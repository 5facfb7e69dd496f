//! Works out which mark in a drawing is a peg, which an empty hole, and which off the board.
//!
//! A drawing of `x` and `o`, or of `1`, `0` and `2`, does not say. So each possible legend is tried, the boards that
//! result are scored, and the best is taken. If two different boards tie, the file is refused as ambiguous.
//! So is a drawing such as `..o.`, which is either a new game with dots for pegs, or a finished one in our own marks.

use super::drawing::Drawing;
use super::legend::{Legend, Meaning};
use super::spacing::{is_triangle, lay_out};
use super::{Author, BoardFileError, KnownFormat};
use crate::engine::reading::fit::{Choice, Fit, choose};
use crate::engine::reading::notes::Noted;
use crate::games::peg::board::{Board, MAX_SIDE};
use crate::games::peg::lattice::Lattice;
use crate::games::peg::position::Position;

/// A peg, a hole, and two for off the board.
const MAX_DISTINCT_MARKS: usize = 4;
/// Four times the largest board, which leaves room for a wide border. A larger drawing is not worth guessing at.
const MAX_PLACED_MARKS: usize = 4 * MAX_SIDE * MAX_SIDE;

// The points for each piece of evidence about a legend. All but the last are even, so the last only breaks a tie.
/// For each of the three meanings that is drawn with a usual mark.
const USUAL_MARK: i32 = 4;
/// Most boards start nearly full.
const MOSTLY_PEGS: i32 = 2;
/// For each off-board mark that fills all four corners, as around a cross.
const OFF_BOARD_AT_CORNERS: i32 = 4;
/// For each off-board mark that never begins or ends a row.
const OFF_BOARD_ONLY_INSIDE: i32 = -4;
/// For each peg's mark after the first, as when the standard legend takes both `o` and `*` for pegs.
const EXTRA_PEG_MARK: i32 = -4;
const STANDARD_LEGEND: i32 = 1;

/// A legend, and the board that it makes of the drawing.
struct Candidate {
    legend: Legend,
    board: Board,
}

/// The board in a drawing, with notes on what was assumed, and the legend that gave it.
pub fn interpret(drawing: &Drawing, known: &KnownFormat) -> Result<(Noted<Board>, Legend), BoardFileError> {
    let guesser = LegendGuesser { drawing, marks: distinct_marks(drawing), lattice: known.lattice };
    if let Some(legend) = &known.legend {
        guesser.check_off_board_marks(legend)?;
        let value = lay_out(drawing, legend, known.lattice)?;
        let explanation = guesser.has_other_off_board_mark(legend).then(|| legend.explain(&guesser.marks));
        let notes = explanation.into_iter().chain(guesser.lattice_note(&value));
        return Ok((Noted { notes: notes.collect(), value }, legend.clone()));
    }
    let (best, runner_up) = guesser.choose_best()?;
    let notes = guesser.notes(&best, runner_up);
    Ok((Noted { value: best.board, notes }, best.legend))
}

/// The different marks, in order of appearance. It stops at one more than a board may have.
fn distinct_marks<'a>(drawing: &Drawing<'a>) -> Vec<&'a str> {
    let mut marks = Vec::new();
    for placed in &drawing.placed_marks {
        if marks.len() <= MAX_DISTINCT_MARKS && !marks.contains(&placed.mark) {
            marks.push(placed.mark);
        }
    }
    marks
}

struct LegendGuesser<'a> {
    drawing: &'a Drawing<'a>,
    marks: Vec<&'a str>,
    lattice: Option<Lattice>,
}

impl LegendGuesser<'_> {
    /// The best candidate, and the legend of a less likely one that the rules alone could not rule out.
    fn choose_best(&self) -> Result<(Candidate, Option<Legend>), BoardFileError> {
        let (mut candidates, standard_error) = match self.try_legend(Legend::Standard) {
            Ok(standard) => (vec![standard], None),
            Err(error) => (Vec::new(), Some(error)),
        };
        let is_standard_valid = standard_error.is_none();
        if self.drawing.author == Author::Unknown || !is_standard_valid {
            let custom = self.custom_legends().into_iter().filter_map(|legend| self.try_legend(legend).ok());
            candidates.extend(custom.filter(|candidate| has_a_jump(&candidate.board)));
        }
        let scored = candidates.into_iter().map(|candidate| (self.score(&candidate), candidate)).collect();
        let (best, runner_up) = match choose(scored, |a, b| a.board == b.board) {
            Some(Choice::Clear(best)) => (best, None),
            Some(Choice::Likelier(best, runner_up)) => (best, Some(runner_up.legend)),
            Some(Choice::Ambiguous(a, b)) => return Err(BoardFileError::AmbiguousMarks(a.legend, b.legend)),
            None => return Err(self.explain_failure(standard_error)),
        };
        self.check_for_doubt(&best, runner_up.as_ref(), is_standard_valid)?;
        Ok((best, runner_up))
    }

    /// Some legends are too doubtful to take, even when they are the likeliest.
    fn check_for_doubt(
        &self,
        best: &Candidate,
        runner_up: Option<&Legend>,
        is_standard_valid: bool,
    ) -> Result<(), BoardFileError> {
        let Legend::Custom { peg, hole } = &best.legend else { return Ok(()) };
        let ambiguous = |other: &Legend| Err(BoardFileError::AmbiguousMarks(other.clone(), best.legend.clone()));
        // A new game shows which mark is its one hole. In a game under way, a blank, `_` or `#` may as well be off the
        // board.
        let is_under_way = !(best.board.all() & !best.board.start).is_power_of_two();
        let is_doubtful = is_under_way && [peg, hole].into_iter().any(|mark| is_usually_off_board(mark));
        match runner_up {
            // With dots for pegs, a new game looks just like a finished one in the standard marks.
            _ if is_standard_valid && peg == "." => ambiguous(&Legend::Standard),
            Some(other) if is_doubtful && self.has_other_off_board_mark(&best.legend) => ambiguous(other),
            // With no frame, a hole at the edge would look just like the space around the board.
            _ if is_doubtful && hole.is_empty() && self.drawing.blank_cells.is_empty() => {
                Err(BoardFileError::UnmarkedHoles)
            }
            _ => Ok(()),
        }
    }

    /// Whether a legend puts any mark off the board besides the standard ones.
    fn has_other_off_board_mark(&self, legend: &Legend) -> bool {
        !legend.marks_for(Meaning::OffBoard, &self.marks).into_iter().all(is_standard_off_board)
    }

    /// Even when the player has named the peg's mark and the hole's, a stray one must not pass for a missing hole.
    fn check_off_board_marks(&self, legend: &Legend) -> Result<(), BoardFileError> {
        let is_other = |mark: &str| legend.meaning(mark) == Some(Meaning::OffBoard) && !is_standard_off_board(mark);
        let padding = self.marks.iter().filter(|mark| is_other(mark)).max_by_key(|mark| self.drawing.corners(mark));
        let padding = padding.filter(|mark| self.drawing.corners(mark) > 0);
        match self.drawing.placed_marks.iter().find(|placed| is_other(placed.mark) && Some(&placed.mark) != padding) {
            Some(stray) => Err(self.drawing.rows[stray.row].fault(BoardFileError::StrayMark(stray.mark.to_owned()))),
            None => Ok(()),
        }
    }

    fn try_legend(&self, legend: Legend) -> Result<Candidate, BoardFileError> {
        Ok(Candidate { board: lay_out(self.drawing, &legend, self.lattice)?, legend })
    }

    /// One unknown mark is probably a typo in a standard drawing, and the standard legend's error names its line.
    fn explain_failure(&self, standard_error: Option<BoardFileError>) -> BoardFileError {
        let unknown_marks = self.marks.iter().filter(|mark| Legend::Standard.meaning(mark).is_none()).count();
        match standard_error {
            Some(error) if unknown_marks <= 1 => error,
            _ => BoardFileError::NoLegendFits(self.marks.iter().map(|&mark| mark.to_owned()).collect()),
        }
    }

    /// Each plausible choice of one mark for the pegs, and another mark or a blank for the holes.
    fn custom_legends(&self) -> Vec<Legend> {
        let mut legends = Vec::new();
        if self.marks.len() > MAX_DISTINCT_MARKS || self.drawing.placed_marks.len() > MAX_PLACED_MARKS {
            return legends;
        }
        // Nobody draws a peg as `_`, and taking it for one would fill the corners of a standard drawing.
        for &peg in self.marks.iter().filter(|&&mark| mark != "_") {
            let hole_marks = self.marks.iter().copied().filter(|&mark| mark != peg && self.could_be_hole(mark));
            for hole in hole_marks.chain([""]) {
                if self.could_rest_be_off_board(peg, hole) {
                    legends.push(Legend::Custom { peg: peg.to_owned(), hole: hole.to_owned() });
                }
            }
        }
        legends
    }

    /// At the end of a row, `_` and `#` keep their standard meaning.
    fn could_be_hole(&self, mark: &str) -> bool {
        !(is_standard_off_board(mark) && self.drawing.is_at_a_side(mark))
    }

    /// A stray mark is a typo, and must not pass for a missing hole. So the marks besides `peg` and `hole` must be
    /// the standard ones for off the board, or be one mark that pads the corners of a rectangle.
    fn could_rest_be_off_board(&self, peg: &str, hole: &str) -> bool {
        let rest: Vec<_> = self.marks.iter().copied().filter(|&mark| mark != peg && mark != hole).collect();
        let pads_corners = |mark| self.drawing.corners(mark) > 0 && self.drawing.is_rectangular();
        match rest[..] {
            // A blank, `_` or `#` is off the board itself, unless another mark plainly is.
            [only] if [peg, hole].into_iter().any(is_usually_off_board) && !is_standard_off_board(only) => {
                Meaning::OffBoard.is_usual_for(only) && self.drawing.is_around_the_rest(only)
            }
            [only] if pads_corners(only) => true,
            _ => rest.into_iter().all(is_standard_off_board),
        }
    }

    /// A board with a game in it, so with two pegs and a hole, beats one without. Among equals, the likelier legend
    /// wins.
    fn score(&self, Candidate { legend, board }: &Candidate) -> Fit {
        let (pegs, holes) = (board.start.count_ones() as usize, board.holes().len());
        let is_a_game = pegs > 1 && pegs < holes;
        let likelihood = self.likelihood(legend) + if 2 * pegs > holes { MOSTLY_PEGS } else { 0 };
        Fit::of_whole_file(is_a_game, likelihood)
    }

    fn likelihood(&self, legend: &Legend) -> i32 {
        let mut points = if *legend == Legend::Standard { STANDARD_LEGEND } else { 0 };
        for meaning in Meaning::ALL {
            if legend.marks_for(meaning, &self.marks).iter().any(|mark| meaning.is_usual_for(mark)) {
                points += USUAL_MARK;
            }
        }
        for mark in legend.marks_for(Meaning::OffBoard, &self.marks) {
            if self.drawing.corners(mark) == 4 {
                points += OFF_BOARD_AT_CORNERS;
            } else if !self.drawing.is_at_a_side(mark) {
                points += OFF_BOARD_ONLY_INSIDE;
            }
        }
        let extra_peg_marks = legend.marks_for(Meaning::Peg, &self.marks).len().saturating_sub(1);
        points + EXTRA_PEG_MARK * extra_peg_marks as i32
    }

    /// Tells the player of each guess. `#` counts as one, since it is also a usual mark for a peg.
    fn notes(&self, best: &Candidate, runner_up: Option<Legend>) -> Vec<String> {
        let alternative = runner_up.filter(|_| !has_a_jump(&best.board));
        let mut notes = Vec::new();
        if best.legend != Legend::Standard || self.marks.contains(&"#") || alternative.is_some() {
            notes.push(best.legend.explain(&self.marks));
        }
        if let Some(alternative) = alternative {
            notes.push(format!("That leaves no jump. It also fits {}.", alternative.as_flag()));
        }
        notes.extend(self.lattice_note(&best.board));
        notes
    }

    /// There is none if the lattice was given, or for a square board that could be nothing else.
    fn lattice_note(&self, board: &Board) -> Option<String> {
        // Only the shape matters here, so no cell has a peg.
        let cells: Vec<_> = board.holes().iter().map(|hole| (hole.row as usize, hole.col as usize, false)).collect();
        match board.lattice {
            _ if self.lattice.is_some() => None,
            Lattice::Triangle => Some("Read as a triangular board.".to_owned()),
            _ if is_triangle(&cells) => Some("Read as a square board. It also fits --lattice triangle.".to_owned()),
            _ => None,
        }
    }
}

fn is_standard_off_board(mark: &str) -> bool {
    Legend::Standard.meaning(mark) == Some(Meaning::OffBoard)
}

/// An empty mark is a blank.
fn is_usually_off_board(mark: &str) -> bool {
    mark.is_empty() || is_standard_off_board(mark)
}

fn has_a_jump(board: &Board) -> bool {
    Position::new(board.clone()).open_jumps().next().is_some()
}
