//! Splits CSV or pasted text into rows, numbered as a spreadsheet shows them.

use csv::{ReaderBuilder, StringRecord};

/// The most filled cells in a row. One more is read, to show that a row has too many.
pub(super) const MAX_CELLS: usize = 1000;

/// A row with something in it.
pub(super) struct Row {
    /// From 1. An empty line counts; a line break inside a cell does not.
    pub number: usize,
    /// How many cells it has, empty ones included.
    pub width: usize,
    /// The cells that hold something, each with its column from 0.
    pub cells: Vec<(usize, String)>,
    /// The column of a cell whose quotation marks do not pair up, so that it took in other cells.
    pub open_quote: Option<usize>,
}

/// A sheet's text, with `\n` after every line.
pub(super) struct Grid {
    text: String,
    declared: Option<u8>,
}

impl Grid {
    pub fn new(text: &str) -> Self {
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
        // Excel obeys a first line such as `sep=;`, and does not show it as a row.
        let declared = match *text.trim_start_matches('"').as_bytes() {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', mark, ..] if mark.is_ascii() => {
                Some(mark)
            }
            _ => None,
        };
        if declared.is_some() {
            text.drain(..=text.find('\n').expect("every line has an end"));
        }
        Self { text, declared }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What may separate the cells, the likeliest first.
    pub fn delimiters(&self) -> Vec<u8> {
        self.declared.map_or(b"\t,;|".to_vec(), |mark| vec![mark])
    }

    pub fn rows(&self, delimiter: u8) -> impl Iterator<Item = Row> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let mut reader = builder.from_reader(self.text.as_bytes());
        let mut record = StringRecord::new();
        let mut number = 0;
        let rows = std::iter::from_fn(move || {
            let start = reader.position().byte() as usize;
            let more = reader.read_record(&mut record).expect("text cut at ASCII marks is text");
            let source = &self.text[start..reader.position().byte() as usize];
            // The reader passes over empty lines, which a spreadsheet shows as rows.
            number += 1 + source.bytes().take_while(|&byte| byte == b'\n').count();
            let cells = record.iter().map(trim).enumerate().filter_map(filled);
            more.then(|| Row {
                number,
                width: record.len(),
                cells: cells.take(MAX_CELLS + 1).collect(),
                open_quote: open_quote(&record, source, delimiter.into()),
            })
        });
        rows.filter(|row| !row.cells.is_empty())
    }
}

/// A column's name in a spreadsheet: A to Z, then AA.
pub(super) fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

pub(super) fn is_padding(character: char) -> bool {
    character.is_whitespace() || "\u{feff}\u{200b}".contains(character)
}

fn filled((column, text): (usize, &str)) -> Option<(usize, String)> {
    (!text.is_empty()).then(|| (column, text.to_owned()))
}

/// The reader takes quotation marks after a space, as in `a, "b"`, for part of the text.
fn trim(cell: &str) -> &str {
    let text = cell.trim_matches(is_padding);
    let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.filter(|inner| cell.starts_with(' ') && !inner.contains('"')).map_or(text, str::trim)
}

/// The reader never fails on a stray quotation mark, so check that each cell which needed quoting
/// really was quoted, and that no quoted cell was cut in two.
fn open_quote(record: &StringRecord, mut source: &str, delimiter: char) -> Option<usize> {
    record.iter().position(|cell| {
        if !cell.contains(['\n', delimiter]) {
            return cell.starts_with(" \"") && cell.matches('"').count() == 1;
        }
        let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
        source.split_once(&quoted).map(|(_, rest)| source = rest).is_none()
    })
}
