//! Keys that act with no Enter, and the words that begin with them.

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// The milliseconds between the keys of someone who types at 35 words a minute.
const KEY_GAP: u64 = 350;

impl Player {
    /// Types as a person does. The solver answers at once, so a hint that was wrongly asked for would be heard.
    fn types_at(&mut self, gap: u64, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.types_with_no_pause(&key.to_string()).gets_answer(u64::MAX);
            self.pauses(gap).gets_answer(u64::MAX);
        }
        self
    }

    /// All that the session has stored, sent to be saved, or spoken.
    fn traces(&self) -> (Records, usize, Vec<String>) {
        (self.records(), self.driver.client.saves_sent, self.driver.client.spoken.clone())
    }

    fn is_helped(&self) -> bool {
        self.records().values().any(|record| record.contains("\"helped\":true"))
    }
}

fn quick_klondike() -> Player {
    let mut player = Player::of("klondike deal=1");
    player.types("quick on\r");
    player
}

#[test]
fn a_word_that_begins_with_a_shortcut_does_nothing_until_it_is_entered() {
    for word in ["up", "Up", "the", "then", "tutorial", "triangle", "triangle99", "use the other", "try d2-d4"] {
        let mut player = Player::on_board("english");
        player.enters("d2d d5u").types("u").waits();
        let before = player.traces();
        player.types_at(KEY_GAP, word).pauses(60_000).sees(&format!("> {word}")).sees("Turns taken: 1");
        assert_eq!(player.traces(), before, "{word}");
        assert!(!player.types("\r").waits().is_helped(), "{word}");
        if word != "triangle" {
            player.sees("Turns taken: 1").sees("Invalid").types("U").sees("Turns taken: 2");
        }
    }
}

#[test]
fn a_screen_reader_hears_no_hint_for_a_word_that_begins_with_t() {
    let mut player = Player::on_board("english");
    player.waits().driver.client.spoken.clear();
    player.types_at(900, "theme dark\r");
    assert_eq!(player.driver.client.spoken, ["The theme is dark."]);
}

#[test]
fn typing_daily_with_quick_keys_counts_no_game() {
    let mut player = quick_klondike();
    let before = player.traces();
    assert_eq!(player.types_at(900, "daily").traces(), before);
    player.types("\r").waits().sees("Daily deal");
    assert_eq!(player.answer(&Query::stats()).stats, Default::default());
}

#[test]
fn a_shortcut_acts_after_a_pause_and_is_saved_as_it_is_shown() {
    let mut player = Player::on_board("english");
    player.enters("d2d").types_with_no_pause("u").sees("move> u").sees("Turns taken: 1");
    player.pauses(400).sees("Turns taken: 0").reloaded(2).sees("Turns taken: 0");
    assert!(!player.words().contains("move> u"));
    assert!(player.types("t").waits().sees("Try").is_helped());
}

#[test]
fn a_shortcut_acts_without_the_pause_when_what_follows_is_no_word() {
    // Enter, an arrow, a space, a click, the key again, and the help key.
    for next in ["\r", "\x1b[A", " ", "\x1b[<0;1;3M", "u", "?\r\r"] {
        let mut player = Player::on_board("english");
        player.enters("d2d d5u").types_with_no_pause("u").types_with_no_pause(next).sees("Turns taken: 1");
    }
    let mut player = Player::on_board("english");
    player.enters("d2d d5u").types_with_no_pause("u");
    player.driver.session.handle_line("stats", player.now);
    player.types("\r").sees("Turns taken: 1");
}

#[test]
fn quitting_runs_a_waiting_shortcut_and_backspace_drops_it() {
    let mut player = Player::on_board("english");
    player.enters("d2d d5u").types("u\x7f").waits().sees("Turns taken: 2").types("u\x03");
    player.again(2, Opening::Last(None)).sees("Turns taken: 1");
}

#[test]
fn a_shortcut_stands_when_a_move_or_a_command_follows_it_with_no_pause() {
    let mut player = Player::on_board("english");
    player.enters("d2d d5u uf3l").sees("Turns taken: 2").enters("ulj").sees("Turns taken: 2");
    player.enters("uUusave").sees("Turns taken: 1");
    player.enters("uboards").sees("Peg boards").types("\x1b").waits().sees("Turns taken: 0");
    assert!(!player.is_helped() && player.types("t").waits().enters("d2d").is_helped());
}

#[test]
fn quick_keys_stand_before_a_command_and_give_way_to_a_word() {
    let mut player = quick_klondike();
    player.types("draw\r").sees("Drew the 4 of hearts").sees("Moves: 1");
    player.types("dauto off\r").sees("Moves: 2");
    player.types("dudraw\r").sees("Drew").sees("Moves: 3");
    player.types("daily").sees("Moves: 3").types("\r").waits().sees("Daily deal");
}

#[test]
fn a_known_word_can_be_typed_however_slowly() {
    let mut player = Player::on_board("english");
    player.enters("d2d d5u").types_at(5000, "undo\r").sees("Turns taken: 1");
    player.types_at(5000, "triangle\r").sees("Triangle");
    let (name, title) = crate::games::peg::book::problems()
        .iter()
        .map(|problem| (problem.name, problem.title))
        .find(|(name, _)| name.starts_with("tu") || name.starts_with("tw"))
        .unwrap();
    quick_klondike().types_at(5000, &format!("{name}\r")).sees(title);
}

#[test]
fn a_typo_long_after_a_shortcut_leaves_it_standing() {
    Player::on_board("english").enters("d2d").types("u").enters("hlep").sees("\"hlep\"").sees("Turns taken: 0");
}

proptest! {
    #![proptest_config(seeded(100))]

    /// No word has a doubled first letter, or begins with Klondike's move `wf`.
    #[test]
    fn no_word_leaves_a_trace_while_it_is_typed(word in "[utdwU][a-ceg-sv][a-z]{0,6}", gap in 0..KEY_GAP) {
        let mut player = quick_klondike();
        player.types("6").waits();
        let before = player.traces();
        player.types_at(gap, &word).pauses(60_000).sees(&format!("> {word}"));
        prop_assert_eq!(player.traces(), before);
    }
}

#[test]
fn enter_out_of_habit_leaves_the_help_open_and_a_later_one_closes_it() {
    let mut player = Player::on_board("english");
    player.types("?\r").sees("Keys and commands").types("\r").sees("Pegs left");
    player.types("?").pauses(5000).types("\r").sees("Pegs left");
}

#[test]
fn a_letter_of_another_alphabet_goes_by_its_key_except_in_a_name() {
    let keys = |typed: &str, latin: &str| -> String {
        typed
            .chars()
            .zip(latin.chars())
            .map(|(typed, latin)| format!("\x1b[{}::{}u", typed as u32, latin as u32))
            .collect()
    };
    let mut player = Player::on_board("english");
    player.types(&format!("{0}2{0}\r", keys("в", "d"))).sees("Turns taken: 1");
    player.types(&keys("г", "u")).sees("Turns taken: 0").types("U").types(&keys("U", "u")).sees("Turns taken: 0");
    player.enters("edit c1 my 1").types("rename ").types(&keys("дом", "ljv")).types("\r").sees("now called дом.");
}
