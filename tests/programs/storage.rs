//! Saves, logs and statistics on disk.

use crate::support::{Home, finish};

#[test]
fn a_piped_game_continues_unless_it_names_its_start() {
    let home = Home::new();
    home.run("peg play english", "d2d\nd5u\n");
    assert!(home.run("", "undo\n").out.contains("Took back d5-d3"));
    assert!(home.run("peg play english", "").out.contains("Turns taken: 0"));
}

#[test]
fn logs_never_overwrite_each_other_and_open_from_anywhere() {
    let home = Home::new();
    assert_eq!(home.run("peg play english", "").err, "");
    let said: Vec<_> = (0..3).map(|_| home.run("peg play english --empty c1", "c3u\nnonsense\n").err).collect();
    let logs = home.files("logs");
    assert_eq!(logs.len(), 3);
    let log = logs[0].to_str().unwrap();
    assert!(said.iter().any(|line| line.contains(log)));
    assert_eq!(home.run(&format!("peg replay english {log} --json"), "").json()[0]["jumps"], 1);
    assert!(home.run(&format!("peg replay triangle {log}"), "").err.contains("another game"));
    assert!(home.run("klondike play", format!("load {log}\n")).out.contains("Pegs left: 31"));
}

#[test]
fn games_at_once_and_a_half_written_file_lose_no_statistics() {
    let home = Home::new();
    std::thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(|| home.run("peg play level0", "a1r\nd1l\n"))));
    std::fs::write(home.path().join("records/.tmpAbC123"), "{\"version\":1,\"ga").unwrap();
    let stats = home.run("", "stats\n").out;
    assert!(stats.split_whitespace().collect::<Vec<_>>().join(" ").contains("level0 8 8 1 2"), "{stats}");
    assert!(!stats.contains("could not be read"));
}

#[test]
fn a_folder_that_cannot_be_written_gets_one_warning_and_play_goes_on() {
    let home = Home::new();
    let ran = finish(home.command("peg play level0").env("SOLITERM_HOME", "/dev/null/soliterm"), b"a1r\nd1l\n");
    assert!(ran.code == 0 && ran.out.contains("Well done"));
    assert!(ran.err.starts_with("Warning: cannot save") && ran.err.lines().count() == 1, "{}", ran.err);
}

#[test]
fn importing_merges_drops_nothing_and_can_be_repeated() {
    let home = Home::new();
    home.run("peg play level0", "a1r\nd1l\n");
    let clash = home.path().join("records/game-d008437cdf542530.json");
    std::fs::write(&clash, "{\"version\":9}").unwrap();
    assert_eq!(home.run("import @format-1/export.json", "").err, "Imported 9 new records.\n");
    assert_eq!(home.run("import @format-1/export.json", "").err, "Imported 0 new records.\n");
    assert_eq!(std::fs::read_to_string(clash).unwrap(), "{\"version\":9}");

    let other = Home::new();
    other.run("import -", home.run("export -", "").out);
    let seen = other.run("klondike play", "stats\n").out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(seen.contains("Moves: 2") && seen.contains("level0 2 2") && seen.contains("newer version"), "{seen}");
    assert_eq!(home.run("export records/game-d008437cdf542530.json", "").code, 1);
}
