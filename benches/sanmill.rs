//! Plays the nine men's engine against Sanmill's, over UCI: `SANMILL=PATH/tgf cargo bench --bench sanmill [GAMES]`.
//! docs/performance.md says how to build the peer. Each opening is played with both colours, on one thread each.

#[allow(dead_code, reason = "the referee needs only the rules")]
#[path = "../src/games/morris/nine"]
mod nine {
    pub mod node;
    pub mod rings;
}
#[allow(dead_code, reason = "only its numbers are needed")]
#[path = "../src/engine/rng.rs"]
mod rng;

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use self::nine::node::{NOWHERE, Node, Ply, QUIET_PLIES, Root};
use self::nine::rings::IN_READING_ORDER;
use self::rng::Rng;

const MILLIS: u32 = 100;
const OPENING_PLIES: usize = 4;
const POINTS: &str = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";
const PEER_OPTIONS: [&str; 2] = ["SkillLevel value 30", "DrawOnHumanExperience value false"];

#[derive(Default, Clone, Copy)]
struct Effort {
    searches: u64,
    nodes: u64,
    seconds: f64,
}

struct Player {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
    effort: Effort,
}

impl Player {
    fn start(program: &str, arguments: [&str; 2], options: &[&str]) -> Self {
        let mut command = Command::new(program);
        let mut process =
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it starts");
        let lines = BufReader::new(process.stdout.take().expect("a pipe")).lines();
        let mut player = Self { process, lines, effort: Effort::default() };
        player.ask("uci", "uciok");
        options.iter().for_each(|option| player.send(&format!("setoption name {option}")));
        player
    }

    fn send(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().expect("a pipe"), "{line}").expect("it listens");
    }

    /// The words of its answer, up to the end of the line that has `last`.
    fn ask(&mut self, line: &str, last: &str) -> Vec<String> {
        self.send(line);
        let mut words = Vec::new();
        while !words.iter().any(|word| word == last) {
            words.extend(self.lines.next().expect("an answer").expect("text").split_whitespace().map(str::to_owned));
        }
        words
    }

    fn best_move(&mut self, record: &[String]) -> String {
        self.send(&format!("position startpos moves {}", record.join(" ")));
        let started = Instant::now();
        let words = self.ask(&format!("go movetime {MILLIS}"), "bestmove");
        let after = |key: &str| words.windows(2).rfind(|pair| pair[0] == key).map(|pair| pair[1].clone());
        self.effort.searches += 1;
        self.effort.seconds += started.elapsed().as_secs_f64();
        self.effort.nodes += after("nodes").and_then(|nodes| nodes.parse().ok()).unwrap_or(0);
        after("bestmove").expect("a move")
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The one or two words that UCI has for a ply.
fn words_of(ply: Ply) -> Vec<String> {
    let name = |bit| POINTS.split(' ').zip(IN_READING_ORDER).find(|&(_, own)| own == bit).map_or("", |(name, _)| name);
    let step =
        if ply.from == NOWHERE { name(ply.to).to_owned() } else { format!("{}-{}", name(ply.from), name(ply.to)) };
    [step].into_iter().chain(ply.is_capture().then(|| format!("x{}", name(ply.takes)))).collect()
}

/// Returns the winner, unless it is a draw. An illegal move ends the benchmark.
fn play(game: u64, players: &mut [Player; 2]) -> Option<usize> {
    let (mut rng, mut root, mut record) = (Rng::new(game / 2), Root::new(Node::START), Vec::new());
    players.iter_mut().for_each(|player| _ = player.ask("ucinewgame\nisready", "readyok"));
    for ply_number in 0.. {
        let (mover, plies) = ((ply_number + game as usize) % 2, root.node.plies());
        if plies.is_empty() {
            return Some(1 - mover);
        }
        if root.earlier.len() >= QUIET_PLIES || root.earlier.iter().filter(|&&node| node == root.node).count() >= 2 {
            break;
        }
        let before = record.len();
        if ply_number < OPENING_PLIES {
            record.extend(words_of(plies[rng.below(plies.len())]));
        }
        let chosen = |record: &[String]| plies.iter().copied().find(|&ply| words_of(ply) == record[before..]);
        while chosen(&record).is_none() {
            assert!(record.len() < before + 2, "player {mover} made an illegal move in {}", record.join(" "));
            record.push(players[mover].best_move(&record));
        }
        root.play(chosen(&record)?);
    }
    None
}

fn main() {
    let Ok(peer) = std::env::var("SANMILL") else { return println!("Set SANMILL to the path of Sanmill's tgf.") };
    let games = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(200);
    let next_game = AtomicU64::new(0);
    // Only one engine of a game thinks at a time, so there is a game for each core.
    let play_some = || {
        let ours = Player::start(env!("CARGO_BIN_EXE_soliterm"), ["morris", "engine"], &[]);
        let mut players = [ours, Player::start(&peer, ["mill", "uci"], &PEER_OPTIONS)];
        let own_games =
            std::iter::repeat_with(|| next_game.fetch_add(1, Ordering::Relaxed)).take_while(|&game| game < games);
        let winners: Vec<_> =
            own_games.map(|game| play(game, &mut players)).inspect(|winner| eprint!("{}", mark(*winner))).collect();
        (winners, players.each_ref().map(|player| player.effort))
    };
    let shares: Vec<_> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(play_some)).collect();
        threads.into_iter().map(|thread| thread.join().expect("the games end")).collect()
    });

    let count = |winner| shares.iter().flat_map(|(winners, _)| winners).filter(|&&own| own == winner).count();
    let (won, drawn, lost) = (count(Some(0)), count(None), count(Some(1)));
    let score = 100.0 * (won as f64 + drawn as f64 / 2.0) / games as f64;
    println!("\n{won} won, {drawn} drawn and {lost} lost at {MILLIS} ms a move: {score:.1}%");
    for (player, name) in ["Soliterm", "Sanmill"].into_iter().enumerate() {
        let sum = |figure: fn(Effort) -> f64| shares.iter().map(|(_, efforts)| figure(efforts[player])).sum::<f64>();
        let seconds = sum(|effort| effort.seconds);
        let (speed, millis) =
            (sum(|effort| effort.nodes as f64) / seconds / 1e6, 1e3 * seconds / sum(|effort| effort.searches as f64));
        println!("{name}: {speed:.1} million nodes a second, and {millis:.0} ms a search");
    }
}

fn mark(winner: Option<usize>) -> char {
    winner.map_or('=', |winner| ['+', '-'][winner])
}
