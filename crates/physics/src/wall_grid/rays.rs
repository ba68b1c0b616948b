//! Follows a ray through the cells of a grid.

use glam::Vec2;

use super::{WallGrid, whole};
use crate::cast_ray::nearer;
use crate::line_of_sight::ray_between;
use crate::{Hit, Rect, cast_ray, line_of_sight, point_in_box};

/// How far rounding may move a point of a ray, as a share of the largest coordinate involved.
const ROUNDING: f32 = 16.0 * f32::EPSILON;

impl WallGrid {
    /// What [`cast_ray`] gives for all the walls. The ray may be of any length, and anywhere.
    pub fn cast_ray(&self, origin: Vec2, motion: Vec2) -> Option<Hit> {
        let mut first = cast_ray(origin, motion, self.outliers_for(origin, origin + motion));
        self.walk(origin, motion, |reached_at, column, row| {
            if first.is_some_and(|hit| hit.fraction < reached_at) {
                return false;
            }
            first = nearer(first, cast_ray(origin, motion, self.in_cell(column, row)));
            true
        });
        first
    }

    /// What [`line_of_sight`] gives for all the walls. The points may be anywhere.
    pub fn line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        let (origin, motion) = ray_between(from, to);
        let is_clear = |_, column, row| line_of_sight(from, to, self.in_cell(column, row));
        line_of_sight(from, to, self.outliers_for(from, to)) && self.walk(origin, motion, is_clear)
    }

    fn outliers_for(&self, from: Vec2, to: Vec2) -> &[Rect] {
        let stays_in = point_in_box(from, &self.covered) && point_in_box(to, &self.covered);
        if stays_in { &[] } else { &self.outliers }
    }

    /// Visits each cell that the ray may touch until `visit` returns false, and says whether it
    /// never did. Besides the column and row, `visit` gets a fraction before which the ray touches
    /// neither that cell nor any later one.
    ///
    /// The cells are taken in strips across the axis on which the ray moves most, so that it is in
    /// only one or two cells of each strip.
    fn walk(
        &self,
        origin: Vec2,
        motion: Vec2,
        mut visit: impl FnMut(f32, usize, usize) -> bool,
    ) -> bool {
        let largest = origin.abs() + self.covered.min().abs() + self.covered.max().abs();
        let slack = largest.max_element() * self.cells_per_unit * ROUNDING;
        let is_steep = motion.y.abs() > motion.x.abs();
        let turned = |it: Vec2| if is_steep { Vec2::new(it.y, it.x) } else { it };
        let motion = turned(motion);
        let slope = if motion.x == 0.0 { 0.0 } else { motion.y / motion.x };
        let start = turned(origin - self.origin) * self.cells_per_unit;
        let length = motion.x * self.cells_per_unit;
        let last_cell = turned(self.last_cell);
        let span = |from: f32, by: f32, last: f32| {
            let ends = Vec2::new(from + by.min(0.0) - slack, from + by.max(0.0) + slack);
            whole(ends.min(Vec2::splat(last)))
        };
        let [low, high] = span(start.x, length, last_cell.x);
        for step in low..high + 1 {
            let strip = if length < 0.0 { high - (step - low) } else { step };
            let ahead = strip as f32 - start.x;
            let distance = if length < 0.0 { -(ahead + 1.0) } else { ahead };
            let reached_at = (distance - slack) / length.abs();
            let [first, last] = span(start.y + ahead * slope, slope, last_cell.y);
            for cell in first..last + 1 {
                let (column, row) = if is_steep { (cell, strip) } else { (strip, cell) };
                if !visit(reached_at, column, row) {
                    return false;
                }
            }
        }
        true
    }
}
