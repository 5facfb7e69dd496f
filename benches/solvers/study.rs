//! The long peg searches: threads, counting, the hard finishes, and the English table beside a peer's.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::{Run, run};

/// With this game as its input, the command does little but build the English table.
pub const TABLE: &str = "peg solve english --load - --budget 8100";
pub const LOST_GAME: &str = "d2-d4 d5-d3 b4-d4 d3-d5";

fn seconds_of<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Whole processes, in turns: the median of nine each.
pub fn peer() {
    let Ok(peer) = std::env::var("PEG_PEER") else {
        return println!("Set PEG_PEER to the path of feschber/peg-solitaire's binary.");
    };
    for threads in ["1", "2"] {
        let ours = || run(&format!("{TABLE} --threads {threads}"), LOST_GAME);
        let theirs = || {
            let status =
                Command::new(&peer).args(["--threads", threads, "calculate-all"]).stderr(Stdio::null()).output();
            assert!(status.expect("it starts").status.success());
        };
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..9).map(|_| (seconds_of(ours), seconds_of(theirs))).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        println!("{threads} threads: {ours:.2} s against the peer's {theirs:.2} s, or {:.2} of it", ours / theirs);
    }
}

pub fn threads() {
    for search in ["wiegleb --fewest-moves --budget 6000000", "wiegleb --empty e1 --finish e1 --budget 15000000"] {
        let [one, two] =
            [1, 2].map(|threads| seconds_of(|| run(&format!("peg solve {search} --threads {threads}"), "")));
        println!("{search}: {one:.1} s on one thread, {two:.1} s on two; {:.2} times as fast", one / two);
    }
}

pub fn count() {
    let Run { results, mib, .. } = run("peg count english", "");
    println!(
        "{} solutions in {:.1} s and {mib:.0} MiB",
        results[0]["solutions"],
        results[0]["seconds"].as_f64().unwrap_or(0.0)
    );
}

/// Every problem from one vacancy to one last hole that parity allows, up to symmetry, with a minute for each.
pub fn finishes() {
    let diamond: fn(Place) -> bool = |(x, y)| x.abs() + y.abs() <= 4;
    for (board, has_hole) in [("diamond", diamond), ("wiegleb", |(x, y)| x.abs() <= 1 || y.abs() <= 1)] {
        let holes: Vec<_> =
            (-4..=4).flat_map(|y| (-4..=4).map(move |x| (x, y))).filter(|&place| has_hole(place)).collect();
        let pairs = holes.iter().flat_map(|&empty| holes.iter().map(move |&finish| [empty, finish]));
        let mut verdicts = BTreeMap::<String, Vec<(f64, String)>>::new();
        for [empty, finish] in pairs.filter(|&pair| is_first_image(pair)).map(|pair| pair.map(name)) {
            let solve = |limit| {
                run(&format!("peg solve {board} --empty {empty} --finish {finish} {limit}"), "").results.remove(0)
            };
            // With no nodes, only parity can rule a problem out. A small budget spares a lost one the search for its
            // fewest pegs.
            if solve("--budget 0")["verdict"] != "loss" {
                let found = Some(solve("--budget 1000000")).filter(|found| found["verdict"] != "unknown");
                let found = found.unwrap_or_else(|| solve("--seconds 60"));
                let problem = (found["seconds"].as_f64().unwrap_or(0.0), format!("{empty} to {finish}"));
                verdicts.entry(found["verdict"].to_string()).or_default().push(problem);
            }
        }
        for (verdict, problems) in verdicts {
            let slowest = problems.iter().map(|&(seconds, _)| seconds).fold(0.0, f64::max);
            let names: Vec<_> = problems.into_iter().map(|(_, name)| name).collect();
            println!("{board}, {verdict}: {}, the slowest in {slowest:.1} s: {}", names.len(), names.join(", "));
        }
    }
}

/// Columns and rows from the centre.
type Place = (i8, i8);

fn name((x, y): Place) -> String {
    format!("{}{}", char::from(b'e'.wrapping_add_signed(x)), y + 5)
}

fn is_first_image(pair: [Place; 2]) -> bool {
    let row_first = |pair: [Place; 2]| pair.map(|(x, y)| (y, x));
    let flips = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(across, down)| pair.map(|(x, y)| (x * across, y * down)));
    flips.into_iter().flat_map(|image| [image, row_first(image)]).all(|image| row_first(pair) <= row_first(image))
}
