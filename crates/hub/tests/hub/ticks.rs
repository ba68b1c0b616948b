//! The tick at which an input applies.
//!
//! The game ticks 30 times a second, and each tick adds a seat's heading to its position. Each test
//! begins just after the frame of match time 1,000. In `batched`, the next frames are at 1,100 and so on.

use serde_json::{Value, json};

use crate::world::*;

const GAMES: [&str; 2] = ["action", "batched"];

fn playing(game: &str) -> World {
    let mut world = World::party();
    world.play(ANA, game, json!({}));
    while world[BO].frame.at.0 < 833 {
        world.wait(1);
    }
    // A late frame moves those that follow it.
    world.freeze(167);
    world.settle();
    assert_eq!(world[BO].frame.at.0, 1000);
    world
}

fn text(world: &mut World, phone: usize, tick: Option<u64>, input: &Value) -> String {
    let mut message: Value = world.draft(phone, "input", input).unwrap().parse().unwrap();
    message.as_object_mut().unwrap().extend(tick.map(|tick| ("tick".into(), tick.into())));
    message.to_string()
}

fn send(world: &mut World, phone: usize, tick: Option<u64>, input: Value) {
    if !world[phone].is_closed {
        let text = text(world, phone, tick, &input);
        world.say(phone, &text);
    }
    world.settle();
}

fn steer(world: &mut World, phone: usize, tick: Option<u64>, dx: i32) {
    send(world, phone, tick, json!({ "steer": dx }));
}

/// Waits until they are stored, and gives each input's time in the journal.
fn dates(world: &mut World) -> Vec<u64> {
    world.wait(2000);
    let lines = world.journal.lines().map(|line| line.parse::<Value>().unwrap());
    let inputs = lines.filter(|line| line["input"].is_object());
    inputs.map(|line| line["at"].as_u64().unwrap()).collect()
}

fn position(world: &World, phone: usize) -> i32 {
    world[phone].frame.values[1 + phone]
}

#[test]
fn an_input_applies_just_before_the_tick_that_it_names() {
    for game in GAMES {
        let mut world = playing(game);
        steer(&mut world, BO, Some(1266), 1);
        steer(&mut world, CY, Some(1066), 1);
        world.wait(300);
        assert_eq!([BO, CY].map(|phone| position(&world, phone)), [2, 8]);
        assert_eq!(dates(&mut world), [1065, 1265]);
    }
}

#[test]
fn no_input_is_dated_before_a_tick_that_anyone_has_seen() {
    for (game, date) in [("action", 1040), ("batched", 1000)] {
        let mut world = playing(game);
        world.wait(40);
        steer(&mut world, ANA, Some(0), 1);
        steer(&mut world, BO, Some(1000), 1);
        steer(&mut world, CY, None, 1);
        assert_eq!(dates(&mut world), [date; 3], "naming the past is as good as naming nothing");
    }
}

#[test]
fn no_input_is_dated_more_than_half_a_second_ahead() {
    for (game, tick) in [("action", 1600), ("batched", u64::MAX)] {
        let mut world = playing(game);
        steer(&mut world, BO, Some(tick), 1);
        assert_eq!(dates(&mut world), [1500]);
    }
}

#[test]
fn it_does_not_matter_when_between_two_frames_a_message_is_read() {
    let [early, middle, late] = [0, 50, 100].map(|delay| {
        let mut world = playing("batched");
        world.freeze(delay);
        for (phone, tick) in [(ANA, Some(1100)), (BO, None), (CY, Some(1066))] {
            let text = text(&mut world, phone, tick, &json!({ "steer": 1 }));
            world.say(phone, &text);
        }
        dates(&mut world)
    });
    assert_eq!([early, middle, late], [[1000, 1065, 1099]; 3]);
}

#[test]
fn nothing_else_moves_the_room_past_an_input_that_is_unread() {
    let mut world = playing("batched");
    world.storage_is_slow = true;
    world.command(ANA, json!({ "type": "chat", "text": "hello" }));
    world.wait(180);
    world.storage_is_slow = false;
    world.commit(world.uncommitted.len());
    world.hang_up(CY);
    world.join("Di");
    world.hub.with_room(world.now(), world.code, |room, now| room.advance(now)).unwrap();
    world.settle();
    steer(&mut world, BO, Some(1133), 1);
    assert_eq!(dates(&mut world), [1132]);
}

#[test]
fn a_short_tap_is_never_lost() {
    for (game, tick) in GAMES.into_iter().flat_map(|game| [(game, None), (game, Some(1066))]) {
        let mut world = playing(game);
        // The first heading of a match, and then one that is let go of again.
        for round in 0..2 {
            let before = position(&world, BO);
            let tick = tick.map(|tick| tick + round * 1000);
            steer(&mut world, BO, tick, 1);
            steer(&mut world, BO, tick, 0);
            world.wait(1000);
            assert!((1..=3).contains(&(position(&world, BO) - before)), "{game} {tick:?} {round}");
        }
    }
}

#[test]
fn a_tap_is_kept_among_other_headings() {
    let mut world = playing("batched");
    steer(&mut world, BO, None, 1);
    world.wait(100);
    for dx in [1, 0, 100, 0, 10_000, 0] {
        steer(&mut world, BO, None, dx);
    }
    world.wait(1000);
    assert_eq!(position(&world, BO), 3 + 100 + 10_000);
}

#[test]
fn a_tap_that_names_two_ticks_lasts_exactly_that_long() {
    let mut world = playing("batched");
    steer(&mut world, BO, Some(1033), 1);
    steer(&mut world, BO, Some(1066), 0);
    world.wait(1000);
    assert_eq!(position(&world, BO), 1);
}

#[test]
fn a_stream_of_headings_builds_up_no_lag_and_a_shaking_one_little() {
    for (period, latest) in [(1000, 2000), (2, 2250)] {
        let mut world = playing("batched");
        for turn in 0..100 {
            steer(&mut world, BO, None, turn % period);
            world.wait(10);
        }
        let dates = dates(&mut world);
        assert!(dates.len() == 100 && dates[99] <= latest, "{dates:?}");
    }
}

#[test]
fn messages_keep_their_senders_order_and_hold_up_nobody_else() {
    let mut world = playing("batched");
    let acks = world[BO].all("ack").len();
    send(&mut world, BO, Some(1300), json!({ "jot": "first" }));
    send(&mut world, BO, Some(1100), json!({ "jot": "second" }));
    world.command(BO, json!({ "type": "becomeHost" }));
    send(&mut world, BO, None, json!({ "jot": "third" }));
    send(&mut world, CY, None, json!({ "jot": "other" }));
    world.wait(299);
    assert_eq!(world[CY].view["notes"], json!(["other"]));
    assert_eq!((world[BO].all("ack").len(), world[BO].codes("refused").len()), (acks, 0));
    assert_eq!(world[BO].heard.last().unwrap().1[0], 0, "no frame speaks for what still waits");
    world.wait(101);
    assert_eq!(world[BO].view["notes"], json!(["first", "second", "third"]));
    assert_eq!(world[BO].codes("refused"), ["INVALID_COMMAND"]);
    assert_eq!(world[BO].all("ack").pop().unwrap(), 4);
}

#[test]
fn only_so_many_messages_and_bytes_wait() {
    let mut world = playing("batched");
    (0..70).for_each(|dx| steer(&mut world, BO, Some(1400), dx));
    assert_eq!(dates(&mut world), [[1000; 6].as_slice(), &[1399; 64]].concat());

    let mut world = playing("batched");
    (0..5).for_each(|_| send(&mut world, BO, Some(1400), json!({ "jot": "x".repeat(4000) })));
    assert_eq!(dates(&mut world), [1000, 1399, 1399, 1399, 1399]);
}

#[test]
fn naming_a_tick_does_not_get_round_the_allowance() {
    let mut world = playing("batched");
    (0..1000).for_each(|dx| steer(&mut world, BO, Some(1400), dx));
    (0..100).for_each(|_| send(&mut world, CY, Some(1400), json!({ "jot": "spam" })));
    world.wait(500);
    assert_eq!([BO, CY].map(|phone| world[phone].codes("bye").concat()), ["FLOODING"; 2]);
}

#[test]
fn an_action_that_was_waiting_when_its_connection_was_lost_applies_once() {
    let endings: [fn(&mut World); 3] = [|world| world.hang_up(BO), |_| {}, World::crash];
    for (end, is_heard) in endings.into_iter().zip([true, false, false]) {
        let mut world = playing("action");
        let jot = text(&mut world, BO, Some(1400), &json!({ "jot": "once" }));
        world.say(BO, &jot);
        world.command(ANA, json!({ "type": "chat", "text": "this is stored" }));
        end(&mut world);
        let bo = world.hello("Bo", json!({ "resuming": true }));
        assert_eq!(world[bo].all("welcome")[0]["seq"], u32::from(is_heard));
        world.say(bo, &jot);
        world.wait(600);
        assert_eq!(world[bo].view["notes"], json!(["once"]));
        assert_eq!(world[bo].all("ack"), [1]);
    }
}

#[test]
fn a_pause_holds_up_no_input() {
    let mut world = playing("batched");
    steer(&mut world, BO, None, 1);
    steer(&mut world, BO, Some(1400), 0);
    send(&mut world, BO, Some(1400), json!({ "jot": "refused" }));
    world.wait(100);
    world.command(ANA, json!({ "type": "pause", "paused": true }));
    world.wait(400);
    assert_eq!(world[BO].codes("refused"), ["PAUSED"]);
    steer(&mut world, ANA, Some(1400), 0);
    world.command(ANA, json!({ "type": "pause", "paused": false }));
    assert_eq!(world[ANA].room["match"]["paused"], Value::Null);
    assert_eq!(dates(&mut world), [1000, 1100, 1100]);
    assert_eq!(position(&world, BO), 3, "the key was released in the pause");
}

#[test]
fn only_an_input_may_name_a_tick_and_only_by_a_whole_time() {
    let mut world = playing("action");
    world.say(BO, r#"{"seq":1,"tick":1100,"command":{"type":"ready"}}"#);
    world.say(BO, r#"{"seq":2,"tick":-1,"input":{"steer":1}}"#);
    world.say(BO, r#"{"seq":3,"tick":1100.5,"input":{"steer":1}}"#);
    world.wait(100);
    assert_eq!(world[BO].codes("refused"), ["MALFORMED_MESSAGE"; 3]);
}
