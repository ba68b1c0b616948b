//! Levels: their fields, their limits, and which ones a match plays.

use serde::{Deserialize, Serialize};
use shindig_core::{Content, Flaw, PackNote, Plan, Rng, Scene};
use shindig_physics::{Circle, Rect, Vec2, circle_box, point_in_box};

use crate::{BALL_RADIUS, Courses, FIELD, PixelPushers, WAYPOINT_RADIUS};

const MAX_TEXT_CHARS: usize = 100;
const MAX_WALLS: usize = 600;
const MAX_WAYPOINTS: usize = 50;
const MAX_STARTS: usize = 64;
/// A box may stick out of the field, but not so far that its edges lose their precision.
const MAX_COORDINATE: f32 = 10_000.0;

/// One obstacle course, in pixels from the top left of the field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Level {
    /// Unique in its pack.
    pub id: String,
    /// What players see it called.
    pub name: String,
    /// Its tier.
    pub difficulty: Difficulty,
    /// What is in the way, besides the edges of the field.
    #[cfg_attr(
        feature = "ts",
        ts(type = "Array<{ x: number, y: number, width: number, height: number }>")
    )]
    pub walls: Vec<Rect>,
    /// Where the ball begins.
    pub ball_start: Point,
    /// Where its centre must end.
    #[cfg_attr(
        feature = "ts",
        ts(type = "{ x: number, y: number, width: number, height: number }")
    )]
    pub goal_zone: Rect,
    /// Where it must go first, in order.
    pub waypoints: Vec<Waypoint>,
    /// Where the players begin, by seat.
    pub player_start_positions: Vec<Point>,
}

/// A level's tier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// A place on the field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

/// A ring that the ball must pass through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Waypoint {
    pub x: f32,
    pub y: f32,
    /// Its number, from 1. Lower numbers come first.
    pub order: u32,
}

impl Waypoint {
    /// Its middle.
    pub fn center(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

impl Level {
    /// The middle of what the ball is heading for once it has `reached` that many waypoints.
    pub(crate) fn target(&self, reached: u32) -> Vec2 {
        self.waypoints.get(reached as usize).map_or(self.goal_zone.center(), Waypoint::center)
    }

    /// Whether a ball at `ball` has arrived at that [target](Self::target).
    pub(crate) fn is_on_target(&self, reached: u32, ball: Vec2) -> bool {
        match self.waypoints.get(reached as usize) {
            Some(next) => ball.distance_squared(next.center()) < WAYPOINT_RADIUS * WAYPOINT_RADIUS,
            None => point_in_box(ball, &self.goal_zone),
        }
    }

    fn check_sizes(&self) -> Result<(), Flaw> {
        let sizes = [
            ("id", self.id.chars().count(), MAX_TEXT_CHARS, "characters"),
            ("name", self.name.chars().count(), MAX_TEXT_CHARS, "characters"),
            ("walls", self.walls.len(), MAX_WALLS, "entries"),
            ("waypoints", self.waypoints.len(), MAX_WAYPOINTS, "entries"),
            ("playerStartPositions", self.player_start_positions.len(), MAX_STARTS, "entries"),
        ];
        match sizes.into_iter().find(|(_, size, limit, _)| size > limit) {
            Some((field, size, limit, unit)) => {
                Err(Flaw::new(field, format!("has {size} {unit}, and the limit is {limit}")))
            }
            None if self.name.trim().is_empty() => Err(Flaw::new("name", "is empty")),
            None => Ok(()),
        }
    }

    /// Checks that a disc, or with no radius a point, is on the field and clear of the walls.
    fn check_place(&self, center: Vec2, radius: f32) -> Result<(), String> {
        if !point_in_box(center - radius, &FIELD) || !point_in_box(center + radius, &FIELD) {
            return Err(format!("is off the {} by {} field", FIELD.width, FIELD.height));
        }
        let blocks = |wall| circle_box(Circle::new(center, radius), wall).is_some();
        self.walls.iter().position(blocks).map_or(Ok(()), |n| Err(format!("is in walls[{n}]")))
    }

    fn check_waypoint(&self, waypoint: &Waypoint) -> Result<(), String> {
        let sharing = self.waypoints.iter().filter(|other| other.order == waypoint.order);
        if waypoint.order == 0 || sharing.count() > 1 {
            return Err("needs an order of 1 or more that no other waypoint has".into());
        }
        self.check_place(waypoint.center(), 0.0)
    }
}

fn check_box(&Rect { x, y, width, height }: &Rect) -> Result<(), String> {
    if ![x, y, width, height].iter().all(|number| number.abs() <= MAX_COORDINATE) {
        return Err(format!("has a number beyond ±{MAX_COORDINATE}"));
    }
    if width <= 0.0 || height <= 0.0 {
        return Err("needs a width and a height above 0".into());
    }
    Ok(())
}

fn check_each<T>(
    field: &str,
    items: &[T],
    check: impl Fn(&T) -> Result<(), String>,
) -> Result<(), Flaw> {
    let flaw = |n, message| Flaw::new(format!("{field}[{n}]"), message);
    items.iter().enumerate().try_for_each(|(n, item)| check(item).map_err(|why| flaw(n, why)))
}

impl Content for Level {
    type Index = Courses;
    const MIN_ENTRIES: usize = 1;
    #[cfg(feature = "built-in-pack")]
    const BUILT_IN: Option<&'static str> = Some(shindig_data::LEVELS);
    #[cfg(not(feature = "built-in-pack"))]
    const BUILT_IN: Option<&'static str> = None;
    const EXAMPLE: &'static str = r#"[{
  "id": "gate", "name": "Gate", "difficulty": "easy",
  "walls": [{"x": 290, "y": 0, "width": 20, "height": 150}],
  "ballStart": {"x": 130, "y": 200},
  "waypoints": [{"x": 300, "y": 250, "order": 1}],
  "goalZone": {"x": 490, "y": 40, "width": 90, "height": 100},
  "playerStartPositions": [{"x": 40, "y": 200}]
}]"#;

    fn id(&self) -> &str {
        &self.id
    }

    fn check(&mut self) -> Result<(), Flaw> {
        self.check_sizes()?;
        check_each("walls", &self.walls, check_box)?;
        self.check_place(self.ball_start.into(), BALL_RADIUS).map_err(|why| {
            Flaw::new("ballStart", format!("the ball, of radius {BALL_RADIUS}, {why}"))
        })?;
        check_box(&self.goal_zone)
            .and_then(|()| self.check_place(self.goal_zone.center(), 0.0))
            .map_err(|why| Flaw::new("goalZone", why))?;
        check_each("waypoints", &self.waypoints, |waypoint| self.check_waypoint(waypoint))?;
        check_each("playerStartPositions", &self.player_start_positions, |&start| {
            self.check_place(start.into(), 0.0)
        })?;
        self.waypoints.sort_by_key(|waypoint| waypoint.order);
        Ok(())
    }

    fn index(levels: &[Self]) -> Courses {
        Courses::new(levels)
    }
}

/// The tiers of a match, as many as it has levels.
const TIERS: [Difficulty; 5] =
    [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Medium, Difficulty::Hard];

/// See [`Game::review_pack`](shindig_core::Game::review_pack).
pub(crate) fn review(plan: &Plan<PixelPushers>) -> Vec<PackNote> {
    let own = plan.content.own();
    let count = plan.settings.total_levels as usize;
    let is_wanted = |level: &&Level| TIERS[..count].contains(&level.difficulty);
    // With too few of the tiers that it wants, a match borrows the others.
    let are_enough = own.iter().filter(is_wanted).count() >= count;
    let too_hard = PackNote::naming(
        &format!("A match of {count} levels has no hard one, so these are left out"),
        own.iter().filter(|level| !is_wanted(level)).map(|level| &level.name),
    );
    Vec::from_iter(too_hard.filter(|_| are_enough))
}

/// The positions in the pack of a match's levels, easiest first. A tier that has run out borrows
/// from the nearest, and a level is repeated only when the whole pack has been played.
pub(crate) fn choose(scene: &Scene<PixelPushers>, recent: &[String], rng: &mut Rng) -> Vec<u32> {
    let pack = scene.content;
    let goes_first = pack.goes_first(recent);
    let tier = |position: u32| pack[position as usize].difficulty as u8;
    let freshest = match scene.rules_version {
        1 => pack.freshest_first(recent, rng),
        _ => pack.shortlist(recent, &pack.index().tiers(), rng),
    };
    let mut chosen = Vec::new();
    for &wanted in &TIERS[..scene.settings.total_levels as usize] {
        let best = freshest.iter().copied().min_by_key(|&position| {
            let uses = chosen.iter().filter(|&&taken| taken == position).count();
            (uses, !goes_first(position), tier(position).abs_diff(wanted as u8))
        });
        chosen.extend(best);
    }
    chosen.sort_by_key(|&position| tier(position));
    chosen
}
