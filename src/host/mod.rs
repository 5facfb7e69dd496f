//! The places a session runs. Only hosts and the command line touch the world outside.

pub mod driver;
#[cfg(not(target_arch = "wasm32"))]
pub mod local;
mod message;
mod page;
pub mod protocol;
#[cfg(not(target_arch = "wasm32"))]
pub mod rooms;
mod shelf;
#[cfg(not(target_arch = "wasm32"))]
pub mod system;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(not(target_arch = "wasm32"))]
pub mod web;
