//! Bullets, knock-outs and coming back.

use arena::*;
use shindig_core::{Seat, Viewer};
use shindig_physics::Vec2;

use crate::play::*;

const FULL: u8 = BUILDS[0].health;

#[test]
fn the_shortest_tap_fires_one_shot_where_it_was_aimed() {
    let mut game = face_off(100.0);
    steer(&mut game, 0, FIRE_DOWN);
    steer(&mut game, 0, STILL);
    wait(&mut game, 30);
    assert_eq!((game.game().shots, fighter(&game, 1).health), (1, FULL - 1));
}

#[test]
fn tapping_fires_no_faster_than_holding() {
    let mut game = begun();
    steer(&mut game, 0, FIRE_DOWN);
    for _ in 0..10 * RELOAD_TICKS {
        steer(&mut game, 1, FIRE_DOWN);
        steer(&mut game, 1, STILL);
        wait(&mut game, 1);
    }
    assert_eq!(game.game().shots, 20);
}

#[test]
fn a_wall_stops_bullets() {
    let (mut game, wall) = across_a_wall();
    steer(&mut game, 0, FIRE_RIGHT);
    for _ in 0..60 {
        wait(&mut game, 1);
        assert!(game.game().bullets.iter().all(|bullet| bullet.position.x <= wall.x.into()));
    }
    assert_eq!((game.game().shots, fighter(&game, 1).health), (10, FULL));
}

#[test]
fn a_bullet_of_any_speed_hits_only_the_first_enemy_on_its_path() {
    for speed in [1.0, 9.0, 33.0, 170.0, 5000.0] {
        let mut game = face_off(300.0);
        let nearer = on_the_street(&game, 200.0);
        put(&mut game, 3, nearer);
        let bullet = Bullet {
            key: 0,
            owner: Seat(0),
            team: fighter(&game, 0).team,
            position: fighter(&game, 0).position,
            velocity: Vec2::Y * speed,
            ticks_left: 600.0 / speed,
            damage: 1,
        };
        game.game_mut().bullets.push(bullet);
        wait(&mut game, 200);
        let health = [1, 3].map(|seat| fighter(&game, seat).health);
        assert_eq!(health, [FULL, BUILDS[1].health - 1], "at {speed}");
    }
}

#[test]
fn a_bullet_passes_through_a_teammate() {
    let mut game = face_off(200.0);
    let between = on_the_street(&game, 100.0);
    put(&mut game, 2, between);
    shoot(&mut game, 0, FIRE_DOWN);
    assert_eq!([1, 2].map(|seat| fighter(&game, seat).health), [FULL - 1, BUILDS[1].health]);
}

#[test]
fn a_bullet_moves_by_whole_units_in_each_frame() {
    for aim_x in -MAX_AIM..=MAX_AIM {
        let mut game = face_off(600.0);
        steer(&mut game, 0, Heading { aim_x, ..FIRE_DOWN });
        wait(&mut game, 1);
        let flight = game.game().bullets[0].velocity * TICKS_PER_FRAME as f32;
        assert_eq!(flight, flight.round());
        assert!(flight.angle_to(Vec2::new(aim_x.into(), 20.0)).abs() < 0.04);
    }
}

#[test]
fn a_knock_out_scores_and_is_told_to_the_two_and_to_the_watchers() {
    let mut game = face_off(100.0);
    knock_out(&mut game);
    let public = frame(&game, shindig_core::Group::Everyone);
    assert_eq!((public.world(), public.seat(Seat(0))), (Some([1.0, 0.0]), Some([1.0])));

    let [(to, event)] = &Vec::from_iter(game.take_events())[..] else { panic!("one event") };
    assert_eq!(*event, Event::KnockOut { seat: Seat(1), by: Seat(0) });
    let [first, second] = [0, 1].map(|seat| Viewer::Player(Seat(seat)));
    assert_eq!(Vec::from_iter(to.viewers(4)), [first, second, Viewer::Audience, Viewer::Spectator]);
}

#[test]
fn a_fallen_fighter_waits_and_comes_back_whole_and_briefly_shielded() {
    let mut game = face_off(100.0);
    let place = fighter(&game, 1).position;
    knock_out(&mut game);
    let shots = game.game().shots;
    steer(&mut game, 1, Heading { dx: 1, ..FIRE_DOWN });
    wait(&mut game, RESPAWN_TICKS - 1);
    assert_eq!((fighter(&game, 1).position, game.game().shots), (place, shots));
    let (_, fallen) = frame(&game, BLUE).entities::<Fallen>().next().unwrap();
    assert_eq!((fallen.seat, fallen.seconds), (1, 1));

    steer(&mut game, 1, STILL);
    wait(&mut game, 1);
    assert!(fighter(&game, 1).position.x > place.x, "Blue enters on the right");
    put(&mut game, 1, place);
    shoot(&mut game, 0, FIRE_DOWN);
    assert_eq!(fighter(&game, 1).health, FULL);
    wait(&mut game, SHIELD_TICKS);
    shoot(&mut game, 0, FIRE_DOWN);
    assert_eq!(fighter(&game, 1).health, FULL - 1);
}
