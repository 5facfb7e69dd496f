//! Hints, solutions, reviews and the coach.

use super::*;
use crate::engine::search::Progress;
use crate::games::peg::catalog::NAMED;
use crate::testing::table;

#[test]
fn following_hints_reaches_the_goal_on_every_named_board_even_across_a_restart() {
    for named in &NAMED {
        let mut player = Player::on_board(named.name);
        for turn in 1.. {
            let hint = player.types("t").waits().sees("The goal is still reachable.").reads("Try");
            if player.enters(&hint).words().contains("Well done") {
                break;
            } else if turn == 9 {
                player = player.again(2, Opening::Last(None));
            }
        }
    }
}

#[test]
fn a_hint_says_when_the_goal_is_out_of_reach() {
    let lost = table("english-positions.tsv").into_iter().find(|row| row[1] == "loss").unwrap();
    Player::on_board("english").enters(&lost[0]).types("t").waits().sees("The goal is out of reach");
}

#[test]
fn a_move_or_an_undo_cancels_a_search_and_its_late_answer_is_dropped() {
    for keys in ["d5u\r", "u"] {
        let mut player = Player::on_board("english");
        let answer =
            player.enters("d2d").types("t").sees("Thinking").driver.solver.as_ref().unwrap().run(u64::MAX, &|_| true);
        assert!(player.types(keys).driver.solver.is_none());
        assert!(!player.hears(Report::Answer(answer)).words().contains("Try"));
    }
}

#[test]
fn a_search_tells_how_much_of_its_table_is_built_and_then_that_it_is_thinking() {
    let mut player = Player::on_board("english");
    let id = player.enters("d2d").types("t").driver.solver.as_ref().unwrap().id;
    player.hears(Report::Progress(id, Progress::Table(40))).sees("just this once: 40%");
    player.hears(Report::Progress(id, Progress::Table(100))).sees("Thinking...").does_not_see("just this once");
}

#[test]
fn solve_plays_on_until_a_key_and_can_be_undone() {
    let mut player = Player::on_board("english");
    player.enters("solve").gets_answer(u64::MAX);
    assert!(player.ticks() && player.ticks() && player.ticks());
    player.types("x").waits().sees("Stopped").sees("Turns taken: 3").types("u").sees("Turns taken: 2");
    player
        .enters("solve")
        .waits()
        .sees("This line leaves 1 peg")
        .enters("stats")
        .finds("English board 1 1* 100% 1/1 1*")
        .finds("known record is 18");
}

#[test]
fn review_finds_the_losing_jump_and_resumes_there() {
    let mut player = Player::on_board("english");
    player.enters(SHORTEST_LOSS).clicks_on("review").waits().sees("Your jump 6, d7-d5, threw the game away.");
    let better = player.sees("Turns taken: 5").reads("away. Play");
    player.enters(&better).types("t").waits().sees("still reachable");
}

#[test]
fn a_review_that_cannot_be_sure_says_so() {
    let mut player = Player::on_board("wiegleb");
    while !player.words().contains("Game over") {
        let example = player.reads("e.g.");
        player.enters(&example);
    }
    player.enters("review").waits().sees("This is the last position known to be winnable");
}

#[test]
fn the_players_own_moves_outlast_a_review_and_whatever_follows_it() {
    let mut player = Player::on_board("english");
    player.enters(SHORTEST_LOSS).enters("review").waits().enters("solve").gets_answer(u64::MAX);
    assert!(player.ticks() && player.ticks() && player.ticks());
    player.types("x").sees("last returns to your own moves");
    let mut player = player.reloaded(2);
    player.enters("last").sees("Game over").sees("Turns taken: 6");
    player.types("U").sees("Turns taken: 8");

    let mut player = Player::on_board("english");
    let better = player.enters(SHORTEST_LOSS).enters("review").waits().reads("away. Play");
    player.reloaded(2).enters(&better).types("uuuuuuu").sees("Game over").sees("Turns taken: 6");
}

#[test]
fn a_job_gives_the_same_advice_after_a_trip_as_text() {
    for (text, keys) in [("peg board=level3", "t"), ("morris first=blue", ""), ("klondike deal=1 winnable=yes", "")] {
        let (mut direct, mut by_text) = (Player::of(text), Player::of(text));
        let job = by_text.types(keys).driver.solver.take().unwrap();
        let far = GAMES.read_job(&job.write()).unwrap();
        by_text.hears(Report::Answer(job.read_answer(far.write_answer(far.run(u64::MAX, &|_| true))))).waits();
        assert_eq!(by_text.screen(), direct.types(keys).waits().screen());
    }
}

#[test]
fn last_stays_on_a_solution_that_follows_the_players_own_undo() {
    Player::on_board("triangle")
        .enters("4-1 6-4")
        .types("u")
        .enters("solve")
        .waits()
        .enters("last")
        .sees("This line leaves 1 peg");
}

#[test]
fn a_playback_is_saved_at_its_ends_and_not_at_every_step() {
    let mut player = Player::on_board("english");
    for command in ["solve", "replay"] {
        let before = player.driver.client.saves_sent;
        player.enters(command).waits().sees("This line leaves 1 peg").reloaded(2).sees("Turns taken: 31");
        assert!(player.driver.client.saves_sent - before <= 4);
    }
    player.enters("replay");
    assert!(player.ticks() && player.ticks());
    player.types(" ").reloaded(2).sees("Turns taken: 2");
}

#[test]
fn setting_the_date_back_stalls_nothing() {
    let mut player = Player::of("morris first=red");
    player.enters("a5").gets_answer(u64::MAX);
    player.now = Now { date: player.now.date - 3_600_000, steady: player.now.steady + 500 };
    player.driver.session.handle_timeout(player.now);
    player.types("").sees("Blue places");
}

#[test]
fn the_coach_marks_the_jumps_that_keep_the_game_and_says_at_once_when_one_loses_it() {
    let mut player = Player::on_board("cross");
    player.types("coach on\r").waits().sees("To keep the game: d3r, d3l.").sees("»●«");
    player.enters("d3r").waits().sees("To keep the game: d5u.").enters("d4d").waits().sees("Game over");
    player
        .enters("restart d3u")
        .waits()
        .sees("That jump lost the game.")
        .enters("d5u")
        .waits()
        .sees("The game is lost");
    player.types("uu").waits().enters("d3r d5u c3r f3l d2d").sees("★★☆ with help");
}

#[test]
fn the_coach_is_remembered_and_is_no_help_once_it_is_off() {
    let mut player = Player::on_board("cross");
    player.types("coach on\r").waits();
    let mut later = player.again(2, Opening::Fresh(start("peg board=cross")));
    later.waits().sees("»●«").enters("d3r").types("coach off\r");
    assert!(!later.gets_answer(u64::MAX) && !later.words().contains('»'));
    later.enters("restart d3r d5u c3r f3l d2d").sees("★★★");
    assert!(!player.again(3, Opening::Fresh(start("klondike"))).gets_answer(0));
}

#[test]
fn the_coach_is_exact_on_the_english_board_and_claims_nothing_that_it_cannot_prove() {
    let mut player = Player::on_board("english");
    let lost = table("english-positions.tsv").into_iter().find(|row| row[1] == "loss").unwrap().remove(0);
    player.types("coach on\r").waits();
    let said: Vec<_> = lost.split(' ').map(|jump| player.enters(jump).waits().words()).collect();
    let fatal = said.iter().position(|words| words.contains("That jump lost the game.")).unwrap();
    assert!(said[..fatal].iter().all(|words| words.contains("keep") && !words.contains("At least")));
    assert!(said[fatal + 1..].iter().all(|words| words.contains("The game is lost")));
    player.enters("review").waits().sees(&format!("Your jump {},", fatal + 1));

    Player::of("peg board=english finish=d4,d1").types("coach on\r").enters("d2d").waits().sees("cannot be won");
    let mut player = Player::on_board("wiegleb");
    player.types("coach on\r").gets_answer(10);
    assert!(!player.sees("The coach can prove nothing here.").gets_answer(10));
}
