use std::collections::HashSet;

use super::super::book::{Problem, chapters, find, line_from, problems};
use super::super::solver::DEFAULT_BUDGET;
use super::super::start::Start;
use super::fewest::fewest;
use super::*;
use crate::engine::start::to_pairs;
use crate::testing::table;

fn first(problem: &Problem) -> Position {
    on_board(problem.name)
}

#[test]
fn each_par_is_met_by_a_legal_line() {
    assert_eq!(problems().len() + 1, include_str!("../book/problems.tsv").lines().count());
    for problem in problems() {
        let end = after(problem.name, problem.answer);
        assert!(end.is_won() && end.moves() == problem.par.moves as usize, "{}", problem.name);
    }
}

/// In two parts, so that both can run at once. Those that are marked `long` take scripts/make_book.py to prove.
fn check_proved_pars(part: usize) {
    let marks = include_str!("../book/problems.tsv").lines().skip(1).map(|row| row.split('\t').nth(5));
    let proved: Vec<_> = problems().iter().zip(marks).filter(|(_, mark)| *mark == Some("yes")).collect();
    assert!(proved.len() >= 130, "{}", proved.len());
    for (problem, _) in proved.into_iter().skip(part).step_by(2) {
        let par = problem.par.moves as usize;
        assert_eq!(fewest(&first(problem), DEFAULT_BUDGET), Some((par, true)), "{}", problem.name);
    }
}

#[test]
fn the_solver_proves_the_proved_pars_part_1() {
    check_proved_pars(0);
}

#[test]
fn the_solver_proves_the_proved_pars_part_2() {
    check_proved_pars(1);
}

#[test]
fn the_book_climbs_from_three_pegs_with_no_leap() {
    assert!(problems().len() >= 120 && chapters().count() == 8);
    let mut most = 2;
    for problem in problems() {
        let pegs = first(problem).pegs_left();
        assert!(pegs <= most + if most < 32 { 3 } else { most / 4 }, "{} has {pegs} after {most}", problem.name);
        most = most.max(pegs);
    }
    assert_eq!(most, 124);
}

#[test]
fn every_one_hole_problem_is_there_once() {
    let from_one_hole_to_one = |board: &str| {
        let whole = on_board(board);
        let is_one = |own: &Board| {
            let has_one_hole = (own.all() ^ own.start).is_power_of_two();
            own.has_holes_of(whole.board()) && has_one_hole && own.goal.holes().is_power_of_two()
        };
        problems().iter().filter(|problem| is_one(first(problem).board())).count()
    };
    assert_eq!(["triangle10", "triangle", "triangle21", "english"].map(from_one_hole_to_one), [1, 12, 29, 21]);
    let boards: HashSet<_> = problems().iter().map(|problem| format!("{:?}", first(problem))).collect();
    let titles: HashSet<_> = problems().iter().map(|problem| problem.title).collect();
    assert_eq!((boards.len(), titles.len()), (problems().len(), problems().len()));
}

#[test]
fn a_name_gives_the_same_problem_in_every_release() {
    for row in table("format-2/problems.tsv") {
        assert_eq!(to_pairs(&Start::drawn(on_board(&row[0]).board())).to_string(), row[1]);
    }
}

#[test]
fn the_english_and_classic_pars_are_proved_and_the_great_boards_meet_their_records() {
    let mut classics =
        problems().iter().filter(|problem| ["English board", "Classic figures"].contains(&problem.chapter));
    assert!(classics.all(|problem| problem.par.is_proved));
    assert_eq!(find("wiegleb").unwrap().par.moves, 22);
    assert!(find("soliterm").unwrap().par.moves <= 45);
}

#[test]
fn the_book_knows_a_problem_that_is_turned_entered_another_way_or_begun() {
    let in_book = |position: &Position| {
        let line = line_from(position)?;
        assert!(position.after(&line.jumps).is_won());
        Some((position.moves_in(&line.jumps), line.is_proved))
    };
    assert_eq!(in_book(&on_board("english empty=g5 finish=g5")), Some((16, true)));
    assert_eq!(in_book(&on_board("level6")), Some((22, false)));
    // A proof for one last hole says nothing of the others.
    assert_eq!(in_book(&on_board("english empty=c1")), Some((16, false)));
    assert_eq!(in_book(&after("wiegleb", "e3-e5")), Some((21, false)));
    assert_eq!(in_book(&on_board("wiegleb empty=d1")), None);
    assert_eq!(in_book(&on_board("english lattice=diagonal empty=c1")), None);
}
