//! What a player's page holds, and how it answers for it.

use serde_json::{Value, json};

use crate::copy::BrowserCopy;

const BOARDS: [&str; 9] = ["level0", "level1", "level2", "level3", "level4", "english", "soliterm", "daily", "random"];

#[derive(Default)]
pub struct Page {
    copy: BrowserCopy,
    /// How many games it has played before.
    games: usize,
}

/// A game of Klondike as long as a game may be, with an earlier attempt as long.
pub fn longest_save() -> String {
    let line = json!({ "moves": vec!["d"; 5000].join(" "), "at": 4999 });
    let start = "game=klondike deal=1 draw=1";
    json!({ "version": 1, "start": start, "line": line, "earlier": [line], "summary": "x".repeat(80_000), "updated": 1 })
        .to_string()
}

impl Page {
    /// It has so many games, each with a result, and uploads them on its first visit.
    pub fn with_history(games: usize) -> Self {
        let records = (1..=games).flat_map(|number| {
            let (id, board) = (format!("{number:016x}"), BOARDS[number % BOARDS.len()]);
            let (start, line) = (format!("game=klondike deal={number} draw=1"), json!({ "moves": "d d d", "at": 3 }));
            let game = json!({ "version": 2, "id": id, "start": start, "line": line, "summary": "Deal 24", "updated": number });
            let tally = json!({ "version": 2, "game": "peg", "variant": board, "attempt": id, "result": "won", "at": number });
            [(format!("game-{id}"), game.to_string()), (format!("tally-{id}"), tally.to_string())]
        });
        let legacy = json!({ "soliterm": 2, "records": Value::from_iter(records) }).to_string().into_bytes();
        Self { copy: BrowserCopy { legacy, ..BrowserCopy::default() }, games }
    }

    /// The messages that open a session. `hello` has the fields that are not about records.
    pub fn greeting(&self, mut hello: Value, has_database: bool) -> Vec<Value> {
        if has_database {
            hello["copy"] = self.copy.describe();
            return vec![hello];
        }
        (hello["records"], hello["answers"]) = (true.into(), true.into());
        vec![hello, json!({ "type": "ready" })]
    }

    /// Returns the messages to send back.
    pub fn handle(&mut self, message: &Value) -> Vec<Value> {
        let is_query = message["type"] == "ask" && message["what"].is_null();
        if is_query { vec![self.reply_to_last_release(message)] } else { self.copy.handle(message) }
    }

    /// The last release has no database, and asks the page for its lists and statistics.
    fn reply_to_last_release(&self, query: &Value) -> Value {
        if self.games == 0 {
            return json!({ "type": "reply" });
        }
        let head =
            |at| json!({ "key": format!("game-{at:016x}"), "summary": "Deal 24", "state": "under-way", "updated": at });
        let list = |filter: &Value| {
            let total = if filter["starts"].is_null() && filter["state"] != "finished" { self.games as u64 } else { 0 };
            json!({ "games": (0..filter["most"].as_u64().unwrap_or(0).min(total)).map(head).collect::<Vec<_>>(), "total": total })
        };
        let lists: Vec<_> = query["lists"].as_array().into_iter().flatten().map(list).collect();
        let row = |board| json!({ "game": "peg", "variant": board, "played": 1000, "won_alone": 300, "left": { "alone": 1 } });
        json!({ "type": "reply", "lists": lists, "stats": BOARDS.map(row) })
    }
}
