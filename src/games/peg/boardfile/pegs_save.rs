//! A game saved by Simon Tatham's Pegs: lines of `KEY:length:value`.

use super::BoardFileError;
use super::Line;
use crate::engine::reading::notes::Noted;
use crate::engine::text::count;
use crate::games::peg::board::Board;
use crate::games::peg::id;

pub fn is_one(text: &str) -> bool {
    text.trim_start().starts_with("SAVEFILE:")
}

/// The board as it stood when it was saved. None if `text` is not such a file.
pub fn read(text: &str) -> Option<Result<Noted<Board>, BoardFileError>> {
    let field = |(line, number): (&str, usize)| {
        let (key, rest) = line.split_once(':')?;
        Some((key.trim().to_owned(), Line::new(number, rest.split_once(':')?.1.trim())))
    };
    is_one(text).then(|| board(&text.lines().zip(1..).filter_map(field).collect::<Vec<_>>()))
}

fn board(fields: &[(String, Line)]) -> Result<Noted<Board>, BoardFileError> {
    let find = |key| {
        fields.iter().find(|(own, _)| own == key).map(|(_, line)| line).ok_or(BoardFileError::SaveLacksField(key))
    };
    let (game, size, first) = (find("GAME")?, find("CPARAMS").or(find("PARAMS"))?, find("DESC"));
    if game.text != "Pegs" {
        return Err(game.fault(BoardFileError::SaveOfOtherGame(game.text.clone())));
    }
    let first = first?;
    let read = |marks: &[u8]| {
        id::read(&format!("{}:{}", size.text, String::from_utf8_lossy(marks))).map_err(|why| first.fault(why))
    };
    let mut marks = first.text.as_bytes().to_vec();
    read(&marks)?;
    let width = size.text.split(['x', 'X']).next().and_then(|width| width.parse().ok()).unwrap_or(1);
    let states = find("STATEPOS").ok().and_then(|line| line.text.parse::<usize>().ok()).unwrap_or(usize::MAX);
    let mut jumps = 0;
    for (key, line) in fields.iter().filter(|(key, _)| key == "MOVE" || key == "RESTART").take(states.saturating_sub(1))
    {
        if key == "RESTART" {
            (marks, jumps) = (first.text.as_bytes().to_vec(), 0);
        } else {
            jump(&mut marks, width, &line.text)
                .ok_or_else(|| line.fault(BoardFileError::IllegalSavedJump(line.text.clone())))?;
            jumps += 1;
        }
    }
    let note = (jumps > 0).then(|| format!("Took the board as it stood after the save's {}.", count(jumps, "jump")));
    Ok(Noted { value: read(&marks)?, notes: Vec::from_iter(note) })
}

/// Plays `x,y-x,y`.
fn jump(marks: &mut [u8], width: usize, text: &str) -> Option<()> {
    let numbers: Option<Vec<_>> =
        text.split([',', '-']).map(|number| number.parse::<u8>().ok().map(usize::from)).collect();
    let [x, y, to_x, to_y] = numbers?[..] else { return None };
    let is_straight = matches!((x.abs_diff(to_x), y.abs_diff(to_y)), (0, 2) | (2, 0)) && x.max(to_x) < width;
    let (from, to) = (y * width + x, to_y * width + to_x);
    let holes = marks.get_disjoint_mut([from, (from + to) / 2, to]).ok().filter(|_| is_straight)?;
    let is_legal = holes.iter().map(|mark| **mark).eq(*b"PPH");
    is_legal.then(|| holes.into_iter().zip(*b"HHP").for_each(|(mark, after)| *mark = after))
}
