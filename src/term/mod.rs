//! The terminal's side of a session: bytes become events, and grids of cells become bytes.

pub mod decoder;
pub mod event;
pub mod grid;
pub mod painter;
