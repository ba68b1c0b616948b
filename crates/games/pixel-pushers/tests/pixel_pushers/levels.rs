//! The phases of a level, its waypoints and goal, and the settings that shape them.

use serde_json::{Value, json};
use shindig_core::{Frame, Game, Millis, Seat, Settings, Viewer};
use shindig_pixel_pushers::{Event, PhaseName, PixelPushers};

use crate::arena::{Arena, GOAL, players, wall};

fn two_waypoints() -> Value {
    json!({ "waypoints": [{ "x": 400, "y": 100, "order": 2 }, { "x": 200, "y": 100, "order": 1 }] })
}

#[test]
fn the_registry_entry_has_the_games_policies() {
    let info = json!(PixelPushers::INFO);
    let keys = ["id", "minPlayers", "maxPlayers", "joinInProgressPolicy", "countsDown"];
    let expected = json!(["pixel-pushers", 2, 8, "join_immediately", true]);
    assert_eq!(json!(keys.map(|key| &info[key])), expected);
}

#[test]
fn there_are_four_settings() {
    let row = |setting| {
        let setting = json!(setting);
        json!(["key", "type", "default", "min", "max", "step"].map(|key| &setting[key]))
    };
    let rows: Value = shindig_pixel_pushers::Settings::schema().into_iter().map(row).collect();
    let expected = json!([
        ["totalLevels", "integer", 3, 2, 5, 1],
        ["activeDuration", "integer", 90, 45, 180, 15],
        ["enablePolarityFlip", "boolean", true, null, null, null],
        ["polarityInterval", "integer", 15, 8, 30, 1],
    ]);
    assert_eq!(rows, expected);
}

#[test]
fn a_match_opens_with_a_preview_that_can_be_drawn() {
    let mut arena = Arena::previewing(players(4), json!({}));
    let mut frame = Frame::default();
    let view = arena.view(Viewer::Player(Seat(2)));
    assert_eq!((view.phase, view.ends_at), (PhaseName::LevelPreview, Some(Millis(3000))));
    assert_eq!((view.level, view.total_levels, view.my_seat), (1, 3, Some(Seat(2))));
    assert_eq!(view.players.iter().map(|player| player.color).collect::<Vec<_>>(), [0, 1, 2, 3]);
    assert_eq!((arena.scores(), arena.magnet()), (vec![0; 4], None));
    assert!(matches!(arena.events()[..], [Event::LevelStart { level: 1, .. }]));
    assert!(arena.take_frame(&mut frame));
    assert_eq!(frame.world(), Some([300.0, 200.0, 0.0, 0.0]));
    assert_eq!(frame.seat(Seat(1)), Some([50.0, 100.0]));
}

#[test]
fn an_idle_match_lasts_its_levels_and_their_time() {
    for (setup, levels, seconds) in [
        (players(2), 3, 90),
        (players(2).set("totalLevels", 5), 5, 90),
        (players(2).set("activeDuration", 120), 3, 120),
    ] {
        let mut arena = Arena::playing(setup, json!({}));
        assert_eq!(arena.seen().ends_at, Some(Millis::seconds(3 + seconds)));
        arena.wait(1_000_000);
        assert_eq!(arena.seen().phase, PhaseName::GameOver);
        assert_eq!(arena.now(), Millis::seconds(levels * (3 + seconds + 2)));
        assert_eq!(arena.logged("level_failed").len(), levels as usize);
    }
}

#[test]
fn a_timeout_pays_nothing() {
    let mut arena = Arena::open(2);
    arena.push_once(0);
    arena.advance(Millis::seconds(93));
    assert_eq!(arena.events().pop(), Some(Event::LevelFailed { reason: "TIMEOUT".into() }));
    assert_eq!(arena.seen().phase, PhaseName::LevelComplete);
    assert!(!arena.seen().result.unwrap().cleared);
    assert_eq!(arena.scores(), [0, 0]);
}

#[test]
fn a_goal_on_the_last_tick_counts() {
    let mut arena = Arena::open(2);
    arena.wait(89_999);
    arena.roll_to(GOAL);
    assert_eq!(arena.seen().result.map(|end| (end.cleared, end.time_bonus)), Some((true, 0)));
}

#[test]
fn waypoints_count_only_in_order() {
    let mut arena = Arena::playing(players(2), two_waypoints());
    arena.roll_to([400.0, 100.0]);
    arena.roll_to([230.0, 100.0]);
    assert_eq!(arena.seen().waypoints_reached, 0);
    arena.roll_to([229.0, 100.0]);
    let event = Event::WaypointReached { waypoint_order: 1, next_waypoint_order: Some(2) };
    assert_eq!((arena.events(), arena.scores()), (vec![event], vec![50, 50]));
}

#[test]
fn the_goal_opens_after_the_last_waypoint() {
    let mut arena = Arena::playing(players(2), two_waypoints());
    for place in [GOAL, [200.0, 100.0], GOAL, [400.0, 100.0], GOAL] {
        assert_eq!(arena.seen().phase, PhaseName::Active);
        arena.roll_to(place);
    }
    let event =
        Event::LevelComplete { time_ms: Millis(166), waypoints_reached: 2, total_waypoints: 2 };
    assert_eq!(arena.events().pop(), Some(event));
}

#[test]
fn a_goal_is_not_scored_from_where_the_ball_would_have_gone_but_for_a_wall() {
    let walls = [wall(321.0, 0.0, 1.0, 400.0)];
    let goal = wall(305.0, 0.0, 200.0, 400.0);
    let mut arena = Arena::playing(players(2), json!({ "walls": walls, "goalZone": goal }));
    arena.put_ball([300.0, 200.0], [8.0, 0.0]);
    arena.wait(1000);
    assert_eq!(arena.seen().phase, PhaseName::Active);
}

#[test]
fn the_next_level_starts_afresh_three_seconds_after_a_goal() {
    let mut arena = Arena::open(2);
    let mut frame = Frame::default();
    arena.put(0, [400.0, 50.0]);
    arena.roll_to(GOAL);
    arena.wait(2999);
    assert_eq!(arena.seen().phase, PhaseName::LevelComplete);
    arena.take_frame(&mut frame);
    arena.wait(1);
    let view = arena.seen();
    assert_eq!((view.phase, view.level, view.result), (PhaseName::LevelPreview, 2, None));
    assert!(arena.take_frame(&mut frame));
    assert_eq!(frame.world(), Some([300.0, 200.0, 0.0, 0.0]));
    assert_eq!(frame.seat(Seat(0)), Some([50.0, 50.0]));
}

#[test]
fn nothing_is_due_once_the_match_is_over() {
    let mut arena = Arena::open(2);
    arena.wait(1_000_000);
    assert_eq!(arena.game().deadline(), None);
}
