//! A computer teammate. Whoever is best placed pushes, and the others fan out behind.

mod compass;
mod play;

use std::sync::Arc;

use play::Play;
use shindig_core::{Bot, Millis, Rng, Seat, Sight};
use shindig_physics::Vec2;

use crate::course::Course;
use crate::{Ball, Input, PhaseName, PixelPushers, Polarity};

/// The chance, at each thought, of choosing a new place to wait, so that everyone gets turns.
const RESTLESSNESS: f64 = 0.02;
/// A heading is kept while the cosine of its error is above this, which saves messages.
const ON_COURSE: f32 = 0.96;
/// When the ball has stayed within a step of one spot for this long, nobody is waited for.
const WAIT_TIMEOUT: Millis = Millis(1500);
/// After this long, pushing harder is not working, and the bots try something else.
const STUCK: Millis = Millis(4000);
const STEP: f32 = 25.0;
/// How long a random walk lasts.
const WANDER: Millis = Millis(700);

#[derive(Default)]
pub(crate) struct Teammate {
    /// The number of the level in play, and its course.
    course: Option<(u32, Arc<Course>)>,
    /// The heading last sent.
    heading: Option<Vec2>,
    /// Where everyone was in the frame before, to tell who is playing and who is idle.
    places: Vec<Vec2>,
    /// Where the ball is lingering, and since when.
    lingering: (Vec2, Millis),
    /// Where it waits, in compass points from straight behind the ball.
    fan: i32,
}

impl Bot<PixelPushers> for Teammate {
    fn think(&mut self, sight: &Sight<PixelPushers>, rng: &mut Rng) -> Option<Input> {
        let wanted = self.steer(sight, rng)?.normalize_or_zero();
        if self.heading.is_some_and(|sent| sent == wanted || sent.dot(wanted) > ON_COURSE) {
            return None;
        }
        let heading = if wanted == Vec2::ZERO {
            Vec2::ZERO
        } else {
            compass::direction(compass::nearest(wanted, 2))
        };
        self.heading = Some(heading);
        Some(Input::Move { dx: heading.x, dy: heading.y })
    }
}

impl Teammate {
    /// The way to walk, or `None` to carry on as before.
    fn steer(&mut self, sight: &Sight<PixelPushers>, rng: &mut Rng) -> Option<Vec2> {
        let Sight { now, seat, view, frame, content } = *sight;
        let [x, y, vx, vy] = frame.world()?;
        let ball = Ball { position: Vec2::new(x, y), velocity: Vec2::new(vx, vy) };
        let me = Vec2::from(frame.seat(seat)?);
        let is_active = view.phase == PhaseName::Active;
        let is_new_level = self.course.as_ref().is_none_or(|(level, _)| *level != view.level);
        if !is_active || is_new_level || ball.position.distance(self.lingering.0) > STEP {
            self.lingering = (ball.position, now);
        }
        if !is_active {
            return Some(Vec2::ZERO);
        }
        if is_new_level {
            self.course = Some((view.level, Course::of(content, &view.layout)));
        }
        self.places.resize(view.players.len(), Vec2::ZERO);
        // A drop clears a heading in the match, so one that has had no effect is sent again.
        if me == *self.places.get(seat.index())?
            && self.heading != Some(Vec2::ZERO)
            && rng.chance(0.1)
        {
            self.heading = None;
        }
        if is_new_level || rng.chance(RESTLESSNESS) {
            self.fan = rng.between(-8..=8);
        }
        let play = Play::new(&self.course.as_ref()?.1, view.waypoints_reached, ball);
        let mut is_best_placed = true;
        for (other, player) in Seat::all(self.places.len()).zip(&view.players) {
            let place = frame.seat(other).map_or(Vec2::ZERO, Vec2::from);
            let has_moved = std::mem::replace(&mut self.places[other.index()], place) != place;
            if has_moved && player.polarity == Polarity::Push {
                is_best_placed &= (play.effort(me), seat) <= (play.effort(place), other);
            }
        }
        let lingered = now - self.lingering.1;
        if lingered.0 % STUCK.0 < WANDER.0 && lingered >= STUCK {
            return rng.chance(0.3).then(|| compass::direction(rng.between(1..=compass::POINTS)));
        }
        Some(match view.players.get(seat.index())?.polarity {
            Polarity::Attract => play.pull(me),
            Polarity::Push if is_best_placed || lingered > WAIT_TIMEOUT => play.push(me),
            Polarity::Push => play.wait(me, self.fan),
        })
    }
}
