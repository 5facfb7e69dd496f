//! The graded daily puzzles, checked by the game's own solver and not by the script that made them.

use std::collections::BTreeSet;

use super::*;
use crate::engine::advice::{Advice, Ask};
use crate::engine::coach::Coach;
use crate::engine::daily::Date;
use crate::engine::matches::Match;
use crate::engine::rng::digest;
use crate::engine::search::Search;
use crate::engine::start::to_pairs;
use crate::games::peg::graded::{self, FIRST_DAY};
use crate::games::peg::name::BoardName;
use crate::games::peg::start::Start;

const THREE_YEARS: usize = 156 * 7;

fn days(count: usize) -> impl Iterator<Item = (Date, Position)> {
    FIRST_DAY.iter_days().take(count).map(|day| (day, Position::new(graded::puzzle(day).unwrap())))
}

#[test]
fn every_par_is_known_at_once_and_the_best_line_makes_it_and_proves_it() {
    for (day, first) in days(THREE_YEARS) {
        let game = Match::<Position>::new(Start::on(BoardName::daily(day)), 0).unwrap();
        let advice = Position::advise(&game.question(Ask::BestLine, 0), &mut Search::unmonitored(u64::MAX));
        let Advice::BestLine(best) = advice else { panic!("{day} has no solution") };
        let (end, par) = (first.after(&best.line), game.par().unwrap());
        assert!(end.is_won() && end.moves() == par.moves as usize && par.is_proved, "{day}: {}", best.text);
        assert!(best.text.contains("proved the fewest"), "{day}: {}", best.text);
    }
}

#[test]
fn each_week_grows_from_monday_and_the_boards_and_goals_vary() {
    let all: Vec<_> = days(THREE_YEARS).map(|(_, position)| position.board().clone()).collect();
    let jumps = |board: &Board| board.start.count_ones() as usize - board.goal.pegs();
    assert!(all.chunks(7).all(|week| week.is_sorted_by(|a, b| jumps(a) < jumps(b))));
    assert!(all.windows(2).all(|pair| pair[0].holes() != pair[1].holes()));
    for month in all.chunks(28) {
        let goals: BTreeSet<_> = month.iter().map(|board| board.goal.holes().count_ones().min(2)).collect();
        assert_eq!(goals.len(), 3);
    }
}

#[test]
fn random_play_wins_less_often_as_the_week_goes_on() {
    let mut wins = [0; 7];
    for ((_, first), weekday) in days(26 * 7).zip((0..7).cycle()) {
        wins[weekday] += (0..600).filter(|&seed| crate::testing::random_game(&first, seed, 40).1.is_won()).count();
    }
    assert!(wins.is_sorted_by(|a, b| a > b), "{wins:?}");
}

#[test]
fn no_day_ever_changes_and_the_days_go_on_after_the_table_ends() {
    let drawn = |(_, position): (Date, Position)| to_pairs(&Start::drawn(position.board())).to_string();
    assert_eq!(
        digest(days(13 * THREE_YEARS).step_by(5).map(drawn).collect::<String>().bytes()),
        9_736_049_369_672_782_203
    );
    assert!(graded::puzzle(Date::from_ymd_opt(9999, 12, 31).unwrap()).is_some());
    assert_eq!(on_board("daily day=2027-01-10"), on_board("random:20270110"));
    assert_eq!(on_board("daily day=2027-01-11"), on_board("daily:20270111"));
    assert_eq!(on_board("random:20270111 day=2027-01-11"), on_board("random:20270111"));
}
