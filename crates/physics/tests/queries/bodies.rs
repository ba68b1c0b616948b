//! The grid of moving bodies.

use proptest::prelude::*;
use shindig_physics::glam::vec2;
use shindig_physics::*;

use crate::{disc, point, seeded};

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items
}

#[test]
fn an_empty_grid_finds_nothing() {
    let grid = BodyGrid::new(10.0, []);
    assert_eq!(grid.near(disc(0.0, 0.0)).count(), 0);
    assert_eq!(grid.pairs().count(), 0);
}

#[test]
fn bodies_that_only_touch_are_no_pair_and_coincident_ones_are() {
    let grid = BodyGrid::new(10.0, [disc(0.0, 0.0), disc(20.0, 0.0), disc(0.0, 0.0)]);
    assert_eq!(sorted(grid.pairs()), [(0, 2)]);
    assert_eq!(sorted(grid.near(Circle::new(vec2(25.0, 0.0), 0.0))), [1]);
}

#[test]
fn bodies_may_be_of_any_size_and_any_distance_apart() {
    let giant = Circle::new(Vec2::ZERO, 1e12);
    let far = [disc(f32::MAX, f32::MIN), disc(f32::MAX, f32::MIN), disc(-1e30, 1e30)];
    let grid = BodyGrid::new(0.001, [disc(1e11, 0.0), giant].into_iter().chain(far));
    assert_eq!(sorted(grid.pairs()), [(0, 1), (2, 3)]);
    assert_eq!(sorted(grid.near(giant)), [0, 1]);
}

#[test]
fn a_long_chain_has_a_pair_for_each_link() {
    let chain = (0..50_000_u16).map(|link| disc(f32::from(link) * 12.0, f32::from(link) * -12.0));
    let pairs = sorted(BodyGrid::new(20.0, chain).pairs());
    assert!(pairs.into_iter().eq((0..49_999).map(|link| (link, link + 1))));
}

fn body() -> impl Strategy<Value = Circle> {
    let center = prop_oneof![9 => point(100.0), 1 => point(1e7)];
    let radius = prop_oneof![20 => 0.0_f32..10.0, 3 => 0.0_f32..100.0, 1 => 0.0_f32..1e7];
    (center, radius).prop_map(|(center, radius)| Circle::new(center, radius))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_grid_finds_what_trying_every_body_does(
        bodies in prop::collection::vec(body(), 0..120),
        areas in prop::collection::vec(body(), 10),
        cell_size in prop::sample::select(&[0.01, 10.0, 25.0, 1000.0]),
    ) {
        let grid = BodyGrid::new(cell_size, bodies.iter().copied());
        let bodies = &bodies;
        let near = |area| (0..bodies.len()).filter(move |&n| circle_circle(area, bodies[n]).is_some());
        for area in areas {
            prop_assert_eq!(sorted(grid.near(area)), sorted(near(area)));
        }
        let pairs = (0..bodies.len()).flat_map(|a| near(bodies[a]).map(move |b| (a, b)));
        prop_assert_eq!(sorted(grid.pairs()), sorted(pairs.filter(|(a, b)| a < b)));
    }
}
