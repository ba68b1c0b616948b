//! Running, and headings that are refused.

use arena::{BUILDS, FIGHTER_RADIUS, Heading};
use shindig_core::Seat;
use shindig_physics::Vec2;

use crate::play::*;

#[test]
fn each_role_runs_at_its_speed_and_no_faster_on_a_diagonal() {
    for (seat, build) in [(0, BUILDS[0]), (2, BUILDS[1])] {
        for dx in [0, 1] {
            let mut game = begun();
            let start = on_the_street(&game, 100.0);
            put(&mut game, seat, start);
            steer(&mut game, seat, Heading { dx, dy: 1, ..STILL });
            wait(&mut game, 2);
            let run = fighter(&game, seat).position - start;
            assert!((run.length() - 2.0 * build.speed).abs() < 0.2, "{run}");
            assert_eq!(run, run.round(), "a frame's run is whole, so that it is free to send");
        }
    }
}

#[test]
fn a_fighter_stops_at_a_wall_and_slides_along_it() {
    let (mut game, wall) = across_a_wall();
    steer(&mut game, 0, Heading { dx: 1, ..STILL });
    wait(&mut game, 30);
    let stop = fighter(&game, 0).position;
    assert!((f32::from(wall.x) - stop.x - FIGHTER_RADIUS).abs() < 0.1);

    steer(&mut game, 0, Heading { dx: 1, dy: 1, ..STILL });
    wait(&mut game, 10);
    assert!(fighter(&game, 0).position.abs_diff_eq(stop + Vec2::Y * 35.0, 0.1));
}

#[test]
fn nobody_runs_off_the_map() {
    let mut game = begun();
    steer(&mut game, 0, Heading { dx: -1, dy: -1, ..STILL });
    wait(&mut game, 60);
    assert!(fighter(&game, 0).position.abs_diff_eq(Vec2::splat(FIGHTER_RADIUS), 0.1));
}

#[test]
fn a_heading_out_of_range_is_refused_and_changes_nothing() {
    let mut game = begun();
    let before = game.checksum();
    let headings = [
        Heading { dx: 2, ..FIRE_DOWN },
        Heading { dy: i8::MIN, ..FIRE_DOWN },
        Heading { aim_x: 21, ..FIRE_DOWN },
        Heading { aim_y: i8::MIN, ..FIRE_DOWN },
    ];
    for heading in headings {
        assert_eq!(game.input(game.now(), Seat(0), heading).unwrap_err().code, "INVALID_INPUT");
    }
    assert_eq!(game.checksum(), before);
}
