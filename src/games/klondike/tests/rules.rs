use proptest::prelude::*;

use super::super::notation::Source;
use super::*;
use crate::engine::movefile::play_token;
use crate::testing::{random_game, seeded};

fn refusal(position: &Position, token: &str) -> String {
    play_token(&mut position.clone(), token, Position::parse).unwrap_err().to_string()
}

#[test]
fn each_refusal_gives_its_reason() {
    for (token, why) in [
        ("1f", "Invalid move: the foundation needs the ace of hearts first"),
        ("21", "Invalid move: the queen of hearts takes a black card one rank lower"),
        ("w1", "Invalid move: there is no card there to move"),
        ("33", "Invalid move: those cards are there already"),
        ("81", "Invalid format: \"81\" should start with 1-7, w, f, c, d, h or s"),
        ("f3", "Invalid move: no card on a foundation fits pile 3"),
        ("1é", "Invalid format: \"1é\" should end in 1-7 or f"),
    ] {
        assert_eq!(refusal(&dealt(1, 1), token), why);
    }
}

#[test]
fn the_stock_is_drawn_from_its_end_and_comes_round_in_the_same_order() {
    let top = |draw, draws: usize| {
        after(dealt(1, draw), &"d ".repeat(draws)).visible().top(Source::Waste).map(|c| c.to_string())
    };
    assert_eq!(
        [top(1, 1), top(1, 24), top(1, 25), top(1, 26)],
        [Some("4H".into()), Some("6H".into()), None, Some("4H".into())]
    );
    assert_eq!([top(3, 1), top(3, 10)], [Some("4D".into()), Some("4D".into())]);
}

#[test]
fn passes_can_be_limited() {
    let start = Position::new(Deal::numbered(1), Rules { draw: 3, passes: Some(2) });
    assert_eq!(refusal(&after(start, &"d ".repeat(17)), "d"), "Invalid move: that was the last pass through the stock");
}

#[test]
fn part_of_a_run_moves_and_a_card_comes_back_from_a_foundation() {
    let piles = "kcqhjcth9c8h7c6h5c4h3c2hac_ksqdjstd9s8d7s6d5s4d3s2das_khqs_kd___";
    let id = format!("_______{piles}_qcjhjdtstc9h9d8s8c7h7d6s6c5h5d4s4c3h3d2s2cahad_");
    let start = Position::new(Deal::from_id(&id).unwrap(), Rules { draw: 1, passes: None });
    assert_eq!(refusal(&after(start.clone(), "d"), "w5"), "Invalid move: only a king can start an empty pile");
    assert_eq!(after(start.clone(), "1f 2f s1").visible().homes, [1, 0, 0, 0]);
    assert_eq!(after(start.clone(), "1f f1"), after(start.clone(), "1f c1"));
    assert!(refusal(&after(start.clone(), "1f 2f"), "f1").ends_with("so type c1 or s1"));
    // The 3 of spades leaves its run, and the 4 of diamonds takes the 3 of clubs and what is on it.
    let cleared = after(start, "2f d wf 2f d d d wf 2f");
    assert_eq!(after(cleared, "12").visible().up.each_ref().map(Vec::len), [10, 13, 2, 1, 0, 0, 0]);
}

#[test]
fn the_standard_score_follows_the_table_and_never_falls_below_zero() {
    let round = "d ".repeat(25);
    for (draw, line, points) in [
        (1, "6f", 15),
        (1, "6f 7f 71", 35),
        (1, "6f 7f 71 d w3", 40),
        (1, &format!("6f {round}"), 0),
        (1, &format!("6f {round} 7f"), 15),
        (3, &format!("6f {round}"), 15),
    ] {
        assert_eq!(after(dealt(1, draw), line).points(), points, "{line}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn play_takes_the_listed_moves_and_no_others_and_loses_no_card(seed: u64, three: bool, length in 0..300usize) {
        let (_, position) = random_game(&dealt(u128::from(seed) + 1, if three { 3 } else { 1 }), seed, length);
        let seen = position.visible();
        let in_piles: usize = seen.up.iter().map(Vec::len).chain(seen.down).sum();
        prop_assert_eq!(in_piles + seen.talon.len() + seen.cards_home(), 52);
        let tokens = "1234567wcdhs".chars().flat_map(|from| "1234567f".chars().map(move |to| format!("{from}{to}")));
        for token in tokens.chain(["d".to_owned()]) {
            let mv = token.parse().unwrap();
            prop_assert_eq!(position.write(mv), token);
            prop_assert_eq!(position.clone().play(mv).is_ok(), position.legal_moves().contains(&mv));
        }
    }
}
