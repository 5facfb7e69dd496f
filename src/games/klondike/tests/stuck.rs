use std::collections::{HashSet, VecDeque};

use super::super::notation::Move;
use super::super::outlook::{is_stuck, way_forward};
use super::super::players::Strategy;
use super::super::solver::line::to_moves;
use super::solver::{fingerprint, verdict};
use super::*;
use crate::engine::coach::Finding;
use crate::engine::movefile::ReadAs;
use crate::testing::random_game;

fn has_progressed(from: &Position, to: &Position) -> bool {
    to.visible().down != from.visible().down || to.visible().cards_home() > from.visible().cards_home()
}

/// Tries every legal move, with none of the solver's short cuts.
fn can_progress(start: &Position) -> Option<bool> {
    let (mut open, mut seen) = (VecDeque::from([start.clone()]), HashSet::new());
    while let Some(position) = open.pop_front() {
        for mv in position.legal_moves() {
            let mut next = position.clone();
            next.play(mv).unwrap();
            if has_progressed(start, &next) {
                return Some(true);
            } else if seen.len() > 1500 {
                return None;
            }
            open.extend(seen.insert(fingerprint(&next)).then_some(next));
        }
    }
    Some(false)
}

#[test]
fn a_game_with_thousands_of_idle_arrangements_is_stuck() {
    let reading = dealt(49, 1).read(&crate::testing::text("klondike-stuck-49.txt"), &ReadAs::default());
    assert!(reading.faults.is_empty() && is_stuck(reading.end.visible()));
}

#[test]
fn a_game_is_stuck_although_the_stock_could_be_turned_for_ever() {
    let ends = (1..=12).map(|number| Strategy::Smart.play(&dealt(number, 3)).1);
    let lost: Vec<_> = ends.filter(|end| !end.visible().is_won()).collect();
    assert!(lost.len() >= 3);
    for end in lost {
        assert!(is_stuck(end.visible()) && end.legal_moves().contains(&Move::Draw));
        assert_eq!(verdict(&end, 1_000_000), Some("loss"));
    }
}

/// Each game makes random moves, and then whatever progress it can, until it is stuck or won.
#[test]
fn stuck_is_said_whenever_and_only_when_no_progress_is_possible() {
    let (mut lost, mut confirmed) = (0, 0);
    for number in 1..=1200u64 {
        let passes = [None, None, Some(1), Some(3), None][number as usize % 5];
        let rules = Rules { draw: [1, 3][number as usize % 2], passes };
        let (_, mut position) = random_game(&Position::new(Deal::numbered(number.into()), rules), number, 60);
        while position.visible().talon.contains(&None) {
            position.play(Move::Draw).unwrap();
        }
        while !position.visible().is_won() && !is_stuck(position.visible()) {
            let Finding::Win(steps) = way_forward(&position.peek()) else { panic!("deal {number} is undecided") };
            let before = position.clone();
            to_moves(&before, &steps).into_iter().for_each(|mv| position.play(mv).unwrap());
            assert!(has_progressed(&before, &position), "deal {number}");
        }
        if !position.visible().is_won() {
            let plainly = can_progress(&position);
            assert_ne!(plainly, Some(true), "deal {number}");
            (lost, confirmed) = (lost + 1, confirmed + usize::from(plainly.is_some()));
        }
    }
    assert!(lost > 600 && confirmed > 400, "{confirmed} of {lost}");
}
