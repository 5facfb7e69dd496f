//! Turns, endings and undo, on a match with no screen.

use crate::engine::coach::Coach;
use crate::engine::game::Refusal;
use crate::engine::matches::{Match, Phase, Playback, Undone};
use crate::engine::start;
use crate::engine::turn::{Outcome, Side};
use crate::games::{klondike, morris, peg};

fn new<G: Coach>(start: &str) -> Match<G> {
    Match::new(start::parse(start).unwrap(), 1).unwrap()
}

fn submit<G: Coach>(game: &mut Match<G>, by: Side, token: &str) -> Result<(), Refusal> {
    game.submit(by, game.position().parse(token)?[0])
}

#[test]
fn a_player_cannot_move_for_the_computer_nor_undo_to_its_turn() {
    let mut game = new::<morris::position::Position>("opponent=perfect first=red");
    submit(&mut game, Side::One, "a5").unwrap();
    assert!(game.awaits_computer());
    assert_eq!(submit(&mut game, Side::One, "a1"), Err(Refusal::NotYourTurn));
    submit(&mut game, Side::Two, "a1").unwrap();
    assert_eq!(
        (game.undo(), game.phase()),
        (Undone::Move(morris::board::Board::Six.read_move("a5").unwrap()), Phase::ToMove(Side::One))
    );
}

#[test]
fn the_rules_end_the_game_and_undo_opens_it_again() {
    let mut game = new::<peg::position::Position>("board=level0");
    ["a1r", "d1l"].into_iter().try_for_each(|jump| submit(&mut game, Side::One, jump)).unwrap();
    assert_eq!(game.phase(), Phase::Over(Outcome::Won(Side::One)));
    assert_eq!(submit(&mut game, Side::One, "b1r"), Err(Refusal::Over));
    game.undo();
    assert_eq!(game.phase(), Phase::ToMove(Side::One));
}

#[test]
fn nobody_moves_before_the_deal_or_during_a_playback() {
    let mut game = new::<klondike::position::Position>("deal=1 winnable=yes");
    assert_eq!(submit(&mut game, Side::One, "d"), Err(Refusal::NotBegun));
    let mut game = new::<klondike::position::Position>("deal=1");
    game.play_out(&["d".parse().unwrap()], Playback::Solution);
    assert_eq!(submit(&mut game, Side::One, "d"), Err(Refusal::NotYourTurn));
    assert!(game.step().is_some() && submit(&mut game, Side::One, "d").is_ok());
}
