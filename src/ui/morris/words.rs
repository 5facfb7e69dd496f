//! What the screen says about Morris.

use crate::engine::history::History;
use crate::games::morris::board::{Colour, DISCS, Points, points};
use crate::games::morris::position::{End, Position};
use crate::games::morris::state::{Move, Rules};
use crate::ui::help::{Manual, legal_here};
use crate::ui::screen::Button;
use crate::ui::view::{BREAK, Ending, Fact, Layout};

pub fn manual(game: &Position) -> Manual {
    let mills = match game.rules {
        Rules::Standard => "Mills count while placing too. A disc in a mill can be taken only when all are in mills.",
        Rules::LateMills => {
            "These are the late-mills rules: mills count only once sliding begins, and a disc in a mill is never taken."
        }
    };
    let example = legal_here(game);
    Manual {
        rules: vec![
            "Red and Blue take turns to place six discs each. Then they take turns to slide a disc along a line \
             to the next point, if it is empty."
                .to_owned(),
            format!("Three in a row along a side is a mill, and takes one of the other player's discs. {mills}"),
            "You lose with two discs left, or with no move. The same position for the third time is a draw. \
             \"Wins in 7\" counts both players' turns."
                .to_owned(),
        ],
        moves: vec![
            ("Type", format!("A point to place, or two with a dash to slide; then x and a point to take.{example}")),
            ("Arrows", "Enter places or picks up a disc; an arrow then slides it.".to_owned()),
            ("Click", "A point, or a disc and then a ringed point. Dragging works too.".to_owned()),
        ],
        words: &[("edit", "Set up a position, and analyze it")],
    }
}

pub fn take_one(takeable: Points) -> String {
    let names: Vec<_> = points(takeable).map(|point| point.to_string()).collect();
    format!("take a disc marked x: {}", names.join(", "))
}

pub fn describe(colour: Colour, mv: Move) -> String {
    let takes = mv.takes.map_or(String::new(), |taken| format!(", makes a mill and takes {}", taken.name()));
    match mv.from {
        Some(from) => format!("{colour} slides {} to {}{takes}.", from.name(), mv.to.name()),
        None => format!("{colour} places on {}{takes}.", mv.to.name()),
    }
}

pub fn facts(history: &History<Position>, computer: Option<Colour>, layout: Layout) -> Vec<Fact> {
    let is_narrow = layout == Layout::Narrow;
    let (game, setup) = (history.now(), history.now().setup());
    let who = match computer {
        Some(computer) if computer == game.turn() => " (computer)",
        Some(_) => " (you)",
        None => "",
    };
    let disc = |colour: Colour| ['●', '■'][colour as usize];
    let (turn, phase) = match (game.end(), game.state().is_placing()) {
        (Some(_), _) => ("-".to_owned(), "ended"),
        (None, is_placing) => {
            let shape = if is_narrow { format!(" {}", disc(game.turn())) } else { String::new() };
            (format!("{}{shape}{who}", game.turn()), if is_placing { "placing" } else { "sliding" })
        }
    };
    let (turn, phase) = (("Turn", turn), ("Phase", phase.to_owned()));
    let [red, blue] = if layout == Layout::Words { ["Red ", "Blue "] } else { ["●", "■"] };
    let both = |of: &dyn Fn(Colour) -> usize| format!("{red}{} {blue}{}", of(Colour::Red), of(Colour::Blue));
    let hands = ("In hand", both(&|colour| setup.hands[colour as usize].into()));
    let taken = ("Taken off", both(&|colour| usize::from(DISCS) - setup.total(colour)));
    let (mut facts, listed) = if is_narrow {
        (vec![turn, phase, BREAK, hands, taken, BREAK], 2)
    } else {
        (vec![turn, phase, ("", "● Red   ■ Blue".to_owned()), hands, taken, BREAK], 6)
    };
    let latest = history.played().iter().enumerate().skip(history.at().saturating_sub(listed));
    facts.extend(latest.map(|(at, mv)| {
        let first = history.start().turn();
        ("", format!("{:>2}. {} {mv}", at + 1, disc(if at.is_multiple_of(2) { first } else { first.other() })))
    }));
    facts
}

pub fn ending(history: &History<Position>, computer: Option<Colour>) -> Option<Ending> {
    let (end, loser) = (history.now().end()?, history.now().turn());
    let text = match end {
        End::TwoDiscs => format!("{} wins: {loser} has only two discs left.", loser.other()),
        End::Blocked => format!("{} wins: {loser} has no legal move.", loser.other()),
        End::Repetition => "It is a draw: the same position has come three times.".to_owned(),
    };
    let well_done = end != End::Repetition && computer != Some(loser.other());
    let (won, moves) = (well_done && computer.is_some(), history.at().div_ceil(2));
    Some(Ending { well_done, won, text, left: None, moves, offer: Some(Button::word("review")) })
}
