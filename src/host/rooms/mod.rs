//! The server's side of rooms. See docs/rooms.md.

mod attendant;
mod hub;
mod seal;
mod shared;
mod store;

pub use self::attendant::Line;
pub use self::hub::Hub;
pub use self::shared::Shared;
pub use self::store::Limits;
