//! Turns a file into the text that a game reads as a pack.

use shindig_core::{AnyGame, PackError};

/// How an `.xlsx` or `.ods` file begins.
const ZIP: &[u8] = b"PK\x03\x04";
/// How an `.xls` file begins, and an `.xlsx` file that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// A pack's file, ready for [`AnyGame::with_pack`].
#[derive(Debug)]
pub struct PackFile {
    /// Its text, or one sheet of a workbook as CSV.
    pub text: String,
    /// Which sheet that is, if the workbook has others with something in them.
    pub note: Option<String>,
}

impl PackFile {
    /// Reads text, or an `.xlsx` or `.ods` workbook. It may take a second or so of a core.
    ///
    /// # Errors
    /// If it is a workbook that is damaged or too large, the game reads only JSON, or the
    /// `workbooks` feature is off.
    pub fn read(bytes: &[u8], game: &dyn AnyGame) -> Result<Self, PackError> {
        let refuse = |why: &str| PackError::Unreadable(why.into());
        if bytes.starts_with(COMPOUND_FILE) {
            return Err(refuse("it is an .xls file or has a password; save it as a plain .xlsx"));
        }
        if !bytes.starts_with(ZIP) {
            return Ok(Self { text: encoding_rs::UTF_8.decode(bytes).0.into_owned(), note: None });
        }
        let (text, note) = super::workbook::read(bytes, game).map_err(PackError::Unreadable)?;
        Ok(Self { text, note })
    }

    /// Why it gave no pack, with the sheet that was tried.
    pub fn explain(&self, error: &PackError) -> String {
        match &self.note {
            Some(note) => format!("{}. {}", error.with_details(), note.trim_end_matches('.')),
            None => error.with_details(),
        }
    }
}
