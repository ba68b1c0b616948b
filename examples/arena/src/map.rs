//! The map: a grid of square lots with at most one wall in each. The streets between the lots are
//! always open, so every place can be reached.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use shindig_core::{LongList, Rng, Team};
use shindig_physics::{Rect, Vec2, WallGrid};
use ts_rs::TS;

use crate::tuning::FIGHTER_RADIUS;

/// The side of a lot. The middle of a street runs along each of its edges.
const LOT: u16 = 240;
/// Wide enough for a fighter, since the map's edges have only half a street.
const HALF_STREET: u16 = 40;
const LOTS_PER_PLAYER: usize = 4;
/// Widths and heights. Each fits in a lot, with half a street around it.
const WALL_SIZES: [(u16, u16); 5] = [(160, 24), (24, 160), (110, 24), (24, 110), (64, 64)];
const WALL_CHANCE: f64 = 0.8;
const CELL_SIZE: f32 = LOT as f32;
/// More than a fighter's radius and longest step.
const REACH: f32 = FIGHTER_RADIUS + 8.0;

/// A box that stops fighters, bullets and sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Wall {
    /// Its left side.
    pub x: u16,
    /// Its top.
    pub y: u16,
    /// Its extent to the right.
    pub width: u16,
    /// Its extent downwards.
    pub height: u16,
}

impl Wall {
    /// The same box, for the physics.
    pub fn rect(&self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.width.into(), self.height.into())
    }
}

/// What a pickup does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PickupKind {
    /// Restores all health. A fighter who is unhurt leaves it lying.
    Health,
    /// Doubles the damage of a fighter's bullets for a while.
    Boost,
}

/// A place where a pickup appears.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Pad {
    /// Rightwards.
    pub x: u16,
    /// Downwards.
    pub y: u16,
    /// What appears there.
    pub kind: PickupKind,
}

impl Pad {
    /// Where it is.
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x.into(), self.y.into())
    }
}

/// A map that looks the same to both teams, since a half turn leaves it as it was.
///
/// Only its seed and size are saved. The rest follows from those, and is built on first use.
#[derive(Clone, Serialize, Deserialize)]
pub struct Map {
    seed: u32,
    /// Even, so that the teams have whole lots.
    columns: u16,
    rows: u16,
    #[serde(skip)]
    built: Arc<OnceLock<Built>>,
}

struct Built {
    grid: WallGrid,
    pads: Vec<Pad>,
    listed_walls: LongList<Wall>,
    listed_pads: LongList<Pad>,
}

impl Map {
    /// A map with room for so many players.
    pub fn new(players: usize, rng: &mut Rng) -> Self {
        let lots = (LOTS_PER_PLAYER * players) as u16;
        let rows = (lots * 3 / 4).isqrt().max(3);
        let columns = (lots / rows).max(4).next_multiple_of(2);
        Self { seed: rng.below(u32::MAX), columns, rows, built: Arc::default() }
    }

    /// How far it runs to the right.
    pub fn width(&self) -> u16 {
        self.columns * LOT
    }

    /// How far it runs down.
    pub fn height(&self) -> u16 {
        self.rows * LOT
    }

    /// The walls and the four edges, sorted for quick queries.
    pub fn grid(&self) -> &WallGrid {
        &self.built().grid
    }

    /// Where pickups appear.
    pub fn pads(&self) -> &[Pad] {
        &self.built().pads
    }

    /// The walls and the pads, for a view.
    pub(crate) fn lists(&self) -> (LongList<Wall>, LongList<Pad>) {
        (self.built().listed_walls.clone(), self.built().listed_pads.clone())
    }

    /// Somewhere on a street in the team's own third of the map.
    pub fn entrance(&self, team: Team, rng: &mut Rng) -> Vec2 {
        let street = rng.between(0..=i32::from(self.columns / 3)) as u16;
        let x = (street * LOT).max(HALF_STREET / 2);
        let y = rng.between(HALF_STREET.into()..=(self.height() - HALF_STREET).into());
        let x = if team == Team(0) { x } else { self.width() - x };
        Vec2::new(x.into(), y as f32)
    }

    fn built(&self) -> &Built {
        self.built.get_or_init(|| {
            let mut rng = Rng::new(u64::from(self.seed));
            let walls = self.deal_walls(&mut rng);
            let pads = self.deal_pads(&mut rng);
            let area = Rect::new(0.0, 0.0, self.width().into(), self.height().into());
            let rects = walls.iter().map(Wall::rect).chain(edges(area)).collect();
            Built {
                grid: WallGrid::new(rects, area, CELL_SIZE, REACH),
                listed_walls: walls.into_iter().collect(),
                listed_pads: pads.iter().copied().collect(),
                pads,
            }
        })
    }

    fn deal_walls(&self, rng: &mut Rng) -> Vec<Wall> {
        let mut walls = Vec::new();
        for (column, row) in pairs(0..self.columns / 2, 0..self.rows) {
            if !rng.chance(WALL_CHANCE) {
                continue;
            }
            let &(width, height) = rng.pick(&WALL_SIZES).expect("there are sizes");
            let mut place = |lot: u16, length: u16| {
                let slack = LOT - 2 * HALF_STREET - length;
                lot * LOT + HALF_STREET + rng.between(0..=slack.into()) as u16
            };
            let wall = Wall { x: place(column, width), y: place(row, height), width, height };
            let x = self.width() - wall.x - width;
            let y = self.height() - wall.y - height;
            walls.extend([wall, Wall { x, y, ..wall }]);
        }
        walls
    }

    /// Pads lie where streets cross, at about one crossing in three.
    fn deal_pads(&self, rng: &mut Rng) -> Vec<Pad> {
        let mut crossings = Vec::from_iter(pairs(1..self.columns / 2, 1..self.rows));
        rng.shuffle(&mut crossings);
        crossings.truncate((crossings.len() / 3).max(2));
        let kinds = [PickupKind::Health, PickupKind::Boost, PickupKind::Health].into_iter().cycle();
        let twins = |((column, row), kind): ((u16, u16), PickupKind)| {
            let pad = Pad { x: column * LOT, y: row * LOT, kind };
            [pad, Pad { x: self.width() - pad.x, y: self.height() - pad.y, kind }]
        };
        crossings.into_iter().zip(kinds).flat_map(twins).collect()
    }
}

/// Four walls that close `area` in.
pub(crate) fn edges(area: Rect) -> [Rect; 4] {
    let Rect { width, height, .. } = area;
    let thick = f32::from(LOT);
    [
        Rect::new(-thick, -thick, width + 2.0 * thick, thick),
        Rect::new(-thick, height, width + 2.0 * thick, thick),
        Rect::new(-thick, 0.0, thick, height),
        Rect::new(width, 0.0, thick, height),
    ]
}

fn pairs(columns: Range<u16>, rows: Range<u16>) -> impl Iterator<Item = (u16, u16)> {
    columns.flat_map(move |column| rows.clone().map(move |row| (column, row)))
}
