use std::collections::HashSet;

use super::super::analysis::traps;
use super::super::colour::Colour;
use super::super::position::End;
use super::super::value::Value;
use super::*;
use crate::engine::record::encode;
use crate::testing::table;

#[test]
fn the_table_agrees_with_every_reference_position() {
    for row in table("morris-positions.tsv") {
        let value = solved(Rules::Standard).value(after(&row[0], Rules::Standard, "").state());
        let plies = value.plies().map_or("-".to_owned(), |plies| plies.to_string());
        assert_eq!([encode(&value.verdict()).replace('"', ""), plies], row[1..], "{}", row[0]);
    }
}

#[test]
fn perfect_keeps_the_value_by_the_shortest_way_and_sets_the_most_traps() {
    for rules in [Rules::Standard, Rules::LateMills] {
        let (table, start) = (solved(rules), after(START, rules, ""));
        assert_eq!(table.value(start.state()), Value::DRAW);
        for seed in 0..3000 {
            let setup = random_game(&start, seed, seed as usize % 60).1.setup();
            let position = Position::new(&setup, rules).unwrap();
            let state = position.state();
            let Some(chosen) = choose(Level::Top, &position, &mut Rng::new(seed)) else {
                assert!(position.end().is_some(), "no move is chosen in {setup}");
                continue;
            };
            assert_eq!(table.value(state.after(chosen)).back(), table.value(state));
            let rank =
                |mv| (table.value(state.after(mv)).back().merit(), traps(&position, mv, &mut Search::unmonitored(0)));
            assert_eq!(state.moves(rules).into_iter().map(rank).max(), Some(rank(chosen)));
        }
    }
}

type Player = dyn Fn(&Position, &mut Rng) -> Option<Move>;

/// The rules of each board, its start, and the games in a contest.
const CONTESTS: [(Rules, &str, u64); 2] = [(Rules::Standard, START, 200), (Rules::Nine, NINE_START, 60)];

/// Each side starts half of the games. Returns the wins of each.
fn contest((rules, start, games): (Rules, &str, u64), players: [&Player; 2]) -> [u32; 2] {
    let mut wins = [0, 0];
    for seed in 0..games {
        let (mut rng, mut position) = (Rng::new(seed), after(start, rules, ""));
        let seat = |colour: Colour| (colour as usize + seed as usize) % 2;
        while position.end().is_none() {
            position.play(players[seat(position.turn())](&position, &mut rng).unwrap()).unwrap();
        }
        wins[seat(position.turn().other())] += u32::from(!position.end().is_some_and(End::is_draw));
    }
    wins
}

fn player(level: Level) -> impl Fn(&Position, &mut Rng) -> Option<Move> {
    move |position, rng| choose(level, position, rng)
}

#[test]
fn each_level_beats_the_one_below() {
    for games @ (rules, ..) in CONTESTS {
        for pair in [Level::Easy, Level::Medium, Level::Hard, Level::Top].windows(2) {
            let [weaker, stronger] = contest(games, [&player(pair[0]), &player(pair[1])]);
            println!("{rules:?} {pair:?}: {weaker} to {stronger}");
            assert!(stronger >= 20 && stronger > 3 * weaker, "{rules:?} {pair:?}: {weaker} to {stronger}");
            assert!((rules, pair[1]) != (Rules::Standard, Level::Top) || weaker == 0);
        }
    }
}

#[test]
fn a_beginner_who_only_takes_and_blocks_beats_easy() {
    let beginner = |position: &Position, rng: &mut Rng| {
        let mut moves = position.legal_moves();
        rng.shuffle(&mut moves);
        let is_safe = |mv| position.state().after(mv).moves(position.rules).iter().all(|reply| reply.takes.is_none());
        moves.into_iter().max_by_key(|&mv| (mv.takes.is_some(), is_safe(mv)))
    };
    for games in CONTESTS {
        let [easy, beginner] = contest(games, [&player(Level::Easy), &beginner]);
        println!("easy {easy}, beginner {beginner}");
        assert!(beginner > easy, "{beginner} to {easy}");
    }
}

#[test]
fn perfect_varies_its_games() {
    let start = after(START, Rules::Standard, "");
    let openings: HashSet<_> =
        (0..40).map(|seed| player(Level::Top)(&start, &mut Rng::new(seed)).unwrap().to).collect();
    assert!(openings.len() >= 4);
}
