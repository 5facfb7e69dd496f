//! Clients that try to fill or starve the server.

use std::cell::Cell;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::future::join_all;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::time::sleep;

use crate::client::{Client, Server};
use crate::crowd::percentiles;
use crate::pages::{Page, longest_save};
use crate::site::{Setup, Site};

const CROWD: usize = 3000;
/// Draw-3 deals that use the solver's whole budget.
const HARD_DEALS: [u32; 5] = [12, 14, 16, 19, 29];

/// Every kind of heavy client at once, with searches of every kind running.
pub async fn memory() {
    let site = Site::new(&Setup::Sqlite);
    let server = site.serve_with(&["--input-rate", "100000000"]).await;
    let mut searchers = Vec::new();
    for (start, keys) in [
        ("game=peg board=english", "d2d d5u b4r e4l g4l\rt"),
        ("game=morris opponent=human", "t"),
        ("game=morris opponent=human rules=late-mills", "t"),
        ("game=peg board=wiegleb empty=e1 finish=e1", "solve\r"),
        ("game=peg board=wiegleb empty=e1 finish=e1", "t"),
        ("game=klondike deal=12 draw=3", "verdict\r"),
    ] {
        for _ in 0..4 {
            let mut searcher = server.join(start, Page::default()).await;
            searcher.types(keys).await;
            searchers.push(searcher);
        }
    }
    let mut held = Vec::new();
    for number in 0..CROWD {
        held.extend(heavy_client(&server, number).await);
    }
    sleep(Duration::from_secs(5)).await;
    let (sessions, peak) = (server.metric("sessions").await, server.process.kib("VmHWM") / 1024.0);
    println!("{CROWD} heavy clients, with searches running: {sessions} sessions kept, {peak:.0} MiB at the peak");
}

async fn heavy_client(server: &Server, number: usize) -> Option<Client> {
    let mut client = server.connect().await;
    let resume = json!({ "key": "game-9", "value": longest_save() });
    let copy = (number % 4 == 3).then(|| json!({ "checksum": 1, "durable": true }));
    client.says(&json!({ "type": "hello", "cols": 200, "rows": 60, "resume": resume, "copy": copy })).await?;
    match number % 4 {
        0 => client.uploads(&STANDARD.encode(" ".repeat(90_000)), 11, true).await?,
        1 if number < 100 => {
            let file = format!("{{\"tableau piles\":[{}{{}}]}}", "{\"\":0},".repeat(149_000));
            for part in file.as_bytes().chunks(90_000) {
                client.uploads(&STANDARD.encode(part), 1, part.len() == 90_000).await?;
            }
        }
        // Most of the longest reply, to the question that its checksum has caused.
        3 => {
            for _ in 0..if number < 200 { 90 } else { 2 } {
                client.says(&json!({ "type": "reply", "data": STANDARD.encode([0; 90_000]), "more": true })).await?;
            }
        }
        // Most of a frame of the largest size, and then nothing.
        _ => client
            .raw()
            .write_all(&[&[0x82, 0xff][..], &131_072u64.to_be_bytes(), &[0; 131_000]].concat())
            .await
            .ok()?,
    }
    Some(client)
}

async fn reply_time(player: &mut Client, point: &str) -> Duration {
    let started = Instant::now();
    player.types(&format!("{point}\r")).await;
    player.hears("Blue places").await;
    let time = started.elapsed();
    player.types("new\r").await;
    time
}

pub async fn searches() {
    let site = Site::new(&Setup::Sqlite);
    let server = site.serve().await;
    let mut player = server.join("game=morris first=red", Page::default()).await;
    reply_time(&mut player, "a5").await;
    let idle = reply_time(&mut player, "a5").await;
    let deals = HARD_DEALS.iter().cycle().take(200).map(|deal| format!("game=klondike deal={deal} draw=3"));
    let deals: Vec<_> = deals.collect();
    let mut askers = join_all(deals.iter().map(|start| server.join(start, Page::default()))).await;
    join_all(askers.iter_mut().map(|asker| asker.types("verdict\r"))).await;
    let mut slowest = Duration::ZERO;
    for _ in 0..10 {
        slowest = slowest.max(reply_time(&mut player, "a5").await);
    }
    println!("A Morris reply: {idle:.2?} when idle; at worst {slowest:.2?} with 200 hard searches queued");
}

/// Four discs against five, so that the first reply must also build the endgame table.
const LATE_GAME: &str = "game=morris position=1102020010200000002021000000 opponent=expert";

/// The nine men's engine at its top level: alone, and with 200 replies to give at once.
pub async fn nine_men() {
    let site = Site::new(&Setup::Sqlite);
    let server = site.serve().await;
    for rules in ["nine", "nine-no-flying"] {
        let (start, started) = (format!("{LATE_GAME} rules={rules}"), Instant::now());
        server.join(&start, Page::default()).await.hears("Blue slides").await;
        println!("The first reply by the rules {rules}, with the endgame table to build: {:.2?}", started.elapsed());
    }
    let start = "game=morris rules=nine opponent=expert first=red";
    let mut players = join_all((0..201).map(|_| server.join(start, Page::default()))).await;
    println!("A reply: {:.2?}", reply_time(&mut players.remove(0), "d6").await);
    let mut typist = server.join("game=peg", Page::default()).await;
    let five_seconds = || Instant::now() + Duration::from_secs(5);
    println!("A bystander's key, with no search: {}", percentiles(&mut key_times(&mut typist, five_seconds()).await));
    join_all(players.iter_mut().map(|player| player.types("d6\r"))).await;
    println!("With 200 replies queued: {}", percentiles(&mut key_times(&mut typist, five_seconds()).await));
    println!("{:.0} MiB at the peak", server.process.kib("VmHWM") / 1024.0);
}

/// How long each key takes to be answered.
async fn key_times(typist: &mut Client, until: Instant) -> Vec<Duration> {
    let mut waits = Vec::new();
    for key in "h6d\rundo\r".chars().cycle().take_while(|_| Instant::now() < until) {
        waits.push(typist.types(&key.to_string()).await.1);
        sleep(Duration::from_millis(10)).await;
    }
    waits
}

/// What each of the slowest files that we could make repeats, and how many KiB of it there are.
const SLOW_FILES: [(&str, usize); 5] =
    [("1,2,3,4\n", 30), ("1,2,3,4\n", 1023), ("1 ", 1023), ("(1,2) (3,4)\n", 1023), ("12-34 ", 1023)];

/// An export with many copies of one game that have all gone their own way, so that each is compared with the others.
fn slow_export() -> String {
    let copy = |number| {
        let line = json!({ "moves": format!("{} {number}", "d".repeat(500)), "at": 0 });
        let save = json!({ "version": 2, "id": "a", "start": "", "line": line, "summary": "", "updated": 1 });
        (format!("game-{number}"), save.to_string())
    };
    json!({ "soliterm": 2, "records": serde_json::Value::from_iter((0..1400).map(copy)) }).to_string()
}

/// Twenty clients load slow files for twenty seconds, with no limit on their rate, while another types.
pub async fn files() {
    let site = Site::new(&Setup::Sqlite);
    let server = site.serve().await;
    let repeated = SLOW_FILES.map(|(unit, kib)| unit.repeat(kib * 1024 / unit.len()));
    let files = Vec::from_iter(repeated.into_iter().chain([slow_export()]));
    let files = Vec::from_iter(
        files.iter().map(|file| Vec::from_iter(file.as_bytes().chunks(48_000).map(|part| STANDARD.encode(part)))),
    );
    let mut loaders = join_all((0..20).map(|_| server.join("game=peg", Page::default()))).await;
    let mut typist = server.join("game=peg", Page::default()).await;
    let (until, loads) = (Instant::now() + Duration::from_secs(20), Cell::new(0));
    let loading = join_all(loaders.iter_mut().zip(files.iter().cycle()).map(async |(loader, parts)| {
        while Instant::now() < until {
            for (part, number) in parts.iter().zip(1..) {
                loader.uploads(part, 1, number < parts.len()).await;
            }
            loader.says(&json!({ "type": "sync" })).await;
            loader.gets("idle").await;
            loads.set(loads.get() + 1);
        }
    }));
    let mut waits = tokio::join!(loading, key_times(&mut typist, until)).1;
    println!("A bystander's key while 20 clients load {} slow files: {}", loads.get(), percentiles(&mut waits));
}

/// At the default input rate.
pub async fn output() {
    let site = Site::new(&Setup::Sqlite);
    let server = site.serve_with(&[]).await;
    for (what, keys) in
        [("uU repeated", "uU".repeat(20_000)), ("a replay at top speed", "first\rreplay\r+++".to_owned())]
    {
        let mut client = server.connect().await;
        let resume = json!({ "key": "game-1", "value": longest_save() });
        client
            .says(&json!({ "type": "hello", "cols": 80, "rows": 24, "resume": resume, "copy": { "durable": true } }))
            .await;
        client.types(&keys).await;
        client.reads_for(Duration::from_secs(3)).await;
        let bytes = client.reads_for(Duration::from_secs(5)).await;
        println!("Output for the longest game and {what}: {:.0} KB a second", bytes as f64 / 5000.0);
    }
}
