//! Themes, motion and fingers.

use super::*;
use crate::ui::kit::preferences::Theme;

fn on_a_page(text: &str, touch: bool, (cols, rows): (u16, u16)) -> Player {
    let mut player = Player::open(page(touch, 1), Records::new(), Opening::Fresh(start(text)));
    player.resizes(cols, rows);
    player
}

impl Player {
    /// Runs the clock until nothing is due. Gives how long that took, the bytes sent, and the frames among them.
    fn motion(&mut self) -> (u64, usize, usize) {
        let (began, mut sent) = (self.now.steady, Vec::new());
        while let Some(due) = self.driver.session.deadline() {
            self.now.steady = due;
            self.driver.session.handle_timeout(self.now);
            sent.push(self.settle());
        }
        (self.now.steady - began, sent.iter().sum(), sent.iter().filter(|&&bytes| bytes > 0).count())
    }

    fn swipes(&mut self, from: (usize, usize), to: (usize, usize)) -> &mut Self {
        self.types(&format!("\x1b[<128;{};{}M\x1b[<0;{};{}m", from.0 + 1, from.1 + 1, to.0 + 1, to.1 + 1))
    }

    fn ground(&self) -> vt100::Color {
        self.terminal.screen().cell(1, 0).unwrap().bgcolor()
    }
}

#[test]
fn a_hop_is_short_and_small_at_every_size_and_then_nothing_is_due() {
    for (board, jump) in [("english", "d2d"), ("english", "b4r"), ("soliterm", "h6d"), ("triangle", "4-1")] {
        for size in [(40, 22), (48, 48), (80, 24), (104, 48)] {
            let (time, bytes, frames) = on_a_page(&format!("peg board={board}"), false, size).enters(jump).motion();
            assert!(frames >= 2 && time <= 200 && bytes <= 1500, "{board} {size:?}: {time} ms, {bytes} bytes");
        }
    }
}

#[test]
fn the_computers_disc_and_a_played_back_card_travel_within_the_same_budget() {
    for size in [(44, 44), (80, 24), (104, 48)] {
        let mut morris = on_a_page("morris first=red opponent=easy", false, size);
        morris.enters("a5");
        while !morris.words().contains("Blue places on") {
            assert!(morris.gets_answer(u64::MAX) || morris.ticks());
        }
        let mut klondike = on_a_page("klondike deal=1", false, size);
        klondike.enters("6f replay");
        while !klondike.words().contains("Home: 1 of") {
            assert!(klondike.ticks());
        }
        for (time, bytes, frames) in [morris.motion(), klondike.motion()] {
            assert!(frames >= 2 && time <= 200 && bytes <= 1500, "{size:?}: {frames} in {time} ms, {bytes} bytes");
        }
    }
}

#[test]
fn a_key_in_the_middle_of_a_hop_acts_at_once() {
    let mut player = on_a_page("peg board=english", false, (80, 24));
    player.enters("d2d d5u").sees("Turns taken: 2").types("u").sees("Turns taken: 1");
}

#[test]
fn motion_is_off_by_a_setting_that_is_remembered_or_for_a_calm_device() {
    let page = Environment { animates: true, ..environment(2) };
    let english = || Opening::Fresh(start("peg board=english"));
    let mut player = on_a_page("peg board=english", false, (80, 24));
    player.types("motion off\r").sees("Motion is off");
    let later = Player::open(page.clone(), player.records(), english());
    let reduced_motion = Player::open(Environment { reduced_motion: true, ..page }, Records::new(), english());
    for mut player in [player, later, reduced_motion] {
        assert_eq!(player.enters("d2d").motion(), (0, 0, 0));
    }
}

#[test]
fn a_theme_follows_the_system_until_one_is_chosen_and_is_then_remembered() {
    let mut player = Player::on_board("english");
    assert_eq!(player.ground(), vt100::Color::Default);
    assert_eq!(player.hears(Report::System(Theme::Contrast)).ground(), vt100::Color::Idx(16));
    assert_eq!(player.types("theme light\r").ground(), vt100::Color::Idx(231));
    assert_eq!(player.hears(Report::System(Theme::Dark)).ground(), vt100::Color::Idx(231));
    assert_eq!(player.again(2, Opening::Title).ground(), vt100::Color::Idx(231));
}

#[test]
fn only_a_terminal_with_our_font_is_sent_its_characters() {
    for game in ["peg board=english", "morris first=red", "klondike deal=1"] {
        let uses_font = |player: &Player| player.screen().contains(|c| ('\u{e000}'..='\u{f8ff}').contains(&c));
        assert!(uses_font(&on_a_page(game, false, (80, 24))) && !uses_font(&Player::of(game)), "{game}");
    }
}

#[test]
fn a_tap_that_just_misses_takes_the_nearest_peg_that_can_jump_or_the_nearest_target() {
    let mut player = on_a_page("peg board=soliterm", true, (40, 40));
    player.clicks("g5").sees("H6").clicks("i8").sees("H6 jumps down to H8");
}

#[test]
fn a_drop_where_the_piece_cannot_go_puts_it_back() {
    let mut player = on_a_page("peg board=english", true, (48, 48));
    player.swipes(player.cell("d2"), player.cell("a3")).sees("Put back").clicks("d4").sees("Turns taken: 0");
    player.swipes(player.cell("d2"), player.cell("d4")).sees("Turns taken: 1");
}

#[test]
fn a_swipe_places_no_disc_and_draws_no_card() {
    let mut morris = on_a_page("morris first=red opponent=human", true, (46, 44));
    let (a5, c5) = (morris.cell("a5"), morris.cell("c5"));
    morris.swipes(a5, c5).swipes(a5, a5).sees("Turn: Red").sees("In hand: ●6 ■6");
    morris.drags(a5, a5).sees("In hand: ●5 ■6");
    let mut klondike = on_a_page("klondike deal=1", true, (44, 44));
    klondike.swipes(klondike.find("24"), klondike.find("24")).sees("Stock: 24");
    klondike.clicks_on("24").sees("Stock: 23");
}

#[test]
fn a_double_tap_does_not_fall_through_to_the_next_menu() {
    let mut player = Player::at_title();
    let place = player.find("More peg boards");
    let menu = player.drags(place, place).sees("Peg boards").screen();
    assert_eq!(player.drags(place, place).screen(), menu);
}

#[test]
fn a_winner_is_no_longer_new_here() {
    let mut player = Player::at_title();
    player.sees("Daily puzzle").sees("New here?").enters("english d2d solve").waits().enters("menu");
    assert!(!player.words().contains("New here?"), "{}", player.screen());
}

#[test]
fn a_win_at_pegs_or_morris_is_celebrated_until_it_is_undone() {
    let mut pegs = on_a_page("peg board=level0", true, (40, 40));
    pegs.enters("a1r d1l");
    let mut morris = on_a_page("morris opponent=perfect position=21111000200202011000", true, (44, 44));
    for _ in 0..4 {
        let hint = morris.waits().types("t").waits().reads("Try");
        morris.enters(&hint);
    }
    for mut player in [pegs, morris] {
        let has_confetti = |player: &Player| player.screen().contains(['*', '+']);
        player.sees("Well done");
        while !has_confetti(&player) {
            assert!(player.ticks(), "{}", player.screen());
        }
        assert!(!has_confetti(player.types("u")), "{}", player.screen());
    }
}

#[test]
fn a_row_label_is_split_over_the_two_middle_rows_of_a_peg_that_has_no_middle_row() {
    // At this size a peg is four rows tall.
    let player = on_a_page("peg board=english", false, (104, 41));
    let (screen, (x, y)) = (player.terminal.screen(), player.cell("d4"));
    let is_peg = |y: usize| screen.rows(0, 104).nth(y).unwrap().chars().skip(x).any(|c| c >= '\u{e000}');
    let labelled: Vec<_> =
        (0..41).filter(|&y| screen.rows(0, 104).nth(y).unwrap().trim_end().ends_with(" 4")).collect();
    assert!(labelled.ends_with(&[y, y + 1]) && (y - 1..=y + 2).all(is_peg), "{}", player.screen());
    let column = screen.rows(0, 104).nth(y).unwrap().trim_end().chars().count() as u16 - 1;
    assert!(screen.cell(y as u16, column).unwrap().italic() && !screen.cell(y as u16 + 1, column).unwrap().italic());
}

#[test]
fn on_a_page_the_figures_are_next_to_the_board() {
    for game in ["peg board=english", "peg board=level1", "morris first=red"] {
        let player = on_a_page(game, false, (134, 41));
        let gap = player.find("A   ").0 - player.find(if game.starts_with("peg") { "Pegs left" } else { "Phase" }).0;
        assert!(gap < 32, "{}", player.screen());
    }
}

#[test]
fn a_card_is_taller_than_it_is_wide_at_every_size() {
    for size in [(44, 22), (48, 49), (80, 24), (80, 30), (94, 24), (134, 41), (200, 60)] {
        for font in [false, true] {
            let mut player =
                if font { on_a_page("klondike deal=1", false, size) } else { Player::of("klondike deal=1") };
            let (x, y) = player.resizes(size.0, size.1).find("Q♥");
            let screen = player.terminal.screen();
            let is_card = |x: usize, y: usize| {
                screen.cell(y as u16, x as u16).is_some_and(|cell| cell.bgcolor() == vt100::Color::Idx(231))
            };
            let rows = (0..60).filter(|&y| is_card(x, y)).count();
            let columns =
                (0..=x).rev().take_while(|&x| is_card(x, y)).count() + (x + 1..).take_while(|&x| is_card(x, y)).count();
            assert!(2 * rows > columns, "{columns}x{rows} at {size:?}");
        }
    }
}

#[test]
fn the_top_rows_labels_are_above_its_cards_and_the_piles_numbers_below_them() {
    let player = Player::of("klondike deal=1");
    assert!(player.find("draw").1 < player.find("24").1 && player.find("24").1 < player.find(" 7 ").1);
}

#[test]
fn the_morris_legend_has_the_colours_of_its_discs() {
    let player = Player::of("morris first=red");
    assert_eq!(["● Red", "■ Blue"].map(|text| player.colour_of(text)), [167, 33].map(vt100::Color::Idx));
}

#[test]
fn the_deck_the_clock_and_the_stock_are_settings_that_are_remembered() {
    let inks = |player: &Player| ["Q♥", "Q♦", "5♣", "10♠"].map(|card| format!("{:?}", player.colour_of(card)));
    let colours = |player: &Player| std::collections::BTreeSet::from(inks(player)).len();
    let mut player = Player::of("klondike deal=1");
    player.enters("6f").sees("Time:");
    assert!(colours(&player) == 2 && player.find("draw").0 < player.find(" w ").0);
    player.enters("settings").clicks_on("Deck colours: two").taps("Clock: on").taps("Stock: left").sees("on the right");

    let mut later = player.again(2, Opening::Last(None));
    later.does_not_see("Time:");
    assert!(colours(&later) == 4 && later.find("draw").0 > later.find(" w ").0);
    // From the last pile, Up now reaches the stock.
    later.types(&format!("{}\x1b[A\r", "\x1b[C".repeat(6))).sees("Stock: 23");
}

/// That theme has no felt, and the terminal's background may be as white as a card.
#[test]
fn cards_have_outlines_in_the_terminals_own_colours() {
    for (cols, rows) in [(40, 22), (80, 24)] {
        let mut player = Player::of("klondike deal=1");
        let corners = |player: &Player| player.screen().matches('╭').count();
        let of_empty_places = corners(player.resizes(cols, rows));
        player.commands("theme terminal");
        // The stock and the top card of each of the seven piles, at least.
        assert!(corners(&player) >= of_empty_places + 8, "{}", player.screen());
    }
}
