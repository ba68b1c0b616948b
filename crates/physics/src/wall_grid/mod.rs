//! Finds the few walls near a point, or along a ray, without looking at the rest.

mod rays;

use glam::Vec2;

use crate::{Rect, point_in_box};

/// Fixed walls, sorted into square cells.
#[derive(Clone, Debug)]
pub struct WallGrid {
    walls: Vec<Rect>,
    origin: Vec2,
    cells_per_unit: f32,
    last_cell: Vec2,
    columns: usize,
    /// Cell `n` holds the walls numbered `members[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
    /// What the cells cover, which is the area rounded up.
    covered: Rect,
    /// The walls that stick out of that, which a ray may meet where there is no cell.
    outliers: Vec<Rect>,
}

impl WallGrid {
    /// Sorts `walls` for queries inside `area`. `reach` is the most that a query needs to see:
    /// for [`travel`](crate::travel), the radius plus the length of the motion. Rays need none.
    ///
    /// # Panics
    /// If `cell_size` is not positive.
    pub fn new(walls: Vec<Rect>, area: Rect, cell_size: f32, reach: f32) -> Self {
        assert!(cell_size > 0.0, "a grid's cells have a size");
        let last_cell = ((area.max() - area.min()) / cell_size).max(Vec2::ZERO);
        let [last_column, last_row] = whole(last_cell);
        let mut starts = vec![0];
        let mut members = Vec::new();
        for row in 0..=last_row {
            for column in 0..=last_column {
                let corner = area.min() + Vec2::new(column as f32, row as f32) * cell_size;
                let low = corner - reach;
                let high = corner + cell_size + reach;
                let is_near =
                    |wall: &Rect| wall.min().cmple(high).all() && wall.max().cmpge(low).all();
                members.extend((0..walls.len() as u32).filter(|&n| is_near(&walls[n as usize])));
                starts.push(members.len() as u32);
            }
        }
        let origin = area.min();
        let cells_per_unit = cell_size.recip();
        let columns = last_column + 1;
        let size = Vec2::new(columns as f32, (last_row + 1) as f32) * cell_size;
        let covered = Rect::new(origin.x, origin.y, size.x, size.y);
        let is_covered = |point| point_in_box(point, &covered);
        let mut outliers = walls.clone();
        outliers.retain(|wall| !is_covered(wall.min()) || !is_covered(wall.max()));
        Self {
            walls,
            origin,
            cells_per_unit,
            last_cell,
            columns,
            starts,
            members,
            covered,
            outliers,
        }
    }

    /// Every wall.
    pub fn all(&self) -> &[Rect] {
        &self.walls
    }

    /// Every wall within reach of `point`, and perhaps a few more.
    #[inline]
    pub fn near(&self, point: Vec2) -> impl ExactSizeIterator<Item = &Rect> + Clone {
        let [column, row] =
            whole(((point - self.origin) * self.cells_per_unit).min(self.last_cell));
        self.in_cell(column, row)
    }

    #[inline]
    fn in_cell(&self, column: usize, row: usize) -> impl ExactSizeIterator<Item = &Rect> + Clone {
        let cell = row * self.columns + column;
        let members = &self.members[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        members.iter().map(|&n| &self.walls[n as usize])
    }
}

/// Rounds down, but not below zero. Going through 16 bits takes half the instructions.
#[inline]
fn whole(cell: Vec2) -> [usize; 2] {
    cell.to_array().map(|part| usize::from(part as u16))
}
