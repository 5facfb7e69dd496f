use super::*;

#[test]
fn cards_move_by_typing_clicking_twice_dragging_and_keys() {
    let mut player = Player::of("klondike deal=1");
    player.clicks_on("A♥").clicks_on("A♥").sees("Moved the ace of hearts to its foundation, and turned up the queen");
    player.enters("7f").sees("Home: 2 of 52").drags_between("J♠", "Q♥").sees("jack of spades to pile 1");
    player.types(" ").sees("Drew the 4 of hearts.").types("\x1b[A\x1b[C\r\x1b[B\x1b[C\r").sees("4 of hearts to pile 3");
}

#[test]
fn the_longest_pile_fits_the_smallest_screens() {
    let deal = "3s2cas______adah2d2s3d3h_ks_kh_kd_qs_qc_qd_kcqhjcth9c8h7c6h5c4h3c2hac_jsjdjhtstdtc9s9d9h8s8d8c7s7d7h6s6d6c5s5d5h4s4d4c_";
    let mut player = Player::of(&format!("klondike deal={deal}"));
    for (cols, rows) in [(80, 24), (40, 22)] {
        player.resizes(cols, rows);
        for card in ["K♣", "Q♥", "J♣", "10♥", "9♣", "8♥", "7♣", "6♥", "5♣", "4♥", "3♣", "2♥", "A♣"]
        {
            player.sees(card);
        }
    }
    player.sees("7+6");
}

#[test]
fn a_winnable_deal_is_found_solved_and_celebrated() {
    let mut player = Player::of("klondike deal=1 draw=3 winnable=yes");
    player.sees("Looking for a deal").enters("d").sees("Still looking").waits().sees("This deal can be won.");
    player.enters("verdict").waits().sees("Looking at every card: this game can still be won.");
    player.enters("solve").gets_answer(u64::MAX);
    while !player.words().contains("Well done! All 52 cards are home") {
        assert!(player.ticks());
    }
    let still = player.screen();
    assert!(player.ticks() && player.screen() != still);
    assert_eq!(player.waits().driver.session.deadline(), None);
}

#[test]
fn following_hints_ends_in_a_finish_by_itself_or_in_no_useful_move() {
    let endings = (1..=6).map(|deal| {
        let mut player = Player::of(&format!("klondike deal={deal} draw=3"));
        while !player.words().contains("new game") {
            let hint = player.types("t").waits().reads("Try");
            player.enters(&hint).waits();
        }
        assert!(player.words().contains("Well done") != player.words().contains("Game over. No useful move is left"));
        player.words().contains("Well done")
    });
    let endings: Vec<_> = endings.collect();
    assert!(endings.contains(&true) && endings.contains(&false));
}

#[test]
fn the_menu_sets_the_draw_and_the_passes() {
    let mut player = Player::of("peg");
    player.enters("klondike 3").types("\x1b[B\r").enters("2").sees("Draw: 3").sees("Pass: 1 of 3");
    player.enters("share").sees("--draw 3 --passes 3");
}

/// A game that has just begun to finish itself.
fn finishing() -> Player {
    let mut player = Player::of("klondike deal=2");
    while !player.words().contains("Finishing") {
        let hint = player.types("t").waits().reads("Try");
        player.enters(&hint);
    }
    player
}

#[test]
fn the_win_stands_whatever_is_typed_or_clicked_while_the_game_finishes() {
    for keys in ["3f\r", "\r", "d\rd\r ", "h1\r"] {
        finishing().types(keys).waits().sees("Well done! All 52 cards are home").sees("Home: 52 of 52");
    }
    let mut player = finishing();
    player.waits().clicks_on("K♥").clicks_on("K♥").clicks_on("x").sees("Well done").sees("Home: 52 of 52");
}

#[test]
fn a_reload_while_the_game_finishes_itself_finishes_it() {
    let mut player = finishing();
    assert!(player.ticks());
    player.reloaded(2).waits().sees("Well done").enters("stats").sees("Draw 1 1 1*");
    assert_eq!(player.waits().types("uuu").reloaded(3).sees("as you left it").driver.session.deadline(), None);
}

#[test]
fn a_deal_is_called_winnable_only_after_a_proof() {
    let claim = "deal=11982 winnable=proved draw=3 passes=1";
    let mut player = Player::of(&format!("klondike {claim}"));
    assert_ne!(player.sees("Looking for a deal").waits().sees("This deal can be won").reads("Deal"), "11982");
    player.loads(&format!("# soliterm game=klondike {claim}\nd")).types("u").sees("Deal 11982");
    assert!(!player.reloaded(2).waits().words().contains("This deal can be won"));
}

#[test]
fn asking_again_for_a_winnable_deal_continues_it() {
    for deal in ["24", "11982 draw=3 passes=1"] {
        let asked = || start(&format!("klondike deal={deal} winnable=yes"));
        let mut first = Player::open(environment(1), Records::new(), Opening::Same(asked()));
        first.waits().enters("d q");
        first.again(2, Opening::Same(asked())).waits().sees("as you left it").sees("Moves: 1");
        first.again(2, Opening::Fresh(asked())).waits().sees("Moves: 0");
    }
}
