//! Players who arrive late, drop, return and leave.

use serde_json::json;
use shindig_core::{Frame, Millis, Presence, Seat};

use crate::arena::{Arena, GOAL, assert_near, players, wall};

fn stops_the_ball(arena: &mut Arena, seat: u8) -> bool {
    let place = arena.at(seat);
    arena.put_ball([place.x + 40.0, place.y], [-5.0, 0.0]);
    arena.ticks(9);
    arena.ball().position.x > place.x + 30.0
}

#[test]
fn a_latecomer_takes_a_free_start_and_can_move_at_once() {
    let mut arena = Arena::open(2);
    let mut frame = Frame::default();
    arena.take_frame(&mut frame);
    let seat = arena.join(Millis::ZERO, "Cy").unwrap();
    assert!(arena.take_frame(&mut frame));
    assert_eq!(frame.seat(seat), Some([50.0, 150.0]));
    arena.steer(seat.0, 1.0, 0.0);
    arena.ticks(1);
    assert_near(arena.at(seat.0), [53.0, 150.0]);
    assert_eq!((&*arena.seen().players[2].name, arena.seen().players[2].color), ("Cy", 2));
}

#[test]
fn a_latecomer_is_not_put_on_the_ball() {
    let mut arena = Arena::open(2);
    arena.put_ball([50.0, 160.0], [0.0; 2]);
    arena.join(Millis::ZERO, "Cy").unwrap();
    assert!(arena.at(2).distance(arena.ball().position) >= 35.0);
}

#[test]
fn a_latecomer_shares_only_in_later_levels() {
    let mut arena = Arena::open(2);
    arena.roll_to(GOAL);
    arena.join(Millis::ZERO, "Cy").unwrap();
    arena.wait(6000);
    arena.roll_to(GOAL);
    assert_eq!(arena.scores(), [938, 938, 469]);
}

#[test]
fn without_start_positions_everyone_gets_open_ground_on_the_balls_side() {
    let walls = [wall(330.0, 0.0, 2.0, 400.0)];
    let arena = Arena::playing(players(8), json!({ "walls": walls, "playerStartPositions": [] }));
    for seat in 0..8 {
        let place = arena.at(seat);
        assert!(place.x <= 315.0 && place.distance(arena.ball().position) >= 35.0);
        assert!((0..seat).all(|other| arena.at(other).distance(place) >= 30.0));
    }
}

#[test]
fn a_dropped_player_stands_solid_for_ten_seconds_and_is_then_a_ghost() {
    let mut arena = Arena::playing(players(2).set("enablePolarityFlip", false), json!({}));
    arena.steer(0, 1.0, 0.0);
    arena.change(Seat(0), Presence::Disconnect);
    arena.wait(9000);
    assert_near(arena.at(0), [50.0, 50.0]);
    assert!(stops_the_ball(&mut arena, 0));
    arena.advance(Millis(12_999));
    assert!(!arena.seen().players[0].is_ghost);
    arena.wait(1);
    assert!(arena.seen().players[0].is_ghost);
    assert!(!stops_the_ball(&mut arena, 0));
}

#[test]
fn a_ghost_who_returns_is_solid_where_they_stood() {
    let mut arena = Arena::open(2);
    arena.put(0, [100.0, 300.0]);
    arena.change(Seat(0), Presence::Disconnect);
    arena.wait(10_500);
    arena.change(Seat(0), Presence::Reconnect);
    arena.steer(0, 1.0, 0.0);
    arena.ticks(1);
    assert_near(arena.at(0), [103.0, 300.0]);
    arena.push_once(0);
    assert_eq!(arena.pushes(), [1, 0]);
}

#[test]
fn returning_in_time_calls_off_the_ghost() {
    let mut arena = Arena::open(2);
    arena.change(Seat(0), Presence::Disconnect);
    arena.wait(5000);
    arena.change(Seat(0), Presence::Reconnect);
    arena.wait(6000);
    assert!(!arena.seen().players[0].is_ghost);
}

#[test]
fn one_who_leaves_is_a_ghost_at_once_and_scores_no_more() {
    let mut arena = Arena::open(3);
    arena.change(Seat(0), Presence::Leave);
    arena.change(Seat(1), Presence::Disconnect);
    assert!(arena.seen().players[0].is_ghost);
    arena.roll_to(GOAL);
    assert_eq!(arena.scores(), [0, 469, 469]);
}

#[test]
fn one_who_left_and_returns_is_solid_and_scores_again() {
    let mut arena = Arena::open(3);
    arena.change(Seat(0), Presence::Leave);
    assert!(arena.seen().players[0].has_left);
    arena.change(Seat(0), Presence::Reconnect);
    assert!(stops_the_ball(&mut arena, 0));
    arena.roll_to(GOAL);
    assert_eq!(arena.scores(), [469; 3]);
}

#[test]
fn newcomers_get_the_starts_of_those_who_left_up_to_the_last_seat() {
    let starts: Vec<_> = (1..=8).map(|row| json!({ "x": 50, "y": 40 * row })).collect();
    let mut arena = Arena::playing(players(8), json!({ "playerStartPositions": starts }));
    for seat in Seat::all(usize::from(Seat::LIMIT) - 8) {
        let vacated = arena.at(seat.0);
        arena.change(seat, Presence::Leave);
        let newcomer = arena.join(Millis::ZERO, "Ivy").unwrap();
        assert_eq!(arena.at(newcomer.0), vacated);
    }
    arena.roll_to(GOAL);
    arena.wait(3000);
    let mut frame = Frame::default();
    assert!(arena.take_frame(&mut frame));
    for (seat, row) in arena.players().remaining().zip(1_u8..) {
        assert_eq!(frame.seat(seat), Some([50.0, 40.0 * f32::from(row)]));
    }
}

#[test]
fn one_who_joins_after_the_last_level_has_no_rank() {
    let mut arena = Arena::playing(players(2).set("totalLevels", 2), json!({}));
    arena.roll_to(GOAL);
    arena.wait(6000);
    arena.roll_to(GOAL);
    let seat = arena.join(Millis::ZERO, "Cy").unwrap();
    arena.wait(3000);
    assert!(arena.is_over() && arena.results().of(seat).is_none());
}
