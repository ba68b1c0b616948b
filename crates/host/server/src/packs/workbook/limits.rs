//! Bounds what a workbook may become. A small file can unpack to a huge one, repeat a long cell a
//! million times or name the furthest cell, and the library that reads it would oblige.

use std::error::Error;
use std::fmt;
use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

const MAX_UNPACKED_BYTES: u64 = 16 << 20;
const MAX_TEXT_BYTES: usize = 4 << 20;
const MAX_SHEETS: usize = 100;
const MAX_ROWS: usize = 200_000;
const MAX_COLUMNS: usize = 1000;
/// Over all sheets, from A1 to the furthest filled row and column of each.
const MAX_CELLS: usize = 1_000_000;

/// The library keeps a copy of a font's name and a number's format with each style.
const STYLE_BYTES: usize = 500;
const MAX_BYTES_OF_STYLES: usize = 40 << 20;

pub(super) enum Format {
    Xlsx,
    Ods,
}

/// The limit that a workbook is past.
#[derive(Debug)]
pub(super) struct TooLarge(String);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the workbook {}; copy the pack's cells to a new one", self.0)
    }
}

impl Error for TooLarge {}

/// What a workbook's cells have taken so far.
#[derive(Default)]
pub(super) struct Allowance {
    text_bytes: usize,
    visited: usize,
    in_earlier_sheets: usize,
    rows: usize,
    columns: usize,
}

impl Allowance {
    /// Counts a filled cell in this row and column, from 1.
    pub fn reach(&mut self, row: usize, column: usize) -> Result<(), TooLarge> {
        ensure(row <= MAX_ROWS && column <= MAX_COLUMNS, || {
            format!(
                "has a cell in row {row}, column {column}, and may have at most {MAX_ROWS} rows \
                 and {MAX_COLUMNS} columns"
            )
        })?;
        self.rows = self.rows.max(row);
        self.columns = self.columns.max(column);
        check_cells(self.in_earlier_sheets + self.rows * self.columns)
    }

    /// Counts cells that the file spells out, filled or not.
    pub fn visit(&mut self, cells: usize) -> Result<(), TooLarge> {
        self.visited = self.visited.saturating_add(cells);
        check_cells(self.visited)
    }

    pub fn spend_text(&mut self, bytes: usize) -> Result<(), TooLarge> {
        self.text_bytes = self.text_bytes.saturating_add(bytes);
        let limit = || format!("has more than {} MiB of text", MAX_TEXT_BYTES >> 20);
        ensure(self.text_bytes <= MAX_TEXT_BYTES, limit)
    }

    pub fn end_sheet(&mut self) {
        self.in_earlier_sheets += self.rows * self.columns;
        self.rows = 0;
        self.columns = 0;
    }
}

pub(super) fn check_sheets(sheets: usize) -> Result<(), TooLarge> {
    ensure(sheets <= MAX_SHEETS, || format!("has more than {MAX_SHEETS} sheets"))
}

/// Unpacks each part and looks it over, before the library is given the file.
pub(super) fn check(bytes: &[u8]) -> Result<Format, Box<dyn Error>> {
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    let mut left = MAX_UNPACKED_BYTES;
    let mut survey = Survey::default();
    let limit = || format!("unpacks to more than {} MiB", MAX_UNPACKED_BYTES >> 20);
    for index in 0..zip.len() {
        let file = zip.by_index(index)?;
        let mut part = Vec::new();
        ensure(file.size() <= left, limit)?;
        // The size that it declares may be false.
        let size = file.take(left + 1).read_to_end(&mut part)? as u64;
        ensure(size <= left, limit)?;
        left -= size;
        survey.look_over(&part)?;
    }
    Ok(if zip.index_for_name("content.xml").is_some() { Format::Ods } else { Format::Xlsx })
}

/// Counts what the library lays out as it opens a file: an `.xlsx` file's styles, and every sheet
/// of an `.ods` file with its repeated rows and cells.
#[derive(Default)]
struct Survey {
    allowance: Allowance,
    styles: usize,
    longest_name: usize,
    /// The last row and column of the present cell, from 1, and how many of each it stands for.
    row: usize,
    column: usize,
    row_repeats: usize,
    column_repeats: usize,
    /// Empty cells are laid out only once another cell follows them.
    pending_cells: usize,
}

impl Survey {
    fn look_over(&mut self, part: &[u8]) -> Result<(), TooLarge> {
        let mut reader = quick_xml::Reader::from_reader(part);
        reader.config_mut().check_end_names = false;
        reader.config_mut().expand_empty_elements = true;
        let mut is_in_a_cell = false;
        loop {
            match reader.read_event() {
                Ok(Event::Start(element)) => is_in_a_cell |= self.element(&element)?,
                Ok(Event::End(element)) if element.name().as_ref().ends_with("table-cell") => {
                    is_in_a_cell = false;
                }
                Ok(Event::Text(text)) if is_in_a_cell => self.repeat_text(text.len())?,
                Ok(Event::GeneralRef(_)) if is_in_a_cell => self.repeat_text(4)?,
                // A part may be a picture. If it is bad XML, the library stops where this does.
                Ok(Event::Eof) | Err(_) => return Ok(()),
                Ok(_) => {}
            }
        }
    }

    /// Returns whether it begins a cell.
    fn element(&mut self, element: &BytesStart) -> Result<bool, TooLarge> {
        match element.local_name().as_ref() {
            "name" | "numFmt" => self.longest_name = self.longest_name.max(element.len()),
            "xf" | "font" | "fill" | "border" => self.styles += 1,
            "table" => {
                self.allowance.end_sheet();
                self.row = 0;
            }
            "table-row" => {
                self.row_repeats = count(element, "table:number-rows-repeated");
                self.row = self.row.saturating_add(self.row_repeats);
                self.column = 0;
                self.pending_cells = 0;
            }
            "table-cell" | "covered-table-cell" => return self.cell(element).map(|()| true),
            "s" => self.repeat_text(count(element, "text:c"))?,
            "p" | "tab" | "line-break" => self.repeat_text(1)?,
            _ => {}
        }
        let bytes = self.styles.saturating_mul(STYLE_BYTES + 2 * self.longest_name);
        let limit = || format!("has more than {} MiB of styles", MAX_BYTES_OF_STYLES >> 20);
        ensure(bytes <= MAX_BYTES_OF_STYLES, limit).map(|()| false)
    }

    fn cell(&mut self, element: &BytesStart) -> Result<(), TooLarge> {
        self.allowance.visit(self.pending_cells)?;
        self.column_repeats = count(element, "table:number-columns-repeated");
        self.pending_cells = self.column_repeats;
        self.column = self.column.saturating_add(self.column_repeats);
        for attribute in element.attributes().with_checks(false).flatten() {
            let key = attribute.key.local_name();
            if key.as_ref().contains("value") || key.as_ref() == "formula" {
                self.allowance.reach(self.row, self.column)?;
                if !key.as_ref().ends_with("type") {
                    self.repeat_text(attribute.value.len())?;
                }
            }
        }
        Ok(())
    }

    fn repeat_text(&mut self, bytes: usize) -> Result<(), TooLarge> {
        let copies = self.row_repeats.saturating_mul(self.column_repeats);
        self.allowance.spend_text(bytes.saturating_mul(copies))
    }
}

/// How many times something is repeated. What is not a plain number may be any number.
fn count(element: &BytesStart, attribute: &str) -> usize {
    let mut attributes = element.attributes();
    let mut given = attributes.with_checks(false).filter_map(|one| match one {
        Ok(one) if one.key.as_ref() != attribute => None,
        Ok(one) => Some(one.value.parse().unwrap_or(usize::MAX)),
        Err(_) => Some(usize::MAX),
    });
    given.next().unwrap_or(1).max(1)
}

fn check_cells(cells: usize) -> Result<(), TooLarge> {
    ensure(cells <= MAX_CELLS, || format!("spans more than {MAX_CELLS} cells"))
}

fn ensure(is_within: bool, limit: impl FnOnce() -> String) -> Result<(), TooLarge> {
    if is_within { Ok(()) } else { Err(TooLarge(limit())) }
}
