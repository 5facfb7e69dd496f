use std::collections::HashSet;

use proptest::prelude::*;

use super::super::board::Board;
use super::super::colour::Colour;
use super::super::index::Index;
use super::super::position::End;
use super::super::setup::Setup;
use super::*;
use crate::games::morris::setup::SetupError;
use crate::testing::seeded;

#[test]
fn the_numbers_of_move_sequences_are_the_known_ones() {
    for (rules, known) in [
        (Rules::Standard, [16, 240, 3360, 43_680, 531_648, 6_024_960, 65_614_176]),
        (Rules::LateMills, [16, 240, 3360, 43_680, 524_160, 5_765_760, 57_657_600]),
    ] {
        assert_eq!([1, 2, 3, 4, 5, 6, 7].map(|plies| sequences(after(START, rules, "").state(), rules, plies)), known);
    }
}

#[test]
fn the_numbers_of_reachable_positions_are_the_known_ones() {
    let index = Index::new();
    let images = |state: State| index.images(state.mine).zip(index.images(state.theirs));
    for (rules, known) in [(Rules::Standard, (42_372_745, 1_545_778)), (Rules::LateMills, (45_501_841, 1_648_651))] {
        let least = |state: State| images(state).min().map(|(mine, theirs)| State { mine, theirs, ..state }).unwrap();
        let mut open = vec![(after(START, rules, "").state(), Colour::Red as u8)];
        let mut seen: rustc_hash::FxHashSet<_> = open.iter().copied().collect();
        while let Some((state, turn)) = open.pop() {
            let children = state.moves(rules).into_iter().map(|mv| (least(state.after(mv)), 1 - turn));
            open.extend(children.filter(|&child| seen.insert(child)));
        }
        let orbit =
            |&(state, _): &(State, u8)| 16 / images(state).filter(|&image| image == (state.mine, state.theirs)).count();
        let classes: HashSet<_> = seen.iter().map(|&(state, _)| state).collect();
        assert_eq!((seen.iter().map(orbit).sum::<usize>(), classes.len()), known);
    }
}

#[test]
fn each_refusal_gives_its_reason() {
    let placing = after(START, Rules::Standard, "a5 a1 c5 c1");
    let sliding = after("11012000221022001000", Rules::Standard, "");
    for (position, token, why) in [
        (&placing, "a5", "Invalid move: A5 is occupied"),
        (&placing, "b5", "Invalid move: B5 is not a point on the board"),
        (&placing, "f9", "Invalid format: \"f9\" is not a point"),
        (&placing, "a5-a3", "Invalid move: discs slide only once all are placed"),
        (&placing, "e5", "Invalid move: that makes a mill"),
        (&placing, "e5xc5", "Invalid move: there is no disc of Blue's on C5"),
        (&placing, "e3xa1", "Invalid move: that move takes no disc"),
        (&sliding, "e5", "Invalid move: all discs are placed"),
        (&sliding, "a5-e5", "Invalid move: E5 is not next to A5"),
        (&sliding, "c4-d4", "Invalid move: the disc on C4 is Blue's"),
        (&sliding, "e5-c5", "Invalid move: there is no disc on E5"),
    ] {
        assert!(refusal(position, token).starts_with(why), "{token}: {}", refusal(position, token));
    }
}

#[test]
fn the_rule_sets_differ_on_discs_in_mills_and_on_mills_while_placing() {
    // Red closes the top side by e3-e5. Blue's only discs are a mill; then Blue has one more.
    let (all_milled, one_loose) = ("11000000010002221000", "11002000010002221000");
    assert_eq!(after(all_milled, Rules::Standard, "e3-e5xa1").end(), Some(End::TwoDiscs));
    assert!(refusal(&after(all_milled, Rules::LateMills, ""), "e3-e5xa1").ends_with("takes no disc"));
    assert_eq!(after(all_milled, Rules::LateMills, "e3-e5").end(), None);
    assert!(refusal(&after(one_loose, Rules::Standard, ""), "e3-e5xa1").ends_with("is safe in a mill"));
    assert_eq!(after(START, Rules::LateMills, "a5 a1 c5 c1 e5").setup().total(Colour::Blue), 6);
}

#[test]
fn a_player_who_cannot_move_has_lost() {
    assert_eq!(after("22201010010000000000", Rules::Standard, "").end(), Some(End::Blocked));
}

#[test]
fn the_third_repetition_is_a_draw() {
    let (digits, round) = ("11012000221022001000", "a5-a3 a1-c1 a3-a5 c1-a1 ");
    assert_eq!(after(digits, Rules::Standard, round).end(), None);
    let drawn = after(digits, Rules::Standard, &round.repeat(2));
    assert_eq!((drawn.end(), drawn.legal_moves()), (Some(End::Repetition), vec![]));
    assert_eq!(refusal(&drawn, "a5-a3"), "Invalid move: the game is over");
}

#[test]
fn a_check_reports_every_fault_and_the_discs_in_it() {
    let faults = "11111112000000001101".parse::<Setup>().unwrap().check().unwrap_err();
    let found: Vec<_> = faults.iter().map(|fault| (fault.reason.as_str(), fault.discs)).collect();
    assert_eq!(
        found[..2],
        [("Red has 7 discs; the most is 6", 0x7f), ("Blue has 2 discs, with 1 in hand; play needs 3", 0x80)]
    );
    assert!(found[2].0.starts_with("Red is to move, so must hold"));
}

#[test]
fn a_position_file_may_have_a_title_and_separators() {
    let found = Setup::find("Sunday's game\n\n0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0\n1 1 6 6\n");
    assert_eq!(found, Some(Ok(Setup::start(Board::Six, Colour::Red))));
    assert_eq!(Setup::find(&START[1..]), Some(Err(SetupError::WrongLength(19))));
    assert_eq!(Setup::find("a5 c5"), None);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn play_takes_the_listed_moves_and_no_others(seed: u64, plies in 0..120usize, rule_set in 0..4usize) {
        let rules = Rules::NAMES[rule_set].1;
        let (board, points) = (rules.board(), rules.board().point_count());
        let start = Position::new(&Setup::start(board, Colour::Red), rules).unwrap();
        let (_, position) = random_game(&start, seed, plies * points / 32);
        let legal = position.legal_moves();
        let maybe = || board.every_point().map(Some).chain([None]);
        for (from, takes) in maybe().flat_map(|from| maybe().map(move |takes| (from, takes))) {
            for mv in board.every_point().map(|to| Move { from, to, takes }) {
                prop_assert_eq!(position.clone().play(mv).is_ok(), legal.contains(&mv));
            }
        }
        for mv in legal {
            prop_assert_eq!(board.read_move(&mv.to_string().to_uppercase()), Ok(mv));
        }
        prop_assert_eq!(position.setup().to_string().parse::<Setup>().unwrap().check(), Ok(position.state()));
    }
}
