//! Reads a pack from a spreadsheet's CSV or pasted cells.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::cells::{Grid, MAX_CELLS, Row, letters};
use super::collector::{Collector, Origin, Source, check_count};
use super::column::ID;
use super::headers::{Headers, Role};
use super::report::excerpt;
use super::wording::{is_comment, is_rule};
use super::{Column, Content, Flaw, PackError, PackFormat, list};

pub(super) fn read<C: Content>(text: &str, collector: &mut Collector<C>) -> Result<(), PackError> {
    let grid = Grid::new(text);
    let columns = [C::COLUMNS, &[ID]].concat();
    let Some(headers) = Headers::find(&grid, &columns, &PackFormat::of::<C>())? else {
        return list::read(&grid, collector);
    };
    let rows = || grid.rows(headers.delimiter);
    // A title is one cell, or a label and a value set off by an empty row. Anything else up there
    // may be an entry of a sheet that was sorted headers and all.
    let above = rows().take_while(|row| row.number < headers.row.number).last();
    let is_set_off = above.is_none_or(|row| row.number + 1 != headers.row.number);
    let title_cells = if is_set_off { 2 } else { 1 };
    let is_title = |row: &Row| row.number < headers.row.number && row.cells.len() <= title_cells;
    let mut titles = Vec::new();
    let mut unused = BTreeSet::new();
    for (row, count) in rows().zip(1..) {
        check_count(count)?;
        if row.cells.len() > MAX_CELLS {
            let message = format!("row {} has more than {MAX_CELLS} filled cells", row.number);
            return Err(PackError::Unreadable(message));
        }
        if is_annotation(&row) || row.cells == headers.row.cells {
            continue;
        }
        if is_title(&row) {
            titles.push(format!("row {} ({})", row.number, excerpt(&row.cells[0].1)));
            continue;
        }
        let mut origin = Origin::at(format!("row {}", row.number));
        if let Some(column) = row.open_quote.map(letters) {
            return Err(PackError::Unreadable(format!(
                "{}, column {column}: a quotation mark is not closed, or has a space before it",
                origin.place
            )));
        }
        match fields(&row, &headers, &columns, &mut origin.sources, &mut unused) {
            Ok(fields) => collector.add_fields(origin, fields),
            Err(flaw) => collector.add(origin, Err(flaw)),
        }
    }
    collector.remark("These are above the headings, so they were taken as titles", titles);
    collector
        .remark("These columns were not used", unused.into_iter().map(|at| headers.describe(at)));
    Ok(())
}

/// A comment, or the rule under the headers of a Markdown table.
fn is_annotation(row: &Row) -> bool {
    matches!(&row.cells[..], [(_, text)] if is_comment(text))
        || row.cells.iter().all(|(_, text)| is_rule(text))
}

/// The row as a JSON entry. Notes in `sources` which column each field came from, and in
/// `unused` the columns of the cells that it leaves out.
fn fields(
    row: &Row,
    headers: &Headers,
    columns: &[Column],
    sources: &mut Vec<Source>,
    unused: &mut BTreeSet<usize>,
) -> Result<Map<String, Value>, Flaw> {
    if row.number < headers.row.number {
        let message = format!("is above the headings, which are in row {}", headers.row.number);
        return Err(Flaw::new("as a whole", message));
    }
    let mut cells = vec![Vec::new(); columns.len()];
    for (at, text) in &row.cells {
        match headers.role(*at) {
            Role::Ignored => _ = unused.insert(*at),
            Role::Stray => return Err(stray(*at, text, headers)),
            Role::Field(position) | Role::Member(position) => cells[position].push((*at, &**text)),
        }
    }
    let mut fields = Map::new();
    for (position, (column, cells)) in columns.iter().zip(&cells).enumerate() {
        let first = cells.first().map(|&(at, _)| at).or_else(|| headers.column_of(position));
        let source = |member, at| Source { field: column.field, member, column: at };
        sources.extend(first.map(|at| source(None, at)));
        let value = match cells[..] {
            [] => continue,
            [(_, text)] if !column.is_list() => text.into(),
            [(at, text)] if headers.role(at) == Role::Field(position) => column.split(text).into(),
            ref members => {
                sources.extend(members.iter().zip(0..).map(|(&(at, _), n)| source(Some(n), at)));
                members.iter().map(|&(_, text)| text).collect()
            }
        };
        fields.insert(column.field.into(), value);
    }
    Ok(fields)
}

fn stray(column: usize, text: &str, headers: &Headers) -> Flaw {
    if column < headers.row.width {
        let message = format!("{} has no heading above it", excerpt(text));
        return Flaw::new(format!("column {}", letters(column)), message);
    }
    let message = format!(
        "has more cells than there are headings, so {} is left over; put quotation marks around \
         a cell that has a comma",
        excerpt(text)
    );
    Flaw::new("as a whole", message)
}
