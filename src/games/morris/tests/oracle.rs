use super::super::opponent::Level;
use super::super::oracle::Oracle;
use super::super::position::End;
use super::super::state::Move;
use super::*;
use crate::engine::rng::Rng;
use crate::engine::search::Verdict;
use crate::testing::random_game;

#[test]
fn a_move_that_repeats_a_position_for_the_third_time_is_a_draw() {
    let position = after("01110210202000000000", Rules::Standard, "d4-c4 c5-a5 c4-d4 a5-c5 d4-c4 c5-a5 c4-d4");
    let moves = Oracle::new(solved(Rules::Standard), &position).moves();
    let repeating = moves.iter().find(|(mv, _)| mv.to_string() == "a5-c5").unwrap();
    assert_eq!(repeating.1.verdict(), Verdict::Draw);
}

/// Whether the player to move can force a win within so many plies, by the rules alone.
fn wins_within(position: &Position, plies: u8) -> bool {
    let is_lost = |after: &Position| match after.end() {
        Some(end) => end != End::Repetition,
        None => plies >= 3 && children(after).all(|reply| wins_within(&reply, plies - 2)),
    };
    children(position).any(|after| is_lost(&after))
}

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(|mv| {
        let mut after = position.clone();
        after.play(mv).unwrap();
        after
    })
}

#[test]
fn after_any_shuffling_its_wins_are_those_that_the_rules_give() {
    let (table, start) = (solved(Rules::Standard), after(START, Rules::Standard, ""));
    let mut mended = 0;
    for seed in 0..4000 {
        let (mut position, mut rng) = (random_game(&start, seed, 14 + seed as usize % 40).1, Rng::new(seed));
        // Each side slides a disc and slides it back, and then again, stopping at some point.
        let (there, _) = random_game(&position, seed, 2);
        let back = there.iter().map(|mv| Move { from: Some(mv.to), to: mv.from.unwrap_or(mv.to), takes: None });
        let shuffle: Vec<_> = there.iter().copied().chain(back).collect();
        _ = shuffle.iter().cycle().take(4 + rng.below(4)).try_for_each(|&mv| position.play(mv));

        let value = Oracle::new(table, &position).value();
        let quick = value.plies().filter(|&plies| value.verdict() == Verdict::Win && plies <= 5);
        assert_eq!([1, 3, 5].into_iter().find(|&plies| wins_within(&position, plies)), quick, "{seed}");
        if position.end().is_none() && value != table.value(position.state()) {
            mended += 1;
            let mut plies = 0;
            while let Some(mv) =
                Level::Perfect.choose(&Oracle::new(table, &position), &mut rng).filter(|_| value.plies().is_some())
            {
                position.play(mv).unwrap();
                plies += 1;
            }
            assert_eq!(value.plies().unwrap_or(0), plies, "{seed}");
        }
    }
    assert!(mended >= 20, "{mended}");
}
