//! Writes a table as its change from the frame before, or whole.

use shindig_core::EntityTable;

use super::bits::{BitWriter, WIDTH_BITS, zigzag};
use super::track::Track;

#[derive(Clone, Debug)]
pub(super) struct TableEncoder {
    columns: Vec<Column>,
    ids: Vec<u32>,
    cells: Vec<Track>,
    /// Row numbers. It is kept only for its memory.
    listed: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Column {
    /// Each bit that any of its values has had. So a key frame can spell out whatever it holds.
    bits_used: u32,
    /// The width that all decoders were last told.
    told: u32,
}

impl Column {
    fn width(self) -> u32 {
        u32::BITS - self.bits_used.leading_zeros()
    }
}

impl TableEncoder {
    /// Starts from a table that all decoders are about to be sent whole.
    pub fn new(table: &EntityTable) -> Self {
        let mut encoder = Self {
            columns: vec![Column::default(); table.width],
            ids: table.ids.clone(),
            cells: table.values.iter().copied().map(Track::still).collect(),
            listed: Vec::new(),
        };
        encoder.widen(table);
        encoder.columns.iter_mut().for_each(|column| column.told = column.width());
        encoder
    }

    pub fn columns(&self) -> usize {
        self.columns.len()
    }

    pub fn write_whole(&self, writer: &mut BitWriter) {
        writer.unsigned(self.columns() as u32);
        self.write_widths(writer);
        writer.unsigned(self.ids.len() as u32);
        for (cell, column) in self.cells.iter().zip(self.columns.iter().cycle()) {
            writer.fixed(cell.value, column.width());
            writer.signed(cell.slope);
        }
    }

    pub fn write_changes(&mut self, table: &EntityTable, writer: &mut BitWriter) {
        self.widen(table);
        self.write_gone(table, writer);
        self.write_surprises(table, writer);
        self.write_arrivals(table, writer);
    }

    fn widen(&mut self, table: &EntityTable) {
        for (_, row) in table.rows() {
            for (column, &value) in self.columns.iter_mut().zip(row) {
                column.bits_used |= zigzag(value);
            }
        }
    }

    /// Keeps the rows with which `table` begins. One that has changed places goes and comes anew.
    fn write_gone(&mut self, table: &EntityTable, writer: &mut BitWriter) {
        let columns = self.columns();
        let mut kept = 0;
        self.listed.clear();
        for row in 0..self.ids.len() {
            if table.ids.get(kept) != Some(&self.ids[row]) {
                self.listed.push(row as u32);
                continue;
            }
            if kept < row {
                self.ids[kept] = self.ids[row];
                self.cells.copy_within(row * columns..(row + 1) * columns, kept * columns);
            }
            kept += 1;
        }
        self.ids.truncate(kept);
        self.cells.truncate(kept * columns);
        write_list(&self.listed, writer, |_, _| {});
    }

    fn write_surprises(&mut self, table: &EntityTable, writer: &mut BitWriter) {
        let columns = self.columns();
        self.listed.clear();
        for ((cells, (_, values)), row) in
            self.cells.chunks_exact_mut(columns).zip(table.rows()).zip(0..)
        {
            if cells.iter().zip(values).all(|(cell, &value)| cell.expected() == value) {
                cells.iter_mut().for_each(|cell| cell.step(0));
            } else {
                self.listed.push(row);
            }
        }
        write_list(&self.listed, writer, |row, writer| {
            for (cell, &value) in self.cells[row * columns..].iter_mut().zip(table.row(row)) {
                writer.signed(cell.follow(value));
            }
        });
    }

    fn write_arrivals(&mut self, table: &EntityTable, writer: &mut BitWriter) {
        let ids = &table.ids[self.ids.len()..];
        let values = &table.values[self.cells.len()..];
        writer.unsigned(ids.len() as u32);
        if ids.is_empty() {
            return;
        }
        let has_widened = self.columns.iter().any(|column| column.told != column.width());
        writer.bit(has_widened);
        if has_widened {
            self.write_widths(writer);
            self.columns.iter_mut().for_each(|column| column.told = column.width());
        }
        for (&value, column) in values.iter().zip(self.columns.iter().cycle()) {
            writer.fixed(value, column.told);
        }
        self.ids.extend(ids);
        self.cells.extend(values.iter().copied().map(Track::still));
    }

    fn write_widths(&self, writer: &mut BitWriter) {
        self.columns.iter().for_each(|column| writer.bits(column.width().into(), WIDTH_BITS));
    }
}

/// Writes how many rows there are and then, for each, how many it skips and what `detail` adds.
fn write_list(rows: &[u32], writer: &mut BitWriter, mut detail: impl FnMut(usize, &mut BitWriter)) {
    writer.unsigned(rows.len() as u32);
    let mut next = 0;
    for &row in rows {
        writer.unsigned(row - next);
        detail(row as usize, writer);
        next = row + 1;
    }
}
