//! Finding rooms by their members.

use serde_json::json;
use shindig_lobby::{RoomCode, RoomKey};

use crate::world::{BO, World};

fn rooms_of(world: &World, browser: &str) -> Vec<RoomCode> {
    world.hub.find(&RoomKey::Player(browser.into())).map(|(code, _)| code).collect()
}

#[test]
fn a_member_is_found_until_they_leave_or_the_room_closes() {
    let mut world = World::party();
    let first = world.code;
    world.open_room();
    let second = world.code;
    world.join("Ana");
    assert_eq!(rooms_of(&world, "Ana"), [first, second]);
    assert_eq!(rooms_of(&world, "Bo"), [first]);
    assert_eq!(rooms_of(&world, "Di"), []);

    world.command(BO, json!({ "type": "leave" }));
    assert_eq!(rooms_of(&world, "Bo"), []);

    let why = shindig_core::ErrorCode::RoomClosed.fixed("Closed.");
    world.hub.with_room(world.now(), first, |room, _| room.outbox().closed = Some(why)).unwrap();
    world.settle();
    // It takes the closed room's place in the hub.
    world.open_room();
    assert_eq!(rooms_of(&world, "Ana"), [second]);
    assert_eq!(rooms_of(&world, "Cy"), []);
}

#[test]
fn a_restored_room_is_found_before_anyone_returns() {
    let mut world = World::party();
    world.crash();
    assert_eq!(rooms_of(&world, "Cy"), [world.code]);
}
