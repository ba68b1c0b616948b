//! Finds the pack in an `.xlsx` or `.ods` workbook.

mod limits;
mod sheets;

use std::cmp::Reverse;

use shindig_core::{AnyGame, PackError};

use self::sheets::Sheet;

/// The likeliest sheet as CSV, and a note that names it if there were others.
pub(super) fn read(bytes: &[u8], game: &dyn AnyGame) -> Result<(String, Option<String>), String> {
    let columns = game.listing().pack_format.required;
    let column = columns.first().ok_or("this game's pack must be JSON, not a workbook")?;
    let mut sheets = sheets::read(bytes)?;
    if sheets.len() > 1 {
        sheets.sort_by_cached_key(|sheet| Reverse(score(sheet, column, game)));
    }
    let (best, others) = sheets.split_first().ok_or("the workbook is empty")?;
    let note = format!("Of {} sheets, only \"{:.40}\" was read.", sheets.len(), best.name);
    let note = (!others.is_empty()).then_some(note);
    Ok((sheets.swap_remove(0).csv, note))
}

/// A sheet of instructions reads as a list of names, so one that names a column comes first.
fn score(sheet: &Sheet, column: &str, game: &dyn AnyGame) -> (bool, usize) {
    let entries = match game.with_pack(&sheet.csv) {
        Ok(loaded) => loaded.pack.pack().entries,
        Err(PackError::TooFew { good, .. }) => good,
        Err(_) => 0,
    };
    let mut cells = sheet.csv.split([',', '\n']).map(|cell| cell.trim().trim_end_matches('s'));
    (entries > 0 && cells.any(|cell| cell.eq_ignore_ascii_case(column)), entries)
}
