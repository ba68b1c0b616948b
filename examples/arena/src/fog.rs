//! The fog of war.

use shindig_core::Team;
use shindig_physics::{BodyGrid, Circle, Vec2, WallGrid};

use crate::state::Arena;

const CELL_SIZE: f32 = 400.0;

/// What one team can see at one moment.
pub struct Vision<'a> {
    /// How far each member who is up can see.
    ranges: Vec<Circle>,
    walls: &'a WallGrid,
}

impl<'a> Vision<'a> {
    /// What `team` sees now.
    pub fn of(game: &'a Arena, team: Team) -> Self {
        let members = game.fighters.iter().filter(|one| one.team == team && one.is_up());
        let ranges = members.map(|one| Circle::new(one.position, one.build().sight)).collect();
        Self { ranges, walls: game.map.grid() }
    }

    /// Whether some member has `point` in range, with no wall between them.
    pub fn sees(&self, point: Vec2) -> bool {
        self.sees_each(&[point])[0]
    }

    /// The same for many points. Each member looks only at those in range that are still unseen.
    pub fn sees_each(&self, points: &[Vec2]) -> Vec<bool> {
        let grid = BodyGrid::new(CELL_SIZE, points.iter().map(|&point| Circle::new(point, 0.0)));
        let mut is_seen = vec![false; points.len()];
        for &range in &self.ranges {
            for index in grid.near(range) {
                if !is_seen[index] {
                    is_seen[index] = self.walls.line_of_sight(range.center, points[index]);
                }
            }
        }
        is_seen
    }
}
