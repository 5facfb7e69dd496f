//! Plays move files through the rules, and writes the logs that they read back.

use std::fmt::{self, Display};

use serde::Serialize;

use super::game::{Game, MAX_MOVES, Refusal};
use super::pairs::Pairs;
use super::start::to_pairs;
use super::text::excerpt;
use super::tokens::{Row, is_number};

const HEADER: &str = "soliterm ";
/// A file with this many bad tokens is not a move list, so the reader gives up.
const MAX_FAULTS: usize = 1000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum OnFault {
    #[default]
    Stop,
    Skip,
}

/// How the player wants a move file read.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ReadAs {
    pub on_fault: OnFault,
    /// A notation's name as the player gave it. Only the game that reads the file knows its notations.
    pub notation: Option<String>,
}

/// A bad token. A fault of the whole file has line 0 and no token.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fault {
    pub line: usize,
    pub token: String,
    pub reason: String,
}

impl Fault {
    pub fn of_file(reason: impl Display) -> Self {
        Self { line: 0, token: String::new(), reason: reason.to_string() }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.reason),
            line => write!(f, "line {line}, \"{}\": {}", self.token, self.reason),
        }
    }
}

/// The legal moves in a file, the position that they lead to, and what else was there.
#[derive(Debug, Clone)]
pub struct Reading<G: Game> {
    pub moves: Vec<G::Move>,
    pub end: G,
    pub faults: Vec<Fault>,
}

impl<G: Game> Reading<G> {
    pub fn refused(from: &G, reason: impl Display) -> Self {
        Self { moves: Vec::new(), end: from.clone(), faults: vec![Fault::of_file(reason)] }
    }
}

/// Plays all of a token's moves, or none.
pub fn play_token<G: Game>(
    position: &mut G,
    token: &str,
    parse: impl Fn(&G, &str) -> Result<Vec<G::Move>, Refusal>,
) -> Result<Vec<G::Move>, Refusal> {
    let moves = parse(position, token)?;
    if let [only] = moves[..] {
        position.play(only).map_err(Refusal::illegal)?;
    } else {
        let mut after = position.clone();
        moves.iter().try_for_each(|&mv| after.play(mv)).map_err(Refusal::illegal)?;
        *position = after;
    }
    Ok(moves)
}

pub fn read<G: Game>(
    from: &G,
    rows: &[Row],
    on_fault: OnFault,
    parse: impl Fn(&G, &str) -> Result<Vec<G::Move>, Refusal>,
) -> Reading<G> {
    let mut reading = Reading { moves: Vec::new(), end: from.clone(), faults: Vec::new() };
    let body = rows.iter().skip_while(|row| is_title(from, row));
    for (line, token) in body.flat_map(|row| row.tokens.iter().map(|token| (row.line, token))) {
        if reading.moves.len() >= MAX_MOVES || reading.faults.len() >= MAX_FAULTS {
            let limits = format!("a file may have {MAX_MOVES} moves and {MAX_FAULTS} bad tokens");
            reading.faults.push(Fault::of_file(format!("stopped at line {line}: {limits}")));
            break;
        }
        match play_token(&mut reading.end, token, &parse) {
            Ok(moves) => reading.moves.extend(moves),
            Err(why) => {
                reading.faults.push(Fault { line, token: excerpt(token), reason: why.to_string() });
                if on_fault == OnFault::Stop {
                    break;
                }
            }
        }
    }
    if reading.moves.is_empty() && reading.faults.is_empty() {
        return Reading::refused(from, "no moves found");
    }
    reading
}

/// A title has a real word in it, and nothing that could be a move but for a bare number.
fn is_title<G: Game>(game: &G, row: &Row) -> bool {
    let has_word = |token: &String| token.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 2);
    let could_move = |token: &String| !is_number(token) && game.parse(token).is_ok();
    row.tokens.iter().any(has_word) && !row.tokens.iter().any(could_move)
}

/// A move file that names its own start.
pub fn write_log<G: Game>(start: &G::Start, game: &G, moves: &[G::Move]) -> String {
    let lines = moves.iter().map(|&mv| game.write(mv) + "\n");
    format!("# {HEADER}{}\n", to_pairs(start)) + &lines.collect::<String>()
}

/// The start that a log names, if `text` is a log.
pub fn logged_start(text: &str) -> Option<Result<Pairs, String>> {
    text.lines().find_map(|line| {
        let comment = line.trim_start_matches([' ', '\t', '"']).strip_prefix('#')?.trim_start();
        let (mark, rest) = comment.split_at_checked(HEADER.len())?;
        let names_game = rest.trim_start().to_ascii_lowercase().starts_with("game=");
        let rest = rest.trim_end_matches([' ', '\t', '"', ',', ';']);
        (mark.eq_ignore_ascii_case(HEADER) && names_game).then(|| rest.to_ascii_lowercase().parse())
    })
}
