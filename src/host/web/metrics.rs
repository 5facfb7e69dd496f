//! Counters, and their Prometheus text.

use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Ordering::Relaxed);
    }

    fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
pub struct Metrics {
    pub opened: Counter,
    pub refused: Counter,
    pub panics: Counter,
    pub searches: Counter,
    pub throttled: Counter,
    pub received: Counter,
    pub sent: Counter,
}

impl Metrics {
    pub fn report(&self, sessions: u32) -> String {
        let rows = [
            ("sessions", "Sessions open now", sessions.into()),
            ("sessions_opened_total", "Sessions opened", self.opened.get()),
            ("sessions_refused_total", "Sessions refused by a cap", self.refused.get()),
            ("panics_total", "Sessions ended by a panic", self.panics.get()),
            ("searches_total", "Searches asked for", self.searches.get()),
            ("throttled_total", "Times that a client's input was slowed", self.throttled.get()),
            ("received_bytes_total", "Bytes of messages received", self.received.get()),
            ("sent_bytes_total", "Bytes of messages sent", self.sent.get()),
        ];
        let lines = rows.map(|(name, about, value)| {
            let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
            format!("# HELP soliterm_{name} {about}.\n# TYPE soliterm_{name} {kind}\nsoliterm_{name} {value}\n")
        });
        lines.concat()
    }
}
