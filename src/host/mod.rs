//! The places a session runs. Only hosts and the command line touch the world outside.

#[cfg(not(target_arch = "wasm32"))]
pub mod appearance;
pub mod driver;
#[cfg(not(target_arch = "wasm32"))]
pub mod interface;
pub mod link_target;
#[cfg(not(target_arch = "wasm32"))]
pub mod local;
pub mod message;
mod page;
pub mod protocol;
pub mod records;
#[cfg(not(target_arch = "wasm32"))]
pub mod rooms;
#[cfg(not(target_arch = "wasm32"))]
pub mod server;
#[cfg(not(target_arch = "wasm32"))]
pub mod site_address;
#[cfg(not(target_arch = "wasm32"))]
pub mod store;
#[cfg(not(target_arch = "wasm32"))]
pub mod system;
#[cfg(not(target_arch = "wasm32"))]
mod transcript;
#[cfg(target_arch = "wasm32")]
mod wasm;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic ends one session, and must not take with it what all sessions share.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
