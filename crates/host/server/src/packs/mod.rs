//! Rooms' own packs, and the files that they come in.

mod file;
mod held;
mod unpacking;
mod upload;
mod workbook;

pub use file::PackFile;
pub(crate) use held::{HeldPacks, weight};
pub(crate) use upload::{Uploads, keep_built_in, upload};
