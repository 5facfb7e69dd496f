//! The cap on a client's input rate. It delays, and never drops.

use std::time::{Duration, Instant};

/// A client that has been quiet may send this many seconds' worth at once.
const BURST: Duration = Duration::from_secs(4);

pub struct Throttle {
    per_second: u32,
    /// When all that has been sent so far will have been paid for.
    paid_at: Instant,
}

impl Throttle {
    pub fn new(per_second: u32, now: Instant) -> Self {
        Self { per_second, paid_at: now }
    }

    /// Charges for `cost` bytes, and returns how long to wait before acting on them.
    pub fn charge(&mut self, cost: usize, now: Instant) -> Duration {
        self.paid_at = self.paid_at.max(now) + Duration::from_secs(cost as u64) / self.per_second;
        (self.paid_at - now).saturating_sub(BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_the_rest_waits_its_turn() {
        let start = Instant::now();
        let mut throttle = Throttle::new(100, start);
        assert_eq!(throttle.charge(400, start), Duration::ZERO);
        assert_eq!(throttle.charge(50, start), Duration::from_millis(500));
        assert_eq!(throttle.charge(400, start + Duration::from_secs(60)), Duration::ZERO);
    }
}
