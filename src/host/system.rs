//! The clocks, entropy and locks.

use std::hash::{BuildHasher, RandomState};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use crate::ui::kit::environment::Now;

static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn now() -> Now {
    let date = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Now { date: date.as_millis() as u64, steady: BEGAN.elapsed().as_millis() as u64 }
}

/// The moment of a session's deadline.
pub fn instant(deadline: u64) -> Instant {
    *BEGAN + Duration::from_millis(deadline)
}

/// The standard library seeds its hash maps from the operating system.
pub fn seed() -> u64 {
    RandomState::new().hash_one(now().date)
}

/// A panic ends one session, and must not take with it what all sessions share.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
