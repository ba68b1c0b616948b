//! Warnings, flips and the magnet's pull.

use serde_json::json;
use shindig_core::{Millis, Presence, Seat, Setup};
use shindig_physics::Vec2;
use shindig_pixel_pushers::{Event, Polarity, Warning};

use crate::arena::{Arena, GOAL, assert_near, players};

/// A match in which the first flip has just happened.
fn flipped(mut arena: Arena) -> (Arena, Seat) {
    arena.wait(15_000);
    arena.events();
    let magnet = arena.magnet().unwrap();
    (arena, magnet)
}

/// When the first level's flips come, in seconds of play.
fn flip_times(setup: Setup) -> Vec<u64> {
    let mut arena = Arena::playing(setup.set("activeDuration", 45), json!({}));
    arena.wait(45_000);
    let flips = arena.logged("polarity_flip");
    flips.iter().map(|flip| flip["elapsed"].as_u64().unwrap() / 1000).collect()
}

#[test]
fn flips_follow_the_interval_from_the_start_of_play() {
    assert_eq!(flip_times(players(2)), [15, 30]);
    assert_eq!(flip_times(players(2).set("polarityInterval", 10)), [10, 20, 30, 40]);
}

#[test]
fn nobody_flips_when_flips_are_off_whatever_the_interval() {
    let off = players(2).set("enablePolarityFlip", false);
    assert!(flip_times(off.clone()).is_empty());
    assert!(flip_times(off.set("polarityInterval", 8)).is_empty());
}

#[test]
fn the_player_warned_three_seconds_before_is_the_one_who_flips() {
    for seed in 0..10 {
        let mut arena = Arena::playing(Setup::numbered(seed, 8), json!({}));
        arena.wait(11_999);
        assert_eq!(arena.seen().warning, None);
        arena.wait(1);
        let Warning { target_seat, flips_at } = arena.seen().warning.unwrap();
        assert_eq!((flips_at, arena.magnet()), (Millis(18_000), None));
        arena.wait(3000);
        let warning = Event::PolarityWarning { target_seat, seconds_until_flip: 3 };
        let flip = Event::PolarityFlip { seat: target_seat, new_polarity: Polarity::Attract };
        assert_eq!(arena.events(), [warning, flip]);
        assert_eq!((arena.magnet(), arena.seen().warning), (Some(target_seat), None));
    }
}

#[test]
fn the_magnet_pulls_by_the_inverse_square_up_to_a_limit_and_never_pushes() {
    for (distance, pull) in [(81.0, 0.0), (80.0, 0.03125), (20.0, 0.5), (5.0, 2.0), (0.0, 0.0)] {
        let (mut arena, magnet) = flipped(Arena::open(2));
        arena.put(magnet.0, [300.0 + distance, 200.0]);
        arena.ticks(1);
        assert_eq!(arena.ball().velocity, Vec2::new(pull * 0.97, 0.0), "at {distance}");
        assert_eq!(arena.pushes(), [0, 0]);
    }
}

#[test]
fn a_turn_that_leaves_the_ball_nearer_earns_the_bonus() {
    for (x, handled, points) in [(310.0, true, 50), (300.0, false, 0), (290.0, false, 0)] {
        let (mut arena, seat) = flipped(Arena::open(2));
        arena.step_right(seat.0);
        arena.put_ball([x, 200.0], [0.0; 2]);
        arena.wait(15_000);
        assert!(arena.events().contains(&Event::PolarityRestore { seat, handled }));
        assert_eq!(arena.scores()[seat.index()], points);
        assert_eq!(arena.magnet(), Some(Seat(1 - seat.0)));
    }
}

#[test]
fn a_magnet_who_never_moves_earns_nothing_from_the_ball_coming_on() {
    for (version, points) in [(2, 50), (3, 0)] {
        let setup = Setup { rules_version: Some(version), ..players(2) };
        let (mut arena, seat) = flipped(Arena::playing(setup, json!({})));
        arena.step_right(1 - seat.0);
        arena.put_ball([310.0, 200.0], [0.0; 2]);
        arena.wait(15_000);
        assert_eq!(arena.scores()[seat.index()], points);
    }
}

#[test]
fn a_magnet_who_walks_away_and_back_has_moved() {
    let (mut arena, seat) = flipped(Arena::open(2));
    let start = arena.at(seat.0);
    arena.step_right(seat.0);
    arena.put(seat.0, start.into());
    arena.roll_to(GOAL);
    assert!(arena.events().contains(&Event::PolarityRestore { seat, handled: true }));
}

#[test]
fn a_waypoint_earns_the_bonus_however_far_off_the_next_target_is() {
    let waypoints = json!({ "waypoints": [{ "x": 250, "y": 200, "order": 1 }] });
    let (mut arena, seat) = flipped(Arena::playing(players(2), waypoints));
    arena.step_right(seat.0);
    arena.roll_to([250.0, 200.0]);
    arena.wait(15_000);
    assert_eq!(arena.scores()[seat.index()], 100);
}

#[test]
fn a_goal_ends_the_turn_well() {
    let (mut arena, seat) = flipped(Arena::open(2));
    arena.step_right(seat.0);
    arena.roll_to(GOAL);
    assert!(arena.events().contains(&Event::PolarityRestore { seat, handled: true }));
    assert_eq!(arena.magnet(), None);
}

#[test]
fn a_dropped_magnet_is_replaced_once_it_is_a_ghost() {
    let (mut arena, seat) = flipped(Arena::open(2));
    arena.change(seat, Presence::Disconnect);
    arena.wait(9999);
    assert_eq!(arena.magnet(), Some(seat));
    arena.wait(1);
    assert_eq!(arena.magnet(), None);
    arena.wait(3000);
    assert_eq!(arena.magnet(), Some(Seat(1 - seat.0)));
}

#[test]
fn a_magnet_who_drops_and_returns_keeps_pulling() {
    let (mut arena, seat) = flipped(Arena::open(2));
    arena.put(seat.0, [320.0, 200.0]);
    arena.change(seat, Presence::Disconnect);
    arena.ticks(1);
    assert_near(arena.ball().velocity, [0.485, 0.0]);
    arena.change(seat, Presence::Reconnect);
    assert_eq!(arena.magnet(), Some(seat));
}

#[test]
fn if_the_warned_player_leaves_another_gets_a_full_warning() {
    let mut arena = Arena::open(3);
    arena.wait(14_000);
    let first = arena.seen().warning.unwrap().target_seat;
    arena.change(first, Presence::Leave);
    let second = arena.seen().warning.unwrap();
    assert_ne!(second.target_seat, first);
    assert_eq!(second.flips_at, arena.now() + Millis(3000));
}

#[test]
fn a_lone_player_is_not_the_magnet_twice_running() {
    let (mut arena, seat) = flipped(Arena::open(2));
    arena.change(Seat(1 - seat.0), Presence::Leave);
    arena.wait(15_000);
    assert_eq!(arena.magnet(), None);
}
