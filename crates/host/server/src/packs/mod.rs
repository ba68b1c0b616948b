//! Rooms' own packs, and the files that they come in.

mod file;
mod upload;
#[cfg(feature = "workbooks")]
mod workbook;

#[cfg(not(feature = "workbooks"))]
mod workbook {
    use shindig_core::AnyGame;

    pub(super) fn read(_: &[u8], _: &dyn AnyGame) -> Result<(String, Option<String>), String> {
        Err("this server reads no workbooks; save the sheet as CSV".into())
    }
}

pub use file::PackFile;
pub(crate) use upload::{keep_built_in, upload};
