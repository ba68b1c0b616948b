//! One controller for each seat, whatever its sockets and tabs do.

use serde_json::json;
use shindig_hub::HubConfig;

use crate::world::*;

fn in_a_match(game: &str) -> World {
    let mut world = World::party();
    world.play(ANA, game, json!({}));
    world
}

#[test]
fn a_reconnect_that_beats_the_drop_gets_in_and_the_late_close_leaves_it_online() {
    let mut world = in_a_match("plain");
    let bo = world.hello("Bo", json!({ "resuming": true }));
    world.wait(20_000);
    assert!(world[BO].is_closed && world.is_online(1));
    assert_eq!(
        (&world[bo].you["seat"], &world[bo].all("welcome")[0]["epoch"]),
        (&json!(1), &json!(2))
    );
    assert!(!world.journal.contains("disconnect"));
}

#[test]
fn of_two_tabs_the_newer_wins_and_the_older_is_told_why() {
    let mut world = in_a_match("plain");
    let newer = world.open("Bo");
    let hello = json!({ "protocol": 1, "tab": 2, "join": {} });
    world.say(newer, &json!({ "hello": hello }).to_string());
    world.resend(BO, 1, &json!({ "answer": 1 }));
    assert_eq!(world[BO].codes("bye"), ["REPLACED"]);
    assert_eq!(world[newer].view["answered"], 0, "the older tab no longer plays");

    let older = world.hello("Bo", json!({ "resuming": true }));
    assert_eq!(world[older].codes("bye"), ["REPLACED"]);
    assert!(!world[newer].is_closed);
    world.join("Bo");
    assert_eq!(world[newer].codes("bye"), ["REPLACED"], "a person can choose the older tab");
}

#[test]
fn an_older_tab_cannot_take_the_seat_while_the_newer_is_offline() {
    let mut world = in_a_match("plain");
    world.hang_up(BO);
    let newer = world.hello("Bo", json!({ "tab": 2 }));
    world.hang_up(newer);
    let older = world.hello("Bo", json!({ "resuming": true }));
    assert!(world[older].codes("bye") == ["REPLACED"] && !world.is_online(1));
    world.hello("Bo", json!({ "tab": 2, "resuming": true }));
    assert!(world.is_online(1));
}

#[test]
fn ones_own_name_is_not_taken_after_a_reload() {
    let mut world = in_a_match("plain");
    world.hang_up(BO);
    let bo = world.hello("Bo", json!({ "tab": 9 }));
    assert_eq!(world[bo].you, world[BO].you);
    assert_eq!(world[bo].room["members"], world[BO].room["members"]);
}

#[test]
fn leaving_or_being_kicked_closes_the_connection_with_the_reason() {
    let mut world = in_a_match("plain");
    world.send(BO, "command", json!({ "type": "leave" }));
    world.command(ANA, json!({ "type": "kick", "member": 3 }));
    assert_eq!([BO, CY].map(|phone| world[phone].codes("bye").concat()), ["LEFT", "KICKED"]);
    assert_eq!(world.hub.connection_count(), 1);
}

#[test]
fn a_tab_that_missed_its_goodbye_hears_it_instead_of_coming_back_as_someone_new() {
    let mut world = World::party();
    let resume = json!({ "hello": { "protocol": 1, "resuming": true, "join": { "name": "Bo" } } });
    let at_once = world.open("Bo");
    world.send(BO, "command", json!({ "type": "leave" }));
    world.say(at_once, &resume.to_string());
    world.settle();
    world.crash();
    let later = world.hello("Bo", json!({ "resuming": true }));
    assert_eq!([at_once, later].map(|phone| world[phone].codes("bye").concat()), ["LEFT"; 2]);

    world.join("Bo");
    let rejoined = world.hello("Bo", json!({ "resuming": true }));
    assert_eq!(world[rejoined].you["member"], 2);
}

#[test]
fn a_device_whose_place_was_given_away_is_told_so_but_a_screen_comes_back() {
    let mut world = World::party();
    let screen = json!({ "resuming": true, "join": { "role": "screen" } });
    let tv = world.hello("TV", screen.clone());
    world.command(BO, json!({ "type": "chat", "text": "hi" }));
    [tv, BO].into_iter().for_each(|phone| world.hang_up(phone));
    world.command(ANA, json!({ "type": "giveBack", "from": 2, "to": 3 }));
    let bo = world.hello("Bo", json!({ "resuming": true }));
    let tv = world.hello("TV", screen);
    assert_eq!(world[bo].codes("bye"), ["REPLACED"]);
    assert!(!world[tv].is_closed);
}

#[test]
fn snapshot_plus_deltas_is_a_fresh_view_for_someone_who_joins_at_any_tick() {
    let mut config = HubConfig::default();
    config.reconnects.burst = 1000;
    let mut world = World::party_under(config);
    let tv = world.hello("TV", json!({ "join": { "role": "screen" } }));
    world.play(ANA, "action", json!({ "seconds": 10 }));
    let mut cy = CY;
    for tick in 0..320 {
        world.input(BO, json!({ "steer": tick % 7 - 3 }));
        match tick % 40 {
            0 => world.input(cy, json!({ "jot": tick.to_string() })),
            10 => world.command(BO, json!({ "type": "chat", "text": "hi" })),
            _ if tick == 101 => _ = world.join("Di"),
            _ if tick == 201 => world.input(ANA, json!({ "answer": 2 })),
            _ => {}
        }
        world.wait(33);
        let screen = world.hello("TV", json!({ "tab": tick + 1, "join": { "role": "screen" } }));
        world.hang_up(screen);
        let before = std::mem::replace(&mut cy, world.join("Cy"));
        for [one, other] in [[tv, screen], [before, cy]].map(|it| it.map(|it| &world[it])) {
            assert_eq!(
                (&one.room, &one.view, &one.frame),
                (&other.room, &other.view, &other.frame)
            );
        }
        assert_eq!(world[before].you, world[cy].you);
    }
    assert_eq!(world[tv].room["phase"], "ROUND_RESULTS");
    assert_eq!((world[tv].frame.values[0], world[tv].frame.values.len()), (299, 5));
}

#[test]
fn a_new_match_starts_from_a_key_frame() {
    let mut world = in_a_match("action");
    world.wait(2000);
    world.command(ANA, json!({ "type": "abort" }));
    world.play(ANA, "action", json!({}));
    world.wait(100);
    assert_eq!(world[BO].frame.values, [3, 0, 0, 0]);
}
