//! Health and boosts.

use arena::{BOOST_TICKS, BUILDS, Event, PickupKind, RESTOCK_TICKS, SeenPickup};
use shindig_core::{Seat, To};
use shindig_physics::Vec2;

use crate::play::*;

const FULL: u8 = BUILDS[0].health;

fn pad(game: &Game, kind: PickupKind) -> Vec2 {
    game.game().map.pads().iter().find(|pad| pad.kind == kind).unwrap().position()
}

fn red_sees_a_pickup_at(game: &Game, place: Vec2) -> bool {
    frame(game, RED).entities::<SeenPickup>().any(|(_, one)| Vec2::new(one.x, one.y) == place)
}

#[test]
fn health_waits_for_someone_who_is_hurt_and_comes_back_later() {
    let mut game = begun();
    let place = pad(&game, PickupKind::Health);
    put(&mut game, 0, place);
    wait(&mut game, 5);
    assert!(red_sees_a_pickup_at(&game, place));

    game.game_mut().fighters[0].health = 1;
    wait(&mut game, 1);
    assert_eq!((fighter(&game, 0).health, red_sees_a_pickup_at(&game, place)), (FULL, false));
    let told = (To::seat(Seat(0)), Event::PickedUp { kind: PickupKind::Health });
    assert_eq!(Vec::from_iter(game.take_events()), [told]);

    game.game_mut().fighters[0].health = 1;
    wait(&mut game, RESTOCK_TICKS - 1);
    assert_eq!(fighter(&game, 0).health, 1);
    wait(&mut game, 1);
    assert_eq!(fighter(&game, 0).health, FULL);
}

#[test]
fn health_does_not_raise_the_fallen() {
    let mut game = face_off(100.0);
    knock_out(&mut game);
    let place = pad(&game, PickupKind::Health);
    put(&mut game, 1, place);
    wait(&mut game, 5);
    assert!(!fighter(&game, 1).is_up());
}

#[test]
fn a_boost_doubles_damage_for_a_while() {
    let mut game = face_off(100.0);
    let (stand, place) = (fighter(&game, 0).position, pad(&game, PickupKind::Boost));
    put(&mut game, 0, place);
    wait(&mut game, 1);
    put(&mut game, 0, stand);
    shoot(&mut game, 0, FIRE_DOWN);
    assert_eq!(fighter(&game, 1).health, FULL - 2);
    wait(&mut game, BOOST_TICKS);
    shoot(&mut game, 0, FIRE_DOWN);
    assert_eq!(fighter(&game, 1).health, FULL - 3);
}
