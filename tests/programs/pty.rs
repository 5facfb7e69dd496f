//! The local game, on a real terminal.

use nix::sys::signal::Signal;

use crate::support::pty::Pty;
use crate::support::{Home, Player, SHORTEST_LOSS, best_line, signal};

#[test]
fn whole_games_are_won_and_lost_on_a_pty() {
    let home = Home::new();
    let mut player = Pty::open(&home, "");
    player.sees("Play Soliterm").types("\r").enters(&best_line("soliterm")).sees("Well done");
    player.enters("english").enters(SHORTEST_LOSS).sees("Game over").enters("q").leaves().sees("Moves written to");
    assert_eq!(home.files("logs").len(), 2);
}

#[test]
fn the_mouse_a_paste_and_a_resize_reach_the_game() {
    let home = Home::new();
    let mut player = Pty::open(&home, "peg play");
    player.sees("Pegs left").types("\x1b[<0;51;9M\x1b[<0;51;11m").sees("H6 jumps down to H8");
    player.types("\x1b[200~h9u\nh4d\x1b[201~").sees("Turns taken: 3").types("t").sees("Try");
    player.resizes(30, 10).sees("needs more room").resizes(40, 22).sees("Pegs left: 121 Moves: 3");
}

#[test]
fn every_way_out_restores_the_terminal_and_the_game_continues() {
    let home = Home::new();
    let exits: [fn(&mut Pty); 4] = [
        |player| _ = player.types("\x03"),
        |player| signal(player.pid(), Signal::SIGTERM),
        |player| signal(player.pid(), Signal::SIGQUIT),
        |player| _ = player.enters("quit"),
    ];
    for ((exit, mv), turn) in exits.into_iter().zip(["d2d", "d5u", "f4l", "e2d"]).zip(1..) {
        let mut player = Pty::open(&home, "peg play english");
        exit(player.sees("Enter next move>").enters(mv).sees(&format!("Turns taken: {turn}")));
        player.leaves();
    }
    let mut player = Pty::open(&home, "");
    player.sees("Continue").types("\r").sees("Turns taken: 4").enters("g3l").sees("Turns taken: 5");
    signal(player.pid(), Signal::SIGKILL);
    Pty::open(&home, "peg play").sees("Turns taken: 5").types("uuuuu").sees("Turns taken: 0");
}

#[test]
fn watch_plays_the_solvers_line_with_pause_step_and_speed() {
    let home = Home::new();
    let mut player = Pty::open(&home, "peg solve english --watch");
    player.sees("Space pause").types(" ").sees("Space play").types("\x1b[C+++ ").sees("This line leaves 1 peg");
    player.enters("q").leaves().sees("Pegs left: 1, proved best, as no game leaves fewer");
}

#[test]
fn a_long_search_shows_progress_and_ctrl_c_prints_the_best_so_far() {
    let home = Home::new();
    let mut player = Pty::open(&home, "peg solve wiegleb --empty e1 --finish e1 --budget 1000000000");
    player.sees("nodes expanded").types("\x03").leaves().sees("Verdict: unknown").sees("the best found");
}

#[test]
fn the_next_level_is_not_greeted_with_the_path_of_a_log() {
    let home = Home::new();
    let mut player = Pty::open(&home, "peg play level0");
    player.sees("Level 0").enters("a1r d1l").sees("Well done").types("\r").sees("Turns taken: 0");
    player.types("z").sees("move> z");
    assert_eq!(home.files("logs").len(), 1);
    let screen = player.screen().contents();
    assert!(!screen.contains("Moves written"), "{screen}");
}
