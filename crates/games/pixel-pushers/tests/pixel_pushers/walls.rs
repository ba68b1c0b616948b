//! Nothing gets the ball into or across a wall.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use shindig_core::Rng;
use shindig_physics::{Rect, Vec2};
use shindig_pixel_pushers::{BALL_RADIUS, FIELD, PUSHER_RADIUS};

use crate::arena::{Arena, players};

const ROUNDING: f32 = 0.001;

/// A pen round the ball's start, whose every side is two walls that meet at a seam.
fn pen(inside: Rect, thickness: f32, seam: f32) -> Vec<Rect> {
    let low = inside.min() - thickness;
    let high = inside.max();
    let whole = high - low + thickness;
    let part = whole * seam;
    let rest = whole - whole * seam;
    let across = [low.y, high.y].map(|y| {
        [Rect::new(low.x, y, part.x, thickness), Rect::new(low.x + part.x, y, rest.x, thickness)]
    });
    let down = [low.x, high.x].map(|x| {
        [Rect::new(x, low.y, thickness, part.y), Rect::new(x, low.y + part.y, thickness, rest.y)]
    });
    [across, down].concat().concat()
}

fn gap(center: Vec2, walls: &[Rect]) -> f32 {
    let to_edge = center.min(FIELD.max() - center).min_element();
    walls.iter().map(|wall| wall.closest_point(center).distance(center)).fold(to_edge, f32::min)
}

proptest! {
    // PROPTEST_CASES asks for more than the default 256.
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// A tick moves the ball less than its radius, so to cross a wall it must end one inside.
    #[test]
    fn the_ball_is_never_inside_or_across_a_wall(
        pushers in 1..=8_u8,
        thickness in prop_oneof![Just(1.0_f32), 1.0_f32..30.0],
        seam in 0.1_f32..0.9,
        reach in [20.0_f32..150.0, 60.0_f32..150.0],
        posts in prop::collection::vec([150.0_f32..450.0, 50.0..350.0, 1.0..40.0, 1.0..40.0], 0..6),
        seed: u64,
    ) {
        let start = Vec2::new(300.0, 200.0);
let [x, y] = reach;
        let inside = Rect::new(start.x - x - 0.01, start.y - y, 2.0 * x + 0.02, 2.0 * y);
        let posts = posts.into_iter().map(|[x, y, width, height]| Rect::new(x, y, width, height));
        let mut walls = pen(inside, thickness, seam);
        walls.extend(posts.filter(|&post| gap(start, &[post]) > BALL_RADIUS));
        let setup = players(pushers.max(2).into()).set("polarityInterval", 8);
        let goal = Rect::new(0.0, 0.0, 5.0, 5.0);
        let changes = json!({ "walls": walls, "goalZone": goal, "playerStartPositions": [] });
        let mut arena = Arena::playing(setup, changes);
        let mut rng = Rng::new(seed);
        for _ in 0..600 {
            let before = arena.ball().position;
            for seat in 0..pushers {
                let slip = Vec2::new(rng.unit(), rng.unit()) * 30.0 - 15.0;
                let heading = (before + slip - arena.at(seat)).normalize_or_zero() * 0.9;
                arena.steer(seat, heading.x, heading.y);
            }
            arena.ticks(1);
            let ball = arena.ball().position;
            prop_assert!(gap(ball, &walls) > BALL_RADIUS - ROUNDING, "the ball is at {}", ball);
            prop_assert!(ball.distance(before) < BALL_RADIUS && inside.closest_point(ball) == ball);
            for seat in 0..pushers {
                prop_assert!(gap(arena.at(seat), &walls) > PUSHER_RADIUS - ROUNDING);
            }
        }
        prop_assert_ne!(arena.ball().position, start);
    }
}
