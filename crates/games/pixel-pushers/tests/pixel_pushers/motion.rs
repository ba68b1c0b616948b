//! Headings, pushes and the rolling ball.

use serde_json::json;
use shindig_core::{AnyMatch, Frame, Millis, Seat, Setup, To};
use shindig_physics::Vec2;
use shindig_pixel_pushers::Event;

use crate::arena::{Arena, assert_near, players, wall};

#[test]
fn a_heading_holds_at_three_pixels_a_tick_whatever_its_length() {
    let mut arena = Arena::open(3);
    arena.steer(0, 1.0, 0.0);
    arena.steer(1, 0.707, 0.707);
    arena.steer(2, 0.0, 0.1);
    arena.ticks(10);
    assert_near(arena.at(0), [80.0, 50.0]);
    assert_near(arena.at(1), [71.21, 121.21]);
    assert_near(arena.at(2), [50.0, 180.0]);
}

#[test]
fn only_the_newest_heading_counts_and_a_stop_is_never_dropped() {
    let mut arena = Arena::open(2);
    (0..100).for_each(|_| arena.steer(0, 1.0, 0.0));
    arena.ticks(1);
    arena.steer(0, 0.0, 0.0);
    arena.ticks(5);
    assert_near(arena.at(0), [53.0, 50.0]);
}

#[test]
fn a_heading_sent_in_the_preview_waits_for_play() {
    let mut arena = Arena::previewing(players(2), json!({}));
    arena.steer(0, 1.0, 0.0);
    arena.wait(3000);
    assert_near(arena.at(0), [50.0, 50.0]);
    arena.wait(1000);
    assert_near(arena.at(0), [140.0, 50.0]);
}

#[test]
fn a_bad_heading_is_refused_and_changes_nothing() {
    let mut arena = Arena::open(2);
    let before = arena.checksum();
    let parts = ["2", "-1.5", "1e39", "-1e39", "1e999", "null", "\"1\"", "1,\"speed\":9"];
    for part in parts {
        let input = format!(r#"{{"type":"PP_MOVE","dy":0,"dx":{part}}}"#);
        let refusal = arena.input_json(Millis::ZERO, Seat(0), &input).unwrap_err();
        assert_eq!(refusal.code, "INVALID_INPUT", "{input}");
    }
    let input = shindig_pixel_pushers::Input::Move { dx: 0.0, dy: f32::NAN };
    assert!(arena.input(Millis::ZERO, Seat(0), input).is_err());
    assert_eq!(arena.checksum(), before);
}

#[test]
fn a_vanishing_heading_is_a_stop() {
    let mut arena = Arena::open(2);
    arena.steer(0, 4e-23, 0.0);
    arena.ticks(5);
    assert_near(arena.at(0), [50.0, 50.0]);
}

#[test]
fn a_pusher_stops_at_walls_and_edges_and_slides_along_them() {
    let mut arena = Arena::playing(players(2), json!({ "walls": [wall(100.0, 0.0, 1.0, 400.0)] }));
    arena.steer(0, 1.0, 0.0);
    arena.steer(1, -1.0, -1.0);
    arena.wait(3000);
    assert_near(arena.at(0), [85.0, 50.0]);
    assert_near(arena.at(1), [15.0, 15.0]);
}

#[test]
fn pushers_pass_through_each_other() {
    let mut arena = Arena::open(2);
    arena.steer(0, 0.0, 1.0);
    arena.wait(1000);
    assert_near(arena.at(0), [50.0, 140.0]);
    assert_near(arena.at(1), [50.0, 100.0]);
}

#[test]
fn a_push_is_four_fifths_of_the_overlap() {
    let mut arena = Arena::open(2);
    arena.put(1, [267.0, 200.0]);
    arena.step_right(1);
    assert_near(arena.ball().velocity, [4.0 * 0.97, 0.0]);
    assert_near(arena.ball().position, [309.0, 200.0]);
    assert_eq!(arena.events(), [Event::Push { seat: Seat(1), impulse: [4, 0] }]);
    assert_eq!(arena.pushes(), [0, 1]);
}

#[test]
fn a_ball_that_bumps_someone_who_stands_still_is_not_their_push() {
    for (version, pushes) in [(2, 1), (3, 0)] {
        let setup = Setup { rules_version: Some(version), ..players(2) };
        let mut arena = Arena::playing(setup, json!({}));
        arena.put(0, [250.0, 200.0]);
        arena.put_ball([300.0, 200.0], [-5.0, 0.0]);
        arena.ticks(9);
        assert!(arena.ball().position.x > 280.0, "they stop it");
        assert_eq!(arena.pushes(), [pushes, 0]);
        assert_eq!(arena.events().len(), pushes as usize);
    }
}

#[test]
fn steady_contact_counts_once_in_ten_ticks() {
    let mut arena = Arena::open(2);
    arena.steer(0, 1.0, 0.0);
    for _ in 0..30 {
        arena.put(0, [264.0, 200.0]);
        arena.roll_to([300.0, 200.0]);
    }
    assert_eq!(arena.pushes(), [3, 0]);
}

#[test]
fn a_pinned_ball_stops_the_pusher_and_earns_no_pushes() {
    let mut arena = Arena::playing(players(2), json!({ "walls": [wall(320.0, 0.0, 20.0, 400.0)] }));
    arena.put(0, [250.0, 200.0]);
    arena.steer(0, 1.0, 0.0);
    arena.wait(5000);
    assert_near(arena.ball().position, [300.0, 200.0]);
    assert_near(arena.at(0), [265.0, 200.0]);
    assert_eq!(arena.pushes(), [0, 0]);
}

#[test]
fn the_ball_is_capped_before_it_moves_then_slows_and_stops() {
    let mut arena = Arena::open(2);
    arena.put_ball([100.0, 300.0], [50.0, 0.0]);
    arena.ticks(1);
    assert_near(arena.ball().position, [108.0, 300.0]);
    assert_near(arena.ball().velocity, [7.76, 0.0]);
    arena.wait(8000);
    assert_eq!(arena.ball().velocity, Vec2::ZERO);
}

#[test]
fn a_bounce_keeps_three_fifths_of_the_speed_into_the_wall() {
    let mut arena = Arena::open(2);
    arena.put_ball([578.0, 100.0], [5.0, 1.0]);
    arena.ticks(1);
    assert_near(arena.ball().velocity, [-3.0 * 0.97, 0.97]);
    assert_near(arena.ball().position, [578.2, 101.0]);
}

#[test]
fn a_pusher_on_the_balls_very_centre_gives_a_finite_push() {
    let mut arena = Arena::open(2);
    arena.put(0, [300.0, 200.0]);
    arena.ticks(1);
    assert_near(arena.ball().position, [316.0, 200.0]);
}

#[test]
fn seat_order_gives_no_advantage() {
    let places = [[268.3, 203.7], [329.9, 187.1], [303.3, 231.7], [281.1, 177.7]];
    let play = |first: u8| {
        let mut arena = Arena::open(4);
        let seats = [0, 1, 2, 3].map(|role| (role + first) % 4);
        for (seat, [x, y]) in seats.into_iter().zip(places) {
            arena.put(seat, [x, y]);
            arena.steer(seat, (300.0 - x) / 40.0, (200.0 - y) / 40.0);
        }
        arena.wait(2000);
        (arena.ball(), seats.map(|seat| (arena.at(seat), arena.pushes()[usize::from(seat)])))
    };
    assert!(play(0).1.iter().all(|&(_, pushes)| pushes > 0));
    (1..4).for_each(|first| assert_eq!(play(first), play(0)));
}

#[test]
fn a_second_of_play_is_fifteen_frames_and_no_views() {
    let mut arena = Arena::open(2);
    let mut frame = Frame::default();
    let mut frames = 0;
    arena.take_frame(&mut frame);
    arena.take_redraw();
    arena.steer(0, 1.0, 0.0);
    for _ in 0..1000 {
        arena.wait(1);
        frames += u32::from(arena.take_frame(&mut frame));
    }
    assert_eq!((frames, arena.take_redraw()), (15, To::NOBODY));
    assert_eq!(frame.world(), Some([300.0, 200.0, 0.0, 0.0]));
    assert_eq!(frame.seat(Seat(0)), Some([140.0, 50.0]));
}

#[test]
fn a_repeated_heading_is_accepted_and_not_journalled() {
    let mut arena = Arena::open(2);
    [1.0, 1.0, 0.5, -1.0, -1.0, 1.0].into_iter().for_each(|dx| arena.steer(0, dx, 0.0));
    assert_eq!(arena.0.take_journal().matches("PP_MOVE").count(), 3);
}
