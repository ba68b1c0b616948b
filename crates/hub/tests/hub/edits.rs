//! With edits, what is stored for a change does not depend on all that has not changed.

use serde_json::{Value, json};
use shindig_core::Rng;
use shindig_lobby::Limits;

use crate::world::*;

/// The bytes that storage is given while `act` runs.
fn stored(world: &mut World, act: impl FnOnce(&mut World)) -> usize {
    let before = world.bytes_stored;
    act(world);
    world.bytes_stored - before
}

fn say_a_long_line(world: &mut World, rng: &mut Rng) {
    let letter = |_| char::from_u32(0x4e00 + rng.below(2000)).unwrap();
    let text: String = (0..200).map(letter).collect();
    world.wait(3000);
    world.command(ANA, json!({ "type": "chat", "text": text }));
}

fn lock(world: &mut World, turn: usize) {
    world.wait(50);
    world.command(ANA, json!({ "type": "lock", "locked": turn.is_multiple_of(2) }));
}

#[test]
fn a_command_costs_no_more_in_a_room_with_a_full_chat() {
    let rng = &mut Rng::new(0);
    let world = &mut World::party_with_edits(Limits::default());
    let locks = |world: &mut World| (0..20).for_each(|turn| lock(world, turn));
    let first_locks = stored(world, locks);
    let first_line = stored(world, |world| say_a_long_line(world, rng));
    (0..100).for_each(|_| say_a_long_line(world, rng));
    assert!(world[ANA].room["chat"].to_string().len() > 55_000);
    assert!(stored(world, locks) <= 2 * first_locks);

    // From one snapshot to the next, so that it is counted in.
    let mut lines_until_a_snapshot = |world: &mut World| {
        let snapshots = world.snapshots;
        let is_edit = |_: &usize| {
            say_a_long_line(world, rng);
            world.snapshots == snapshots
        };
        1 + (0..2000).take_while(is_edit).count()
    };
    world.hub.save(world.code);
    world.settle();
    let mut lines = 0;
    let bytes = stored(world, |world| lines = lines_until_a_snapshot(world));
    assert!(lines < 2000, "no snapshot came");
    assert!(bytes / lines <= 2 * first_line, "{} bytes against {first_line}", bytes / lines);

    say_a_long_line(world, rng);
    let chat = world[ANA].room["chat"].clone();
    world.crash();
    let ana = world.join("Ana");
    assert_eq!(world[ana].room["chat"], chat);
}

fn jot(world: &mut World, bytes: usize) {
    world.wait(100);
    world.input(ANA, json!({ "jot": "x".repeat(bytes) }));
}

fn notes_after_a_crash(world: &mut World) -> Value {
    world.crash();
    let ana = world.join("Ana");
    world[ana].view["notes"].clone()
}

#[test]
fn an_action_and_an_idle_second_cost_no_more_in_a_large_match() {
    let world = &mut World::party_with_edits(Limits::default());
    world.play(ANA, "plain", json!({}));
    let costs = |world: &mut World| {
        let actions = stored(world, |world| (0..10).for_each(|_| jot(world, 20)));
        [actions, stored(world, |world| world.wait(10_000))]
    };
    let small = costs(world);
    let growth = stored(world, |world| (0..100).for_each(|_| jot(world, 900)));
    assert!(growth < 2 * 90_000, "90 kB of notes took {growth} bytes");
    let large = costs(world);
    assert!((0..2).all(|kind| 2 * large[kind] <= 3 * small[kind]), "{small:?} to {large:?}");
    let notes = world[ANA].view["notes"].clone();
    assert_eq!(notes_after_a_crash(world), notes);
}

#[test]
fn short_actions_in_a_large_match_bring_a_snapshot_before_a_restore_would_be_slow() {
    let world = &mut World::party_with_edits(Limits::default());
    world.play(ANA, "sheets", json!({}));
    world.input(ANA, json!(["a", { "Push": [20, "x".repeat(4000)] }]));
    world.hub.save(world.code);
    world.settle();
    let snapshots = world.snapshots;
    for _ in 0..4100 {
        world.wait(40);
        world.input(ANA, json!(["a", { "Pop": 0 }]));
    }
    assert_eq!(world.snapshots, snapshots + 1);
}

#[test]
fn a_match_past_its_journals_limit_loses_no_action() {
    let world = &mut World::party_with_edits(Limits { journal_bytes: 300, ..Limits::default() });
    world.play(ANA, "plain", json!({}));
    (0..5).for_each(|_| jot(world, 100));
    assert!(world.journal.len() <= 300);
    assert_eq!(notes_after_a_crash(world).as_array().unwrap().len(), 5);
}

#[test]
fn a_crash_takes_back_no_more_than_a_second_of_ticks() {
    let world = &mut World::party_with_edits(Limits::default());
    world.play(ANA, "batched", json!({}));
    world.input(ANA, json!({ "steer": 1 }));
    let snapshots = world.snapshots;
    world.wait(5900);
    assert_eq!(world.snapshots, snapshots);
    let shown = world[ANA].frame.at;
    world.crash();
    let ana = world.join("Ana");
    assert!((shown - world[ana].frame.at).0 <= 1000 && world[ana].frame.at <= shown);
}
