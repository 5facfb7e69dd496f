//! The commands that need no screen, and plain mode.

use std::io::Read;

use serde_json::json;

use crate::support::{Home, best_line, run};

#[test]
fn plain_mode_plays_a_game_in_text() {
    let ran = run("", format!("\u{feff}h1ué\r\nh8u\r\n\x1b[2J\nhelp\n{}\n", best_line("soliterm").replace(' ', "\n")));
    assert!(ran.code == 0 && !ran.out.contains('\x1b'));
    for text in ["Invalid format", "Invalid move", "u, undo", " 8  o o o o o o o . o o o o o o o  8", "Well done"] {
        assert!(ran.out.contains(text), "{text}");
    }
}

#[test]
fn plain_mode_has_the_solver_the_opponent_and_the_editor() {
    assert!(run("peg play triangle", "solve\n").out.contains("This line leaves 1 peg"));
    assert!(run("morris play --opponent hard --first red", "a5\n").out.contains("Blue places on"));
    assert!(run("morris play --edit --opponent human", "red a5\nblue c5\nanalyze\n").out.contains("With best play"));
    assert!(run("klondike play --winnable", "solve\n").out.contains("All 52 cards are home"));
}

#[test]
fn plain_mode_has_the_book_the_calendar_the_coach_and_the_peg_editor() {
    let ran = run("peg play level0 --edit", "goal b1\ncheck\nsave\nplay\ncoach on\nbook\n1\ncalendar\ngo\n");
    for text in ["Goal holes: b1", "reachable in 2 moves", "keeps the game", "Round the corner", "Mon  Tue", "Par: "] {
        assert!(ran.out.contains(text), "{text} in {}", ran.out);
    }
    assert!(ran.err.contains("Board written to"));
    let won = run("peg play round-the-corner", "a1-c1-c3\nbook\n1\n").out;
    assert!(won.is_ascii() && won.matches("(3 stars)").count() == 2, "{won}");
}

#[test]
fn plain_mode_reads_the_position_out_and_never_speaks_of_pointing() {
    for game in ["peg play english", "morris play --opponent human", "klondike play 1"] {
        let out = run(game, "board\nmoves\nhelp\ninstructions\nedit\nmenu\n").out.to_lowercase();
        assert!(out.contains("type board") && out.contains("legal moves: ") && out.contains("to hear "), "{out}");
        for word in ["click", "arrow", "drag", "(esc", "ctrl", "press", "any key"] {
            assert!(!out.contains(word), "{word} in {out}");
        }
    }
}

#[test]
fn solve_gives_the_fewest_moves_for_any_goal_and_lattice() {
    let solve = |line: &str| {
        let found = run(&format!("peg solve {line} --fewest-moves --json"), "").json().remove(0);
        json!([found["verdict"], found["moves"], found["fewest"]])
    };
    assert_eq!(solve("arrow"), json!(["win", 9, true]));
    assert_eq!(solve("fireplace --finish b3,c5,e5,f3"), json!(["win", 4, true]));
    assert_eq!(solve("2x1:PH --diagonal"), json!(["win", 0, true]));
    assert_eq!(solve("3x3:PHHHPHHHH --diagonal --finish c3"), json!(["win", 1, true]));
    assert_eq!(solve("3x3:PHHHPHHHH --finish c3"), json!(["loss", 0, false]));
    assert!(run("peg solve cross --fewest-moves", "").out.contains("Moves: 5, proved the fewest"));
    let lost = run("peg solve english --empty c3 --finish d4", "").out;
    assert!(lost.contains("One peg can end on") && !lost.contains("proved best"), "{lost}");
    assert!(run("peg solve triangle --diagonal", "").err.contains("needs a square board"));
}

#[test]
fn solve_prints_chains_that_replay_and_never_does_worse_than_the_book() {
    let par = &run("peg book --json", "").json().pop().unwrap()["par"];
    let found = run("peg solve soliterm --fewest-moves --budget 0 --json", "").json().remove(0);
    assert_eq!((&found["moves"], json!(found["chains"].as_array().unwrap().len())), (par, par.clone()));
    let printed = run("peg solve soliterm --fewest-moves --seconds 0.1 --threads 2", "").out;
    let replayed = run("peg replay soliterm - --json", &printed).json().remove(0);
    assert_eq!((&replayed["moves"], &replayed["pegs_left"]), (par, &json!(2)));
    assert!(run("peg solve 5x1:PPHPH", "").out.ends_with("\na1-c1-e1\n"));
    assert_eq!(run("peg solve english --threads 0", "").code, 2);
}

#[test]
fn count_gives_an_exact_number_or_none() {
    let solutions = |line: &str| run(&format!("peg count {line} --json"), "d2-d4").json()[0]["solutions"].clone();
    assert_eq!(solutions("triangle"), json!("29760"));
    assert_eq!(solutions("european --empty d4"), json!("0"));
    assert_eq!(solutions("wiegleb --budget 1000"), json!(null));
    assert_eq!(solutions("english --load -"), json!("10215411760019992"));
    assert!(run("peg count triangle", "").out.contains("Solutions: 29,760"));
    assert!(run("peg count soliterm --seconds 0.1", "").out.contains("Solutions: unknown"));
}

#[test]
fn the_book_lists_problems_whose_names_are_boards() {
    let book = run("peg book --json", "").json();
    assert!(book.len() >= 120);
    let Some(name) = book[0]["name"].as_str() else { panic!() };
    assert_eq!(json!([book[0]["chapter"], book[0]["pegs"], book[0]["proved"]]), json!(["First steps", 3, true]));
    assert_eq!(run(&format!("peg solve {name} --fewest-moves --json"), "").json()[0]["moves"], book[0]["par"]);
}

#[test]
fn replay_reports_as_json_even_when_it_fails() {
    let good = run("peg replay english @peg-files/solved-letters.txt --json", "");
    assert_eq!(
        (good.code, good.json()),
        (0, vec![json!({ "jumps": 31, "moves": 28, "pegs_left": 1, "pegs": ["d4"], "errors": [] })])
    );
    let bad = run("peg replay english @peg-files/bad-typo.txt --json", "");
    assert_eq!((bad.code, &bad.json()[0]["jumps"], &bad.json()[0]["errors"][0]["line"]), (1, &json!(3), &json!(4)));
    let skipped = run("peg replay english @peg-files/bad-typo.txt --skip-invalid", "");
    assert!(skipped.code == 0 && skipped.out.contains("The goal is met") && skipped.err.contains("\"d9-d7\""));
}

#[test]
fn bad_input_exits_1_with_its_cause_and_bad_usage_2() {
    for (line, input, why) in [
        ("peg replay english -", &b"\0\x01\x02"[..], "binary"),
        ("peg replay english /dev/zero", b"", "larger than 1 MiB"),
        ("peg replay english -", b"# nothing", "no moves found"),
        ("peg replay english nowhere.txt", b"", "cannot read nowhere.txt"),
        ("peg solve -", b"ooo\no?.", "line 2"),
        ("peg solve englsh", b"", "not a board or a file"),
        ("peg solve english --empty a1", b"", "\"a1\" is not a hole"),
        ("peg play random:x", b"", "not a puzzle number"),
        ("peg play english --load -", b"d4-d6", "no peg in D4"),
        ("morris solve 123", b"", "20 digits, not 3"),
        ("morris solve 11111112220000001000", b"", "Red has 7 discs"),
        ("klondike deal 0", b"", "not a game number"),
        ("klondike solve -", b"{\"tableau piles\":", "not valid JSON"),
        (
            "klondike solve -",
            format!("{{\"tableau piles\":[{}{{}}]}}", "{\"\":0},".repeat(9000)).as_bytes(),
            "32 KiB at most",
        ),
        ("serve --port 0 --max-memory 100", b"", "--max-memory must be more than"),
        ("import -", b"[]", "not a Soliterm export"),
    ] {
        let ran = run(line, input);
        assert!(ran.code == 1 && ran.err.contains(why), "{line}: {}", ran.err);
    }
    for line in ["peg jump", "peg solve", "klondike play --draw 2", "peg replay english - --notation runes"] {
        assert_eq!(run(line, "").code, 2, "{line}");
    }
}

#[test]
fn play_takes_the_notation_that_an_ambiguous_file_asks_for() {
    let line = "peg play 5x3:PPHPPPPPPPPPHPH --load -";
    assert!(run(line, "11-13").err.contains("--notation row-column"));
    assert!(run(&format!("{line} --notation row-column"), "11-13").out.contains(" 1  . . o o o  1"));
}

#[test]
fn a_solved_line_replays_from_the_position_given() {
    let solved = run("peg solve english --load - --json", "d2-d4 f3-d3").json().remove(0);
    assert_eq!(
        (&solved["verdict"], &solved["optimal"], &solved["pegs_left"]),
        (&json!("win"), &json!(true), &json!(1))
    );
    assert!(
        solved["generated"].as_u64().unwrap() > solved["expanded"].as_u64().unwrap() && solved["seconds"].is_number()
    );
    let replayed = run("peg replay english - --json", format!("d2-d4 f3-d3\n{}", solved["line"]));
    assert_eq!(replayed.json()[0]["pegs"], json!(["d4"]));
}

#[test]
fn every_board_is_listed_and_drawn() {
    let listing = run("peg boards", "").out;
    assert_eq!(listing.matches("Goal:").count(), 28);
    assert!(listing.contains("english: 33 holes") && listing.contains(" 4  o o o . o o o  4"));
}

#[test]
fn morris_solve_answers_each_position_in_order() {
    let found =
        run("morris solve 21111000200202011000 - --json", "00000000000000001166\n12022000021010000000\n").json();
    let values: Vec<_> = found.iter().map(|one| (one["verdict"].as_str().unwrap(), one["plies"].as_u64())).collect();
    assert_eq!(values, [("win", Some(7)), ("draw", None), ("win", Some(3))]);
    assert!(found.iter().all(|one| one["best"].is_string()));
}

#[test]
fn a_klondike_deal_is_printed_solved_and_won_by_its_line() {
    let home = Home::new();
    std::fs::write(home.path().join("deal.json"), home.run("klondike deal 2 --json", "").out).unwrap();
    let solved = home.run("klondike solve deal.json --draw 3 --json", "").json().remove(0);
    assert_eq!(solved["verdict"], "win");
    assert!(
        home.run("klondike play deal.json --draw 3 --load -", solved["line"].to_string())
            .out
            .contains("All 52 cards are home")
    );
}

#[test]
fn klondike_replay_checks_a_file_of_moves_or_a_log() {
    let solved = run("klondike solve 2 --draw 3 --json", "").json().remove(0);
    let won = run("klondike replay #2 - --draw 3 --json", solved["line"].to_string()).json().remove(0);
    assert_eq!((&won["won"], &won["home"], &won["vegas"]), (&json!(true), &json!(52), &json!(208)));
    assert_eq!(won["moves"], solved["line"].as_array().unwrap().len());

    let bad = run("klondike replay 1 - --json", "6f\n7f 1f d");
    let read = bad.json().remove(0);
    assert_eq!((bad.code, &read["moves"], &read["score"], &read["stuck"]), (1, &json!(2), &json!(30), &json!(false)));
    assert_eq!((&read["errors"][0]["line"], &read["errors"][0]["token"]), (&json!(2), &json!("1f")));

    let log = include_str!("../data/klondike-stuck-49.txt");
    assert!(run("klondike replay 49 -", log).out.ends_with("No useful move is left.\n"));
    assert!(run("klondike replay 50 -", log).err.contains("a log of another game"));
}

#[test]
fn deals_come_as_ranges_lists_and_the_daily_one_and_keep_their_numbers() {
    let numbers =
        |line, input| run(line, input).json().iter().map(|result| result["deal"].to_string()).collect::<Vec<_>>();
    assert_eq!(numbers("klondike solve 3-5 ms24 #32001 --json", ""), ["3", "4", "5", "24", "32001"]);
    assert_eq!(
        numbers("klondike simulate - --player simple --json", "\u{feff}Deals\r\n7, #8\r\n\r\n9-10 # hard\n"),
        ["7", "8", "9", "10"]
    );
    assert_eq!(run("klondike solve daily --draw 3 --json", "").json()[0]["verdict"], "win");
    for (line, input, why) in [
        ("klondike solve 9-3", "", "from a lower number to a higher"),
        ("klondike solve 1-99999999999", "", "1000000 deals at most"),
        ("klondike solve -", "1\n2x\n", "line 2: \"2x\" is not a game number"),
    ] {
        let ran = run(line, input);
        assert!(ran.code == 1 && ran.out.is_empty() && ran.err.contains(why), "{}", ran.err);
    }
}

#[test]
fn simulate_repeats_itself_and_narrates_one_game() {
    let many = run("klondike simulate --games 6 --json", "");
    assert_eq!(many.out, run("klondike simulate 1 2 3 4 5 6 --json", "").out);
    let wins = many.json().iter().filter(|game| game["won"] == true).count();
    assert!(many.err.starts_with(&format!("Won {wins} of 6 games")) && many.err.contains("95% interval"));
    let one = run("klondike simulate 1 --player simple", "").out;
    assert!(
        one.contains("Moved the ace of hearts to its foundation") && one.lines().last().unwrap().starts_with("Won in")
    );
}

#[test]
fn output_into_a_closed_pipe_ends_quietly() {
    for line in
        ["klondike simulate --games 1000000 --player simple --json", "completions zsh", "peg boards", "export -"]
    {
        let home = Home::new();
        let mut child = home.command(line).spawn().unwrap();
        drop(child.stdout.take());
        let mut errors = String::new();
        child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert!(child.wait().unwrap().success() && !errors.contains("soliterm:"), "{line}: {errors}");
    }
}

#[test]
fn every_help_is_short_and_has_an_example() {
    let commands = "|daily|man|serve|backup|stats|results|export|import|completions|peg|peg play|peg boards|peg book|peg replay|peg solve|peg count|\
        morris|morris play|morris join|morris solve|morris engine|\
        klondike|klondike play|klondike deal|klondike replay|klondike solve|klondike simulate";
    for command in commands.split('|') {
        let help = run(&format!("{command} --help"), "").out;
        assert!(help.contains("Example") && help.lines().count() <= 30, "{help}");
    }
    assert!(run("completions bash", "").out.contains("klondike"));
    let manual = run("man", "").out;
    assert!(
        manual.contains(".TH soliterm 6") && manual.contains(".SS soliterm peg count") && manual.contains("ssh\\-port")
    );
}

#[test]
fn a_usage_error_escapes_the_argument_that_it_quotes() {
    for line in ["\x1b]0;title\x07", "klondike play --draw \x1b[2J\u{202e}", "serve --\u{9b}2J"] {
        let ran = run(line, "");
        assert!(
            ran.code == 2 && ran.err.contains(r"\u{") && ran.err.is_ascii() && !ran.err.contains('\x1b'),
            "{}",
            ran.err
        );
    }
}
