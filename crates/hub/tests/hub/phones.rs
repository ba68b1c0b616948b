//! Time: sleeping phones, stalled servers and idle players.

use serde_json::json;
use shindig_core::Millis;

use crate::world::*;

fn in_action() -> World {
    let mut world = World::party();
    world.play(ANA, "action", json!({}));
    world
}

fn ticks(world: &World, phone: usize) -> i32 {
    world[phone].frame.values[0]
}

#[test]
fn thirty_hertz_gives_1800_ticks_a_minute_however_unevenly_the_hub_runs() {
    for gaps in [&[1][..], &[4], &[7, 240, 3, 150]] {
        let mut world = in_action();
        let end = world.now() + Millis::seconds(60);
        for &gap in gaps.iter().cycle() {
            if world.now() == end {
                break;
            }
            world.freeze(gap);
            world.settle();
        }
        assert_eq!((ticks(&world, BO), world[BO].frame.at), (1800, Millis::seconds(60)));
    }
}

#[test]
fn a_server_stalled_for_twenty_seconds_does_not_fast_forward_or_drop_anyone() {
    let mut world = in_action();
    world.wait(1000);
    let times_told = world[BO].all("now").len();
    world.freeze(20_000);
    world.settle();
    assert_eq!(ticks(&world, BO), 38, "a tick and a quarter of a second are caught up");
    assert_eq!(world[BO].all("now").len(), times_told + 1, "clients hear that time slipped");
    world.wait(60_000);
    assert_eq!((ticks(&world, BO), world.hub.connection_count()), (1838, 3));
}

#[test]
fn a_dead_socket_does_not_look_alive() {
    let mut world = World::party();
    world[BO].is_asleep = true;
    world.wait(11_999);
    assert!(world.is_online(1));
    world.wait(1);
    assert!(!world.is_online(1) && world[BO].codes("bye") == ["TIMED_OUT"]);
    world.wait(600_000);
    assert!(world.is_online(2), "a quiet client that answers the heartbeat stays");
}

#[test]
fn a_locked_screen_that_missed_the_start_is_in_play_from_its_first_message() {
    let mut world = World::party();
    world[BO].is_asleep = true;
    world.wait(30_000);
    world.play(ANA, "action", json!({}));
    world.wait(5000);
    let bo = world.hello("Bo", json!({ "resuming": true }));
    let snapshot: serde_json::Value = serde_json::from_slice(&world[bo].heard[0].1).unwrap();
    assert_eq!(
        (&snapshot["room"][0]["phase"], &snapshot["you"][0]["seat"]),
        (&json!("PLAYING"), &json!(1))
    );
    assert_eq!((&snapshot["view"][0]["connected"], ticks(&world, bo)), (&json!([0, 1, 2]), 150));
}

#[test]
fn the_countdown_follows_the_rooms_clock_and_not_the_devices() {
    let mut world = World::party();
    world.wait(2000);
    world.command(ANA, json!({ "type": "start" }));
    world.wait(1000);
    world.say(BO, r#"{"ping":-300000}"#);
    assert_eq!(world[BO].all("pong").pop().unwrap(), json!({ "ping": -300_000.0, "now": 3000 }));
    assert_eq!(world[BO].room["endsAt"], 17_000);
}

#[test]
fn when_everyone_idles_and_the_host_sleeps_the_match_still_ends() {
    let mut world = World::party();
    world.command(ANA, json!({ "type": "callVote" }));
    world[ANA].is_asleep = true;
    world.wait(400_000);
    let room = &world[BO].room;
    assert_eq!(
        json!([room["phase"], room["host"], room["matchesPlayed"]]),
        json!(["WAITING", 2, 1])
    );
}

#[test]
fn a_game_that_panics_disturbs_no_other_room() {
    let mut world = in_action();
    world.open_room();
    let [di, ed] = ["Di", "Ed"].map(|name| world.join(name));
    world.play(di, "action", json!({ "fault": "wake" }));
    world.wait(1000);
    assert_eq!(world[ed].room["last"]["results"]["reason"], "GAME_ERROR");
    let before = ticks(&world, BO);
    world.wait(1000);
    assert!(before >= 30 && ticks(&world, BO) == before + 30);
}
