use std::collections::HashSet;

use proptest::prelude::*;

use super::super::boardfile::KnownFormat;
use super::super::name::BoardName;
use super::super::sheet::Sheet;
use super::super::solver::{OnLoss, solve};
use super::super::start::Start;
use super::super::{boardfile, id, notation};
use super::*;
use crate::engine::rng::{Rng, digest};
use crate::engine::search::{Search, Verdict};
use crate::engine::start::{self, Start as _, StartContext};
use crate::engine::stats::StatsKey;
use crate::testing::{seeded, table};

fn read(text: &str) -> Result<Board, String> {
    boardfile::read(text, &KnownFormat::default()).map(|board| board.value).map_err(|error| error.to_string())
}

#[test]
fn named_boards_match_the_reference_table() {
    for row in table("peg-boards.tsv") {
        let [name, best, finish, rows, line] = &row[..] else { panic!("{row:?}") };
        let mut expected = read(&rows.replace('/', "\n")).unwrap();
        expected.goal = notation::hole(&expected, finish)
            .map_or(Goal::Anywhere(best.parse().unwrap()), |hole| Goal::Pattern(expected.bit(hole)));
        assert_eq!(on_board(name).board(), &expected, "{name}");
        assert!(after(name, line).is_won(), "{name}");
    }
}

#[test]
fn a_grid_reads_the_same_however_it_is_saved() {
    for text in [
        "_o_\no.o\n_oo",
        "My board\n\n# by the window\n    *\n   *.*\n\n    **   # last row\n",
        "  O\nO . O\n  O O\n",
        ",o,\no,.,o\n,o,o\n,,\n",
        "\"_o_\"\n\"o.o\";\n\"_oo\"",
        "3x3:OPOPHPOPP\n",
    ] {
        assert_eq!(id::write(&read(text).unwrap()), "3x3:OPOPHPOPP", "{text}");
    }
}

#[test]
fn a_bad_board_is_refused_with_its_line_and_cause() {
    for (text, why) in [
        ("ooo\noxo\n".to_owned(), "line 2: \"x\" is not part of a board"),
        ("xxx\no.o\n".to_owned(), "line 1: \"x\" is not part of a board"),
        ("o".repeat(17), "line 1: a board has at most 16 columns"),
        ("o.\n".repeat(17), "line 17: a board has at most 16 rows"),
        ("oooooooooooo.\n".repeat(10), "line 10: a board has at most 128 holes"),
        ("# empty".to_owned(), "there is no board in it"),
        ("3x3:PPH".to_owned(), "line 1: a 3x3 game ID needs 9 letters, but has 3"),
        ("3x1:PPQ".to_owned(), "line 1: row 1 of the game ID has \"Q\""),
    ] {
        let found = read(&text).unwrap_err();
        assert!(found.starts_with(why), "{found}");
    }
}

#[test]
fn empty_replaces_the_holes_and_finish_sets_the_goal() {
    let moved = on_board("english empty=c1");
    assert!(moved.has_peg(Hole::new(3, 3)) && !moved.has_peg(Hole::new(2, 0)));
    assert_eq!(moved.board().goal, Goal::ONE_PEG);
    assert_eq!(on_board("english empty=c1 finish=C7").board().goal, Goal::Pattern(moved.board().bit(Hole::new(2, 6))));
}

#[test]
fn a_file_can_give_its_lattice_and_its_goal() {
    let start = |text: &str| start::to_pairs(&Start::drawn(&read(text).unwrap())).to_string();
    for (text, settings) in [
        ("oo.\n.o.\nGoal: c1, a2", "3x2:PPHHPH finish=c1,a2"),
        ("Lattice = Diagonal\noo.\n.o.\n\nGOAL\n..o\no..\n", "3x2:PPHHPH lattice=diagonal finish=c1,a2"),
        ("Goal: leave as few as you can\noo.\ngoal: 2 pegs", "3x1:PPH finish=any:2"),
        ("lattice: triangle\n  .\n o o\no o o\ngoal: 1", "3x3:HOOPPOPPP lattice=triangle finish=1"),
        ("lattice: triangle\n.\noo\nooo", "3x3:HOOPPOPPP lattice=triangle"),
    ] {
        assert_eq!(start(text), format!("game=peg board={settings}"));
    }
    for (text, why) in [
        ("lattice: round\noo.", "line 1: lattice must be square or"),
        ("oo.\ngoal: d1", "line 2: \"d1\" is not a hole"),
        ("oo.\ngoal:\n.o", "line 2: the goal is not drawn on the same holes"),
        ("oo.\ngoal:\n...", "line 2: the goal has no pegs"),
        ("oo.\ngoal:", "line 2: no goal is drawn"),
    ] {
        let found = read(text).unwrap_err();
        assert!(found.starts_with(why), "{found}");
    }
}

#[test]
fn a_day_goes_only_with_its_own_puzzle() {
    let read = |text| {
        let start = start::parse::<Start>(text).map_err(|error| error.to_string())?;
        Ok::<_, String>((start.board.to_string(), start.variant().to_string()))
    };
    assert_eq!(read("board=daily day=2026-12-24"), Ok(("random:20261224".into(), "daily".into())));
    assert_eq!(read("board=random:20261224"), Ok(("random:20261224".into(), "random".into())));
    assert!(read("board=random:7 day=2026-12-24").unwrap_err().contains("is not the daily puzzle"));
    assert!(read("board=daily day=2026-13-01").unwrap_err().contains("is not a day"));
}

#[test]
fn a_number_gives_the_same_puzzle_in_every_release() {
    let written = |number: u64| id::write(on_board(&format!("random:{number}")).board());
    assert_eq!(written(1), "7x7:OOHHHOOOPPPPPOHPPPPPHHHPHPHHHPPPPPHOPPPPPOOOHHHOO");
    assert_eq!(
        digest((0..200).chain([20_261_225, u64::MAX]).flat_map(|number| written(number).into_bytes())),
        14_600_372_245_851_050_062
    );
}

#[test]
fn puzzles_are_solvable_and_varied() {
    let puzzles: Vec<_> = (1..=100).map(|number| on_board(&format!("random:{number}"))).collect();
    for puzzle in &puzzles {
        assert!(puzzle.pegs_left() >= 8);
        assert_eq!(solve(puzzle, OnLoss::FindFewest, &mut Search::unmonitored(2_000_000)).verdict, Verdict::Win);
    }
    assert!(puzzles.iter().map(|puzzle| puzzle.board().size()).collect::<HashSet<_>>().len() >= 5);
    assert!(puzzles.iter().map(|puzzle| id::write(puzzle.board())).collect::<HashSet<_>>().len() >= 95);
}

#[test]
fn the_daily_puzzle_follows_the_date_and_owes_nothing_to_chance() {
    let daily = |day: &str, seed| {
        Start::on(BoardName::Today)
            .resolved(&mut StartContext { today: day.parse().unwrap(), rng: &mut Rng::new(seed) })
    };
    assert_eq!(daily("2026-12-25", 1).board.to_string(), "random:20261225");
    assert_eq!(daily("2026-12-25", 1), daily("2026-12-25", 2));
    assert_eq!(daily("2026-12-24", 1).board.to_string(), "random:20261224");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_board_survives_its_file_its_link_and_the_editors_sheet(seed: u64, side in 2..9i8) {
        let board = random_board(seed, side);
        prop_assert_eq!(read(&boardfile::write(&board)), Ok(board.clone()));
        let link = start::to_pairs(&Start::drawn(&board)).to_string();
        prop_assert_eq!(start::parse::<Start>(&link).unwrap().layout(), Ok(board.clone()));
        let mut sheet = Sheet::of(&board);
        for _ in 0..3 {
            prop_assert_eq!(sheet.board(), Ok(board.clone()));
            sheet.grow().unwrap();
        }
    }

    #[test]
    fn any_grid_gives_its_game_id_and_is_read_back_from_it(rows in prop::collection::vec("[o.][o._]{0,6}[o.]", 1..9)) {
        let rows = [rows, vec!["oo.".to_owned()]].concat();
        let cols = rows.iter().map(String::len).max().unwrap();
        let padded: String = rows.iter().map(|row| format!("{row:_<cols$}")).collect();
        let letters = padded.replace('o', "P").replace('.', "H").replace('_', "O");
        let game_id = format!("{cols}x{}:{letters}", rows.len());
        let board = read(&format!("lattice: square\n{}", rows.join("\n"))).unwrap();
        prop_assert_eq!(id::write(&board), game_id.clone());
        prop_assert_eq!(id::read(&game_id), Ok(board));
    }

    #[test]
    fn noise_is_refused_or_survives_its_game_id(text in "[o*._ ,#x\n]{0,80}") {
        if let Ok(board) = read(&text) {
            prop_assert_eq!(id::read(&id::write(&board)), Ok(Board::new(Lattice::Square, &board.holes().iter().map(|&hole| (hole, board.start & board.bit(hole) != 0)).collect::<Vec<_>>())));
        }
    }
}
