//! Reads a pack from a spreadsheet's CSV or pasted cells.

use serde_json::{Map, Value};

use super::cells::{Grid, MAX_CELLS, Row, letters};
use super::column::Blank;
use super::headings::{Headings, Role};
use super::pack::{Candidate, Sieve, check_count};
use super::report::excerpt;
use super::{Column, Content, Flaw, PackError, json};

/// What a spreadsheet writes for a formula that failed.
const FORMULA_ERRORS: [&str; 8] =
    ["#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

const ID: Column = Column::text("id").optional();

pub(super) fn read<C: Content>(text: &str, sieve: &mut Sieve<C>) -> Result<(), PackError> {
    let (grid, columns) = (Grid::new(text), [C::COLUMNS, &[ID]].concat());
    let headings = Headings::find(&grid, &columns)?;
    let rows = || grid.rows(headings.delimiter);
    // A title is one cell, or a label and a value set off by an empty row. Anything else up there
    // may be an entry of a sheet that was sorted headings and all.
    let above = rows().take_while(|row| row.number < headings.row.number).last();
    let is_set_off = above.is_none_or(|row| row.number + 1 != headings.row.number);
    let title_cells = if is_set_off { 2 } else { 1 };
    let is_title = |row: &Row| row.number < headings.row.number && row.cells.len() <= title_cells;
    for (row, count) in rows().zip(1..) {
        check_count(count)?;
        if row.cells.len() > MAX_CELLS {
            let message = format!("row {} has more than {MAX_CELLS} filled cells", row.number);
            return Err(PackError::Unreadable(message));
        }
        if !is_title(&row) && row.cells != headings.row.cells {
            sieve.add(candidate(&row, &headings, &columns)?);
        }
    }
    Ok(())
}

fn candidate<C: Content>(
    row: &Row,
    headings: &Headings,
    columns: &[Column],
) -> Result<Candidate<C>, PackError> {
    let place = format!("row {}", row.number);
    if let Some(column) = row.open_quote.map(letters) {
        return Err(PackError::Unreadable(format!(
            "{place}, column {column}: a quotation mark is not closed, or has a space before it"
        )));
    }
    let mut sources = Vec::new();
    let fields = fields(row, headings, columns, &mut sources);
    let entry = fields.and_then(|fields| json::entry(Value::Object(fields)));
    Ok(Candidate { place, sources, entry })
}

/// The row as a JSON entry. Notes in `sources` which column each field came from.
fn fields(
    row: &Row,
    headings: &Headings,
    columns: &[Column],
    sources: &mut Vec<(String, usize)>,
) -> Result<Map<String, Value>, Flaw> {
    if row.number < headings.row.number {
        let message = format!("is above the headings, which are in row {}", headings.row.number);
        return Err(Flaw::new("as a whole", message));
    }
    let mut cells = vec![Vec::new(); columns.len()];
    for (at, text) in &row.cells {
        let refuse = |message| Err(Flaw::new(format!("column {}", letters(*at)), message));
        match headings.role(*at) {
            Role::Ignored => {}
            Role::Stray => return refuse(format!("{} has no heading above it", excerpt(text))),
            _ if FORMULA_ERRORS.contains(&text.as_str()) => {
                return refuse(format!("{text} is a formula's error"));
            }
            Role::Field(position) | Role::Member(position) => cells[position].push((*at, &**text)),
        }
    }
    let mut fields = Map::new();
    for (position, (column, cells)) in columns.iter().zip(&cells).enumerate() {
        let first = cells.first().map(|&(at, _)| at).or_else(|| headings.column_of(position));
        sources.extend(first.map(|at| (column.field.to_owned(), at)));
        let value = match (&cells[..], column.blank) {
            ([], Blank::Refused) => return Err(Flaw::new(column.field, "is empty")),
            ([], Blank::Omitted) => continue,
            ([], Blank::Default(text)) => text.into(),
            (&[(_, text)], _) if !column.is_list() => text.into(),
            (&[(at, text)], _) if headings.role(at) == Role::Field(position) => {
                column.split(text).into()
            }
            (members, _) => {
                let path = |index| format!("{}[{index}]", column.field);
                sources.extend(members.iter().zip(0..).map(|(&(at, _), index)| (path(index), at)));
                members.iter().map(|&(_, text)| text).collect()
            }
        };
        fields.insert(column.field.into(), value);
    }
    if let (None, Some(&(at, name))) = (fields.get(ID.field), cells[0].first()) {
        fields.insert(ID.field.into(), slug(name).into());
        sources.insert(0, (ID.field.into(), at));
    }
    Ok(fields)
}

/// `Albert Einstein` as `albert-einstein`.
fn slug(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
    let slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if slug.is_empty() { name } else { slug }
}
