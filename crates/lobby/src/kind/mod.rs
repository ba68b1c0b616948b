//! Kinds of room: what an author writes, and the part that all of them share.

mod activity;
mod as_room;
mod baseline;
mod edit;
mod editing;
mod hooks;
mod info;
mod matches;
mod room_core;
mod save;
mod splice;

pub use edit::RoomEdit;
pub use hooks::RoomKind;
pub use info::KindInfo;
pub use room_core::RoomCore;
