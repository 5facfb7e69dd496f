//! Friends in rooms: how long a move takes to reach the other's screen, and what a room costs with nobody in it.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{sleep, sleep_until};

use crate::client::{Client, Server};
use crate::pages::Page;
use crate::process::Process;
use crate::site::{Setup, Site};

const GAMES: usize = 2000;
/// Each game has a move this often, which is brisk for people.
const PACE: Duration = Duration::from_secs(4);
const MOVES: [&str; 8] = ["a5", "c5", "e5", "b4", "c4", "d4", "a3", "b3"];

pub async fn measure() {
    let site = Site::new(&Setup::Sqlite);
    let server = site.serve_with(&["--max-rooms", "10000"]).await;
    println!("In the process: {}", latency(&[&server]).await);
    let site = Site::new(&Setup::Sqlite);
    let server = site.serve_with(&["--max-rooms", "10000"]).await;
    println!("  An idle room: {:.2} KiB", idle_cost(&server, || server.process.kib("VmRSS")).await);

    let Some((_redis, port)) = redis().await else { return println!("There is no redis-server on the PATH.") };
    let flags = ["--max-rooms", "10000", "--rooms-url", &format!("redis://127.0.0.1:{port}")];
    let replicas = [site.serve_with(&flags).await, site.serve_with(&flags).await];
    println!("In Redis, through two replicas: {}", latency(&[&replicas[0], &replicas[1]]).await);
    println!("  An idle room: {:.2} KiB", idle_cost(&replicas[0], || redis_kib(port)).await);
}

async fn redis() -> Option<(Process, u16)> {
    let port = std::net::TcpListener::bind("127.0.0.1:0").ok()?.local_addr().ok()?.port();
    let mut command = Command::new("redis-server");
    command.args(["--bind", "127.0.0.1", "--save", "", "--port", &port.to_string()]).stdout(Stdio::null());
    let process = Process(command.spawn().ok()?);
    sleep(Duration::from_millis(500)).await;
    Some((process, port))
}

fn redis_kib(port: u16) -> f64 {
    let (mut stream, mut text) = (std::net::TcpStream::connect(("127.0.0.1", port)).expect("Redis"), String::new());
    stream.write_all(b"INFO memory\r\nQUIT\r\n").and_then(|()| stream.read_to_string(&mut text)).expect("an answer");
    text.lines().find_map(|line| line.strip_prefix("used_memory:")?.trim().parse::<f64>().ok()).expect("a figure")
        / 1024.0
}

async fn pair(first: &Server, second: &Server) -> [Client; 2] {
    let mut host = first.join("", Page::default()).await;
    host.sends("morris opponent=friend first=red\r").await;
    let room = loop {
        if let Some(name) = host.gets("address").await["room"].as_str() {
            break format!("room={name}");
        }
    };
    let mut guest = second.join(&room, Page::default()).await;
    // The guest's page has queries to answer first.
    tokio::select! {
        () = host.hears("Your friend has joined") => {}
        _ = guest.reads_for(Duration::from_secs(60)) => {}
    }
    [host, guest]
}

/// Returns how long each move took from its Enter to the friend's screen.
async fn play([mut mover, mut friend]: [Client; 2], first_at: Instant, pace: Duration) -> Vec<Duration> {
    let mut times = Vec::new();
    for (turn, mv) in (0..).zip(MOVES) {
        sleep_until((first_at + turn * pace).into()).await;
        let (sent, said) = (Instant::now(), format!("{} places", if turn % 2 == 0 { "Red" } else { "Blue" }));
        mover.sends(&format!("{mv}\r")).await;
        friend.sees(&said).await;
        times.push(sent.elapsed());
        mover.hears("Sent").await;
        std::mem::swap(&mut mover, &mut friend);
    }
    // Leaving at once would load the server just as the last games move.
    sleep(pace).await;
    times
}

async fn latency(replicas: &[&Server]) -> String {
    let mut pairs = Vec::new();
    for at in 0..GAMES {
        pairs.push(pair(replicas[at % replicas.len()], replicas[(at + 1) % replicas.len()]).await);
    }
    let began = Instant::now() + Duration::from_secs(1);
    let games: FuturesUnordered<_> =
        pairs.into_iter().zip(0..).map(|(pair, at)| play(pair, began + PACE * at / GAMES as u32, PACE)).collect();
    let mut times = games.concat().await;
    times.sort_unstable();
    let at = |per_cent: usize| times[(times.len() - 1) * per_cent / 100];
    format!("{GAMES} games, {} moves: median {:.1?}, p99 {:.1?}, worst {:.1?}", times.len(), at(50), at(99), at(100))
}

/// What each of many rooms adds to `kib`, once its players have made some moves and left.
async fn idle_cost(server: &Server, kib: impl Fn() -> f64) -> f64 {
    let fill = async |rooms: usize| {
        for _ in 0..rooms {
            play(pair(server, server).await, Instant::now(), Duration::ZERO).await;
        }
        sleep(Duration::from_secs(1)).await;
        kib()
    };
    let before = fill(100).await;
    (fill(1000).await - before) / 1000.0
}
