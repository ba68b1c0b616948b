//! Which levels load, and which a match plays.

use std::sync::Arc;

use serde_json::{Value, json};
use shindig_core::{Match, Pack, Registry, Setup};
use shindig_pixel_pushers::{Level, PixelPushers};

use crate::arena::{level, players, wall};

/// One field of each level that a match will play.
fn dealt(setup: Setup, pack: Pack<Level>, field: &str) -> Value {
    let log = Match::<PixelPushers>::with_pack(setup, Arc::new(pack)).unwrap().log();
    log.initial_state["layouts"].as_array().unwrap().iter().map(|one| one[field].clone()).collect()
}

fn built_in() -> Pack<Level> {
    Pack::built_in().unwrap()
}

#[test]
fn six_levels_of_each_tier_ship_with_eight_starts_each() {
    let pack = built_in();
    for tier in ["easy", "medium", "hard"] {
        assert_eq!(pack.iter().filter(|level| json!(level.difficulty) == tier).count(), 6);
    }
    assert!(pack.iter().all(|level| level.player_start_positions.len() == 8));
}

#[test]
fn levels_get_harder() {
    let tiers = |count| dealt(players(2).set("totalLevels", count), built_in(), "difficulty");
    assert_eq!(tiers(2), json!(["easy", "medium"]));
    assert_eq!(tiers(3), json!(["easy", "medium", "hard"]));
    assert_eq!(tiers(4), json!(["easy", "medium", "medium", "hard"]));
    assert_eq!(tiers(5), json!(["easy", "medium", "medium", "hard", "hard"]));
}

#[test]
fn a_party_meets_every_level_before_any_comes_again() {
    let mut setup = players(2);
    for _ in 0..6 {
        for id in dealt(setup.clone(), built_in(), "id").as_array().unwrap() {
            let id = id.as_str().unwrap().to_owned();
            assert!(!setup.past.recent.contains(&id));
            setup.past.recent.push(id);
        }
    }
}

#[test]
fn the_hosts_levels_are_played_first_and_those_left_out_are_named() {
    let entry = |tier| level(json!({ "id": tier, "name": tier, "difficulty": tier }));
    let ours = json!(["easy", "medium", "hard"].map(entry)).to_string();
    let pack = built_in().extended(&ours).unwrap().pack;
    assert_eq!(dealt(players(2), pack, "id"), json!(["easy", "medium", "hard"]));

    let registry = Registry::new().with::<PixelPushers>();
    let game = registry.get("pixel-pushers").unwrap().with_more(&ours).unwrap().pack;
    let notes = |count| game.review_pack(&players(2).set("totalLevels", count));
    assert_eq!(notes(3), []);
    assert!(notes(2)[0].text.ends_with("these are left out: \"hard\"."));
}

#[test]
fn an_empty_tier_borrows_from_the_nearest() {
    let tiers = ["easy", "easy", "easy", "medium", "medium"];
    let entry =
        |(id, tier): (usize, &str)| level(json!({ "id": id.to_string(), "difficulty": tier }));
    let levels: Value = tiers.into_iter().enumerate().map(entry).collect();
    let pack = Pack::load(&levels.to_string()).unwrap().pack;
    assert_eq!(dealt(players(2), pack, "difficulty"), json!(["easy", "medium", "medium"]));
}

#[test]
fn a_bad_level_is_skipped_and_its_field_named() {
    let waypoint = |x, order| json!({ "x": x, "y": 100, "order": order });
    let cases = [
        ("name", json!({ "name": " " })),
        ("name", json!({ "name": "x".repeat(101) })),
        ("difficulty", json!({ "difficulty": "brutal" })),
        ("walls", json!({ "walls": vec![wall(0.0, 0.0, 1.0, 1.0); 601] })),
        ("walls[0]", json!({ "walls": [wall(0.0, 0.0, 0.0, 10.0)] })),
        ("walls[0]", json!({ "walls": [{ "x": 1e39, "y": 0, "width": 1, "height": 1 }] })),
        ("ballStart", json!({ "walls": [wall(315.0, 0.0, 1.0, 400.0)] })),
        ("ballStart", json!({ "ballStart": { "x": 590, "y": 200 } })),
        ("goalZone", json!({ "goalZone": wall(700.0, 0.0, 50.0, 50.0) })),
        ("goalZone", json!({ "walls": [wall(500.0, 300.0, 100.0, 100.0)] })),
        ("waypoints", json!({ "waypoints": (1..=51).map(|n| waypoint(9, n)).collect::<Value>() })),
        ("waypoints[0]", json!({ "waypoints": [waypoint(-5, 1)] })),
        ("waypoints[0]", json!({ "waypoints": [waypoint(9, 0)] })),
        ("waypoints[0]", json!({ "waypoints": [waypoint(9, 1), waypoint(99, 1)] })),
        (
            "waypoints[0]",
            json!({ "waypoints": [waypoint(400, 1)], "walls": [wall(390.0, 90.0, 20.0, 20.0)] }),
        ),
        ("playerStartPositions[1]", json!({ "walls": [wall(40.0, 90.0, 20.0, 20.0)] })),
    ];
    for (field, changes) in cases {
        let text = json!([level(json!({ "id": "good" })), level(changes)]).to_string();
        let loaded = Pack::<Level>::load(&text).unwrap();
        assert_eq!(loaded.pack.len(), 1, "{field}");
        assert!(loaded.skipped[0].flaw.field.starts_with(field), "{}", loaded.skipped[0]);
    }
}
