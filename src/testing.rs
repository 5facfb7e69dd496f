//! What the unit tests share.

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};

use crate::engine::game::Game;
use crate::engine::rng::Rng;

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "data", name].iter().collect()
}

/// A file under tests/data. The unit tests touch the disk only through this module.
pub fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

pub fn text(name: &str) -> String {
    String::from_utf8(bytes(name)).unwrap()
}

/// The names of the files in a folder under tests/data.
pub fn files(folder: &str) -> Vec<String> {
    std::fs::read_dir(path(folder)).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

/// The rows of a tab-separated file, less its heading.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = text(name);
    let rows: Vec<_> = text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1912), failure_persistence: None, ..Config::default() }
}

/// Up to `most` random moves, and the position after them.
pub fn random_game<G: Game>(start: &G, seed: u64, most: usize) -> (Vec<G::Move>, G) {
    let (mut rng, mut position, mut moves) = (Rng::new(seed), start.clone(), Vec::new());
    while let Some(mv) = rng.pick(&position.legal_moves()).filter(|_| moves.len() < most) {
        assert!(position.play(mv).is_ok(), "{mv:?} is listed as legal");
        moves.push(mv);
    }
    (moves, position)
}

pub fn emulator(cols: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0)
}
