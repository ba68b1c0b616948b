//! Climbs a course by trying key presses, with no help from the generator's test of reach.

use std::collections::BTreeSet;

use shindig_physics::platformer::{Body, Control, Movement};
use shindig_scroll_soul::{Course, Settings};

/// One climb starts with the match, and one so late that every platform has done shrinking.
const START_TICKS: [u32; 2] = [0, 100_000];
const LONGEST_JUMP_TICKS: u32 = 45;

/// How many of the first `tiers` tiers both climbs get to, without lava.
pub fn tiers_climbed(movement: &Movement, seed: u32, tiers: usize) -> usize {
    let mut course = Course::new(seed, &Settings::default());
    course.extend_to(-90.0 * tiers as f32);
    let (_, platforms) = course.between(f32::MIN, f32::MAX);
    let mut heights: Vec<_> = platforms.iter().map(|platform| platform.y as f32).collect();
    heights.dedup();
    let climb = |tick| {
        let floor = heights[0];
        let goal = heights[tiers];
        let mut search =
            Search { movement, course: &course, tried: BTreeSet::new(), best: floor, goal };
        search.climb(Body::standing_at(200.0, floor), tick);
        heights[1..].iter().take_while(|&&y| y >= search.best).count()
    };
    START_TICKS.into_iter().map(climb).min().unwrap_or_default()
}

/// Hold one direction for `run_up` ticks, jump, and let go `flight` ticks later.
#[derive(Clone, Copy)]
struct Keys {
    direction: f32,
    run_up: u32,
    flight: u32,
}

struct Search<'a> {
    movement: &'a Movement,
    course: &'a Course,
    tried: BTreeSet<u32>,
    best: f32,
    goal: f32,
}

impl Search<'_> {
    /// Depth first, going on from exactly where and when each jump lands.
    fn climb(&mut self, body: Body, tick: u32) -> bool {
        self.best = self.best.min(body.feet.y);
        let runs = (0..=36).step_by(3).flat_map(|run_up| [(-1.0, run_up), (1.0, run_up)]);
        let mut attempts = runs.flat_map(|(direction, run_up)| {
            (0..=40).step_by(5).map(move |flight| Keys { direction, run_up, flight })
        });
        self.best <= self.goal
            || attempts.any(|keys| {
                self.play(body, tick, keys).is_some_and(|(id, landed, tick)| {
                    landed.feet.y <= body.feet.y
                        && self.tried.insert(id)
                        && self.climb(landed, tick)
                })
            })
    }

    /// The platform on which the keys land the body, with the body and the tick.
    fn play(&self, mut body: Body, start: u32, keys: Keys) -> Option<(u32, Body, u32)> {
        (0..keys.run_up + LONGEST_JUMP_TICKS).find_map(|ticks| {
            let run = if ticks < keys.run_up + keys.flight { keys.direction } else { 0.0 };
            let control = Control { run, jump: ticks == keys.run_up, drift: 0.0 };
            let y = body.feet.y;
            let tick = start + ticks + 1;
            let (first_id, near) = self.course.between(y, y + self.movement.max_fall_speed);
            let index = self.movement.step(&mut body, control, tick, near)?;
            (ticks > keys.run_up).then_some((first_id + index as u32, body, tick))
        })
    }
}

#[cfg(test)]
mod tests {
    use shindig_scroll_soul::MOVEMENT;

    use super::*;

    #[test]
    fn a_search_over_key_presses_climbs_every_tier() {
        for seed in 0..12 {
            assert_eq!(tiers_climbed(&MOVEMENT, seed, 200), 200, "seed {seed}");
        }
    }

    #[test]
    fn the_search_gets_stuck_with_weaker_legs() {
        assert!(tiers_climbed(&Movement { jump_speed: 9.0, ..MOVEMENT }, 0, 200) < 200);
        assert!(tiers_climbed(&Movement { run_speed: 1.0, ..MOVEMENT }, 0, 200) < 200);
    }
}
