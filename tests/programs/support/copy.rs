//! What a page does with the messages about records, for clients that stand in for a browser. The benchmarks use it
//! too.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

const PART_BYTES: usize = 48_000;
const SLICE_BYTES: usize = 240_000;
const SCAN_ENTRIES: usize = 500;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct BrowserCopy {
    pub entries: BTreeMap<String, Value>,
    pub secret: Option<String>,
    pub revision: u64,
    /// The export that the player has chosen, and the one that stands for localStorage.
    pub chosen: Vec<u8>,
    pub legacy: Vec<u8>,
}

fn number(entry: &Value, field: &str) -> u64 {
    entry[field].as_u64().unwrap_or_default()
}

impl BrowserCopy {
    /// The `copy` of a hello.
    pub fn describe(&self) -> Value {
        let checksum = self.sums().values().fold(0u32, |total, &sum| total.wrapping_add(sum));
        let legacy = !self.legacy.is_empty();
        json!({ "secret": self.secret, "checksum": checksum, "revision": self.revision, "durable": true, "legacy": legacy })
    }

    /// Returns the messages to send back.
    pub fn handle(&mut self, message: &Value) -> Vec<Value> {
        match message["type"].as_str().unwrap_or_default() {
            "save" if message["time"].is_number() => self.put(message),
            "put" => message["entries"].as_array().into_iter().flatten().for_each(|entry| self.put(entry)),
            "synced" => self.revision = number(message, "revision"),
            "imported" if message["file"] == "legacy" && message["whole"] == true => self.legacy.clear(),
            "player" => {
                if message["clears"] == true {
                    *self = Self::default();
                }
                self.secret = message["secret"].as_str().map(str::to_owned);
            }
            "ask" => return in_parts(&self.answer(message)),
            _ => {}
        }
        Vec::new()
    }

    fn put(&mut self, entry: &Value) {
        let (key, version) =
            (entry["key"].as_str().unwrap_or_default(), |it| (number(it, "time"), number(it, "checksum")));
        if self.entries.get(key).is_none_or(|held| version(held) < version(entry)) {
            let fields = ["key", "value", "shard", "time", "checksum"].map(|field| (field, entry[field].clone()));
            self.entries.insert(key.to_owned(), Value::from_iter(fields));
        }
    }

    fn sums(&self) -> BTreeMap<u64, u32> {
        let mut sums = BTreeMap::<u64, u32>::new();
        for entry in self.entries.values() {
            let sum = sums.entry(number(entry, "shard")).or_default();
            *sum = sum.wrapping_add(number(entry, "checksum") as u32);
        }
        sums
    }

    fn answer(&self, question: &Value) -> Vec<u8> {
        let listed = |field: &str| question[field].as_array().cloned().unwrap_or_default();
        let answer = match question["what"].as_str().unwrap_or_default() {
            "sums" => json!(self.sums()),
            "read" => {
                json!({ "entries": Vec::from_iter(listed("keys").iter().filter_map(|key| self.entries.get(key.as_str()?))) })
            }
            "scan" => {
                let mut shards = listed("shards");
                shards.truncate(1 + SCAN_ENTRIES * 256 / (1 + self.entries.len()));
                let entries = self.entries.values().filter(|entry| shards.contains(&entry["shard"]));
                json!({ "entries": Vec::from_iter(entries), "shards": shards.len() })
            }
            _ => {
                let file = if question["file"] == "legacy" { &self.legacy } else { &self.chosen };
                return file.iter().skip(number(question, "from") as usize).take(SLICE_BYTES).copied().collect();
            }
        };
        answer.to_string().into_bytes()
    }
}

fn in_parts(bytes: &[u8]) -> Vec<Value> {
    let parts = (0..bytes.len().max(1)).step_by(PART_BYTES).map(|from| {
        let to = bytes.len().min(from + PART_BYTES);
        json!({ "type": "reply", "data": STANDARD.encode(&bytes[from..to]), "more": to < bytes.len() })
    });
    parts.collect()
}
