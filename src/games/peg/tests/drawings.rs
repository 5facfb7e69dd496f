use proptest::prelude::*;

use super::super::boardfile::{self, KnownFormat};
use super::super::{catalog, grid, id};
use super::*;
use crate::engine::reading::notes::Noted;
use crate::testing::{random_game, seeded};

const ENGLISH: [&str; 7] = ["__ooo__", "__ooo__", "ooooooo", "ooo.ooo", "ooooooo", "__ooo__", "__ooo__"];

fn read(text: &str) -> Noted<Board> {
    boardfile::read(text, &KnownFormat::default()).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

fn is_like(board: &Board, named: &str) -> bool {
    let other = on_board(named).board().clone();
    (board.lattice, board.holes(), board.start) == (other.lattice, other.holes(), other.start)
}

/// Each row, with the marks for a peg, a hole and off the board.
fn in_marks(rows: &[&str], marks: [&str; 3], between: &str) -> Vec<String> {
    let mark = |c| marks["o._".find(c).unwrap_or(2)];
    rows.iter().map(|row| row.chars().map(mark).collect::<Vec<_>>().join(between)).collect()
}

#[test]
fn any_consistent_marks_give_the_same_board() {
    let sets = [
        ["X", "O", " "],
        ["X", "0", "-"],
        ["*", "-", " "],
        ["#", ".", " "],
        ["o", ".", "#"],
        ["O", "o", " "],
        ["1", "0", "2"],
        ["1", "2", "0"],
        ["2", "1", "0"],
        ["*", "o", "."],
        ["P", "H", "O"],
        ["o", "_", " "],
        ["@", "o", "#"],
        ["x", " ", " "],
        ["o", " ", "#"],
        ["🔴", "⚪", "⬛"],
        ["a", "b", "c"],
        ["1", "0", " "],
    ];
    for marks in sets {
        for between in ["", " ", "  ", ",", ", ", "\t", " | "] {
            let text = in_marks(&ENGLISH, marks, between).join("\n");
            let found = read(&text);
            assert!(is_like(&found.value, "english") && found.notes[0].starts_with("Read "), "{text}\n{found:?}");
        }
    }
    for marks in [["1", "0", "-1"], ["True", "False", "None"], ["peg", "empty", "null"]] {
        for between in [" ", ", "] {
            assert!(is_like(&read(&in_marks(&ENGLISH, marks, between).join("\n")).value, "english"), "{marks:?}");
        }
    }
}

#[test]
fn a_drawing_is_taken_out_of_whatever_it_is_wrapped_in() {
    let (digits, spaced) = (in_marks(&ENGLISH, ["1", "0", "2"], ", "), in_marks(&ENGLISH, ["o", ".", " "], " "));
    let each = |rows: &[String], wrap: fn(usize, &str) -> String| -> String {
        rows.iter().enumerate().map(|(at, row)| wrap(at, row) + "\n").collect()
    };
    for text in [
        format!("board = [\n{}]", each(&digits, |_, row| format!("    [{row}],"))),
        format!("{{\"board\": [[{}]]}}", digits.join("], [")),
        format!("[\"{}\",\n \"{}\"]", spaced[0], spaced[1..].join("\",\n \"")),
        in_marks(&ENGLISH, ["1.0", "0.0", "2.0"], ";").join("\n"),
        format!("7 7\n{}", ENGLISH.join("\n")),
        ENGLISH.join("/"),
        format!("English\n=======\n\n~~~text\n{}\n~~~\nJump to the middle.", ENGLISH.join("\n")),
        format!("+---------------+\n{}+---------------+", each(&spaced, |_, row| format!("| {row} |"))),
        format!("  0 1 2 3 4 5 6\n{}", each(&spaced, |at, row| format!("{at} {row}"))),
        format!("{}  a b c d e f g", each(&spaced, |at, row| format!("{} {row}", 7 - at))),
        format!("#########\n{}#########", each(&in_marks(&ENGLISH, ["o", ".", "#"], ""), |_, row| format!("#{row}#"))),
        format!("###\n# English\n# ooo\n###\n{}", each(&spaced, |at, row| format!("{row} # {at}"))),
        each(&spaced, |at, row| format!("{row}{}", ["   o = peg", "", "", " <- centre"].get(at).unwrap_or(&""))),
        format!("https://example.org/pegs.html#{}", id::write(on_board("english").board()).replace(':', "cross%3A")),
    ] {
        assert!(is_like(&read(&text).value, "english"), "{text}");
    }
}

#[test]
fn a_triangle_is_known_by_its_shape() {
    for text in [
        "        .\n      o   o\n    o   o   o\n  o   o   o   o\no   o   o   o   o",
        "____.____\n___o_o___\n__o_o_o__\n_o_o_o_o_\no_o_o_o_o",
        "      .\n    o  o\n   o  o  o\n o  o  o  o\no  o  o  o  o",
        "0\n1 1\n1 1 1\n1 1 1 1\n1 1 1 1 1",
        "[[0], [1, 1], [1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1, 1]]",
        "lattice: triangle\n.\no o\no o o\no o o o\no o o o o",
    ] {
        assert!(is_like(&read(text).value, "triangle"), "{text}");
    }
    let steps = read(".\noo\nooo");
    assert_eq!((steps.value.lattice, steps.notes.concat().contains("--lattice triangle")), (Lattice::Square, true));
}

#[test]
fn a_slip_in_a_drawing_is_not_taken_for_a_mark() {
    for (row, wrong) in [(0, "__oxo__"), (2, "ooo0ooo"), (6, "x_ooo__")] {
        let mut rows = ENGLISH;
        rows[row] = wrong;
        let why = boardfile::read(&rows.join("\n"), &KnownFormat::default()).unwrap_err().to_string();
        assert!(why.starts_with(&format!("line {}: ", row + 1)), "{why}");
    }
    let spoilt = in_marks(&ENGLISH, ["1", "0", "2"], ",").join("\n").replacen('2', "error", 1);
    assert!(boardfile::read(&spoilt, &KnownFormat::default()).unwrap_err().to_string().starts_with("line 1: "));
}

#[test]
fn a_save_from_pegs_opens_where_it_was_left() {
    let save =
        |rest: &str| format!("SAVEFILE:41:Puzzles\nGAME    :4:Pegs\nPARAMS  :9:4x1random\nDESC    :4:PPHP\n{rest}");
    let found = read(&save("NSTATES :1:3\nSTATEPOS:1:2\nMOVE    :7:0,0-2,0\nMOVE    :7:3,0-1,0\n"));
    assert_eq!((id::write(&found.value).as_str(), found.notes.len()), ("4x1:HHPP", 1));
    let why = |text: &str| boardfile::read(text, &KnownFormat::default()).unwrap_err().to_string();
    assert_eq!(why(&save("MOVE    :7:3,0-1,0\n")), "line 5: \"3,0-1,0\" is not a legal jump");
    assert!(why(&save("").replace("Pegs", "Mine")).contains("not of Pegs"));
    assert!(why("https://example.org/pegs.html#7x7random%23123").contains("link by game ID"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_game_under_way_on_any_board_reads_back_in_other_marks(
        named in prop::sample::select(catalog::NAMED.iter().collect::<Vec<_>>()),
        marks in prop::sample::select(vec![["o", ".", " "], ["X", ".", " "], ["*", "-", " "], ["●", "○", " "], ["1", "0", " "]]),
        seed: u64,
    ) {
        let (_, mut game) = random_game(&on_board(named.name), seed, 3);
        game = if game.legal_moves().is_empty() { on_board(named.name) } else { game };
        let drawn = grid::write(game.board(), game.pegs());
        let found = read(&in_marks(&drawn.lines().collect::<Vec<_>>(), marks, "").join("\n")).value;
        prop_assert_eq!((found.lattice, found.holes(), found.start), (game.board().lattice, game.board().holes(), game.pegs()));
    }
}
