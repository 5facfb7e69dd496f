use super::*;
use crate::testing::data;

fn saves(records: &Records) -> usize {
    records.keys().filter(|key| key.starts_with("game-")).count()
}

#[test]
fn a_game_continues_with_its_undo_and_redo_and_keeps_one_record() {
    let mut first = Player::on_board("english");
    first.enters("d2d r d6u f5l f3d").types("u");
    let mut second = first.again(2, Opening::Title);
    second.sees("Continue").types("\r").sees("Turns taken: 2").types("U").sees("F3 jumps down");
    second.types("uuuu").sees("before the restart").sees("Turns taken: 1");
    assert_eq!(saves(&second.records), 1);
}

#[test]
fn two_sessions_on_one_game_each_keep_their_own() {
    let mut first = Player::on_board("english");
    let mut second = first.enters("d2d").again(2, Opening::Last(None));
    second.records = first.enters("d5u").records.clone();
    second.enters("f3l");
    assert_eq!(saves(&second.records), 2);
    second.again(3, Opening::Title).enters("saved 2").sees("Turns taken: 2");
}

#[test]
fn statistics_add_up_over_sessions_and_count_a_game_once() {
    let mut first = Player::on_board("level0");
    first.enters("a1r d1l").types("u").enters("d1l");
    let mut second = first.again(2, Opening::Fresh("game=peg board=level0".parse().unwrap()));
    second.types("t").waits().enters("a1r d1l new a1r stats").sees("level0 3 1+1* 1 2");
}

#[test]
fn a_record_that_cannot_be_read_is_reported_and_kept() {
    let illegal = r#"{"version":1,"start":"game=peg","line":{"moves":"h8-h6","at":1},"summary":"x","updated":9}"#;
    for (value, why) in [("{\"vers", "it is damaged"), ("{\"version\":2}", "newer version"), (illegal, "no peg in H8")]
    {
        let mut player = Player::open(setup(1), [("game-1".into(), value.into())].into(), Opening::Last(None));
        player.sees(why).sees("kept").enters("h6d new").sees("Pegs left: 124");
        assert_eq!(player.records["game-1"], value);
    }
}

#[test]
fn the_frozen_records_of_format_1_open_whole() {
    let export: serde_json::Value =
        serde_json::from_slice(&std::fs::read(data("format-1/export.json")).unwrap()).unwrap();
    let records: Records = serde_json::from_value(export["records"].clone()).unwrap();
    let open = |game| Player::open(setup(1), records.clone(), Opening::Last(Some(game)));
    open("peg").sees("Turns taken: 2").types("U").sees("Turns taken: 3").types("uuuu").sees("before the restart");
    open("morris").sees("Morris for two").sees("5. ● e5xa1").enters("load").sees("In hand: ●5 ■5");
    open("klondike").sees("Deal 24").sees("Draw: 3").sees("Moves: 2").enters("stats").sees("level0 1 1 1 2");
    for (log, seen) in [("peg", "Turns taken: 2"), ("morris", "5. ● e5xa1"), ("klondike", "Moves: 2")] {
        Player::of("peg").loads(&std::fs::read_to_string(data(&format!("format-1/{log}-log.txt"))).unwrap()).sees(seen);
    }
}
