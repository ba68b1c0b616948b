//! Turns a file into the text that a game reads as a pack.

use std::cmp::Reverse;

use shindig_core::{AnyGame, PackError};

use super::workbook::{self, Sheet};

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
    /// If it is a workbook that is damaged or too large, or the game reads only JSON.
    pub fn read(bytes: &[u8], game: &dyn AnyGame) -> Result<Self, PackError> {
        let refuse = |why: &str| PackError::Unreadable(why.into());
        if bytes.starts_with(COMPOUND_FILE) {
            return Err(refuse("it is an .xls file or has a password; save it as a plain .xlsx"));
        }
        if !bytes.starts_with(ZIP) {
            return Ok(Self { text: encoding_rs::UTF_8.decode(bytes).0.into_owned(), note: None });
        }
        let headings = game.listing().pack_format.required;
        let Some(heading) = headings.first() else {
            return Err(refuse("this game's pack must be JSON, not a workbook"));
        };
        let mut sheets = workbook::read(bytes).map_err(PackError::Unreadable)?;
        if sheets.len() > 1 {
            sheets.sort_by_cached_key(|sheet| Reverse(promise(sheet, heading, game)));
        }
        let (best, others) = sheets.split_first().ok_or_else(|| refuse("the workbook is empty"))?;
        let note = format!("Of {} sheets, only \"{:.40}\" was read.", sheets.len(), best.name);
        let note = (!others.is_empty()).then_some(note);
        Ok(Self { text: sheets.swap_remove(0).csv, note })
    }

    /// Why it gave no pack, with the sheet that was tried.
    pub fn explain(&self, error: &PackError) -> String {
        match &self.note {
            Some(note) => format!("{}. {}", error.with_details(), note.trim_end_matches('.')),
            None => error.with_details(),
        }
    }
}

/// A sheet of instructions reads as a list of names, so one that has a heading comes first.
fn promise(sheet: &Sheet, heading: &str, game: &dyn AnyGame) -> (bool, usize) {
    let entries = match game.with_pack(&sheet.csv) {
        Ok(loaded) => loaded.pack.pack().entries,
        Err(PackError::TooFew { good, .. }) => good,
        Err(_) => 0,
    };
    let mut cells = sheet.csv.split([',', '\n']).map(|cell| cell.trim().trim_end_matches('s'));
    (entries > 0 && cells.any(|cell| cell.eq_ignore_ascii_case(heading)), entries)
}
