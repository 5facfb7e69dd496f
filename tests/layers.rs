//! The folders under src/ are layers, and none may reach upward. See docs/architecture.md.

#![allow(clippy::unwrap_used)]

use std::path::{Path, PathBuf};

/// Each layer below the hosts, and the others that it may use.
const LAYERS: [(&str, &[&str]); 7] = [
    ("engine", &[]),
    ("games/peg", &["engine"]),
    ("games/morris", &["engine"]),
    ("games/klondike", &["engine"]),
    ("term", &[]),
    ("ui", &["engine", "games", "term::event", "term::grid"]),
    ("session", &["ui", "term"]),
];

/// Only `host` and `cli` touch the world.
const OUTSIDE: [&str; 14] = [
    "std::fs",
    "std::io",
    "std::net",
    "std::env",
    "std::thread",
    "std::process",
    "std::time",
    "RandomState",
    "::now(",
    "println!",
    "tokio",
    "axum",
    "crossterm",
    "js_sys",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("tests"));
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// What a file `depth` modules below its layer uses that it must not.
fn trespasses(layer: &str, allowed: &[&str], depth: usize, source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let own = layer.replace('/', "::");
    let paths = code.split("crate::").skip(1).map(|rest| rest.lines().next().unwrap());
    let upward = paths.filter(|path| !allowed.iter().chain([&own.as_str()]).any(|layer| path.starts_with(layer)));
    let escape = "super::".repeat(depth + 1);
    let drawing = if layer == "engine" || layer.starts_with("games") { &["ratatui"][..] } else { &[] };
    let banned = OUTSIDE.iter().chain(drawing).copied().chain([escape.as_str()]).filter(|name| code.contains(name));
    upward.chain(banned).map(str::to_owned).collect()
}

#[test]
fn no_layer_imports_upward_or_touches_the_world() {
    for (layer, allowed) in LAYERS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer);
        for path in sources(&folder) {
            let depth =
                path.strip_prefix(&folder).unwrap().components().count() - usize::from(path.ends_with("mod.rs"));
            let found = trespasses(layer, allowed, depth, &std::fs::read_to_string(&path).unwrap());
            assert!(found.is_empty(), "{} uses {found:?}", path.display());
        }
    }
}

#[test]
fn the_check_catches_each_kind_of_trespass() {
    for source in
        ["use crate::ui::app;", "use crate::games::morris;", "use super::super::morris;", "std::fs::read(path)"]
    {
        assert_eq!(trespasses("games/peg", &["engine"], 1, source).len(), 1, "{source}");
    }
}
