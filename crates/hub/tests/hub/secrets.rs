//! What a connection can learn, and what it can pass for.

use serde_json::json;
use shindig_core::Millis;

use crate::world::*;

/// Every byte, with its time, that all but Ana get while she holds the secret of `deal`.
fn overheard(deal: u8, fault: &str) -> Vec<Vec<(Millis, Vec<u8>)>> {
    let mut world = World::dealt(deal);
    let tv = world.hello("TV", json!({ "join": { "role": "screen" } }));
    world.play(ANA, "action", json!({ "seconds": 10, "fault": fault }));
    let watcher = world.hello("Di", json!({ "join": { "name": "Di", "role": "audience" } }));
    // What she does in private differs too, in content and in number.
    for note in 0..deal * 5 {
        world.input(ANA, json!({ "jot": note.to_string() }));
        world.input(ANA, json!("refused"));
    }
    world.input(ANA, json!({ "answer": deal }));
    for input in [json!({ "steer": 1 }), json!({ "answer": 1 }), json!({ "answer": 2 }), json!(0)] {
        world.input(BO, input.clone());
        world.input(watcher, input);
        world.wait(700);
    }
    let stalled = world[BO].id.unwrap();
    for is_stalled in [true, false] {
        world.hub.set_stalled(world.now(), stalled, is_stalled);
        world.wait(2000);
    }
    let again = world.join("Cy");
    world.wait(3000);
    assert!(world[ANA].view["password"].is_string() && world.finished.is_empty());
    [BO, CY, tv, watcher, again].map(|phone| world[phone].heard.clone()).into()
}

#[test]
fn a_secret_changes_no_byte_count_time_or_sequence_number_that_others_get() {
    assert!(overheard(1, "none") == overheard(2, "none"));
}

#[test]
fn a_deliberately_leaky_game_fails_the_same_comparison_for_every_viewer() {
    let one = overheard(1, "leak");
    let other = overheard(2, "leak");
    assert!(one.iter().zip(&other).all(|(one, other)| one != other));
}

#[test]
fn the_seed_and_other_peoples_identities_are_never_sent() {
    let mut world = World::party();
    let di = world.hello("cookie of Di", json!({ "join": { "name": "Di" } }));
    world.play(ANA, "plain", json!({ "seconds": 10 }));
    world.wait(10_000);
    let seed = json!(world.finished[0].header.seed);
    for (_, bytes) in [ANA, di].iter().flat_map(|&phone| &world[phone].heard) {
        let text = str::from_utf8(bytes).unwrap();
        assert!(!text.contains(seed.as_str().unwrap()) && !text.contains("cookie of"));
    }
}

#[test]
fn a_refused_hello_or_input_changes_nothing_and_the_owner_still_gets_in() {
    let saves = [false, true].map(|is_pestered| {
        let mut world = World::party();
        world.play(ANA, "action", json!({}));
        world.input(BO, json!({ "answer": 1 }));
        if is_pestered {
            for hello in
                [json!({ "protocol": 0 }), json!({ "assets": "old" }), json!({ "join": 7 })]
            {
                let refused = world.hello("Bo", hello);
                assert!(world[refused].is_closed && !world[BO].is_closed);
            }
            for input in [json!({ "answer": 2 }), json!({ "steer": 1e39 }), json!(null)] {
                world.input(BO, input);
            }
            assert_eq!(world[BO].codes("refused"), ["ANSWERED", "INVALID_INPUT", "INVALID_INPUT"]);
        }
        let bo = world.join("Bo");
        assert_eq!(world[bo].you["seat"], 1);
        world.command(ANA, json!({ "type": "endMatch" }));
        assert!(world.journal.contains("checksum"));
        world.journal
    });
    assert_eq!(saves[0], saves[1]);
}
