//! One entry point for each parser, for cargo-fuzz. Each panics only if it finds a bug. They are
//! compiled for fuzzing and for tests, which run them on every input that once found one.

use crate::engine::game::Game;
use crate::engine::movefile::{OnFault, logged_start};
use crate::engine::record::encode;
use crate::engine::text::decode;
use crate::games::klondike::{self, deal::Deal, dealfile};
use crate::games::morris::{self, setup::Setup};
use crate::games::peg::{self, grid};
use crate::host::protocol::Link;

/// What is read from a file is written so that it reads back the same.
pub fn moves(data: &[u8]) {
    fn on<G: Game>(start: &str, text: &str) {
        let start = G::start(&start.parse().expect("good options")).expect("a good start");
        let moves = start.read(text, OnFault::Skip).moves;
        assert_eq!(start.parse_line(&start.write_line(&moves)), Ok(moves));
    }
    let Ok(text) = decode(data) else { return };
    logged_start(&text);
    on::<peg::position::Position>("board=english", &text);
    on::<peg::position::Position>("board=triangle", &text);
    on::<morris::position::Position>("first=red", &text);
    on::<klondike::position::Position>("deal=1", &text);
}

pub fn boards(data: &[u8]) {
    let Ok(text) = decode(data) else { return };
    grid::looks_like_board(&text);
    if let Ok(board) = grid::read(&text) {
        assert_eq!(grid::read_id(&grid::write_id(&board)), Ok(board));
    }
    if let Some(Ok(setup)) = Setup::find(&text) {
        _ = setup.check();
        assert_eq!(setup.to_string().parse(), Ok(setup));
    }
}

pub fn deals(data: &[u8]) {
    let Ok(text) = decode(data) else { return };
    for deal in dealfile::read(&text).into_iter().flatten().chain(Deal::named(&text)) {
        assert_eq!(Deal::named(&deal.id()), Ok(deal));
    }
}

pub fn saves(data: &[u8]) {
    let record = serde_json::json!({ "key": "game-1", "value": String::from_utf8_lossy(data) });
    let mut link = open(r#"{"type":"hello","cols":80,"rows":24,"records":true}"#);
    _ = link.handle_text(&encode(&serde_json::json!({ "type": "ready", "resume": record })), 0);
    for keys in ["", "u", "UU", "t", "\x1b[F", "?", "\rmenu\r"] {
        link.handle_bytes(keys.as_bytes(), 0);
        show(&mut link);
    }
}

/// One message a line.
pub fn messages(data: &[u8]) {
    let mut link = open(r#"{"type":"hello","cols":80,"rows":24}"#);
    for line in String::from_utf8_lossy(data).lines() {
        if let Ok(other) = Link::open(line, 0, 0) {
            link = other;
        }
        _ = link.handle_text(line, 0);
        show(&mut link);
    }
}

pub fn input(data: &[u8]) {
    let mut link = open(r#"{"type":"hello","cols":40,"rows":22}"#);
    for (bytes, second) in data.chunks(16).zip(0..) {
        link.handle_bytes(bytes, second * 1000);
        link.session.handle_timeout(second * 1000 + 50);
        show(&mut link);
    }
}

fn open(hello: &str) -> Link {
    Link::open(hello, 0, 0).expect("a good hello")
}

/// Nothing reaches the terminal but text and the painter's own sequences.
fn show(link: &mut Link) {
    link.session.take_effects();
    let output = link.session.take_output();
    assert!(output.replace("\x1b[", "").chars().all(|c| !c.is_control()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_and_past_finding_passes_its_target() {
        let targets = [
            ("moves", moves as fn(&[u8])),
            ("boards", boards),
            ("deals", deals),
            ("saves", saves),
            ("messages", messages),
            ("input", input),
        ];
        for (name, target) in targets {
            let files = crate::testing::files(&format!("fuzz/{name}"));
            assert!(!files.is_empty(), "{name}");
            files.into_iter().for_each(|file| target(&crate::testing::bytes(&format!("fuzz/{name}/{file}"))));
        }
    }
}
