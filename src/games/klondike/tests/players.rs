use super::super::players::{Strategy, smart};
use super::*;
use crate::engine::game::MAX_MOVES;

#[test]
fn deals_that_differ_only_in_unseen_cards_get_the_same_moves_until_one_is_shown() {
    let mut compared = 0;
    for (number, strategy) in (1..=24).zip([Strategy::Simple, Strategy::Smart, Strategy::Smart].into_iter().cycle()) {
        // Swapping two deep cards keeps the games alike for a long time.
        let (deal, rules) = (Deal::numbered(number), Rules { draw: [1, 3][number as usize % 2], passes: None });
        let mut other = deal.clone();
        (other.down[6][0], other.down[5][0]) = (deal.down[5][0], deal.down[6][0]);
        let mut games = [deal, other].map(|deal| Position::new(deal, rules));
        let lines = games.each_ref().map(|game| strategy.play(game).0);
        let mut turn = 0;
        while games[0].visible() == games[1].visible() {
            assert_eq!(lines[0].get(turn), lines[1].get(turn), "deal {number}, move {turn}");
            let Some(&mv) = lines[0].get(turn) else { break };
            games.iter_mut().for_each(|game| game.play(mv).unwrap());
            turn += 1;
        }
        compared += turn;
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn what_is_seen_holds_no_trace_of_the_unseen() {
    // Two draws show the top six cards of the stock. Every other hidden card moves one place along.
    let (deal, mut other) = (Deal::numbered(7), Deal::numbered(7));
    let mut hidden: Vec<_> = other.down.iter_mut().flatten().chain(&mut other.stock[..18]).collect();
    let cards: Vec<_> = hidden.iter().map(|card| **card).collect();
    hidden.iter_mut().zip(cards.iter().cycle().skip(1)).for_each(|(card, &next)| **card = next);

    let [real, moved] = [deal, other].map(|deal| after(Position::new(deal, Rules { draw: 3, passes: None }), "d d"));
    assert_ne!(real, moved);
    assert_eq!(real.visible(), moved.visible());
    assert_ne!(after(real, "d").visible(), after(moved, "d").visible());
}

#[test]
fn every_game_ends_and_smart_wins_more_than_simple() {
    let wins = |strategy: Strategy| {
        let games = (1..=30).map(|number| strategy.play(&dealt(number, 1)));
        games.inspect(|(line, _)| assert!(line.len() < MAX_MOVES / 4)).filter(|(_, end)| end.visible().is_won()).count()
    };
    assert!(wins(Strategy::Smart) > wins(Strategy::Simple) + 5);
}

#[test]
fn a_hint_takes_a_safe_card_that_is_showing_before_anything_else() {
    for draw in [1, 3] {
        for line in ["6f".to_owned(), format!("6f {}", "d ".repeat(24))] {
            assert_eq!(smart::hint(after(dealt(1, draw), &line).visible()), ["7f".parse().unwrap()]);
        }
    }
}

#[test]
fn following_hints_is_always_legal_and_comes_to_an_end() {
    let mut cards_home = 0;
    for (number, passes) in (1..=12).zip([None, Some(1), Some(3)].into_iter().cycle()) {
        let mut position = Position::new(Deal::numbered(number), Rules { draw: [1, 3][number as usize % 2], passes });
        let ended = (0..300).any(|_| {
            let moves = smart::hint(position.visible());
            moves.iter().for_each(|&mv| position.play(mv).unwrap());
            moves.is_empty()
        });
        assert!(ended, "deal {number}");
        cards_home += position.visible().cards_home();
    }
    assert!(cards_home >= 24, "{cards_home}");
}
