//! Each query, one geometric case at a time.

mod bodies;
mod rays;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shindig_physics::glam::vec2;
use shindig_physics::*;

const WALL: Rect = Rect::new(100.0, 0.0, 20.0, 100.0);

fn disc(x: f32, y: f32) -> Circle {
    Circle::new(vec2(x, y), 10.0)
}

#[test]
fn overlapping_circles_give_a_normal_and_a_depth() {
    let contact = circle_circle(disc(9.0, 12.0), disc(0.0, 0.0));
    assert_eq!(contact, Some(Contact { normal: vec2(0.6, 0.8), overlap: 5.0 }));
}

#[test]
fn circles_that_only_touch_do_not_overlap() {
    assert_eq!(circle_circle(disc(20.0, 0.0), disc(0.0, 0.0)), None);
}

#[test]
fn coincident_circles_part_along_x() {
    let contact = circle_circle(disc(5.0, 5.0), disc(5.0, 5.0));
    assert_eq!(contact, Some(Contact { normal: Vec2::X, overlap: 20.0 }));
}

#[test]
fn a_circle_on_a_face_leaves_along_its_normal() {
    let contact = circle_box(disc(94.0, 50.0), &WALL);
    assert_eq!(contact, Some(Contact { normal: Vec2::NEG_X, overlap: 4.0 }));
}

#[test]
fn a_circle_on_a_corner_leaves_away_from_it() {
    let contact = circle_box(disc(123.0, 104.0), &WALL);
    assert_eq!(contact, Some(Contact { normal: vec2(0.6, 0.8), overlap: 5.0 }));
    assert_eq!(circle_box(disc(128.0, 108.0), &WALL), None);
}

#[test]
fn a_centre_inside_a_box_leaves_by_the_nearest_face() {
    let contact = circle_box(disc(117.0, 50.0), &WALL);
    assert_eq!(contact, Some(Contact { normal: Vec2::X, overlap: 13.0 }));
}

#[test]
fn a_box_holds_its_inside_and_its_edge() {
    assert!(point_in_box(vec2(110.0, 50.0), &WALL));
    assert!(point_in_box(vec2(120.0, 100.0), &WALL));
    assert!(!point_in_box(vec2(120.5, 50.0), &WALL));
}

#[test]
fn a_swept_circle_meets_another_head_on_unless_it_stops_short() {
    let sweep = |length| sweep_circle_circle(disc(0.0, 0.0), Vec2::X * length, disc(70.0, 0.0));
    assert_eq!(sweep(100.0), Some(Hit { fraction: 0.5, normal: Vec2::NEG_X }));
    assert_eq!([sweep(49.0), sweep(0.0), sweep(-100.0)], [None; 3]);
}

#[test]
fn a_swept_circle_meets_a_face() {
    let hit = sweep_circle_box(disc(40.0, 50.0), vec2(200.0, 0.0), &WALL);
    assert_eq!(hit, Some(Hit { fraction: 0.25, normal: Vec2::NEG_X }));
}

#[test]
fn a_swept_circle_meets_a_corner_as_a_point() {
    let hit = sweep_circle_box(disc(44.0, -8.0), vec2(100.0, 0.0), &WALL);
    assert_eq!(hit, Some(Hit { fraction: 0.5, normal: vec2(-0.6, -0.8) }));
    assert_eq!(sweep_circle_box(disc(81.0, 1.0), vec2(20.0, -20.0), &WALL), None);
}

#[test]
fn a_circle_in_a_wall_may_leave_but_go_no_deeper() {
    assert_eq!(sweep_circle_box(disc(95.0, 50.0), Vec2::NEG_X, &WALL), None);
    let hit = sweep_circle_box(disc(95.0, 50.0), Vec2::X, &WALL);
    assert_eq!(hit, Some(Hit { fraction: 0.0, normal: Vec2::NEG_X }));
}

#[test]
fn a_bounce_reverses_and_scales_only_what_goes_into_the_surface() {
    assert_eq!(bounce(vec2(5.0, 2.0), Vec2::NEG_X, 0.6), vec2(-3.0, 2.0));
    assert_eq!(bounce(vec2(-5.0, 2.0), Vec2::NEG_X, 0.6), vec2(-5.0, 2.0));
}

#[test]
fn a_circle_slides_over_a_seam_without_catching() {
    let floor = [Rect::new(0.0, 50.0, 100.0, 1.0), Rect::new(100.0, 50.0, 100.0, 1.0)];
    let mut circle = disc(20.0, 39.0);
    let motion = vec2(3.0, 2.0);
    for _ in 0..50 {
        circle.center = travel(circle, motion, motion, 0.0, &floor).center;
    }
    assert!(circle.center.abs_diff_eq(vec2(170.0, 40.0), 0.02), "{circle:?}");
}

#[test]
fn a_circle_driven_into_an_inside_corner_stops_there() {
    let walls = [WALL, Rect::new(0.0, 80.0, 100.0, 1.0)];
    let motion = vec2(500.0, 300.0);
    let arrival = travel(disc(20.0, 20.0), motion, motion, 0.0, &walls);
    assert!(arrival.center.abs_diff_eq(vec2(90.0, 70.0), 0.02), "{arrival:?}");
    assert_eq!(arrival.velocity, Vec2::ZERO);
}

#[test]
fn a_circle_wedged_in_a_gap_just_too_narrow_does_not_creep_through() {
    for step in 0..50_u8 {
        let post = Rect::new(288.0, 258.0, 28.0, 1.0);
        let walls = [post, Rect::new(355.5 + f32::from(step) * 0.0071, 0.0, 1.0, 400.0)];
        let mut circle = Circle::new(vec2(330.0, 230.0), 20.0);
        for shove in 0..2000_u16 {
            let motion = vec2(f32::from(shove % 17) * 0.3 - 2.4, 3.0);
            circle.center = travel(circle, motion, motion, 0.6, &walls).center;
        }
        assert!(circle.center.y < post.y, "{circle:?}");
        assert!(post.closest_point(circle.center).distance(circle.center) > 19.9999, "{circle:?}");
    }
}

fn point(extent: f32) -> impl Strategy<Value = Vec2> {
    [-extent..extent, -extent..extent].prop_map(Vec2::from)
}

fn rect() -> impl Strategy<Value = Rect> {
    (point(100.0), 0.1_f32..60.0, 0.1_f32..60.0).prop_map(|(at, w, h)| Rect::new(at.x, at.y, w, h))
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_sweep_stops_where_small_steps_first_touch(
        start in point(100.0), motion in point(300.0), wall in rect(),
    ) {
        let gap = |fraction: f32| {
            let center = start + motion * fraction;
            center.distance(wall.closest_point(center)) - 10.0
        };
        prop_assume!(gap(0.0) > 0.0);
        let hit = sweep_circle_box(Circle::new(start, 10.0), motion, &wall);
        let free = hit.map_or(1.0, |hit| hit.fraction);
        prop_assert!((0..=200_u8).all(|step| gap(free * f32::from(step) / 200.0) > -0.005));
        prop_assert!(hit.is_none() || gap(free).abs() < 0.005);
    }

    #[test]
    fn a_grid_finds_every_wall_within_reach(
        walls in prop::collection::vec(rect(), 0..12), at in point(100.0),
    ) {
        let grid = WallGrid::new(walls, Rect::new(-100.0, -100.0, 200.0, 200.0), 30.0, 25.0);
        for wall in grid.all().iter().filter(|wall| wall.closest_point(at).distance(at) < 25.0) {
            prop_assert!(grid.near(at).any(|near| near == wall));
        }
    }
}
