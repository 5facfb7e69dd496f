//! Friends in rooms: how long a move takes to reach the other's screen.

use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{sleep, sleep_until};

use crate::client::{Client, Server};
use crate::crowd::percentiles;
use crate::pages::Page;
use crate::site::{Setup, Site};

const GAMES: usize = 2000;
/// Each game has a move this often, which is brisk for people.
const PACE: Duration = Duration::from_secs(4);
const MOVES: [&str; 8] = ["a5", "c5", "e5", "b4", "c4", "d4", "a3", "b3"];

pub async fn measure() {
    for setup in Setup::databases() {
        let site = Site::new(&setup);
        let mut replicas = vec![site.serve().await];
        if let Setup::Postgres = setup {
            replicas.push(site.serve().await);
        }
        println!("{}, with {} running: {}", setup.name(), replicas.len(), latency(&replicas).await);
    }
}

async fn pair(first: &Server, second: &Server) -> [Client; 2] {
    let mut host = first.join("", Page::default()).await;
    host.sends("morris opponent=friend first=red\r").await;
    let room = loop {
        if let Some(name) = host.gets("address").await["room"].as_str() {
            break format!("room={name}");
        }
    };
    let mut guest = second.join("", Page::default()).await;
    guest.sends(&format!("join http://127.0.0.1/#{room}\r")).await;
    host.hears("Your friend has joined").await;
    [host, guest]
}

/// Returns how long each move took from its Enter to the friend's screen.
async fn play([mut mover, mut friend]: [Client; 2], first_at: Instant) -> Vec<Duration> {
    let mut times = Vec::new();
    for (turn, mv) in (0..).zip(MOVES) {
        sleep_until((first_at + turn * PACE).into()).await;
        let (sent, said) = (Instant::now(), format!("{} places", if turn % 2 == 0 { "Red" } else { "Blue" }));
        mover.sends(&format!("{mv}\r")).await;
        friend.sees(&said).await;
        times.push(sent.elapsed());
        mover.hears("Sent").await;
        std::mem::swap(&mut mover, &mut friend);
    }
    // Leaving at once would load the server just as the last games move.
    sleep(PACE).await;
    times
}

async fn latency(replicas: &[Server]) -> String {
    let mut pairs = Vec::new();
    for at in 0..GAMES {
        pairs.push(pair(&replicas[at % replicas.len()], &replicas[(at + 1) % replicas.len()]).await);
    }
    let began = Instant::now() + Duration::from_secs(1);
    let games: FuturesUnordered<_> =
        pairs.into_iter().zip(0..).map(|(pair, at)| play(pair, began + PACE * at / GAMES as u32)).collect();
    let mut times = games.concat().await;
    format!("{GAMES} games: {}", percentiles(&mut times))
}
