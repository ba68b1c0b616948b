use shindig_core::{AnyMatch, Frame, Match, Millis, Presence, Setup, To, Viewer};
use shindig_physics::platformer::Platform as _;
use shindig_scroll_soul::{Input, Kind, Phase, ScrollSoul};

use crate::play::{ANA, BO, FLOOR_Y, Play};

#[test]
fn players_wait_evenly_spaced_on_the_floor_for_three_seconds() {
    let mut game = Match::<ScrollSoul>::new(Setup::numbered(1, 4)).unwrap();
    let mut frame = Frame::default();
    assert!(game.take_frame(&mut frame));
    let feet: Vec<[f32; 2]> = game.players().seats().filter_map(|seat| frame.seat(seat)).collect();
    assert_eq!(feet, [50.0, 150.0, 250.0, 350.0].map(|x| [x, FLOOR_Y]));
    let view = game.view(Viewer::Audience);
    assert_eq!((view.phase, view.ends_at), (Phase::Countdown, Some(Millis(3000))));
    let step = Input::Move { dx: 1.0, jump: false };
    assert_eq!(game.input(Millis(2999), ANA, step.clone()).unwrap_err().code, "WRONG_PHASE");
    assert_eq!(game.input(Millis(3000), ANA, step), Ok(()));
}

#[test]
fn a_second_has_thirty_ticks_and_fifteen_frames() {
    let mut game = Play::of(2).game;
    let mut frame = Frame::default();
    let frames = (3001..=4000).filter(|&at| {
        game.advance(Millis(at));
        game.take_frame(&mut frame)
    });
    assert_eq!(frames.count(), 15);
    assert_eq!(frame.world(), Some([30.0, -30.25, 1.0, 105.0]));
}

#[test]
fn ticks_and_headings_leave_the_views_alone() {
    let mut play = Play::of(8);
    play.game.take_redraw();
    play.steer(ANA, 1.0, true);
    play.run(30);
    assert_eq!(play.game.take_redraw(), To::NOBODY);
}

#[test]
fn malformed_inputs_are_refused() {
    let mut game = Play::of(2).game;
    for json in [
        r#"{"type":"SC_MOVE","dx":2,"jump":false}"#,
        r#"{"type":"SC_MOVE","dx":1e39,"jump":false}"#,
        r#"{"type":"SC_MOVE","dx":1,"jump":"yes"}"#,
        r#"{"type":"SC_MOVE","dx":1,"jump":true,"y":-900}"#,
        r#"{"type":"SC_CLOSE_AD","clickPosition":{"x":340,"y":12}}"#,
        r#"{"type":"SC_CLOSE_AD","adId":"","clickPosition":{"x":340,"y":12}}"#,
        r#"{"type":"SC_CLOSE_AD","adId":"ad_1","clickPosition":{"x":1e39,"y":12}}"#,
    ] {
        assert_eq!(game.input_json(Millis(3000), ANA, json).unwrap_err().code, "INVALID_INPUT");
    }
    let json = r#"{"type":"SC_CLOSE_AD","adId":"ad_1","clickPosition":{"x":340,"y":12}}"#;
    assert_eq!(game.input_json(Millis(3000), ANA, json).unwrap_err().code, "NO_SUCH_AD");
}

#[test]
fn each_tick_uses_the_newest_heading_however_many_came() {
    let mut play = Play::of(2);
    (0..100).for_each(|_| play.steer(ANA, -1.0, false));
    play.steer(ANA, 0.5, false);
    play.steer(BO, 1.0, false);
    play.run(10);
    assert_eq!([play.feet(ANA), play.feet(BO)], [[120.0, FLOOR_Y], [340.0, FLOOR_Y]]);
}

#[test]
fn a_later_input_cannot_lose_a_jump() {
    let mut play = Play::of(2);
    play.steer(ANA, 0.0, true);
    play.steer(ANA, 0.0, false);
    play.run(20);
    assert_eq!(play.feet(ANA)[1], FLOOR_Y - 95.0);
}

#[test]
fn one_press_is_one_jump() {
    let mut play = Play::of(2);
    play.steer(ANA, 0.0, true);
    play.run(40);
    let landed = play.feet(ANA)[1];
    play.run(10);
    assert_eq!(play.feet(ANA)[1], landed);
}

#[test]
fn the_sides_wrap_around() {
    let mut play = Play::of(2);
    play.steer(ANA, -1.0, false);
    play.steer(BO, 1.0, false);
    play.run(30);
    assert_eq!([play.feet(ANA), play.feet(BO)], [[380.0, FLOOR_Y], [20.0, FLOOR_Y]]);
}

#[test]
fn a_player_lands_on_a_moving_platform_and_rides_it() {
    let mut play = Play::of(2);
    let ride = play.platforms(ANA).into_iter().find(|one| one.kind() == Kind::Moving).unwrap();
    play.place(ANA, ride.centre(0), ride.y as f32 - 1.0);
    play.run(20);
    let [x, y] = play.feet(ANA);
    assert!(y == ride.y as f32 && (x - ride.centre(20)).abs() < 4.0);
    assert!((ride.centre(20) - ride.centre(0)).abs() > 8.0);
}

#[test]
fn a_dropped_player_stops_and_carries_on_from_there_on_return() {
    let mut play = Play::of(2);
    play.steer(ANA, 1.0, false);
    play.run(10);
    play.game.presence(play.game.now(), ANA, Presence::Disconnect).unwrap();
    play.run(20);
    assert!(!play.view(Viewer::Audience).players[0].is_connected);
    play.game.presence(play.game.now(), ANA, Presence::Reconnect).unwrap();
    play.run(2);
    assert_eq!(play.feet(ANA), [140.0, FLOOR_Y]);
    play.steer(ANA, 1.0, false);
    play.run(2);
    assert_eq!(play.feet(ANA), [148.0, FLOOR_Y]);
}

#[test]
fn a_dropped_player_burns_like_anyone_and_returns_to_watch() {
    let mut play = Play::of(3);
    play.game.presence(play.game.now(), ANA, Presence::Disconnect).unwrap();
    play.burn(&[ANA]);
    play.game.presence(play.game.now(), ANA, Presence::Reconnect).unwrap();
    assert_eq!(play.send(ANA, Input::Move { dx: 1.0, jump: true }).unwrap_err().code, "ELIMINATED");
    play.run_safely(300);
    let own = play.view(Viewer::Player(ANA));
    let audience = play.view(Viewer::Audience);
    assert_eq!((own.players[0].is_alive, own.players[0].score), (false, Some(100)));
    assert_eq!((own.platforms, own.players[1].ad_stats), (audience.platforms, None));
}

#[test]
fn a_latecomer_can_only_watch() {
    assert_eq!(Play::of(2).game.join(Millis(4000), "Di").unwrap_err().code, "SPECTATE_ONLY");
}
