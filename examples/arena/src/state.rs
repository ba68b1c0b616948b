//! Everything that a match saves. Moments are numbers of ticks.

use serde::{Deserialize, Serialize};
use shindig_core::{LongList, Role, Seat, Team, Ticker};
use shindig_physics::{BodyGrid, Circle, Vec2, ray_circle};

use crate::input::Heading;
use crate::map::Map;
use crate::tuning::{BUILDS, Build, FIGHTER_RADIUS};
use crate::view::Player;

/// A match of Arena.
#[derive(Clone, Serialize, Deserialize)]
pub struct Arena {
    /// The clock.
    pub ticker: Ticker,
    /// The walls and pads.
    pub map: Map,
    /// By seat. It is kept here so that every view can share it.
    pub players: LongList<Player>,
    /// By seat.
    pub fighters: Vec<Fighter>,
    /// Oldest first.
    pub bullets: Vec<Bullet>,
    /// How many bullets have been fired.
    pub shots: u32,
    /// For each of the map's pads, when it has a pickup again.
    pub empty_until: Vec<u32>,
}

impl Arena {
    /// Each team's knock-outs.
    pub fn team_scores(&self) -> [u32; 2] {
        let mut scores = [0; 2];
        for fighter in &self.fighters {
            scores[fighter.team.index()] += fighter.knock_outs;
        }
        scores
    }
}

/// A player's body and record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    /// Its side.
    pub team: Team,
    /// Its place in [`BUILDS`].
    pub role: Role,
    /// Where it is, or where it went down.
    pub position: Vec2,
    /// Where its gun points, with a length of 1.
    pub aim: Vec2,
    /// How its player holds the controls.
    pub heading: Heading,
    /// The trigger has been pulled since the last shot, though it may have been let go again.
    pub owes_a_shot: bool,
    /// 0 while it is down.
    pub health: u8,
    /// When it can fire again.
    pub reloading_until: u32,
    /// When it can be hurt again.
    pub shielded_until: u32,
    /// When its boost runs out.
    pub boosted_until: u32,
    /// When it can enter again.
    pub down_until: u32,
    /// How many enemies it has knocked out.
    pub knock_outs: u32,
    /// Whether its player has ever run or fired.
    pub has_played: bool,
}

impl Fighter {
    /// A fighter who has yet to enter. It faces the other team's side.
    pub fn new(team: Team, role: Role) -> Self {
        Self {
            team,
            role,
            position: Vec2::ZERO,
            aim: if team == Team(0) { Vec2::X } else { Vec2::NEG_X },
            heading: Heading::default(),
            owes_a_shot: false,
            health: 0,
            reloading_until: 0,
            shielded_until: 0,
            boosted_until: 0,
            down_until: 0,
            knock_outs: 0,
            has_played: false,
        }
    }

    /// The numbers of its role.
    pub fn build(&self) -> Build {
        BUILDS[self.role.index()]
    }

    /// Whether it is on the map.
    pub fn is_up(&self) -> bool {
        self.health > 0
    }

    /// The space that it fills.
    pub fn body(&self) -> Circle {
        Circle::new(self.position, FIGHTER_RADIUS)
    }
}

/// A bullet in flight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bullet {
    /// Tells it from the others in a frame.
    pub key: u32,
    /// Who fired it.
    pub owner: Seat,
    /// The team that it passes through.
    pub team: Team,
    /// Where it is.
    pub position: Vec2,
    /// How far it flies in a tick.
    pub velocity: Vec2,
    /// How long until it meets a wall or drops. The last tick may be a part of one.
    pub ticks_left: f32,
    /// How much health it takes.
    pub damage: u8,
}

impl Bullet {
    /// The enemy that it meets first in this tick. Its whole path counts, whatever its speed.
    pub(crate) fn first_in_the_way(&self, fighters: &[Fighter], bodies: &BodyGrid) -> Option<Seat> {
        let path = self.velocity * self.ticks_left.min(1.0);
        // Never less than the path's length, and needs no square root.
        let reach = path.abs().element_sum();
        let near = bodies.near(Circle::new(self.position, reach));
        let enemies =
            near.filter(|&index| fighters[index].is_up() && fighters[index].team != self.team);
        let hits = enemies.filter_map(|index| {
            let hit = ray_circle(self.position, path, fighters[index].body())?;
            Some((hit.fraction, Seat(index as u8)))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, seat)| seat)
    }
}
