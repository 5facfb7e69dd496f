//! What a player's page holds, and how it answers for it.

use serde_json::{Value, json};

/// How a client deals with records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    New,
    /// It has 10,000 games and results on every board, and answers queries about them.
    Returning,
    /// A page of the first release, which uploads 30 games.
    Uploading,
}

const BOARDS: [&str; 9] = ["level0", "level1", "level2", "level3", "level4", "english", "soliterm", "daily", "random"];

/// A game of format 1 on the Soliterm board, after `moves`.
pub fn save(moves: &[&str], number: usize) -> String {
    let line = json!({ "moves": moves.join(" "), "at": moves.len() });
    json!({ "version": 1, "start": "game=peg board=soliterm", "line": line, "summary": "Soliterm board", "updated": number })
        .to_string()
}

/// A game of Klondike as long as a game may be, with an earlier attempt as long.
pub fn longest_save() -> String {
    let line = json!({ "moves": vec!["d"; 5000].join(" "), "at": 4999 });
    let start = "game=klondike deal=1 draw=1";
    json!({ "version": 1, "start": start, "line": line, "earlier": [line], "summary": "x".repeat(80_000), "updated": 1 })
        .to_string()
}

impl Page {
    pub fn reply(self, query: &Value) -> Value {
        if self != Self::Returning {
            return json!({ "type": "reply" });
        }
        let head = |at| json!({ "key": format!("game-{at:016x}"), "summary": "Deal 24, 3 cards home", "state": "under-way", "updated": at });
        let list = |filter: &Value| {
            let total = if filter["starts"].is_null() && filter["state"] != "finished" { 10_000 } else { 0 };
            json!({ "games": (0..filter["most"].as_u64().unwrap_or(0).min(total)).map(head).collect::<Vec<_>>(), "total": total })
        };
        let lists: Vec<_> = query["lists"].as_array().into_iter().flatten().map(list).collect();
        let row = |board| json!({ "game": "peg", "variant": board, "played": 1000, "won_alone": 300, "left": { "alone": 1 } });
        json!({ "type": "reply", "lists": lists, "stats": BOARDS.map(row) })
    }
}
