use proptest::prelude::*;

use super::super::hole::{Hole, Jump};
use super::super::movefile::read;
use super::super::notation::{self, Notation};
use super::*;
use crate::engine::movefile::{OnFault, ReadAs, Reading};
use crate::engine::text::decode;
use crate::testing::{bytes, files, random_game, seeded};

fn sample(name: &str, on_fault: OnFault) -> Reading<Position> {
    on_board("english")
        .read(&decode(&bytes(&format!("peg-files/{name}"))).unwrap(), &ReadAs { on_fault, notation: None })
}

#[test]
fn one_solution_reads_the_same_in_eleven_spellings() {
    let solved: Vec<_> = files("peg-files").into_iter().filter(|n| n.starts_with("solved")).collect();
    assert_eq!(solved.len(), 11);
    for name in solved {
        let Reading { end, faults, .. } = sample(&name, OnFault::Stop);
        assert_eq!((faults, end.jumps(), end.moves(), end.is_won()), (vec![], 31, 28, true), "{name}");
    }
}

#[test]
fn a_bad_move_stops_the_reading_with_its_line_token_and_reason() {
    for (name, kept, fault) in [
        ("bad-empty-origin.txt", 2, "line 3, \"d2-d4\": Invalid move: there is no peg in D2"),
        ("bad-knight.txt", 0, "line 1, \"dx\": Invalid move: C2 to D4 is not a straight jump over one hole"),
        ("bad-typo.txt", 3, "line 4, \"d9-d7\": Invalid format: D9 is outside the grid, A1 to G7"),
    ] {
        let reading = sample(name, OnFault::Stop);
        assert_eq!((reading.moves.len(), reading.faults[0].to_string().as_str()), (kept, fault));
    }
}

#[test]
fn skipping_reports_the_bad_token_and_carries_on() {
    let reading = sample("bad-typo.txt", OnFault::Skip);
    assert_eq!((reading.faults.len(), reading.end.is_won()), (1, true));
}

#[test]
fn prose_and_empty_files_have_no_moves() {
    for text in ["", "# nothing yet\n", "we were in the middle of a game"] {
        assert_eq!(on_board("english").read(text, &ReadAs::default()).faults[0].reason, "no moves found");
    }
}

#[test]
fn a_spreadsheet_of_moves_is_read() {
    for text in ["move,from,to\n1,d2,d4\n2,d5,d3\n", "d2\tdown\nd5 U\n", "5 17\n24 10\n", "1;d2d4\n2;d5d3"] {
        let reading = on_board("english").read(text, &ReadAs::default());
        assert_eq!((reading.end, reading.faults), (after("english", "d2-d4 d5-d3"), vec![]), "{text}");
    }
}

#[test]
fn two_legal_readings_are_both_named() {
    // Holes 11 and 13 are in the third row; as row and column they are in the first.
    let start = on_board("5x3:PPHPPPPPPPPPHPP");
    let reason = &start.read("11-13", &ReadAs::default()).faults[0].reason;
    assert!(reason.contains("numbers (a3-c3)") && reason.contains("row-column (a1-c1)"), "{reason}");
    assert!(reason.contains("--notation"));
    assert_eq!(start.write_line(&read(&start, "11-13", Some(Notation::RowColumn), OnFault::Stop).moves), "a1-c1");
}

fn spell(position: &Position, jump: Jump, notation: Notation) -> String {
    let index = |hole| position.board().index(hole).unwrap();
    let each = |name: &dyn Fn(Hole) -> String| format!("{}-{}", name(jump.from), name(jump.to));
    match notation {
        Notation::Directions => notation::shortest(position, jump),
        Notation::Coordinates => position.write(jump).to_uppercase(),
        Notation::Letters => each(&|hole| "abcdefghijklmnopxPONMLKJIHGFEDCBA"[index(hole)..][..1].to_owned()),
        Notation::Numbers => each(&|hole| (index(hole) + 1).to_string()),
        Notation::RowColumn => each(&|hole| format!("{}{}", hole.row + 1, hole.col + 1)),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_notation_survives_a_round_trip(
        seed: u64,
        notation in prop::sample::select(Notation::ALL.to_vec()),
        between in prop::sample::select(vec![" ", ", ", ";", "\n", "\n\n", "\t"]),
        within in prop::sample::select(vec!["-", " -> ", "→", " – ", "*"]),
    ) {
        let start = on_board("english");
        let (moves, _) = random_game(&start, seed, 31);
        let tokens: Vec<_> = moves.iter().map(|&jump| spell(&start, jump, notation).replace('-', within)).collect();
        for told in [None, Some(notation)] {
            let reading = read(&start, &tokens.join(between), told, OnFault::Stop);
            prop_assert_eq!((&reading.moves, reading.faults), (&moves, vec![]));
        }
    }
}
