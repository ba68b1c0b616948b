//! Rooms' own packs.

mod held;
mod upload;

pub(crate) use held::{HeldPacks, weight};
pub(crate) use upload::{Uploads, upload};
