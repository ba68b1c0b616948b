//! Reads the sheets of an `.xlsx` or `.ods` workbook as CSV.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::limits::{self, Allowance, Format, TooLarge};

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

/// A visible sheet that has something in it.
pub(super) struct Sheet {
    pub name: String,
    pub csv: String,
}

/// The filled cells of a sheet, by row and column from 0.
#[derive(Default)]
struct Cells(BTreeMap<(usize, usize), String>);

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let sheets = limits::check(bytes).and_then(|format| match format {
        Format::Xlsx => read_xlsx(bytes),
        Format::Ods => read_ods(bytes),
    });
    sheets.map_err(|error| match error.downcast_ref::<TooLarge>() {
        Some(limit) => limit.to_string(),
        None => "it is not an .xlsx or .ods workbook, or it is damaged".into(),
    })
}

/// Cell by cell, since a whole range takes memory for every empty cell up to its furthest.
fn read_xlsx(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    let mut allowance = Allowance::default();
    for name in visible(workbook.sheets_metadata())? {
        let mut reader = workbook.worksheet_cells_reader(&name)?;
        let mut cells = Cells::default();
        while let Some(cell) = reader.next_cell()? {
            let (row, column) = cell.get_position();
            allowance.visit(1)?;
            cells.put(
                row as usize,
                column as usize,
                &cell.get_value().clone().into(),
                &mut allowance,
            )?;
        }
        sheets.extend(cells.into_sheet(name)?);
        allowance.end_sheet();
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut workbook = Ods::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    let mut allowance = Allowance::default();
    for name in visible(workbook.sheets_metadata())? {
        let range = workbook.worksheet_range(&name)?;
        let mut cells = Cells::default();
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            cells.put(top as usize + row, left as usize + column, value, &mut allowance)?;
        }
        sheets.extend(cells.into_sheet(name)?);
        allowance.end_sheet();
    }
    Ok(sheets)
}

fn visible(sheets: &[calamine::Sheet]) -> Result<Vec<String>, TooLarge> {
    limits::check_sheets(sheets.len())?;
    let is_visible = |sheet: &&calamine::Sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    };
    Ok(sheets.iter().filter(is_visible).map(|sheet| sheet.name.clone()).collect())
}

impl Cells {
    fn put(
        &mut self,
        row: usize,
        column: usize,
        value: &Data,
        allowance: &mut Allowance,
    ) -> Result<()> {
        let text = text(value);
        allowance.spend_text(text.len())?;
        if !text.trim().is_empty() {
            allowance.reach(row + 1, column + 1)?;
            self.0.insert((row, column), text);
        }
        Ok(())
    }

    /// It starts at A1, so that a problem names the row and column that the spreadsheet shows.
    fn into_sheet(mut self, name: String) -> Result<Option<Sheet>> {
        let Some(&(last_row, _)) = self.0.keys().next_back() else { return Ok(None) };
        let last_column = self.0.keys().map(|&(_, column)| column).max().unwrap_or_default();
        let mut csv = csv::Writer::from_writer(b"sep=,\n".to_vec());
        for row in 0..=last_row {
            let cell = |column| self.0.remove(&(row, column)).unwrap_or_default();
            csv.write_record((0..=last_column).map(cell))?;
        }
        Ok(Some(Sheet { name, csv: String::from_utf8(csv.into_inner()?)? }))
    }
}

/// A cell's value, without its format.
fn text(value: &Data) -> String {
    match value {
        // A spreadsheet shows 15 digits, which hides the noise in 0.1 + 0.2.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(moment) => date_or_time(moment),
        Data::DateTimeIso(moment) => without_midnight(&moment.replace('T', " ")),
        // OpenDocument writes a time of day as `PT12H30M00S`.
        Data::DurationIso(time) => {
            let time = time.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], "");
            time.strip_suffix(":00").unwrap_or(&time).into()
        }
        other => other.to_string(),
    }
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    const SECONDS_A_DAY: f64 = 86_400.0;
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * SECONDS_A_DAY).round() as u64;
        let time = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        return time.strip_suffix(":00").unwrap_or(&time).into();
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    without_midnight(&format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"))
}

fn without_midnight(moment: &str) -> String {
    moment.strip_suffix(" 00:00:00").or(moment.strip_suffix(":00")).unwrap_or(moment).into()
}
