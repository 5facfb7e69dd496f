//! The clock and entropy.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Milliseconds since 1970.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// The time to a session's deadline.
pub fn until(deadline: u64) -> Duration {
    Duration::from_millis(deadline.saturating_sub(now()))
}

/// The standard library seeds its hash maps from the operating system.
pub fn seed() -> u64 {
    RandomState::new().hash_one(now())
}
