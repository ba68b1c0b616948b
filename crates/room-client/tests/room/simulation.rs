use std::collections::{BTreeMap, BTreeSet};

use shindig_room_client::client::Effect;
use shindig_room_client::wire::{ClientMessage, ServerMessage};
use shindig_room_client::{Code, Connection, RunState};
use shindig_test_games::shared_room::{Fact, World};

/// A minute and a half of faults, then calm in which everything must settle.
fn storm(seed: u64) -> World {
    let mut world = World::new(seed, 200, 0.01);
    world.run(90);
    world.is_calm = true;
    world.run(60);
    assert!(world.restarts >= 2);
    world
}

/// `ROOM_STORMS`, set when building, asks for more seeds.
#[test]
fn through_storms_pickups_count_at_most_once_and_scores_exactly_once() {
    let storms = option_env!("ROOM_STORMS").map_or(4, |count| count.parse().unwrap());
    for seed in 1..=storms {
        println!("seed {seed}");
        let world = storm(seed);
        each_pickup_counted_at_most_once(&world);
        each_acknowledged_score_is_stored_exactly_once(&world);
    }
}

fn each_pickup_counted_at_most_once(world: &World) {
    let mut runs = BTreeMap::new();
    let mut counted = BTreeSet::new();
    let mut batches = BTreeSet::new();
    let mut points = BTreeMap::new();
    let mut repeats = 0;
    let mut newest = (0, 0);
    for fact in &world.facts {
        match fact {
            Fact::Served(
                ClientMessage::Start { run_id, .. },
                ServerMessage::Registered { credential },
            ) => drop(runs.insert(credential, run_id)),
            Fact::Served(
                ClientMessage::Pickups { batch, .. },
                ServerMessage::Acknowledged { counted: count, .. },
            ) => {
                repeats += u32::from(!batches.insert(&batch.batch_id));
                for pickup in batch.pickups.iter().filter(|_| *count > 0) {
                    assert!(counted.insert((runs[&batch.credential], &pickup.pickup_id)));
                    *points.entry(batch.epoch).or_insert(0) += pickup.base_points;
                }
            }
            Fact::Broadcast(snapshot) => {
                assert!(snapshot.progress <= *points.get(&snapshot.progress_epoch).unwrap_or(&0));
                assert!(snapshot.version >= newest.0 && snapshot.progress_epoch >= newest.1);
                newest = (snapshot.version, snapshot.progress_epoch);
            }
            _ => {}
        }
    }
    assert!(counted.len() > 100 && repeats > 20 && newest.1 >= 2, "{repeats} repeats, {newest:?}");
}

fn each_acknowledged_score_is_stored_exactly_once(world: &World) {
    let mut stored = BTreeMap::new();
    let mut reported = BTreeMap::new();
    let mut pending = BTreeSet::new();
    let mut shown = None;
    for fact in &world.facts {
        match fact {
            Fact::Finished(id, score) => drop(reported.entry(id).or_insert(*score)),
            Fact::Stored(result) => assert_eq!(stored.insert(&result.run_id, result.score), None),
            Fact::Told(Effect::Status { status, .. }) => match (&status.run_id, status.run_state) {
                (Some(id), RunState::Pending) => drop(pending.insert(id)),
                (Some(id), RunState::Submitted) => {
                    assert_eq!(stored.get(id), Some(&reported[id]));
                    pending.remove(id);
                }
                (_, state) => assert_ne!(state, RunState::Rejected),
            },
            Fact::Broadcast(snapshot) => shown = Some(snapshot),
            _ => {}
        }
    }
    assert!(stored.len() > 500 && pending.is_empty(), "{} stored, {pending:?}", stored.len());
    assert!(world.devices.iter().all(|d| d.client.status().connection == Connection::Online));

    let mut ranked: Vec<_> = world.results.iter().collect();
    ranked.sort_by_key(|result| std::cmp::Reverse(result.score));
    let mut players = BTreeSet::new();
    ranked.retain(|result| players.insert(result.player));
    let expected: Vec<_> = ranked.iter().take(10).map(|r| (r.player.nickname(), r.score)).collect();
    let entries = &shown.unwrap().leaderboards[0].entries;
    assert_eq!(entries.iter().map(|e| (e.nickname.clone(), e.score)).collect::<Vec<_>>(), expected);
}

#[test]
fn a_score_that_storage_never_takes_is_given_up_with_a_code() {
    let mut world = World::new(3, 2, 0.0);
    world.is_calm = true;
    world.run(1);
    world.keeps_playing = true;
    world.stall_storage(600);
    world.run(30);
    world.keeps_playing = false;
    world.run(560);
    let codes: Vec<_> = (world.facts.iter())
        .filter_map(|fact| match fact {
            Fact::Told(Effect::Status { status, code }) => Some((status.run_state, *code)),
            _ => None,
        })
        .collect();
    assert!(codes.contains(&(RunState::Rejected, Some(Code::RetriesExhausted))));
    assert!(codes.iter().all(|(state, _)| *state != RunState::Submitted));
}
