//! Where to walk, given where the ball is and where it should go.

use shindig_physics::Vec2;

use super::compass::{self, POINTS};
use crate::course::Course;
use crate::{BALL_RADIUS, Ball, PUSHER_RADIUS};

const TOUCHING: f32 = BALL_RADIUS + PUSHER_RADIUS;
/// A little less than a pusher's radius: it can nudge the ball aside to squeeze by.
const SQUEEZE: f32 = PUSHER_RADIUS - 2.5;
/// How far from the ball to walk round it.
const ORBIT: f32 = TOUCHING + 7.0;
/// How far ahead of the ball a magnet leads: near enough to pull, too far to be overrun.
const LEAD: f32 = 45.0;
/// How far from the ball to wait for a turn.
const WAITING: f32 = 80.0;
/// By the time a heading takes effect, the ball has rolled for about this many ticks.
const FORESIGHT: f32 = 2.0;
const CRUISING_SPEED: f32 = 3.0;

/// The state of play, which every bot works out alike.
pub(super) struct Play<'a> {
    course: &'a Course,
    ball: Vec2,
    /// Where the ball is about to be.
    soon: Vec2,
    /// Which way it needs a shove.
    shove: Vec2,
}

impl<'a> Play<'a> {
    pub fn new(course: &'a Course, reached: u32, Ball { position, velocity }: Ball) -> Self {
        let soon = position + velocity * FORESIGHT;
        let soon = if course.fits(soon, BALL_RADIUS - 1.0) { soon } else { position };
        let way = course.routes().ball_direction(reached, soon);
        let drift = velocity.reject_from_normalized(way);
        Self { course, ball: position, soon, shove: (way * CRUISING_SPEED - drift).normalize() }
    }

    /// Roughly how far someone at `place` has to walk before they can push.
    pub fn effort(&self, place: Vec2) -> f32 {
        let offset = self.soon - place;
        offset.length() + ORBIT * (1.0 - offset.normalize_or_zero().dot(self.shove))
    }

    /// Gets behind the ball, and then walks into it.
    pub fn push(&self, me: Vec2) -> Vec2 {
        self.approach(me).unwrap_or_else(|| {
            let (from, turn) = self.best_side(me, -self.shove);
            match turn.abs() {
                0..=2 => self.soon + compass::direction(from + turn) * (TOUCHING - 8.0) - me,
                _ => self.circle(me, turn, ORBIT),
            }
        })
    }

    /// Keeps ahead of the ball, so as to draw it on.
    pub fn pull(&self, me: Vec2) -> Vec2 {
        let station = self.soon + self.shove * LEAD;
        self.approach(me).unwrap_or_else(|| towards(me, station, 4.0))
    }

    /// Keeps out of the ball's way, `fan` compass points round from straight behind it.
    pub fn wait(&self, me: Vec2, fan: i32) -> Vec2 {
        self.approach(me).unwrap_or_else(|| {
            let side = compass::direction(fan).rotate(-self.shove);
            let (from, turn) = self.best_side(me, side);
            match turn.abs() {
                0..=5 => towards(me, self.soon + compass::direction(from + turn) * WAITING, 30.0),
                _ => self.circle(me, turn, WAITING - PUSHER_RADIUS),
            }
        })
    }

    /// The way round the walls, if one is between the bot and the ball.
    fn approach(&self, me: Vec2) -> Option<Vec2> {
        // Close to the ball, brushing a corner is no reason to turn back.
        let girth = if me.distance(self.ball) < ORBIT + PUSHER_RADIUS { 2.0 } else { SQUEEZE };
        let is_walled_off = !self.course.is_clear_run(me, self.ball, girth);
        is_walled_off.then(|| self.course.routes().walking_direction(me, self.ball))
    }

    /// The compass point of the ball that the bot is at, and how many points to turn from there
    /// to get as near the `wanted` side as the walls allow.
    fn best_side(&self, me: Vec2, wanted: Vec2) -> (i32, i32) {
        let from = compass::nearest(me - self.soon, 1);
        let has_room = |turn: &i32| {
            self.course.fits(self.soon + compass::direction(from + turn) * TOUCHING, SQUEEZE)
        };
        let merit =
            |turn: i32| compass::direction(from + turn).dot(wanted) - 0.01 * turn.abs() as f32;
        let arc = |way: i32| (1..POINTS * 3 / 4).map(move |count| count * way).take_while(has_room);
        let turns = arc(1).chain(arc(-1)).chain([0]).map(|turn| (merit(turn), turn));
        (from, turns.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, turn)| turn))
    }

    /// Walks round the ball at `radius`, in the direction of `turn`.
    fn circle(&self, me: Vec2, turn: i32, radius: f32) -> Vec2 {
        let (outwards, distance) = (me - self.soon).normalize_and_length();
        let sideways = outwards.perp() * turn.signum() as f32;
        if distance > radius {
            sideways * radius - outwards * (distance * distance - radius * radius).sqrt()
        } else {
            sideways * 10.0 + outwards * (radius - distance)
        }
    }
}

/// The way to `place`, or zero once within `near_enough`.
fn towards(me: Vec2, place: Vec2, near_enough: f32) -> Vec2 {
    if me.distance(place) < near_enough { Vec2::ZERO } else { place - me }
}
