//! Reads what a table's encoder wrote. Each function gives `None` if that cannot be what it reads.

use shindig_core::{EntityTable, Frame};

use super::bits::{BitReader, WIDTH_BITS};
use super::track::Track;

#[derive(Clone, Debug, Default)]
pub(super) struct TableDecoder {
    widths: Vec<u32>,
    ids: Vec<u32>,
    cells: Vec<Track>,
    next_id: u32,
}

impl TableDecoder {
    /// `room` is how many more values the frame may have, and is left less this table's.
    pub fn read_whole(&mut self, reader: &mut BitReader, room: &mut usize) -> Option<()> {
        let columns = reader.count(Frame::MAX_FIELDS).filter(|&columns| columns > 0)?;
        self.widths.resize(columns, 0);
        self.read_widths(reader)?;
        self.ids.clear();
        self.cells.clear();
        let rows = reader.count(*room / columns)?;
        self.read_rows(rows, |width| {
            Some(Track { value: reader.fixed(width)?, slope: reader.signed()? })
        })?;
        *room -= self.cells.len();
        Some(())
    }

    /// As [`Self::read_whole`].
    pub fn read_changes(&mut self, reader: &mut BitReader, room: &mut usize) -> Option<()> {
        self.read_gone(reader)?;
        self.read_surprises(reader)?;
        self.read_arrivals(reader, room.checked_sub(self.cells.len())?)?;
        *room -= self.cells.len();
        Some(())
    }

    pub fn show(&self, table: &mut EntityTable) {
        table.width = self.widths.len();
        table.ids.clone_from(&self.ids);
        table.values.clear();
        table.values.extend(self.cells.iter().map(|cell| cell.value));
    }

    fn read_gone(&mut self, reader: &mut BitReader) -> Option<()> {
        let rows = self.ids.len();
        let mut next = 0;
        let mut kept = 0;
        for _ in 0..reader.count(rows)? {
            let gone = read_row(reader, next, rows)?;
            kept = self.keep(next..gone, kept);
            next = gone + 1;
        }
        kept = self.keep(next..rows, kept);
        self.ids.truncate(kept);
        self.cells.truncate(kept * self.widths.len());
        Some(())
    }

    /// Moves some rows up to follow the first `kept`, and gives the new count of those.
    fn keep(&mut self, rows: std::ops::Range<usize>, kept: usize) -> usize {
        let columns = self.widths.len();
        self.cells.copy_within(rows.start * columns..rows.end * columns, kept * columns);
        self.ids.copy_within(rows.clone(), kept);
        kept + rows.len()
    }

    fn read_surprises(&mut self, reader: &mut BitReader) -> Option<()> {
        let columns = self.widths.len();
        let rows = self.ids.len();
        let mut next = 0;
        for _ in 0..reader.count(rows)? {
            let row = read_row(reader, next, rows)?;
            for cell in &mut self.cells[row * columns..][..columns] {
                cell.slope = cell.slope.wrapping_add(reader.signed()?);
            }
            next = row + 1;
        }
        self.cells.iter_mut().for_each(|cell| cell.step(0));
        Some(())
    }

    fn read_arrivals(&mut self, reader: &mut BitReader, room: usize) -> Option<()> {
        let rows = reader.count(room / self.widths.len())?;
        if rows > 0 && reader.bit()? {
            self.read_widths(reader)?;
        }
        self.read_rows(rows, |width| reader.fixed(width).map(Track::still))
    }

    fn read_widths(&mut self, reader: &mut BitReader) -> Option<()> {
        for width in &mut self.widths {
            *width = reader.bits(WIDTH_BITS).filter(|&width| width <= u32::BITS)?;
        }
        Some(())
    }

    fn read_rows(&mut self, rows: usize, mut cell: impl FnMut(u32) -> Option<Track>) -> Option<()> {
        for _ in 0..rows {
            for &width in &self.widths {
                self.cells.push(cell(width)?);
            }
            self.ids.push(self.next_id);
            self.next_id = self.next_id.wrapping_add(1);
        }
        Some(())
    }
}

/// The next row of a list, which is from `next` on and one of so many `rows`.
fn read_row(reader: &mut BitReader, next: usize, rows: usize) -> Option<usize> {
    let most_skipped = rows.checked_sub(next + 1)?;
    reader.count(most_skipped).map(|skipped| next + skipped)
}
