//! Works out what the marks of a drawing mean, by weighing each thing that they could.

use std::str::FromStr;

use super::drawing::Drawing;
use super::spacing::{is_triangle, lay_out};
use super::{KnownFormat, MARKS};
use crate::engine::reading::fit::{Choice, Fit, choose};
use crate::engine::reading::notes::Noted;
use crate::engine::text::{escape, listed, quote};
use crate::games::peg::board::{Board, MAX_SIDE};
use crate::games::peg::lattice::Lattice;
use crate::games::peg::position::Position;

/// A peg, a hole, and two for off the board.
const MAX_MARKS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Peg,
    Hole,
    Off,
}

impl Role {
    fn is_usual_for(self, mark: &str) -> bool {
        let usual = match self {
            Self::Peg => "o * x 1 p @ # + ● • ⬤ ◉ ⚫ 🔴 peg marble true",
            Self::Hole => ". o 0 2 - _ h e · ○ ◯ ⚪ hole empty false",
            Self::Off => "_ # - . x 0 2 9 -1 ⬛ none null nan off wall invalid",
        };
        usual.split(' ').any(|own| own.eq_ignore_ascii_case(mark))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Legend {
    Standard,
    /// Every other mark is off the board. The hole's mark is empty if holes are left blank.
    Custom {
        peg: String,
        hole: String,
    },
}

impl Legend {
    pub fn role(&self, mark: &str) -> Option<Role> {
        match (self, mark) {
            (Self::Standard, "o" | "O" | "*") => Some(Role::Peg),
            (Self::Standard, ".") => Some(Role::Hole),
            (Self::Standard, _) => ["_", "#"].contains(&mark).then_some(Role::Off),
            (Self::Custom { peg, .. }, _) if peg == mark => Some(Role::Peg),
            (Self::Custom { hole, .. }, _) => Some(if hole == mark { Role::Hole } else { Role::Off }),
        }
    }

    pub fn has_blank_holes(&self) -> bool {
        matches!(self, Self::Custom { hole, .. } if hole.is_empty())
    }

    /// As the flag takes it.
    fn flag(&self) -> String {
        match self {
            Self::Standard => format!("--{MARKS} 'o,.'"),
            Self::Custom { peg, hole } => format!("--{MARKS} '{},{}'", escape(peg), escape(hole)),
        }
    }
}

/// The peg's mark and then the hole's: `x,o` or `xo`.
impl FromStr for Legend {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_matches('\'');
        let side_by_side =
            || text.char_indices().nth(1).filter(|_| text.chars().count() == 2).map(|(at, _)| text.split_at(at));
        match text.split_once([',', ' ']).or_else(side_by_side) {
            Some((peg, hole)) if !peg.is_empty() && peg != hole.trim() => {
                Ok(Self::Custom { peg: peg.into(), hole: hole.trim().into() })
            }
            _ => Err(format!("{} is not a peg's mark and then a hole's, as in x,o", quote(text))),
        }
    }
}

type Attempt = (Legend, Board);

/// The board, and the key that gave it. If it `is_ours`, the standard key has no rival.
pub fn weigh(drawing: &Drawing, known: &KnownFormat, is_ours: bool) -> Result<(Noted<Board>, Legend), String> {
    if let Some(legend) = &known.legend {
        return Ok((Noted::plain(lay_out(drawing, legend, known.lattice)?), legend.clone()));
    }
    let marks = distinct_marks(drawing);
    let standard = lay_out(drawing, &Legend::Standard, known.lattice);
    let mut attempts: Vec<_> = standard.iter().map(|board| (Legend::Standard, board.clone())).collect();
    for legend in possible_keys(drawing, &marks).filter(|_| !is_ours || standard.is_err()) {
        attempts.extend(lay_out(drawing, &legend, known.lattice).ok().filter(has_a_jump).map(|board| (legend, board)));
    }
    let weighed = attempts.into_iter().map(|attempt| (fit(drawing, &marks, &attempt), attempt)).collect();
    let ((legend, board), rival) = match choose(weighed, |a, b| a.1 == b.1) {
        None if marks.iter().filter(|mark| Legend::Standard.role(mark).is_none()).count() > 1 => {
            let marks = listed(marks.iter().map(|mark| quote(mark)).collect(), "and");
            return Err(format!(
                "no meaning of {marks} makes a board with a jump: give the peg's and the hole's with --{MARKS}"
            ));
        }
        None => return standard.map(|board| (Noted::plain(board), Legend::Standard)),
        Some(Choice::Ambiguous(a, b)) => return Err(both(&a.0, &b.0)),
        Some(Choice::Clear(best)) => (best, None),
        Some(Choice::Likelier(best, rival)) => (best, Some(rival.0)),
    };
    // Our own marks the wrong way round are as likely to be a finished game.
    if legend.role(".") == Some(Role::Peg) && standard.is_ok() {
        return Err(both(&Legend::Standard, &legend));
    }
    let doubt = rival.filter(|_| !has_a_jump(&board));
    let is_assumed = legend != Legend::Standard || marks.contains(&"#") || doubt.is_some();
    let mut notes = Vec::from_iter(is_assumed.then(|| meanings(&legend, &marks)));
    notes.extend(doubt.map(|rival| format!("That leaves no jump. It also fits {}.", rival.flag())));
    notes.extend(lattice_note(&board).filter(|_| known.lattice.is_none()).map(str::to_owned));
    Ok((Noted { value: board, notes }, legend))
}

/// It stops at one more than a board may have.
fn distinct_marks<'a>(drawing: &Drawing<'a>) -> Vec<&'a str> {
    let mut marks = Vec::new();
    for placed in &drawing.placed_marks {
        if marks.len() <= MAX_MARKS && !marks.contains(&placed.mark) {
            marks.push(placed.mark);
        }
    }
    marks
}

/// A stray mark is a mistake, so one for off the board must be where such a mark would be.
fn possible_keys(drawing: &Drawing, marks: &[&str]) -> impl Iterator<Item = Legend> {
    let is_standard_off = |mark| Legend::Standard.role(mark) == Some(Role::Off);
    let may_be_off = move |mark| drawing.corners(mark) > 0 && drawing.is_rectangular();
    let may_be_hole = move |mark| !is_standard_off(mark) || !drawing.is_at_a_side(mark);
    let is_possible = move |&(peg, hole): &(&str, &str)| {
        let others: Vec<_> = marks.iter().copied().filter(|&mark| mark != peg && mark != hole).collect();
        let are_off = others.iter().copied().all(is_standard_off) || matches!(others[..], [only] if may_be_off(only));
        peg != hole && peg != "_" && are_off
    };
    let is_small = marks.len() <= MAX_MARKS && drawing.placed_marks.len() <= 4 * MAX_SIDE * MAX_SIDE;
    let holes = move || marks.iter().copied().filter(move |&mark| may_be_hole(mark)).chain([""]);
    let pairs = marks.iter().filter(move |_| is_small).flat_map(move |&peg| holes().map(move |hole| (peg, hole)));
    pairs.filter(is_possible).map(|(peg, hole)| Legend::Custom { peg: peg.into(), hole: hole.into() })
}

fn has_a_jump(board: &Board) -> bool {
    Position::new(board.clone()).open_jumps().next().is_some()
}

/// A board fits the rules if there is a game in it. Among those, the usual meanings of marks win.
fn fit(drawing: &Drawing, marks: &[&str], (legend, board): &Attempt) -> Fit {
    let (pegs, holes) = (board.start.count_ones() as usize, board.holes().len());
    let with_role = |role| marks.iter().copied().filter(move |mark| legend.role(mark) == Some(role));
    let usual = [Role::Peg, Role::Hole, Role::Off]
        .into_iter()
        .filter(|&role| with_role(role).any(|mark| role.is_usual_for(mark)));
    let placed_marks = [
        (2, usual.count()),
        (1, usize::from(2 * pegs > holes)),
        (2, with_role(Role::Off).filter(|mark| drawing.corners(mark) == 4).count()),
        (-2, with_role(Role::Off).filter(|mark| !drawing.is_at_a_side(mark)).count()),
        (-2, with_role(Role::Peg).skip(1).count()),
    ];
    let likelihood: i32 = placed_marks.iter().map(|&(weight, times)| weight * times as i32).sum();
    let is_a_game = pegs > 1 && pegs < holes;
    Fit::of_whole_lines(is_a_game.into()).with_likelihood(2 * likelihood + i32::from(*legend == Legend::Standard))
}

fn both(a: &Legend, b: &Legend) -> String {
    let (a, b) = (a.flag(), b.flag());
    format!(
        "cannot tell which mark is a peg: give the peg's and then the hole's, as {a} or {b}, or on a line \"{MARKS}: \""
    )
}

fn meanings(legend: &Legend, marks: &[&str]) -> String {
    let meaning = |(role, words): (Role, &str)| {
        let own: Vec<_> = marks.iter().filter(|mark| legend.role(mark) == Some(role)).map(|mark| quote(mark)).collect();
        let blank = (role == Role::Hole && legend.has_blank_holes()).then(|| format!("a gap as {words}"));
        blank.or((!own.is_empty()).then(|| format!("{} as {words}", own.join(" or "))))
    };
    let roles = [(Role::Peg, "a peg"), (Role::Hole, "an empty hole"), (Role::Off, "off the board")];
    format!("Read {}.", roles.into_iter().filter_map(meaning).collect::<Vec<_>>().join(", "))
}

fn lattice_note(board: &Board) -> Option<&'static str> {
    let cells: Vec<_> = board.holes().iter().map(|hole| (hole.row as usize, hole.col as usize, false)).collect();
    match board.lattice {
        Lattice::Triangle => Some("Read as a triangular board."),
        _ => is_triangle(&cells).then_some("Read as a square board. It also fits --lattice triangle."),
    }
}
