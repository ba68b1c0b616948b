//! A level made ready to play on, once, and shared by every match and bot that meets it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use shindig_core::Pack;
use shindig_physics::{Circle, Rect, Vec2, WallGrid, circle_box, sweep_circle_box};

use crate::routes::Routes;
use crate::sizes::{BALL_TOP_SPEED, PUSHER_SPEED};
use crate::{BALL_RADIUS, FIELD, Level, PUSHER_RADIUS};

const CELL_SIZE: f32 = 20.0;
const EDGE_THICKNESS: f32 = 50.0;
/// How far apart the places are that are tried for a player who has no start position.
const SPAWN_SPACING: usize = 20;
/// How far from the ball such a player is put, at best.
const SPAWN_DISTANCE: f32 = 70.0;

/// The courses of a pack. Each is built when first played, so that a large pack loads quickly.
#[derive(Default)]
pub struct Courses {
    built: Vec<OnceLock<Arc<Course>>>,
    positions: BTreeMap<String, u32>,
    /// The positions of the easy, medium and hard levels.
    tiers: [Vec<u32>; 3],
}

impl Courses {
    pub(crate) fn new(levels: &[Level]) -> Self {
        let mut tiers: [Vec<u32>; 3] = Default::default();
        for (level, position) in levels.iter().zip(0..) {
            tiers[level.difficulty as usize].push(position);
        }
        Self {
            built: levels.iter().map(|_| OnceLock::new()).collect(),
            positions: levels.iter().map(|level| level.id.clone()).zip(0..).collect(),
            tiers,
        }
    }

    pub(crate) fn tiers(&self) -> [&[u32]; 3] {
        self.tiers.each_ref().map(Vec::as_slice)
    }
}

/// A level with its walls sorted for quick queries.
pub(crate) struct Course {
    pub(crate) level: Arc<Level>,
    /// The level's walls and the four edges of the field.
    pub(crate) walls: WallGrid,
    /// The same for a pusher's own step, which comes near far fewer of them.
    pub(crate) walls_on_foot: WallGrid,
    routes: OnceLock<Routes>,
}

impl Course {
    /// Prepares a level.
    fn new(level: Arc<Level>) -> Self {
        let Rect { width, height, .. } = FIELD;
        let thick = EDGE_THICKNESS;
        let edges = [
            Rect::new(-thick, -thick, width + 2.0 * thick, thick),
            Rect::new(-thick, height, width + 2.0 * thick, thick),
            Rect::new(-thick, 0.0, thick, height),
            Rect::new(width, 0.0, thick, height),
        ];
        let grid = |reach| {
            let walls = level.walls.iter().copied().chain(edges).collect();
            WallGrid::new(walls, FIELD, CELL_SIZE, reach + 1.0)
        };
        let walls = grid(BALL_RADIUS + BALL_TOP_SPEED);
        let walls_on_foot = grid(PUSHER_RADIUS + PUSHER_SPEED);
        Self { level, walls, walls_on_foot, routes: OnceLock::new() }
    }

    /// The course of the level at `position` in the pack.
    pub(crate) fn at(pack: &Pack<Level>, position: u32) -> &Arc<Self> {
        let build = || Arc::new(Self::new(Arc::new(pack[position as usize].clone())));
        pack.index().built[position as usize].get_or_init(build)
    }

    /// The course of a level seen in a view: the pack's own, unless the match uses another pack.
    pub(crate) fn of(pack: &Pack<Level>, level: &Arc<Level>) -> Arc<Self> {
        match pack.index().positions.get(&level.id) {
            Some(&position) if pack[position as usize] == **level => {
                Self::at(pack, position).clone()
            }
            _ => Arc::new(Self::new(level.clone())),
        }
    }

    /// The bots' routes.
    pub(crate) fn routes(&self) -> &Routes {
        self.routes.get_or_init(|| Routes::new(self.level.clone(), &self.walls))
    }

    /// Whether a disc no larger than the ball overlaps no wall.
    pub(crate) fn fits(&self, center: Vec2, radius: f32) -> bool {
        self.walls.near(center).all(|wall| circle_box(Circle::new(center, radius), wall).is_none())
    }

    /// Whether a disc can go straight from one place to another.
    pub(crate) fn is_clear_run(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let disc = Circle::new(from, radius);
        self.level.walls.iter().all(|wall| sweep_circle_box(disc, to - from, wall).is_none())
    }

    /// Where a new pusher goes: the first free start position, or else open ground near the ball.
    pub(crate) fn spawn(&self, ball: Vec2, others: &[Vec2]) -> Vec2 {
        let is_crowded = |place: Vec2, room| {
            place.distance(ball) < BALL_RADIUS + PUSHER_RADIUS
                || others.iter().any(|other| other.distance(place) < room)
        };
        let mut starts = self.level.player_start_positions.iter().map(|&start| Vec2::from(start));
        let start = starts
            .find(|&start| self.fits(start, PUSHER_RADIUS) && !is_crowded(start, PUSHER_RADIUS));
        start.unwrap_or_else(|| {
            let steps = |length: f32| (0..length as u16).step_by(SPAWN_SPACING).map(f32::from);
            let places =
                steps(FIELD.height).flat_map(|y| steps(FIELD.width).map(move |x| Vec2::new(x, y)));
            let mut places: Vec<_> = places.filter(|&at| self.fits(at, PUSHER_RADIUS)).collect();
            places.sort_by_cached_key(|&place| {
                let off_ring = (place.distance(ball) - SPAWN_DISTANCE).abs() as u32;
                (is_crowded(place, 2.0 * PUSHER_RADIUS), off_ring)
            });
            // A place with a straight run to the ball cannot be walled in.
            let open = places.into_iter().find(|&at| self.is_clear_run(at, ball, PUSHER_RADIUS));
            open.unwrap_or(ball)
        })
    }
}
