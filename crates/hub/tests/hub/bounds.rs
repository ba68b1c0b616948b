//! Bad clients, and limits on everything that they can make grow.

use std::alloc::System;
use std::sync::PoisonError;

use serde_json::json;
use shindig_hub::HubConfig;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use crate::world::*;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn live_bytes() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

#[test]
fn abandoned_joins_leave_nothing_behind() {
    abandon_joins(5);
}

#[test]
#[ignore = "takes half a minute"]
fn at_full_size_abandoned_joins_leave_nothing_behind() {
    abandon_joins(100);
}

fn abandon_joins(thousands: usize) {
    let _alone = PROCESS.write().unwrap_or_else(PoisonError::into_inner);
    let mut world = World::empty(0, HubConfig::default());
    let mut warm = 0;
    for batch in 0..thousands {
        for join in 0..1000 {
            if join % 4 == 0 {
                world.open_room();
            }
            let phone = match join % 4 {
                0 => world.open("never says hello"),
                1 => world.hello("has no name", json!({ "join": {} })),
                2 => world.join("goes quiet"),
                _ => world.join("hangs up"),
            };
            world[phone].is_asleep = true;
            if join % 4 == 3 {
                world.hang_up(phone);
            }
            world.wait(300);
        }
        world.wait(12_000 + 30 * 60_000);
        let hub = &world.hub;
        assert_eq!((hub.codes().len(), hub.connection_count(), hub.deadline()), (0, 0, None));
        world.forget_phones(0);
        if batch == 0 {
            warm = live_bytes();
        }
    }
    assert!(live_bytes() < warm + 100_000, "{warm} bytes grew to {}", live_bytes());
}

#[test]
fn a_room_that_people_pass_through_does_not_grow() {
    let mut world = World::party();
    let sizes = [(); 2].map(|()| {
        for _ in 0..200 {
            let phone =
                world.hello(&format!("{}", world.now().0), json!({ "join": { "name": "Di" } }));
            world.command(phone, json!({ "type": "leave" }));
            world.wait(1);
        }
        serde_json::to_string(&world.saved).unwrap().len()
    });
    assert!(sizes[1] <= sizes[0] + 10, "{sizes:?}");
}

#[test]
fn a_client_that_stops_reading_is_sent_nothing_and_then_the_present() {
    let mut world = World::party();
    world.play(ANA, "action", json!({}));
    world.wait(100);
    let bo = world[BO].id.unwrap();
    let heard = world[BO].heard.len();
    world.hub.set_stalled(world.now(), bo, true);
    for _ in 0..10 {
        world.input(CY, json!({ "steer": 1 }));
        world.command(CY, json!({ "type": "chat", "text": "hello?" }));
        world.wait(400);
    }
    assert_eq!((world[BO].heard.len(), world[CY].frame.values[0]), (heard, 123));
    world.hub.set_stalled(world.now(), bo, false);
    world.settle();
    assert_eq!(world[BO].heard.len(), heard + 2);
    let [bo, cy] = [BO, CY].map(|phone| &world[phone]);
    assert_eq!((&bo.room, &bo.frame), (&cy.room, &cy.frame));
}

#[test]
fn a_client_that_reads_nothing_takes_no_memory_however_much_it_misses() {
    let _alone = PROCESS.write().unwrap_or_else(PoisonError::into_inner);
    let mut world = World::empty(0, HubConfig::default());
    ["Ana", "Bo", "Cy"].into_iter().for_each(|name| _ = world.join(name));
    world.play(ANA, "action", json!({}));
    world.hub.set_stalled(world.now(), world[BO].id.unwrap(), true);
    let [early, late] = [20, 200].map(|changes| {
        for change in 0..changes {
            world.command(ANA, json!({ "type": "lock", "locked": change % 2 == 0 }));
            world.input(CY, json!({ "steer": change % 3 }));
            world.wait(50);
        }
        [ANA, CY].into_iter().for_each(|phone| world[phone].heard = Vec::new());
        world.journal = String::new();
        live_bytes()
    });
    assert!(!world[BO].is_closed && world[CY].frame.values[0] == 330);
    assert!(late < early + 4096, "{early} bytes grew to {late}");
}

#[test]
fn a_client_that_writes_but_never_reads_is_dropped() {
    let mut world = World::party();
    let bo = world[BO].id.unwrap();
    world.hub.set_stalled(world.now(), bo, true);
    for _ in 0..12 {
        world.say(BO, r#"{"ping":0}"#);
        world.wait(1000);
    }
    assert_eq!(world[BO].codes("bye"), ["TIMED_OUT"]);
}

#[test]
fn a_flood_closes_the_connection_but_busy_steering_does_not() {
    let mut world = World::party();
    world.play(ANA, "action", json!({}));
    for _ in 0..2000 {
        world.input(BO, json!({ "steer": 1 }));
        world.wait(5);
    }
    (0..100).for_each(|_| world.input(CY, json!({ "jot": "spam" })));
    assert_eq!([BO, CY].map(|phone| world[phone].codes("bye").concat()), ["", "FLOODING"]);
}

#[test]
fn a_malformed_message_is_refused_briefly_and_the_connection_stays() {
    let mut world = World::party();
    let long = json!({ "seq": 3, "command": { "type": "x".repeat(10_000) } }).to_string();
    let texts = ["", "{}", r#"{"seq":-1}"#, r#"{"seq":1}"#, r#"{"seq":2,"input":1,"command":1}"#];
    texts.into_iter().for_each(|text| world.say(BO, text));
    assert_eq!(world[BO].codes("refused"), ["MALFORMED_MESSAGE"; 5]);
    world.say(BO, &long);
    assert_eq!(world[BO].codes("refused")[5], "INVALID_COMMAND");
    assert!(!world[BO].is_closed && world[BO].heard.last().unwrap().1.len() < 500);
}

#[test]
fn a_first_message_that_is_not_a_current_hello_closes_the_connection() {
    let mut world = World::party();
    let rude = world.open("Di");
    world.say(rude, r#"{"seq":1,"command":{"type":"start"}}"#);
    let stale =
        [json!({ "protocol": 2 }), json!({ "assets": "old" })].map(|it| world.hello("Di", it));
    let goodbyes = [rude, stale[0], stale[1]].map(|phone| world[phone].codes("bye").concat());
    assert_eq!(goodbyes, ["MALFORMED_MESSAGE", "STALE_CLIENT", "STALE_CLIENT"]);
}

#[test]
fn silent_strangers_cannot_keep_a_member_out() {
    let mut world = World::party();
    world.hang_up(BO);
    let free = world.hub.config().connections_per_room - 2;
    (0..free).for_each(|number| _ = world.open(&number.to_string()));
    let now = world.now();
    let code = world.code;
    assert_eq!(world.hub.open(now, code, "Di".into()).unwrap_err().code, "ROOM_FULL");
    world.join("Bo");
    world.wait(12_000);
    assert!(world.is_online(1) && world.hub.connection_count() == 3);
}

#[test]
fn a_member_may_reconnect_twice_a_second_for_ever_but_not_in_a_flood() {
    let mut world = World::party();
    for _ in 0..200 {
        world.join("Bo");
        world.wait(500);
    }
    let last = (0..40).map(|_| world.join("Bo")).last().unwrap();
    let now = world.now();
    let code = world.code;
    assert_eq!(world.hub.open(now, code, "Bo".into()).unwrap_err().code, "FLOODING");
    assert!(!world[last].is_closed && world.is_online(1));
    world.join("Cy");
    world.wait(500);
    world.join("Bo");
}

#[test]
fn a_room_is_not_saved_over_and_over_while_storage_is_busy_with_it() {
    let mut world = World::party();
    world.storage_is_slow = true;
    for turn in 0..50 {
        world.command(ANA, json!({ "type": "lock", "locked": turn % 2 == 0 }));
        world.wait(4);
    }
    assert_eq!(world.uncommitted.len(), 3);
    world.commit(3);
    world.settle();
    assert_eq!(world[ANA].all("ack").pop().unwrap(), 50);
}
