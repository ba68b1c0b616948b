//! How a pack of levels is checked.

use shindig_core::{Content, Flaw};
use shindig_physics::{Circle, Rect, Vec2, circle_box, point_in_box};

use crate::course::Courses;
use crate::{BALL_RADIUS, FIELD, Level, Waypoint};

const MAX_TEXT_CHARS: usize = 100;
const MAX_WALLS: usize = 600;
const MAX_WAYPOINTS: usize = 50;
const MAX_STARTS: usize = 64;
/// A box may stick out of the field, but not so far that its edges lose their precision.
const MAX_COORDINATE: f32 = 10_000.0;

impl Level {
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
