//! Rooms' own packs, and the files that they come in.

mod file;
mod upload;
mod workbook;

pub use file::PackFile;
pub(crate) use upload::{keep_built_in, upload};
