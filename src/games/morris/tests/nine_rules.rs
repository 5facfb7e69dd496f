use super::super::position::End;
use super::super::setup::Setup;
use super::*;
use crate::engine::movefile::ReadAs;
use crate::testing::table;

/// Red has a7, d7 and a1, and is to move. Blue has b6, f6, b2 and f2.
const THREE_AGAINST_FOUR: &str = "1102020000000000002021001000";

fn why_not(position: &str) -> String {
    position.parse().and_then(|setup| Position::new(&setup, Rules::Nine)).unwrap_err().to_string()
}

#[test]
fn the_numbers_of_move_sequences_are_the_known_ones() {
    let start = after(NINE_START, Rules::Nine, "").state();
    let counts = [1, 2, 3, 4, 5, 6].map(|plies| sequences(start, Rules::Nine, plies));
    assert_eq!(counts, [24, 552, 12_144, 255_024, 5_140_800, 99_274_176]);
    for row in table("nine-positions.tsv") {
        let state = after(&row[0], Rules::Nine, "").state();
        assert_eq!([1, 3].map(|plies| sequences(state, Rules::Nine, plies).to_string()), row[1..3], "{}", row[0]);
    }
}

#[test]
fn only_three_discs_fly_and_only_by_rules_that_have_flying() {
    let flown = after(THREE_AGAINST_FOUR, Rules::Nine, "a1-g7xb6");
    // Two of the flights make a mill, and have a choice of three discs to take.
    assert_eq!(flown.legal_moves().len(), 3 * 18 + 2 * 2);
    assert!(refusal(&after(THREE_AGAINST_FOUR, Rules::Nine, "a1-c3"), "b6-e5").ends_with("along a line"));
    assert!(refusal(&after(THREE_AGAINST_FOUR, Rules::NineNoFlying, ""), "a1-g7xb6").ends_with("along a line"));
}

#[test]
fn a_hundred_plies_with_no_capture_are_a_draw() {
    let mut position = after(THREE_AGAINST_FOUR, Rules::Nine, "");
    for plies in 0..100 {
        assert_eq!(position.end(), None, "{plies}");
        let is_new = |after: &Position| !position.earlier().contains(&after.state());
        let next = children(&position).find(|after| after.earlier().len() > plies && is_new(after));
        position = next.unwrap();
    }
    assert_eq!((position.end(), position.legal_moves()), (Some(End::NoCapture), vec![]));
    assert_eq!(analysis(&position, 100).grade.label(), "D");
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    assert!(why_not("1111111111222000000000001000").starts_with("Red has 10 discs; the most is 9"));
    assert!(
        why_not("1200000000000000000000001177").starts_with("Red cannot have lost 1 disc, as Blue has placed only 2")
    );
    assert!(why_not("0000000000000000000000002199").starts_with("digit 25, the turn"));
    assert_eq!(why_not(START), "the position is of Six Men's Morris, but the rules nine are not");
}

#[test]
fn sanmills_positions_are_read_ring_by_ring() {
    let setup: Setup = "***O**@*/@****@*O/OO@***@O b m p 5 0 5 0".parse().unwrap();
    assert_eq!(setup.to_string(), "1111200002020020012000000000");
    assert!(
        why_not("***O**@*/@****@*O/OO@***@O b m p 6 0 5 0").ends_with("gives Red 6 on the board, but its rings have 5")
    );
    assert!(why_not("***O**@*/@****@*O/OO@***@O b m r 5 0 5 0").contains("in the middle of a move"));
    assert!(why_not("***O**@*/@****@*O/OO@***@ b m p 5 0 5 0").contains("three rings of eight"));
}

#[test]
fn a_record_is_not_begun_on_the_other_board() {
    let read = |start, rules, record| after(start, rules, "").read(record, &ReadAs::default());
    let (nine, six) = ("1. d2 f4\n2. b4 d6\n", "1. b4 d2\n2. a5 c1\n");
    assert_eq!(
        (read(NINE_START, Rules::Nine, nine).moves.len(), read(START, Rules::Standard, six).moves.len()),
        (4, 4)
    );
    for reading in [read(START, Rules::Standard, nine), read(NINE_START, Rules::Nine, six)] {
        assert!(reading.moves.is_empty() && reading.faults[0].to_string().contains("Men's Morris"));
    }
}
