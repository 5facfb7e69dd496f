//! What keys, words and menus ask for, where they could be taken for each other.

use super::*;

#[test]
fn a_word_costs_neither_a_half_made_mill_nor_an_edit() {
    let mut player = Player::of("morris opponent=human first=red");
    player.enters("a5 a1 c5 b4 e5 up xa1").sees("takes A1");
    player.enters("edit e1 up").sees("Invalid format").sees("[● hand: 2]").types("u").sees("[● hand: 3]");
}

#[test]
fn a_typo_in_a_menu_or_a_page_leaves_it_open() {
    for (cover, title) in [("menu", "Play Soliterm"), ("morris", "Play perfect"), ("help", "Keys and commands")] {
        let mut player = Player::on_board("english");
        player.enters("d2d").enters(cover).enters("nwe").sees("\"nwe\" is not a command").sees(title);
        player.enters("d2d").sees("Invalid move").sees(title).enters("d5u").sees("Turns taken: 2");
    }
}

#[test]
fn a_number_past_the_end_of_a_menu_is_not_a_move() {
    Player::of("klondike deal=1").enters("menu 31").sees("The items run from 1 to").enters("continue").sees("Moves: 0");
}

#[test]
fn each_of_two_saves_with_one_label_is_asked_about() {
    let mut player = Player::on_board("english");
    player.enters("d2d save save save saved").types("delete 1\rdelete 2\r").sees("for good?");
    assert_eq!(player.saves(), 4);
    assert_eq!(player.types("delete 2\r").sees("Deleted").saves(), 3);
    assert_eq!(player.types("delete 1\r").enters("stats back").types("delete 1\r").sees("for good?").saves(), 3);
}

#[test]
fn an_unknown_key_is_named_but_a_link_may_carry_one() {
    let mut player = Player::on_board("english");
    player.types("klondike drwa=3\r").sees("Klondike has no setting \"drwa\"; it has deal, draw").sees("Pegs left");
    player.types("english emtpy=c1\r").sees("no setting \"emtpy\"");
    player.loads("# soliterm game=morris frist=red\na5").sees("no setting \"frist\"");

    let link = |pairs: &[(&'static str, &'static str)]| GAMES.read_link(pairs.iter().copied());
    assert_eq!(link(&[("utm_source", "a friend!")]).unwrap(), None);
    assert_eq!(
        link(&[("fbclid", "x"), ("board", "english"), ("draw", "3")]).unwrap(),
        Some(start("peg board=english"))
    );
    assert!(link(&[("game", "klondike"), ("draw", "2")]).is_err());
}

#[test]
fn every_start_reads_back_as_it_was_written() {
    for text in [
        "peg board=english empty=c1,5 finish=any",
        "peg board=random:20261225 day=2026-12-25",
        "peg board=4x1:PPHP finish=d1",
        "morris opponent=hard colour=blue rules=late-mills first=red",
        "morris position=21111000200202011000 opponent=human rules=standard",
        "klondike deal=24 draw=3 passes=2 winnable=proved",
    ] {
        assert_eq!(start(text).to_string(), format!("game={text}"));
    }
}

#[test]
fn enter_takes_an_endings_first_offer() {
    Player::on_board("level0").enters("a1r d1l").sees("Level 1 is next").types("\r").sees("Pegs left: 4");
}

#[test]
fn a_paused_replay_steps_back_from_its_last_move() {
    let mut player = Player::on_board("level0");
    player.enters("a1r d1l replay").types(" \x1b[C\x1b[C\x1b[C").sees("Well done").sees("Space play");
    player.types("\x1b[D").sees("Paused at turn 1").types("\x1b[C\x1b").waits().sees("Well done").sees("next level");
}

#[test]
fn an_ending_stands_against_clicks_and_typing() {
    let mut player = Player::on_board("english");
    player.enters(SHORTEST_LOSS).clicks("d5 d4").sees("Game over. No jumps left").enters("d5u").sees("Game over.");
    player.enters("nwe").sees("Game over.").sees("\"nwe\" is not a command");
}

#[test]
fn a_word_on_a_games_help_page_is_that_games() {
    Player::of("klondike deal=1").types("?").enters("daily").waits().sees("Daily deal");
}

#[test]
fn a_command_may_be_pasted_with_the_end_of_its_line() {
    Player::on_board("english").pastes("klondike 5\n").types("\r").sees("Deal 5");
}

#[test]
fn more_turns_a_page() {
    Player::on_board("english")
        .types("?")
        .sees("Keys and commands")
        .enters("more more")
        .sees("Choose a game of Klondike");
}

#[test]
fn a_draft_that_cannot_be_played_is_kept() {
    let mut player = Player::of("morris opponent=human");
    player.types("edit\ropponent friend\rred a5\ranalyze\r").sees("needs a server");
    assert!(player.records().contains_key("choice-draft"));
}
