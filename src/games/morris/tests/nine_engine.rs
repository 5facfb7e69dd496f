use proptest::{prop_assert, prop_assert_eq, proptest};

use super::super::bitboards::{move_of, ply_of, root_of};
use super::super::nine::endgames::Endgames;
use super::super::nine::node::Node;
use super::super::nine::proof;
use super::super::opponent::TOP_NODES;
use super::super::puzzles::{PUZZLES, Puzzle};
use super::super::value::Value;
use super::*;
use crate::engine::advice::Grade;
use crate::engine::record::encode;
use crate::engine::search::Verdict;
use crate::testing::{seeded, table};

fn rules_with(has_flying: bool) -> Rules {
    if has_flying { Rules::Nine } else { Rules::NineNoFlying }
}

fn proved_within(position: &Position, plies: u8) -> Vec<Option<Value>> {
    let root = root_of(position);
    proof::values(&root, &root.node.plies(), plies, &mut Search::unmonitored(u64::MAX))
}

#[test]
fn the_proofs_agree_with_every_reference_position() {
    for row in table("nine-positions.tsv") {
        let values = proved_within(&after(&row[0], Rules::Nine, ""), 7);
        let best = values.iter().map(|value| value.unwrap_or(Value::DRAW)).max_by_key(|value| value.merit()).unwrap();
        let found = match best.plies() {
            Some(plies @ ..=7) => [encode(&best.verdict()).replace('"', ""), plies.to_string()],
            _ => ["open".to_owned(), String::new()],
        };
        assert_eq!(found, row[3..], "{}", row[0]);
    }
}

#[test]
fn each_value_in_the_endgame_tables_is_the_best_of_its_moves() {
    for has_flying in [true, false] {
        let (table, mut decided) = (Endgames::get(has_flying, &mut Search::unmonitored(0)), 0);
        for seed in 0..30_000 {
            let mut points: Vec<_> = (0..24).map(|point| 1 << point).collect();
            Rng::new(seed).shuffle(&mut points);
            let block = if has_flying { seed % 3 } else { 0 };
            let (mine, theirs) = points[..6 + usize::from(block > 0)].split_at(3 + usize::from(block == 2));
            let node =
                Node { mine: mine.iter().sum(), theirs: theirs.iter().sum(), unplaced: 0, has_flying, ..Node::START };
            let values = node.plies().into_iter().map(|ply| table.value(node.after(ply)).unwrap().back());
            let best = values.max_by_key(|value| value.merit()).unwrap_or(Value::LOST);
            assert_eq!(table.value(node), Some(best), "{node:?}");
            decided += usize::from(best != Value::DRAW);
        }
        assert!(decided > 500, "{decided}");
    }
}

/// The positions in the last few plies of random games, as they are and after some shuffling.
fn late_positions() -> impl Iterator<Item = Position> {
    (0..800).flat_map(|seed| {
        let start = after(NINE_START, rules_with(seed % 2 == 0), "");
        let length = random_game(&start, seed, 2000).0.len();
        let late = random_game(&start, seed, length - 1 - seed as usize % 5).1;
        let mut shuffled = late.clone();
        shuffle(&mut shuffled, seed);
        [late, shuffled]
    })
}

#[test]
fn its_quick_wins_are_those_that_the_rules_give_whatever_came_before() {
    let (mut wins, mut near_the_limit) = (0, 0);
    for position in late_positions().filter(|position| position.end().is_none()) {
        let quick = proved_within(&position, 3).into_iter().flatten().filter(|value| value.verdict() == Verdict::Win);
        let quickest = quick.filter_map(Value::plies).filter(|&plies| plies <= 3).min();
        assert_eq!(quickest, [1, 3].into_iter().find(|&plies| wins_within(&position, plies)), "{}", position.setup());
        wins += usize::from(quickest.is_some());
        near_the_limit += usize::from(position.earlier().len() > 96);
    }
    assert!(wins > 50 && near_the_limit > 10, "{wins}, {near_the_limit}");
}

#[test]
fn an_opening_has_only_estimates() {
    let Analysis { grade, moves } = analysis(&after(NINE_START, Rules::Nine, "d6"), 100_000);
    assert!(matches!(grade, Grade::Estimate(30..=70)), "{grade:?}");
    assert!(moves.len() == 23 && moves.iter().all(|(_, grade)| grade.verdict() == Verdict::Unknown));
}

#[test]
fn every_puzzle_has_one_quickest_win_and_the_engine_holds_out_for_all_of_it() {
    assert_eq!((PUZZLES.len(), Puzzle::grades().count()), (70, 5));
    for puzzle in PUZZLES.iter() {
        let (mut position, plies) = (Position::begin(&puzzle.start()).unwrap(), 2 * puzzle.moves as u8 - 1);
        let wins =
            proved_within(&position, plies).into_iter().flatten().filter(|value| value.verdict() == Verdict::Win);
        assert_eq!(wins.filter_map(Value::plies).filter(|&needed| needed <= plies).collect::<Vec<_>>(), [plies]);
        for _ in 0..plies {
            let mv = Level::Top.choose(&position, &mut Rng::new(0), &mut Search::unmonitored(TOP_NODES));
            position.play(mv.unwrap()).unwrap();
        }
        assert!(position.end().is_some_and(|end| !end.is_draw()), "{puzzle:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_engine_plays_by_the_games_rules(seed: u64, has_flying: bool) {
        let mut position = after(NINE_START, rules_with(has_flying), "");
        let mut root = root_of(&position);
        for mv in random_game(&position, seed, 300).0 {
            let (legal, own): (_, Vec<_>) = (position.legal_moves(), root.node.plies().into_iter().map(move_of).collect());
            prop_assert!(own.len() == legal.len() && legal.iter().all(|mv| own.contains(mv)), "{}", position.setup());
            position.play(mv).unwrap();
            root.play(ply_of(mv));
        }
        prop_assert_eq!(root.node.is_lost(), position.end().is_some_and(|end| !end.is_draw()));
        prop_assert_eq!((root.node, root.earlier), (root_of(&position).node, root_of(&position).earlier));
    }
}
