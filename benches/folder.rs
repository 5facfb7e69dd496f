//! What a long history costs in the player's own folder: `cargo bench --bench folder [import|moves]`.
//! With `SOLITERM_BEFORE` naming the binary of an earlier release, it measures that too.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod process;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::json;
use tempfile::TempDir;
use wait4::Wait4;

use self::process::{binaries, is_wanted};

/// Each game is two records: its save and its result.
const IMPORTED_GAMES: u64 = 20_000;
const STORED_GAMES: u64 = 100_000;
const ROUNDS: usize = 7;
const MIB: f64 = (1 << 20) as f64;

fn main() -> io::Result<()> {
    if is_wanted("import") {
        import()?;
    }
    if is_wanted("moves") {
        moves()?;
    }
    Ok(())
}

/// The keys and texts of so many games, in format 2, which every release since has read.
fn history(games: u64) -> impl Iterator<Item = (String, String)> {
    (1..=games).flat_map(|number| {
        let (id, time) = (format!("{number:016x}"), 1_700_000_000_000 + number);
        let game = json!({
            "version": 2, "id": id, "start": format!("game=klondike deal={number} draw=1"), "updated": time,
            "line": { "moves": "d d d", "at": 3, "attempt": { "id": id } }, "summary": format!("Deal {number}"),
        });
        let tally =
            json!({ "version": 2, "game": "klondike", "variant": "draw-1", "attempt": id, "result": "won", "at": time });
        [(format!("game-{id}"), game.to_string()), (format!("tally-{id}"), tally.to_string())]
    })
}

fn command(binary: &str, home: &Path) -> Command {
    let mut command = Command::new(binary);
    command.env("SOLITERM_HOME", home).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

/// It holds no record for long, since a child's peak memory starts from this process's.
fn write_export(path: &Path, games: u64) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    write!(file, r#"{{"soliterm": 2, "records": {{"#)?;
    for (at, (key, text)) in history(games).enumerate() {
        write!(file, "{}\n{}: {}", if at > 0 { "," } else { "" }, json!(key), json!(text))?;
    }
    writeln!(file, "}}}}")?;
    file.flush()
}

/// The seconds and the peak MiB that an import into an empty folder takes.
fn time_import(binary: &str, export: &Path) -> io::Result<(f64, f64)> {
    let (home, began) = (TempDir::new()?, Instant::now());
    let ended = command(binary, home.path()).arg("import").arg(export).spawn()?.wait4()?;
    assert!(ended.status.success());
    Ok((began.elapsed().as_secs_f64(), ended.rusage.maxrss as f64 / MIB))
}

fn import() -> io::Result<()> {
    let folder = TempDir::new()?;
    let (small, large) = (folder.path().join("small.json"), folder.path().join("large.json"));
    write_export(&small, 1)?;
    write_export(&large, IMPORTED_GAMES)?;
    let size = large.metadata()?.len() as f64 / MIB;
    for (release, binary) in binaries() {
        let ((_, least), (seconds, peak)) = (time_import(&binary, &small)?, time_import(&binary, &large)?);
        let (records, ratio) = (2 * IMPORTED_GAMES, (peak - least) / size);
        println!(
            "Import of {records} records, {release}: {seconds:.1} s; {ratio:.1} times its {size:.1} MiB in memory"
        );
    }
    Ok(())
}

/// The milliseconds that Level 0 takes to open, to answer its first move and its winning one, and to close.
fn time_game(binary: &str, home: &Path) -> io::Result<[f64; 4]> {
    let mut since = Instant::now();
    let mut lap = || std::mem::replace(&mut since, Instant::now()).elapsed().as_secs_f64() * 1000.0;
    let mut child = command(binary, home).args(["peg", "play", "level0"]).spawn()?;
    let mut input = child.stdin.take().expect("a pipe");
    let mut output = BufReader::new(child.stdout.take().expect("a pipe"));
    let mut times = [0.0; 4];
    for (time, line) in times.iter_mut().zip(["", "a1r\n", "d1l\n"]) {
        input.write_all(line.as_bytes())?;
        // The prompt ends with this.
        output.skip_until(b'>')?;
        *time = lap();
    }
    drop(input);
    assert!(child.wait()?.success());
    times[3] = lap();
    Ok(times)
}

fn moves() -> io::Result<()> {
    for games in [0, STORED_GAMES] {
        let home = TempDir::new()?;
        let records = home.path().join("records");
        fs::create_dir(&records)?;
        history(games).try_for_each(|(key, text)| fs::write(records.join(key + ".json"), text))?;
        for (release, binary) in binaries() {
            // The first game builds the index.
            time_game(&binary, home.path())?;
            let rounds: Vec<_> = (0..ROUNDS).map(|_| time_game(&binary, home.path())).collect::<Result<_, _>>()?;
            let [start, first, last, close] = [0, 1, 2, 3].map(|step| median(rounds.iter().map(|times| times[step])));
            println!(
                "With {} records, {release}: start {start:.1} ms, a move {first:.1}, a win {last:.1}, leaving {close:.1}",
                2 * games
            );
        }
    }
    Ok(())
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures: Vec<_> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
