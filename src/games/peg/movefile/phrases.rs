//! Finds the moves on a line that spells them loosely: in brackets, in columns, or in a sentence.

use super::words::{Role, Word};

/// How a file sets out holes when nothing marks where one move ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grouping {
    /// The holes in one move: 3 if the jumped one is named.
    pub holes: usize,
    /// Whether the first number on a line only counts the moves.
    pub is_counted: bool,
}

/// How many numbers name one hole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    Single,
    /// A row and a column, in either order.
    Paired,
}

/// The more usual come first.
pub const GROUPINGS: [Grouping; 6] = {
    const fn of(holes: usize, is_counted: bool) -> Grouping {
        Grouping { holes, is_counted }
    }
    [of(2, false), of(2, true), of(3, false), of(3, true), of(usize::MAX, false), of(usize::MAX, true)]
};

/// What came between a hole and the one before it.
#[derive(Debug, Clone, Copy, Default)]
struct Gap {
    role: Option<Role>,
    has_words: bool,
    /// Whether a bare list of holes here would be a move.
    is_led: bool,
}

struct Stop {
    name: String,
    gap: Gap,
    /// Whether it is a move by itself.
    is_whole: bool,
}

/// A token for each move. Among prose, holes that make no move are left out.
pub fn tokens(words: &[Word], grouping: Grouping, numbers: Numbers, has_prose: bool) -> Vec<String> {
    let mut stops = stops(words);
    if grouping.is_counted && stops.get(1).is_some_and(|next| next.gap.role <= Some(Role::From)) {
        stops.remove(0);
        stops[0].gap.is_led = true;
    }
    if numbers == Numbers::Paired {
        stops = paired(stops);
    }
    let mut paths: Vec<Vec<Stop>> = Vec::new();
    for stop in stops {
        match paths.last_mut() {
            Some(path) if goes_on(path, &stop, grouping.holes) => path.push(stop),
            _ => paths.push(vec![stop]),
        }
    }
    // A row that is only holes at first has no coincidence there.
    let mut is_bare = true;
    let is_meant = |path: &Vec<Stop>| {
        is_bare &= !path[0].gap.has_words;
        let is_coordinates = path[0].name.len() > 1 && path[0].name.starts_with(char::is_alphabetic);
        !has_prose || is_move(path) || is_bare && is_coordinates
    };
    paths.into_iter().filter(is_meant).map(token).collect()
}

fn stops(words: &[Word]) -> Vec<Stop> {
    // Beside coordinates, a number is a count of something.
    let has_names = words.iter().any(|word| matches!(word, Word::Hole(name) | Word::Move(name) if name.len() > 1));
    let (mut stops, mut gap) = (Vec::new(), Gap { is_led: true, ..Gap::default() });
    for &word in words {
        let name = match word {
            Word::Number(_) if has_names => continue,
            Word::Direction(_) if stops.is_empty() || gap.role == Some(Role::To) && gap.has_words => continue,
            Word::Direction(_) if gap.has_words && !gap.is_led && gap.role.is_none() => continue,
            Word::Number(name) | Word::Hole(name) | Word::Move(name) => name,
            Word::Direction(way) => {
                gap.role = Some(Role::To);
                way
            }
            _ => {
                gap = widened(gap, word);
                continue;
            }
        };
        stops.push(Stop {
            name: name.to_owned(),
            gap: std::mem::take(&mut gap),
            is_whole: matches!(word, Word::Move(_)),
        });
    }
    stops
}

fn widened(gap: Gap, word: Word) -> Gap {
    match word {
        Word::Link(role) => Gap { role: Some(role), has_words: true, ..gap },
        Word::Dash => Gap { role: gap.role.or(Some(Role::To)), ..gap },
        Word::Lead => Gap { is_led: true, ..gap },
        _ => Gap { role: None, has_words: true, is_led: false },
    }
}

/// Makes one stop of each two numbers.
fn paired(stops: Vec<Stop>) -> Vec<Stop> {
    let is_number = |stop: &Stop| stop.name.bytes().all(|byte| byte.is_ascii_digit());
    let mut pairs: Vec<Stop> = Vec::new();
    for stop in stops {
        let is_apart = |first: &Stop| stop.gap.role.map_or(stop.gap.has_words, |role| Some(role) != first.gap.role);
        match pairs.last_mut() {
            Some(first) if is_number(first) && is_number(&stop) && !is_apart(first) => {
                first.name = format!("{},{}", first.name, stop.name);
            }
            _ => pairs.push(stop),
        }
    }
    pairs
}

fn goes_on(path: &[Stop], next: &Stop, holes: usize) -> bool {
    let has_landed = path[1..].iter().any(|stop| stop.gap.role == Some(Role::To));
    let began_elsewhere = path.len() == 1 && path[0].gap.has_words && path[0].gap.role > Some(Role::From);
    match next.gap.role {
        _ if next.is_whole || path[0].is_whole => false,
        Some(Role::From) => began_elsewhere,
        Some(Role::To) if path[0].gap.role == Some(Role::To) && path[1..].iter().any(is_origin) => false,
        Some(Role::Over | Role::To) => true,
        None => !next.gap.has_words && !has_landed && path.len() < holes && !path[1..].iter().any(is_origin),
    }
}

fn is_origin(stop: &Stop) -> bool {
    stop.gap.role == Some(Role::From)
}

fn is_move(path: &[Stop]) -> bool {
    let is_linked = path[1..].iter().any(|stop| stop.gap.role.is_some());
    path[0].is_whole || path.len() > 1 && (is_linked || path[0].gap.is_led)
}

/// The holes in the order that the peg passes them.
fn token(mut path: Vec<Stop>) -> String {
    match path.iter().map(|stop| stop.gap.role).collect::<Vec<_>>()[..] {
        [_, Some(Role::From), ..] => path.swap(0, 1),
        [_, Some(Role::To), Some(Role::Over)] => path.swap(1, 2),
        _ => {}
    }
    path.into_iter().map(|stop| stop.name).collect::<Vec<_>>().join("-")
}
