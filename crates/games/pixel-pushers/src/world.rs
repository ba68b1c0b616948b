//! The ball and the pushers, and what one tick does to them.

use serde::{Deserialize, Serialize};
use shindig_core::Seat;
use shindig_physics::glam::IVec2;
use shindig_physics::{Arrival, Circle, Contact, Vec2, WallGrid, circle_circle, travel};

use crate::course::Course;
use crate::sizes::{ATTRACTION_RADIUS, BALL_RADIUS, BALL_TOP_SPEED, PUSHER_RADIUS, PUSHER_SPEED};

const PUSH_FORCE: f32 = 0.8;
const FRICTION: f32 = 0.97;
const RESTITUTION: f32 = 0.6;
const ATTRACTION: f32 = 200.0;
const MAX_ATTRACTION: f32 = 2.0;
/// Slower than this along an axis, the ball stops.
const REST_SPEED: f32 = 0.01;
/// A ball that goes less far than this in a tick has not moved.
const LEAST_MOVE: f32 = 0.05;
const TICKS_BETWEEN_PUSHES: u8 = 10;
/// Overlaps are added as whole numbers of this many to a pixel, since a sum of floats would
/// depend on the order of the seats.
const OVERLAP_STEPS: f32 = 65_536.0;

/// The ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    /// Its centre.
    pub position: Vec2,
    /// Pixels a tick.
    pub velocity: Vec2,
}

/// A player's piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pusher {
    /// Its centre.
    pub position: Vec2,
    /// A unit vector, or zero to stand still.
    pub heading: Vec2,
    /// Whether the ball passes through it, because its player is gone.
    pub is_ghost: bool,
    /// How many ticks it has spent walking into walls.
    pub wall_ticks: u32,
    /// Ticks until a contact can count as a push again.
    cooldown: u8,
    /// Its overlap with the ball in the latest tick, pointing at the ball.
    press: Option<Vec2>,
}

impl Pusher {
    /// Whether it touched the ball in the latest tick.
    pub(crate) fn touched_ball(&self) -> bool {
        self.press.is_some()
    }

    fn contact(&self, ball: &Ball) -> Option<Contact> {
        let ball = Circle::new(ball.position, BALL_RADIUS);
        circle_circle(ball, Circle::new(self.position, PUSHER_RADIUS))
    }

    /// Moves, sliding along walls, and tells whether it met one.
    #[inline(always)]
    fn slide(&mut self, motion: Vec2, walls: &WallGrid) -> bool {
        let disc = Circle::new(self.position, PUSHER_RADIUS);
        let arrival = travel(disc, motion, Vec2::ZERO, 0.0, walls.near(self.position));
        self.position = arrival.center;
        arrival.hit_wall
    }
}

impl Ball {
    fn attract(&mut self, magnet: Vec2) {
        let offset = magnet - self.position;
        let distance_squared = offset.length_squared();
        if distance_squared <= ATTRACTION_RADIUS * ATTRACTION_RADIUS {
            let force = (ATTRACTION / distance_squared).min(MAX_ATTRACTION);
            self.velocity += offset.normalize_or_zero() * force;
        }
    }

    fn travel(&mut self, motion: Vec2, restitution: f32, course: &Course) {
        let disc = Circle::new(self.position, BALL_RADIUS);
        let walls = &course.walls;
        let Arrival { center, velocity, .. } =
            travel(disc, motion, self.velocity, restitution, walls.near(self.position));
        self.position = center;
        self.velocity = velocity;
    }

    fn roll(&mut self, course: &Course) {
        self.velocity = self.velocity.clamp_length_max(BALL_TOP_SPEED);
        self.travel(self.velocity, RESTITUTION, course);
        let stop = |speed: f32| if speed.abs() < REST_SPEED { 0.0 } else { speed };
        self.velocity = (self.velocity * FRICTION).map(stop);
    }
}

/// Everything that moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// The ball.
    pub ball: Ball,
    /// The pushers, by seat.
    pub pushers: Vec<Pusher>,
}

impl World {
    /// Puts everything at the start of a course. Headings are kept.
    pub(crate) fn reset(&mut self, course: &Course, takes_room: impl Fn(Seat) -> bool) {
        self.ball = Ball { position: course.level.ball_start.into(), velocity: Vec2::ZERO };
        for pusher in std::mem::take(&mut self.pushers) {
            self.add(Pusher { cooldown: 0, press: None, ..pusher }, course, &takes_room);
        }
    }

    /// Finds the next seat's pusher a place, clear of each seat that `takes_room`.
    pub(crate) fn add(
        &mut self,
        pusher: Pusher,
        course: &Course,
        takes_room: impl Fn(Seat) -> bool,
    ) {
        let others = Seat::all(self.pushers.len()).filter(|&seat| takes_room(seat));
        let others: Vec<_> = others.map(|seat| self.pushers[seat.index()].position).collect();
        self.pushers.push(Pusher { position: course.spawn(self.ball.position, &others), ..pusher });
    }

    /// Runs one tick, and gives `on_push` the seat and impulse of each contact that counts. One
    /// with a pusher who stands still counts only if `bumps_count`.
    pub(crate) fn step(
        &mut self,
        course: &Course,
        magnet: Option<Seat>,
        bumps_count: bool,
        on_push: impl FnMut(Seat, Vec2),
    ) {
        let mut total = IVec2::ZERO;
        let mut touching = 0_u8;
        for (index, pusher) in self.pushers.iter_mut().enumerate() {
            let step = pusher.heading * PUSHER_SPEED;
            if step != Vec2::ZERO && pusher.slide(step, &course.walls_on_foot) {
                pusher.wall_ticks += 1;
            }
            pusher.cooldown = pusher.cooldown.saturating_sub(1);
            let is_solid = !pusher.is_ghost && magnet != Some(Seat(index as u8));
            let contact = pusher.contact(&self.ball).filter(|_| is_solid);
            pusher.press = contact.map(|contact| contact.normal * contact.overlap);
            if let Some(press) = pusher.press {
                total += (press * OVERLAP_STEPS).as_ivec2();
                touching += 1;
            }
        }
        if let Some(magnet) = magnet {
            self.ball.attract(self.pushers[magnet.index()].position);
        }
        if touching == 0 {
            return self.ball.roll(course);
        }
        let before = self.ball.position;
        let total = total.as_vec2() / OVERLAP_STEPS;
        self.ball.velocity += total * PUSH_FORCE;
        // With no bounce here, a ball that is pressed against a wall lies still.
        let separation = (total / f32::from(touching)).clamp_length_max(BALL_TOP_SPEED);
        self.ball.travel(separation, 0.0, course);
        self.ball.roll(course);
        let moved = before.distance(self.ball.position) >= LEAST_MOVE;
        let is_push = |pusher: &Pusher| moved && (bumps_count || pusher.heading != Vec2::ZERO);
        self.settle_contacts(course, is_push, on_push);
    }

    /// Counts the pushes, and stops those who are walking into a ball that could not get away.
    fn settle_contacts(
        &mut self,
        course: &Course,
        is_push: impl Fn(&Pusher) -> bool,
        mut on_push: impl FnMut(Seat, Vec2),
    ) {
        for (seat, pusher) in Seat::all(self.pushers.len()).zip(&mut self.pushers) {
            let Some(press) = pusher.press else { continue };
            if is_push(pusher) && pusher.cooldown == 0 {
                pusher.cooldown = TICKS_BETWEEN_PUSHES;
                on_push(seat, press * PUSH_FORCE);
            }
            if pusher.heading != Vec2::ZERO
                && let Some(Contact { normal, overlap }) = pusher.contact(&self.ball)
            {
                pusher.slide(-normal * overlap.min(BALL_TOP_SPEED), &course.walls);
            }
        }
    }
}
