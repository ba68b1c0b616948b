//! A computer player. It knows the map and its team's frame, and keeps its trigger held.

use shindig_core::{Bot, Millis, Rng, Sight};
use shindig_physics::{Circle, Rect, Vec2, cast_ray, circle_box, line_of_sight, sweep_circle_box};

use crate::frame::{SeenFighter, SeenPickup};
use crate::input::{Heading, MAX_AIM};
use crate::map::{self, Wall};
use crate::state::Arena;
use crate::tuning::{BUILDS, BULLET_SPEED, FIGHTER_RADIUS, TICKS_PER_SECOND};
use crate::view::View;

const COURSES: [(i8, i8); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// The time between two thoughts. Reacting like a person also keeps a hundred bots cheap.
const PAUSE_MS: std::ops::RangeInclusive<i32> = 250..=500;
/// About how far a fighter runs between two thoughts.
const STRIDE: f32 = 50.0;
/// How much a bot likes to keep its course, which is what takes it round a wall.
const MOMENTUM: f32 = 0.6;
/// It ignores walls and targets beyond this.
const HORIZON: f32 = 600.0;
/// It circles an enemy who is nearer than this.
const FIGHTING_DISTANCE: f32 = 260.0;
/// How far it goes out of its way for a pickup.
const DETOUR: f32 = 250.0;

#[derive(Default)]
pub struct Soldier {
    walls: Vec<Rect>,
    thinks_at: Millis,
    heading: Heading,
    /// Where it is going while its team sees no enemy near it.
    patrol: Option<Vec2>,
    /// Its last target, and when it saw them there.
    tracked: Option<(SeenFighter, Millis)>,
}

impl Bot<Arena> for Soldier {
    fn think(&mut self, sight: &Sight<Arena>, rng: &mut Rng) -> Option<Heading> {
        if sight.now < self.thinks_at {
            return None;
        }
        self.thinks_at = sight.now + Millis(rng.between(PAUSE_MS) as u64);
        let fighters = || sight.frame.entities::<SeenFighter>().map(|(_, fighter)| fighter);
        let me = fighters().find(|fighter| fighter.seat == sight.seat.0)?;
        let here = place(&me);
        let walls = self.walls_around(here, sight.view);

        let distance = |enemy: &SeenFighter| place(enemy).distance(here);
        let is_near_enemy =
            |other: &SeenFighter| other.team != me.team && distance(other) < HORIZON;
        let mut enemies = Vec::from_iter(fighters().filter(is_near_enemy));
        enemies.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.seat.cmp(&b.seat)));
        let target = enemies.iter().find(|enemy| line_of_sight(here, place(enemy), &walls));

        let way = match (wanted_pickup(&me, sight), target, enemies.first()) {
            (Some(pickup), ..) => pickup - here,
            (_, Some(enemy), _) if distance(enemy) < FIGHTING_DISTANCE => {
                (place(enemy) - here).perp()
            }
            (_, Some(enemy), _) | (.., Some(enemy)) => place(enemy) - here,
            _ => self.patrol(here, sight.view, rng) - here,
        };
        let (dx, dy) = self.course(here, way, &walls, rng);
        let aim = match target {
            Some(enemy) => self.lead(here, enemy, sight.now) - here,
            None => self.open_lane(here, &walls),
        };
        let aim = (aim.normalize_or_zero() * f32::from(MAX_AIM)).round();
        let heading = Heading { dx, dy, aim_x: aim.x as i8, aim_y: aim.y as i8, fire: true };
        (std::mem::replace(&mut self.heading, heading) != heading).then_some(heading)
    }
}

impl Soldier {
    fn walls_around(&mut self, here: Vec2, view: &View) -> Vec<Rect> {
        if self.walls.is_empty() {
            let area = Rect::new(0.0, 0.0, view.width.into(), view.height.into());
            self.walls = view.walls.iter().map(Wall::rect).chain(map::edges(area)).collect();
        }
        let is_near = |wall: &&Rect| circle_box(Circle::new(here, HORIZON), wall).is_some();
        self.walls.iter().filter(is_near).copied().collect()
    }

    fn patrol(&mut self, here: Vec2, view: &View, rng: &mut Rng) -> Vec2 {
        self.patrol.take_if(|goal| goal.distance(here) < FIGHTING_DISTANCE);
        let size = Vec2::new(view.width.into(), view.height.into());
        *self.patrol.get_or_insert_with(|| Vec2::new(rng.unit(), rng.unit()) * size)
    }

    /// The open course that is nearest to `way`. A little chance keeps it from pacing to and fro.
    fn course(&self, here: Vec2, way: Vec2, walls: &[Rect], rng: &mut Rng) -> (i8, i8) {
        let whim = Vec2::new(rng.unit() - 0.5, rng.unit() - 0.5) * 0.4;
        let wish = way.normalize_or_zero() + self.heading.course() * MOMENTUM + whim;
        // A little slimmer than it is, since a frame rounds its place.
        let body = Circle::new(here, FIGHTER_RADIUS - 2.0);
        let is_open = |&course: &(i8, i8)| {
            let run = direction(course) * STRIDE;
            walls.iter().all(|wall| sweep_circle_box(body, run, wall).is_none())
        };
        let mut courses = COURSES.map(|course| (direction(course).dot(wish), course));
        courses.sort_by(|a, b| b.0.total_cmp(&a.0));
        courses.into_iter().map(|(_, course)| course).find(is_open).unwrap_or_default()
    }

    /// Where a bullet would meet the enemy, if they kept running as they have since the last look.
    fn lead(&mut self, here: Vec2, enemy: &SeenFighter, now: Millis) -> Vec2 {
        let there = place(enemy);
        let last = self.tracked.replace((*enemy, now));
        let Some((last, then)) = last.filter(|(last, _)| last.seat == enemy.seat) else {
            return there;
        };
        let ticks = (now - then).0 as f32 * TICKS_PER_SECOND as f32 / 1000.0;
        let velocity = ((there - place(&last)) / ticks).clamp_length_max(BUILDS[0].speed);
        there + velocity * there.distance(here) / BULLET_SPEED
    }

    /// With no target, it fires down the longest lane, and prefers the one that it has.
    fn open_lane(&self, here: Vec2, walls: &[Rect]) -> Vec2 {
        let depth =
            |lane: &Vec2| cast_ray(here, *lane * HORIZON, walls).map_or(1.0, |hit| hit.fraction);
        if self.heading.aim().is_some_and(|aim| depth(&aim) > 0.7) {
            return Vec2::new(self.heading.aim_x.into(), self.heading.aim_y.into());
        }
        let ahead = |lane: Vec2| 0.1 * lane.dot(self.heading.course());
        let lanes = COURSES.map(direction).map(|lane| (depth(&lane) + ahead(lane), lane));
        lanes.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::X, |(_, lane)| lane)
    }
}

fn wanted_pickup(me: &SeenFighter, sight: &Sight<Arena>) -> Option<Vec2> {
    let role = sight.view.players.get(me.seat.into())?.role;
    let is_hurt = me.health < BUILDS[role.index()].health;
    let distance = |at: &Vec2| at.distance(place(me));
    let pickups = sight.frame.entities::<SeenPickup>().map(|(_, pickup)| pickup);
    let useful = pickups.filter(|pickup| if pickup.is_boost { !me.is_boosted } else { is_hurt });
    let near =
        useful.map(|pickup| Vec2::new(pickup.x, pickup.y)).filter(|at| distance(at) < DETOUR);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn place(fighter: &SeenFighter) -> Vec2 {
    Vec2::new(fighter.x, fighter.y)
}

fn direction((dx, dy): (i8, i8)) -> Vec2 {
    Vec2::new(dx.into(), dy.into()).normalize()
}
