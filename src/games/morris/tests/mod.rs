//! Tests of Morris's rules, table and opponent.

mod opponent;
mod oracle;
mod rules;

use super::position::Position;
use super::state::Rules;
use super::table::Table;
use crate::engine::game::Game;
use crate::engine::search::Search;

const START: &str = "00000000000000001166";

fn after(digits: &str, rules: Rules, line: &str) -> Position {
    let mut position = Position::new(&digits.parse().unwrap(), rules).unwrap();
    position.parse_line(line).unwrap().into_iter().for_each(|mv| position.play(mv).unwrap());
    position
}

fn solved(rules: Rules) -> &'static Table {
    Table::get(rules, &mut Search::unmonitored(0))
}
