//! Bodies of about one size, each in the cell of its centre.
//!
//! The plane has endless cells, so they share about as many buckets as there are bodies.

use glam::{IVec2, Vec2};

use crate::{Circle, circle_circle};

/// Odd numbers with well mixed bits, which scatter the cells of a row or a column.
const MIXERS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F];
/// Looking into a cell takes about as long as testing this many bodies.
const BODIES_FOR_A_CELL: u64 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub index: usize,
    pub circle: Circle,
}

#[derive(Clone, Debug)]
pub struct Layer {
    cells_per_unit: f32,
    largest_radius: f32,
    /// Bucket `n` holds `members[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    members: Vec<(IVec2, Body)>,
}

impl Layer {
    pub fn new(cell_size: f32, bodies: &[Body]) -> Self {
        let mut layer = Self {
            cells_per_unit: cell_size.recip(),
            largest_radius: bodies.iter().map(|body| body.circle.radius).fold(0.0, f32::max),
            starts: vec![0; 2 * bodies.len() + 1],
            members: Vec::new(),
        };
        let unsorted: Vec<_> =
            bodies.iter().map(|&it| (layer.cell(it.circle.center), it)).collect();
        // A counting sort: find where each bucket ends, and then fill it backwards.
        for &(cell, _) in &unsorted {
            let bucket = layer.bucket(cell);
            layer.starts[bucket] += 1;
        }
        for bucket in 1..layer.starts.len() {
            layer.starts[bucket] += layer.starts[bucket - 1];
        }
        layer.members.clone_from(&unsorted);
        for &(cell, body) in unsorted.iter().rev() {
            let bucket = layer.bucket(cell);
            layer.starts[bucket] -= 1;
            layer.members[layer.starts[bucket]] = (cell, body);
        }
        layer
    }

    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        self.members.iter().map(|&(_, body)| body)
    }

    pub fn near(&self, area: Circle) -> Near<'_> {
        let reach = area.radius + self.largest_radius;
        let low = self.cell(area.center - reach);
        let high = self.cell(area.center + reach);
        let columns = u64::from(high.x.abs_diff(low.x)) + 1;
        let rows = u64::from(high.y.abs_diff(low.y)) + 1;
        let is_wide = columns.saturating_mul(rows) > self.members.len() as u64 / BODIES_FOR_A_CELL;
        let cell = (!is_wide).then_some(low);
        let unread = cell.map_or(&self.members[..], |cell| self.sharing_a_bucket_with(cell));
        Near { layer: self, area, low, high, cell, unread }
    }

    /// Rounds towards zero, which is quicker than down, and only makes the cells on the axes wider.
    fn cell(&self, point: Vec2) -> IVec2 {
        (point * self.cells_per_unit).as_ivec2()
    }

    fn bucket(&self, cell: IVec2) -> usize {
        let x = (cell.x as u64).wrapping_mul(MIXERS[0]);
        let y = (cell.y as u64).wrapping_mul(MIXERS[1]);
        let hash = x.wrapping_add(y) >> 32;
        let buckets = self.starts.len() as u64 - 1;
        ((hash * buckets) >> 32) as usize
    }

    fn sharing_a_bucket_with(&self, cell: IVec2) -> &[(IVec2, Body)] {
        let bucket = self.bucket(cell);
        &self.members[self.starts[bucket]..self.starts[bucket + 1]]
    }
}

/// A search through the cells from `low` to `high`, row by row.
pub struct Near<'a> {
    layer: &'a Layer,
    area: Circle,
    low: IVec2,
    high: IVec2,
    /// The one being read, or none where it is quicker to read every body.
    cell: Option<IVec2>,
    unread: &'a [(IVec2, Body)],
}

impl Iterator for Near<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        loop {
            while let [(home, body), rest @ ..] = self.unread {
                self.unread = rest;
                let is_its_turn = self.cell.is_none_or(|cell| cell == *home);
                if is_its_turn && circle_circle(self.area, body.circle).is_some() {
                    return Some(body.index);
                }
            }
            let cell = match self.cell? {
                IVec2 { x, y } if x < self.high.x => IVec2::new(x + 1, y),
                IVec2 { y, .. } if y < self.high.y => IVec2::new(self.low.x, y + 1),
                _ => return None,
            };
            self.cell = Some(cell);
            self.unread = self.layer.sharing_a_bucket_with(cell);
        }
    }
}
