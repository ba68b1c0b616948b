//! Rays and lines of sight, alone and through a grid.

use std::f32::consts::FRAC_1_SQRT_2;

use proptest::prelude::*;
use shindig_physics::glam::vec2;
use shindig_physics::*;

use crate::{WALL, disc, point, rect, seeded};

fn hit(fraction: f32, normal: Vec2) -> Option<Hit> {
    Some(Hit { fraction, normal })
}

#[test]
fn a_ray_meets_a_face_unless_it_stops_short() {
    let cast = |length| ray_box(vec2(50.0, 50.0), Vec2::X * length, &WALL);
    assert_eq!(cast(200.0), hit(0.25, Vec2::NEG_X));
    assert_eq!(cast(50.0), hit(1.0, Vec2::NEG_X));
    assert_eq!([cast(49.9), cast(0.0), cast(-200.0)], [None; 3]);
    assert_eq!(ray_box(vec2(100.0, 150.0), vec2(20.0, -100.0), &WALL), hit(0.5, Vec2::Y));
}

#[test]
fn a_ray_that_starts_in_a_shape_or_on_it_hits_at_once_wherever_it_goes() {
    for motion in [Vec2::ZERO, Vec2::X, Vec2::NEG_X * 500.0] {
        assert_eq!(ray_box(vec2(117.0, 50.0), motion, &WALL), hit(0.0, Vec2::X));
        assert_eq!(ray_box(vec2(100.0, 50.0), motion, &WALL), hit(0.0, Vec2::NEG_X));
        assert_eq!(ray_circle(vec2(0.0, 4.0), motion, disc(0.0, 0.0)), hit(0.0, Vec2::Y));
        assert_eq!(ray_circle(vec2(0.0, 10.0), motion, disc(0.0, 0.0)), hit(0.0, Vec2::Y));
        assert_eq!(ray_circle(Vec2::ZERO, motion, disc(0.0, 0.0)), hit(0.0, Vec2::X));
    }
}

#[test]
fn a_graze_is_a_hit() {
    assert_eq!(ray_box(vec2(90.0, 10.0), vec2(20.0, -20.0), &WALL), hit(0.5, Vec2::NEG_X));
    assert_eq!(ray_box(vec2(90.0, 9.9), vec2(20.0, -20.0), &WALL), None);
    assert_eq!(ray_box(Vec2::ZERO, vec2(200.0, 0.0), &WALL), hit(0.5, Vec2::NEG_X));
    assert_eq!(ray_circle(Vec2::ZERO, vec2(100.0, 0.0), disc(50.0, 10.0)), hit(0.5, Vec2::NEG_Y));
    assert_eq!(ray_circle(Vec2::ZERO, vec2(100.0, 0.0), disc(50.0, 10.1)), None);
}

#[test]
fn a_corner_has_a_diagonal_normal_but_a_seam_has_that_of_the_face() {
    let beside = Rect::new(80.0, 0.0, 20.0, 100.0);
    let cast = |walls: &[Rect]| cast_ray(vec2(90.0, -10.0), vec2(20.0, 20.0), walls);
    assert_eq!(cast(&[WALL]), hit(0.5, Vec2::splat(-FRAC_1_SQRT_2)));
    assert_eq!([cast(&[WALL, beside]), cast(&[beside, WALL])], [hit(0.5, Vec2::NEG_Y); 2]);
}

#[test]
fn a_ray_meets_a_circle_unless_it_stops_short() {
    let cast = |length| ray_circle(Vec2::ZERO, Vec2::X * length, disc(60.0, 0.0));
    assert_eq!(cast(100.0), hit(0.5, Vec2::NEG_X));
    assert_eq!([cast(49.9), cast(0.0), cast(-100.0)], [None; 3]);
}

#[test]
fn a_long_ray_tells_a_hit_on_a_small_circle_from_a_miss() {
    let cast = |y| ray_circle(Vec2::ZERO, vec2(2e5, 0.0), Circle::new(vec2(1e5, y), 0.5));
    assert!(cast(0.49).is_some());
    assert_eq!(cast(0.51), None);
}

#[test]
fn a_cast_gives_the_nearest_wall_and_with_none_sight_is_clear() {
    let walls = [Rect::new(150.0, 0.0, 1.0, 100.0), WALL, Rect::new(-9.0, 0.0, 1.0, 100.0)];
    assert_eq!(cast_ray(vec2(0.0, 50.0), vec2(200.0, 0.0), &walls), hit(0.5, Vec2::NEG_X));
    assert_eq!(cast_ray(Vec2::ZERO, Vec2::X, &[]), None);
    assert!(line_of_sight(Vec2::ZERO, Vec2::X, &[]));
}

#[test]
fn a_point_sees_itself_unless_it_touches_a_wall() {
    let sees_itself = |point| line_of_sight(point, point, &[WALL]);
    assert!(sees_itself(vec2(99.0, 50.0)));
    assert!(!sees_itself(vec2(100.0, 50.0)));
}

#[test]
fn a_grid_finds_walls_outside_its_area_and_takes_the_longest_rays() {
    let outside = Rect::new(-1000.0, 0.0, 10.0, 100.0);
    let grid = WallGrid::new(vec![WALL, outside], Rect::new(0.0, 0.0, 200.0, 100.0), 0.5, 0.0);
    assert_eq!(grid.cast_ray(vec2(10.0, 50.0), vec2(-2000.0, 0.0)), hit(0.5, Vec2::X));
    assert!(!grid.line_of_sight(vec2(-2000.0, 50.0), vec2(-500.0, 50.0)));
    assert!(grid.line_of_sight(vec2(-2000.0, 150.0), vec2(2000.0, 150.0)));
    let longest = grid.cast_ray(vec2(10.0, 50.0), vec2(f32::MAX, 0.0));
    assert_eq!(longest.map(|hit| hit.normal), Some(Vec2::NEG_X));
}

#[test]
fn rounding_does_not_hide_a_post_on_the_corner_of_a_cell() {
    let post = vec2(-10.0, 30.0) + 0.1;
    let area = Rect::new(-100.0 + 0.1, -60.0 + 0.1, 200.0, 120.0);
    let grid = WallGrid::new(vec![Rect::new(post.x, post.y, 0.0, 0.0)], area, 30.0, 0.0);
    let from = vec2(1910.7397, -436.09436) + 0.1;
    assert!(grid.cast_ray(from, post - from).is_some());
}

/// Often on a lattice, where rays run along edges and through the corners of walls and of cells.
fn place() -> impl Strategy<Value = Vec2> {
    let lattice = [-12..12_i8, -12..12_i8].prop_map(|it| Vec2::from(it.map(f32::from)) * 10.0);
    prop_oneof![4 => lattice, 2 => point(120.0), 1 => point(5000.0)]
}

fn wall() -> impl Strategy<Value = Rect> {
    let side = || (0..5_u8).prop_map(|tiles| f32::from(tiles) * 10.0);
    let tile = (place(), side(), side()).prop_map(|(at, w, h)| Rect::new(at.x, at.y, w, h));
    prop_oneof![3 => tile, 1 => rect()]
}

/// Whether `hit` is where small steps first bring `gap`, the distance from a shape, to zero.
fn is_first_touch(hit: Option<Hit>, gap: impl Fn(f32) -> f32) -> bool {
    let free = hit.map_or(1.0, |hit| hit.fraction);
    let is_free = (0..=200_u8).all(|step| gap(free * f32::from(step) / 200.0) > -0.005);
    is_free && (hit.is_none() || gap(free).abs() < 0.005)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_ray_stops_where_small_steps_first_touch_a_box(
        origin in point(100.0), motion in point(300.0), wall in rect(),
    ) {
        prop_assume!(!point_in_box(origin, &wall));
        let gap = |point: Vec2| (wall.min() - point).max(point - wall.max()).max_element();
        let hit = ray_box(origin, motion, &wall);
        prop_assert!(is_first_touch(hit, |fraction| gap(origin + motion * fraction)));
        prop_assert!(hit.is_none_or(|it| gap(origin + motion * it.fraction + it.normal) > 0.99));
    }

    #[test]
    fn a_ray_stops_where_small_steps_first_touch_a_circle(
        origin in point(100.0), motion in point(300.0), radius in 0.1_f32..40.0,
    ) {
        let gap = |point: Vec2| point.length() - radius;
        prop_assume!(gap(origin) > 0.0);
        let hit = ray_circle(origin, motion, Circle::new(Vec2::ZERO, radius));
        prop_assert!(is_first_touch(hit, |fraction| gap(origin + motion * fraction)));
        prop_assert!(hit.is_none_or(|it| gap(origin + motion * it.fraction + it.normal) > 0.99));
    }

    #[test]
    fn no_sight_passes_where_two_walls_touch(one in rect(), across in [0.01_f32..9.0, 0.01..9.0]) {
        let corner = one.max();
        let diagonal = Rect::new(corner.x, corner.y, 10.0, 10.0);
        let way = vec2(across[0], -across[1]) * 0.01;
        prop_assert!(!line_of_sight(corner - way, corner + way, &[one, diagonal]));
        let beside = Rect { x: corner.x, ..one };
        let seam = Vec2::Y * 100.0;
        prop_assert!(!line_of_sight(corner - seam, corner + seam, &[one, beside]));
    }

    #[test]
    fn sight_past_a_corner_is_the_same_both_ways(wall in rect(), from in point(300.0), on in 1.0_f32..3.0) {
        let to = from + (wall.min() - from) * on;
        prop_assert_eq!(line_of_sight(from, to, &[wall]), line_of_sight(to, from, &[wall]));
    }

    #[test]
    fn a_grid_answers_as_all_of_its_walls_do(
        walls in prop::collection::vec(wall(), 0..16),
        places in prop::collection::vec(place(), 5),
        cell_size in prop::sample::select(&[3.3, 10.0, 30.0, 500.0]),
        shift in prop::sample::select(&[0.0, 0.1, 1e6]),
    ) {
        let shifted = |it: &Rect| Rect { x: it.x + shift, y: it.y + shift, ..*it };
        let area = shifted(&Rect::new(-100.0, -60.0, 200.0, 120.0));
        let grid = WallGrid::new(walls.iter().map(shifted).collect(), area, cell_size, 0.0);
        for from in places.iter().map(|place| place + shift) {
            for to in places.iter().map(|place| place + shift) {
                prop_assert_eq!(grid.cast_ray(from, to - from), cast_ray(from, to - from, grid.all()));
                prop_assert_eq!(grid.line_of_sight(from, to), line_of_sight(from, to, grid.all()));
            }
        }
    }
}
