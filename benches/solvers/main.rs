//! The solvers, through the real program: `cargo bench --bench solvers [SECTION]`. With `SOLITERM_BEFORE` naming the
//! binary of an earlier release, `files`, `tables`, `klondike` and `midgame` measure that too.

mod baseline;
mod files;
#[path = "../process.rs"]
mod process;
mod study;

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::process::{ChildStdout, Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

use self::process::{BINARY, Process, binaries, cpu_seconds, data, is_wanted, table};

fn main() {
    // Those with baselines go last: a child's peak memory starts from this process's, which they swell.
    let sections: [(&str, fn()); 13] = [
        ("files", files::measure),
        ("tables", tables),
        ("peer", study::peer),
        ("threads", study::threads),
        ("count", study::count),
        ("finishes", study::finishes),
        ("fewest", fewest),
        ("english", english),
        ("morris", morris),
        ("klondike", klondike),
        ("simulate", simulate),
        ("peg", peg),
        ("midgame", midgame),
    ];
    for (name, section) in sections.into_iter().filter(|(name, _)| is_wanted(name)) {
        println!("\n== {name}");
        section();
    }
}

struct Run {
    results: Vec<Value>,
    cpu: f64,
    mib: f64,
}

/// Runs a command with `--json`, and measures the whole process.
fn run(line: &str, input: &str) -> Run {
    run_with(BINARY, line, input)
}

fn run_with(binary: &str, line: &str, input: &str) -> Run {
    let mut command = Command::new(binary);
    let mut child = command
        .args(line.split(' '))
        .arg("--json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("it starts");
    child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("input is taken");
    let mut output = String::new();
    child.stdout.take().expect("a pipe").read_to_string(&mut output).expect("output");
    let usage = child.wait4().expect("it ends").rusage;
    let results = output.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect();
    Run { results, cpu: (usage.utime + usage.stime).as_secs_f64(), mib: usage.maxrss as f64 / f64::from(1 << 20) }
}

/// A game in plain mode, so that one process can be asked several things.
struct PlainGame {
    process: Process,
    output: Lines<BufReader<ChildStdout>>,
    _home: tempfile::TempDir,
}

impl PlainGame {
    fn new() -> Self {
        // Memory, so that the disk's speed is not measured.
        let home = tempfile::tempdir_in("/dev/shm").expect("a folder");
        let mut command = Command::new(BINARY);
        command.env("SOLITERM_HOME", home.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().expect("it starts");
        let output = BufReader::new(child.stdout.take().expect("a pipe")).lines();
        let mut game = Self { process: Process(child), output, _home: home };
        game.ask("hint", "Try");
        game
    }

    /// Types `lines`, and returns the CPU seconds until a line with `answer` in it.
    fn ask(&mut self, lines: &str, answer: &str) -> f64 {
        let before = self.process.cpu_seconds();
        writeln!(self.process.0.stdin.as_ref().expect("a pipe"), "{lines}").expect("input is taken");
        self.output
            .find(|line| line.as_ref().is_ok_and(|line| line.contains(answer)))
            .expect("an answer")
            .expect("text");
        // The kernel adds up a thread's time when it stops running.
        std::thread::sleep(std::time::Duration::from_millis(20));
        self.process.cpu_seconds() - before
    }
}

fn peg() {
    let boards = table("peg-boards.tsv");
    let solve = |name: &str, budget: u64| run(&format!("peg solve {name} --budget {budget}"), "");
    for row in &boards {
        let Run { results, .. } = solve(&row[0], 100_000);
        let (verdict, nodes, seconds) = (&results[0]["verdict"], &results[0]["expanded"], &results[0]["seconds"]);
        println!("{:14} {verdict} in {nodes} nodes, {:.1} ms", row[0], 1e3 * seconds.as_f64().unwrap_or(0.0));
    }
    let budgets = [10, 100, 1000, 10_000, 100_000];
    println!("\n| Level | Best | {} |", budgets.map(|budget| budget.to_string()).join(" | "));
    let levels: Vec<_> = boards.iter().filter(|row| row[0].starts_with("level")).collect();
    for row in &levels {
        let pegs = budgets.map(|budget| solve(&row[0], budget).results[0]["pegs_left"].to_string());
        println!("| {} | {} | {} |", &row[0][5..], row[1], pegs.join(" | "));
    }
    let ours: Vec<_> = levels[5..].iter().map(|row| solve(&row[0], 2_000_000)).collect();
    let (cpu, mib) = (ours.iter().map(|run| run.cpu).sum::<f64>(), ours.iter().map(|run| run.mib).fold(0.0, f64::max));
    println!("\nLevels 5-8: {cpu:.3} s of CPU, {mib:.1} MiB at most");
    let before = cpu_seconds(std::process::id());
    let pegs: Vec<_> = levels[5..].iter().map(|row| baseline::fewest_pegs(&row[3], 2_000_000)).collect();
    let plain = cpu_seconds(std::process::id()) - before;
    println!("Depth-first baseline: {plain:.2} s of CPU, leaving {pegs:?}; {:.0} times ours", plain / cpu);
}

fn fewest() {
    for board in ["english", "european", "asymmetric", "wiegleb", "diamond", "soliterm"] {
        let Run { results, cpu, mib } = run(&format!("peg solve {board} --fewest-moves --no-book --threads 1"), "");
        println!(
            "{board:11} {} moves, proved: {}; {cpu:.1} s of CPU, {mib:.0} MiB",
            results[0]["moves"], results[0]["fewest"]
        );
    }
}

/// The least of five runs each, taken in turns, of commands that do little but build a table.
fn tables() {
    let commands = [("English", study::TABLE, study::LOST_GAME), ("Morris", "morris solve 00000000000000001166", "")];
    for (table, line, input) in commands {
        let mut least: Vec<_> = binaries().iter().map(|_| (f64::MAX, 0.0)).collect();
        for _ in 0..5 {
            for ((_, binary), least) in binaries().iter().zip(&mut least) {
                let Run { cpu, mib, .. } = run_with(binary, line, input);
                *least = (least.0.min(cpu), mib);
            }
        }
        for ((when, _), (cpu, mib)) in binaries().iter().zip(least) {
            println!("{table}, {when}: {cpu:.2} s of CPU, {mib:.0} MiB");
        }
    }
}

/// The Soliterm board after 15 to 64 random jumps.
fn midgame() {
    const GAMES: u32 = 40;
    const BUDGET: usize = 200_000;
    let holes: baseline::Rows = std::array::from_fn(|y| match y {
        6..=10 => 0x7fff,
        1..=15 => 0x03e0,
        _ => 0,
    });
    let mut rng = rand_mt::Mt::new(1697);
    let (mut plain, mut ours) = (0, vec![0; binaries().len()]);
    for _ in 0..GAMES {
        let (mut pegs, mut line) = (holes, String::new());
        pegs[8] ^= 1 << 7;
        for _ in 0..15 + rng.next_u32() % 50 {
            let children = baseline::children(&holes, &pegs);
            let Some(&(child, jump)) = children.get(rng.next_u32() as usize % children.len().max(1)) else { break };
            let [from, to] = jump.map(|(x, y)| format!("{}{y}", char::from(b'a' + x as u8)));
            (pegs, line) = (child, format!("{line} {from}-{to}"));
        }
        plain += baseline::plain_beam(&holes, pegs, BUDGET);
        for ((_, binary), total) in binaries().iter().zip(&mut ours) {
            let solved = run_with(binary, &format!("peg solve soliterm --load - --budget {BUDGET}"), &line);
            *total += solved.results[0]["pegs_left"].as_u64().expect("a count") as u32;
        }
    }
    let named = binaries().into_iter().map(|(when, _)| when).zip(ours).chain([("a plain beam", plain)]);
    named.for_each(|(name, total)| println!("{name}: {:.2} pegs left on average", f64::from(total) / f64::from(GAMES)));
}

fn english() {
    let positions = table("english-positions.tsv");
    let runs: Vec<_> = positions.iter().map(|row| run("peg solve english --load -", &row[0])).collect();
    let right = runs.iter().zip(&positions).filter(|(run, row)| run.results[0]["verdict"] == row[1].as_str()).count();
    let most = |of: fn(&Run) -> f64| runs.iter().map(of).fold(0.0, f64::max);
    println!(
        "{right} of {} verdicts right; at worst {:.2} s of CPU and {:.0} MiB",
        runs.len(),
        most(|run| run.cpu),
        most(|run| run.mib)
    );

    let mut game = PlainGame::new();
    let mut pass =
        || positions.iter().map(|row| game.ask(&format!("english\n{}\nhint", row[0]), "Try")).fold(0.0, f64::max);
    let (first, second) = (pass(), pass());
    println!("Hints in one process: at worst {first:.2} s with the table to build, then {:.1} ms", second * 1e3);
}

fn morris() {
    let mut game = PlainGame::new();
    let before = game.process.kib("VmRSS");
    for rules in ["standard", "late-mills"] {
        let cpu = game.ask(&format!("morris opponent=human rules={rules}\nhint"), "Try");
        let (kept, peak) = ((game.process.kib("VmRSS") - before) / 1024.0, game.process.kib("VmHWM") / 1024.0);
        println!("{rules}: {cpu:.2} s of CPU; so far {kept:.1} MiB kept, and {peak:.1} MiB at peak");
    }
}

fn klondike() {
    for (draw, (when, binary)) in [1, 3].into_iter().flat_map(|draw| binaries().into_iter().map(move |it| (draw, it))) {
        let line = format!("klondike solve {} --draw {draw} --seconds 1", data("klondike-verdicts.jsonl"));
        let Run { results, mib, .. } = run_with(&binary, &line, "");
        let decided = results.iter().filter(|result| result["verdict"] != "unknown").count();
        let lines: Vec<_> =
            results.iter().filter_map(|result| result["line"].as_array().map(Vec::len)).filter(|&n| n > 0).collect();
        let mean = lines.iter().sum::<usize>() / lines.len();
        let mut times: Vec<_> = results.iter().filter_map(|result| result["seconds"].as_f64()).collect();
        times.sort_by(f64::total_cmp);
        let median = 1e3 * times[times.len() / 2];
        println!(
            "Draw {draw}, {when}: decided {decided} in {mib:.0} MiB; median {median:.2} ms; {mean} moves in a win"
        );
    }
    let mut game = PlainGame::new();
    for draw in [1, 3] {
        // With the stock seen and the safe cards home, a hint has the most to work out.
        let hint = |deal| {
            game.ask(&format!("klondike {deal} draw={draw}\nauto on\n{}share", "d\n".repeat(25)), "same game");
            game.ask("hint\nshare", "same game")
        };
        println!("Draw {draw}: the slowest of 30 hints took {:.0} ms", 1e3 * (1..=30).map(hint).fold(0.0, f64::max));
    }
}

fn simulate() {
    for (player, draw) in [("simple", 1), ("simple", 3), ("smart", 1), ("smart", 3)] {
        let started = Instant::now();
        let Run { cpu, .. } = run(&format!("klondike simulate --games 1000 --player {player} --draw {draw}"), "");
        println!("  {player}, draw {draw}: {cpu:.1} ms of CPU a game; {:.1?} in all", started.elapsed());
    }
}
