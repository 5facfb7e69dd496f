//! The server's side of rooms. See docs/rooms.md.

mod connection;
mod hub;
mod shared;
mod signing;
mod store;

pub use self::connection::RoomHandle;
pub use self::hub::Hub;
pub use self::shared::Shared;
pub use self::store::Limits;
