use std::collections::HashSet;
use std::hash::Hash;

use super::super::outlook::{finish, is_stuck};
use super::super::players::Strategy;
use super::super::solver::solve;
use super::*;
use crate::engine::coach::Finding;
use crate::engine::search::Search;

/// The verdict, once a winning line has been played through the rules.
pub fn verdict(position: &Position, budget: u64) -> Option<&'static str> {
    match solve(position, &mut Search::unmonitored(budget)) {
        Finding::Win(line) => {
            let (mut end, mut seen) = (position.clone(), HashSet::new());
            for mv in line {
                end.play(mv).unwrap();
                assert!(seen.insert(fingerprint(&end)), "the line comes back to a position");
            }
            assert!(end.visible().is_won());
            Some("win")
        }
        Finding::Loss => Some("loss"),
        Finding::Unknown => None,
    }
}

pub fn fingerprint(position: &Position) -> impl Hash + Eq + use<> {
    let seen = position.visible();
    // A pile runs downwards, so the set of its cards gives their order.
    let pile = |at: usize| (seen.down[at], seen.up[at].iter().map(|card| card.bit()).sum::<u64>());
    let mut piles: [_; 7] = std::array::from_fn(pile);
    piles.sort_unstable();
    (piles, seen.homes, seen.drawn, seen.turns_left())
}

#[test]
fn no_reference_deal_gets_a_wrong_verdict() {
    for draw in [1, 3] {
        let mut decided = 0;
        for (case, deal) in reference("klondike-verdicts.jsonl") {
            if let Some(found) = verdict(&Position::new(deal, Rules { draw, passes: None }), 1_000_000) {
                assert_eq!(found, case[format!("draw{draw}")], "{case}");
                decided += 1;
            }
        }
        assert!(decided >= 195, "only {decided} decided for draw {draw}");
    }
}

/// Tries every legal move, with none of the solver's short cuts.
fn exhaustively(start: &Position) -> Option<&'static str> {
    let (mut open, mut seen) = (vec![start.clone()], HashSet::new());
    while let Some(position) = open.pop() {
        if position.visible().is_won() {
            return Some("win");
        } else if seen.len() > 10_000 {
            return None;
        }
        for mv in position.legal_moves().into_iter().rev() {
            let mut next = position.clone();
            next.play(mv).unwrap();
            open.extend(seen.insert(fingerprint(&next)).then_some(next));
        }
    }
    Some("loss")
}

#[test]
fn the_solver_agrees_with_plain_search_in_mid_game_and_with_limited_passes() {
    let mut compared = 0;
    for number in 1..=120u8 {
        let rules =
            Rules { draw: [1, 3][usize::from(number % 2)], passes: [None, Some(1), Some(3)][usize::from(number % 3)] };
        let start = Position::new(Deal::numbered(number.into()), rules);
        let line = Strategy::Simple.play(&start).0;
        let position = after(start.clone(), &start.write_line(&line[..line.len() * 3 / 4]));
        if let (Some(expected), Some(found)) = (exhaustively(&position), verdict(&position, 200_000)) {
            assert_eq!(found, expected, "deal {number}");
            assert!(expected == "loss" || !is_stuck(position.visible()));
            compared += 1;
        }
    }
    assert!(compared >= 60, "{compared}");
}

#[test]
fn a_spent_budget_is_unknown() {
    assert_eq!(verdict(&dealt(1, 3), 5), None);
}

#[test]
fn a_game_finishes_by_itself_only_once_nothing_is_hidden() {
    let (mut position, mut finishes) = (dealt(2, 1), 0);
    let Finding::Win(line) = solve(&position, &mut Search::unmonitored(1_000_000)) else { panic!("deal 2 wins") };
    for mv in line {
        let rest = finish(&position);
        assert_eq!(rest.is_some(), position.visible().down == [0; 7]);
        if let Some(rest) = rest {
            assert!(after(position.clone(), &position.write_line(&rest)).visible().is_won());
            finishes += 1;
        }
        position.play(mv).unwrap();
    }
    assert!(finishes > 0);
}
