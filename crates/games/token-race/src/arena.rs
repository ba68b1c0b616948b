//! The map, and how a runner moves through it. Everything here is whole numbers, and treats left
//! and right alike.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The rows of the arena, with `#` for a wall. Its edge is a wall too.
pub const MAP: [&str; SIDE as usize] = [
    ".............",
    ".##..#.#..##.",
    ".#.........#.",
    "...##...##...",
    ".#....#....#.",
    ".#.#.....#.#.",
    "...#.....#...",
    ".#.#.....#.#.",
    ".#....#....#.",
    "...##...##...",
    ".#.........#.",
    ".##..#.#..##.",
    ".............",
];

/// The length of a tile's side.
pub const TILE: i32 = 100;

/// Half the side of the square that walls keep out.
pub const RUNNER_RADIUS: i32 = 30;

/// The furthest that a runner goes in a tick.
pub const SPEED: i32 = 20;

pub(crate) const SIDE: i32 = 13;

pub(crate) const STARTS: [Tile; 2] = [Tile::at(0, 6), Tile::at(SIDE - 1, 6)];

/// Rightwards and downwards from the arena's top left corner.
pub type Point = [i32; 2];

/// One square of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Tile {
    /// From the left.
    pub column: i32,
    /// From the top.
    pub row: i32,
}

impl Tile {
    /// The tile in this column and row.
    pub const fn at(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// The tile under a point.
    pub fn under([x, y]: Point) -> Self {
        Self::at(x.div_euclid(TILE), y.div_euclid(TILE))
    }

    /// Its middle.
    pub fn centre(self) -> Point {
        [self.column, self.row].map(|lane| lane * TILE + TILE / 2)
    }

    /// Its twin on the other side of the centre line.
    pub fn mirrored(self) -> Self {
        Self::at(SIDE - 1 - self.column, self.row)
    }

    /// Whether it is floor.
    pub fn is_open(self) -> bool {
        let row = MAP.get(self.row as usize);
        row.and_then(|row| row.as_bytes().get(self.column as usize)) == Some(&b'.')
    }

    /// Its place in reading order, which is how a frame names it.
    pub(crate) fn number(self) -> i32 {
        self.row * SIDE + self.column
    }

    pub(crate) fn numbered(number: i32) -> Self {
        Self::at(number % SIDE, number / SIDE)
    }

    pub(crate) fn distance_squared(self, [x, y]: Point) -> i32 {
        let [centre_x, centre_y] = self.centre();
        (x - centre_x).pow(2) + (y - centre_y).pow(2)
    }
}

/// Where a runner is a tick later.
pub(crate) fn step(mut position: Point, velocity: Point) -> Point {
    let velocity = way_round(position, velocity).unwrap_or(velocity);
    for axis in [0, 1] {
        position[axis] += free_run(position, axis, velocity[axis]);
    }
    position
}

/// How much of `wanted` a runner can go along an axis before it meets a wall.
fn free_run(position: Point, axis: usize, wanted: i32) -> i32 {
    if lanes(position[1 - axis]).all(|lane| is_clear(position, axis, wanted, lane)) {
        return wanted;
    }
    let front = position[axis] + wanted.signum() * RUNNER_RADIUS;
    (-front * wanted.signum()).rem_euclid(TILE) * wanted.signum()
}

/// A runner who is held up by the corner of a wall slips round it, so that gaps need no aiming.
fn way_round(position: Point, velocity: Point) -> Option<Point> {
    let axis = (0..2).find(|&axis| velocity[axis].abs() > 2 * velocity[1 - axis].abs())?;
    let wanted = velocity[axis];
    let across = position[1 - axis];
    if free_run(position, axis, wanted) != 0 {
        return None;
    }
    let lane = lanes(across).find(|&lane| is_clear(position, axis, wanted, lane))?;
    let fitting = across.clamp(lane * TILE + RUNNER_RADIUS, (lane + 1) * TILE - RUNNER_RADIUS);
    let mut sidestep = [0, 0];
    sidestep[1 - axis] = (fitting - across).clamp(-SPEED, SPEED);
    Some(sidestep)
}

/// Whether one lane has no wall where a runner would be after going `wanted` along it.
fn is_clear(position: Point, axis: usize, wanted: i32, lane: i32) -> bool {
    let tile = |along| if axis == 0 { Tile::at(along, lane) } else { Tile::at(lane, along) };
    lanes(position[axis] + wanted).all(|along| tile(along).is_open())
}

/// The one or two columns, or rows, that a runner overlaps.
fn lanes(centre: i32) -> RangeInclusive<i32> {
    (centre - RUNNER_RADIUS).div_euclid(TILE)..=(centre + RUNNER_RADIUS - 1).div_euclid(TILE)
}
