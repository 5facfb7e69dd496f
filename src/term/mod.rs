//! The terminal's side of a session: bytes become events, and cell buffers become bytes.

pub mod decoder;
pub mod event;
pub mod painter;
