//! The maps of every size.

use arena::{FIGHTER_RADIUS, Map, Pad, Wall};
use shindig_core::{Rng, Team, Viewer};
use shindig_physics::{Circle, Vec2, circle_box};

use crate::play::*;

const SIZES: [u8; 5] = [2, 7, 16, 41, 100];

fn has_room(map: &Map, place: Vec2) -> bool {
    map.grid()
        .near(place)
        .all(|wall| circle_box(Circle::new(place, FIGHTER_RADIUS), wall).is_none())
}

#[test]
fn a_half_turn_leaves_a_map_as_it_was() {
    for players in SIZES {
        let view = Game::new(setup(players.into(), players)).unwrap().view(Viewer::Audience);
        let (walls, pads) = (Vec::from_iter(&view.walls), Vec::from_iter(&view.pads));
        assert!(walls.len() >= 4 && pads.len() >= 4);
        for &wall in &walls {
            let (x, y) = (view.width - wall.x - wall.width, view.height - wall.y - wall.height);
            assert!(walls.contains(&&Wall { x, y, ..*wall }));
        }
        for &pad in &pads {
            assert!(pads.contains(&&Pad { x: view.width - pad.x, y: view.height - pad.y, ..*pad }));
        }
    }
}

#[test]
fn every_place_that_has_room_for_a_fighter_can_be_reached() {
    const STEP: usize = 20;
    for players in SIZES {
        let map = Map::new(players.into(), &mut Rng::new(u64::from(players)));
        let [columns, rows] = [map.width(), map.height()].map(|side| usize::from(side) / STEP + 1);
        let place = |cell: usize| Vec2::new((cell % columns) as f32, (cell / columns) as f32);
        let is_open = |cell| has_room(&map, place(cell) * STEP as f32);
        let mut unvisited = Vec::from_iter((0..columns * rows).map(is_open));
        let mut next = vec![unvisited.iter().position(|&is_open| is_open).unwrap()];
        while let Some(cell) = next.pop() {
            if std::mem::take(&mut unvisited[cell]) {
                next.extend([cell - 1, cell + 1, cell - columns, cell + columns]);
            }
        }
        assert!(!unvisited.contains(&true));
    }
}

#[test]
fn pads_and_entrances_are_clear_of_the_walls() {
    let mut rng = Rng::new(1);
    for players in 2..=100 {
        let map = Map::new(players, &mut rng);
        assert!(map.pads().iter().all(|pad| has_room(&map, pad.position())));
        for team in [Team(0), Team(1)].repeat(50) {
            let place = map.entrance(team, &mut rng);
            assert!(has_room(&map, place));
            assert_eq!(place.x > f32::from(map.width() / 2), team == Team(1));
        }
    }
}

#[test]
fn the_area_grows_with_the_players_and_the_seed_places_the_walls() {
    let map = |seed: u64, players| Map::new(players, &mut Rng::new(seed));
    let area = |map: Map| f32::from(map.width()) * f32::from(map.height());
    assert!((9.0..11.0).contains(&(area(map(1, 100)) / area(map(1, 10)))));
    assert_eq!(map(1, 16).grid().all(), map(1, 16).grid().all());
    assert_ne!(map(1, 16).grid().all(), map(2, 16).grid().all());
}
