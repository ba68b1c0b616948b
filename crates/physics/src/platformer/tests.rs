use super::{Body, Control, Ledge, Movement, Platform};

const MOVEMENT: Movement = Movement {
    body_width: 20.0,
    run_speed: 4.0,
    jump_speed: 10.0,
    gravity: 0.5,
    max_fall_speed: 12.0,
    grace_ticks: 3,
    wrap_width: None,
};
const WRAPPING: Movement = Movement { wrap_width: Some(400.0), ..MOVEMENT };
const FLOOR: Ledge = ledge(200.0, 0.0, 400.0);
const IDLE: Control = Control { run: 0.0, jump: false, drift: 0.0 };
const JUMP: Control = Control { jump: true, ..IDLE };
const RIGHT: Control = Control { run: 1.0, ..IDLE };
const NOTHING: &[Ledge] = &[];

const fn ledge(centre: f32, top: f32, width: f32) -> Ledge {
    Ledge { centre, top, width }
}

/// A ledge that slides to the right at a steady speed.
struct Sliding(Ledge, f32);

impl Platform for Sliding {
    fn top(&self) -> f32 {
        self.0.top
    }

    fn centre(&self, tick: u32) -> f32 {
        self.0.centre + self.1 * tick as f32
    }

    fn width(&self, _: u32) -> f32 {
        self.0.width
    }
}

/// The body after each tick, with jump pressed on the ticks in `presses`.
fn path(mut body: Body, control: Control, presses: &[u32], on: &[impl Platform]) -> Vec<Body> {
    let step = |tick| {
        MOVEMENT.step(&mut body, Control { jump: presses.contains(&tick), ..control }, tick, on);
        body
    };
    (1..=60).map(step).collect()
}

fn peak(path: &[Body]) -> f32 {
    path.iter().map(|body| body.feet.y).fold(f32::MAX, f32::min)
}

#[test]
fn a_jump_rises_95_and_comes_back_to_rest() {
    let path = path(Body::standing_at(200.0, 0.0), IDLE, &[1], &[FLOOR]);
    assert_eq!(peak(&path), -95.0);
    assert_eq!((path[59].feet.y, path[59].fall_speed), (0.0, 0.0));
    assert!(path[59].is_grounded());
}

#[test]
fn there_is_no_second_jump_in_the_air() {
    let path = path(Body::standing_at(200.0, 0.0), IDLE, &[1, 2, 3, 15], &[FLOOR]);
    assert_eq!(peak(&path), -95.0);
}

#[test]
fn a_fall_stops_gaining_speed_at_the_limit() {
    let path = path(Body::in_flight(0.0, 0.0, 0.0), IDLE, &[], NOTHING);
    assert_eq!([0, 23, 59].map(|index| path[index].fall_speed), [0.5, 12.0, 12.0]);
}

#[test]
fn a_platform_is_passed_from_below_and_landed_on_from_above() {
    let path = path(Body::standing_at(200.0, 0.0), IDLE, &[1], &[FLOOR, ledge(200.0, -60.0, 60.0)]);
    assert_eq!((peak(&path), path[59].feet.y), (-95.0, -60.0));
}

#[test]
fn a_jump_counts_for_three_ticks_after_leaving_an_edge() {
    let start = Body::standing_at(0.0, 0.0);
    let ground = [ledge(0.0, 0.0, 20.0)];
    let left = path(start, RIGHT, &[], &ground).iter().position(|body| !body.is_grounded());
    let left = left.unwrap() as u32 + 1;
    let jumps = |late| peak(&path(start, RIGHT, &[left + late], &ground)) < 0.0;
    assert_eq!([1, 2, 3, 4].map(jumps), [true, true, true, false]);
}

#[test]
fn a_jump_counts_for_three_ticks_before_landing() {
    let start = Body::in_flight(200.0, -50.0, 0.0);
    let landed = path(start, IDLE, &[], &[FLOOR]).iter().position(Body::is_grounded);
    let on_time = landed.unwrap() as u32 + 2;
    let jumps = |early| peak(&path(start, IDLE, &[on_time - early], &[FLOOR])) == -95.0;
    assert_eq!([0, 1, 2, 3, 4].map(jumps), [true, true, true, true, false]);
}

#[test]
fn a_body_rides_a_moving_platform_of_any_speed() {
    for speed in [1.5, -1.5, 500.0] {
        let platform = [Sliding(ledge(0.0, 0.0, 60.0), speed)];
        let end = path(Body::standing_at(5.0, 0.0), IDLE, &[], &platform)[59];
        assert_eq!((end.feet.x, end.feet.y), (5.0 + 60.0 * speed, 0.0));
    }
}

#[test]
fn drift_does_not_pile_up() {
    let path = path(Body::standing_at(0.0, 0.0), Control { drift: 3.0, ..IDLE }, &[], &[FLOOR]);
    assert_eq!(path[59].feet.x, 180.0);
}

#[test]
fn a_platform_with_no_width_holds_nobody() {
    let mut body = Body::standing_at(0.0, 0.0);
    assert_eq!(MOVEMENT.step(&mut body, IDLE, 1, &[ledge(0.0, 0.0, 0.0)]), None);
}

#[test]
fn leaving_by_one_side_enters_by_the_other() {
    for (x, run, expected) in [(398.0, 1.0, 2.0), (1.0, -1.0, 397.0), (10.0, 301.0, 14.0)] {
        let mut body = Body::standing_at(x, 0.0);
        WRAPPING.step(&mut body, Control { run, ..IDLE }, 1, &[FLOOR]);
        assert_eq!((body.feet.x, body.is_grounded()), (expected, true));
    }
}

#[test]
fn no_speed_or_angle_falls_through_a_platform() {
    let movement = Movement { max_fall_speed: f32::MAX, ..MOVEMENT };
    for speed in [1.0, 13.0, 250.0, 1e4, 1e6] {
        for slope in [-3.0, -0.5, 0.0, 0.5, 3.0] {
            for moment in [0.0, 0.25, 0.5, 0.99] {
                let drift = speed * slope;
                let height = speed * moment;
                let mut body = Body::in_flight(-height * slope, -height, speed - movement.gravity);
                let control = Control { drift, ..IDLE };
                let landed = movement.step(&mut body, control, 1, &[ledge(0.0, 0.0, 1.0)]);
                assert_eq!((landed, body.feet.y), (Some(0), 0.0), "{speed} {slope} {moment}");
            }
        }
    }
}

#[test]
fn a_fast_body_misses_a_platform_that_only_its_end_point_is_under() {
    let mut body = Body::in_flight(-200.0, -1.0, 11.5);
    let control = Control { drift: 200.0, ..IDLE };
    assert_eq!(MOVEMENT.step(&mut body, control, 1, &[ledge(0.0, 0.0, 60.0)]), None);
}

#[test]
fn the_highest_platform_on_the_path_wins_in_any_order() {
    let high = ledge(0.0, 2.0, 60.0);
    let low = ledge(0.0, 9.0, 60.0);
    for (platforms, index) in [([high, low], 0), ([low, high], 1)] {
        let mut body = Body::in_flight(0.0, 0.0, 12.0);
        assert_eq!(MOVEMENT.step(&mut body, IDLE, 1, &platforms), Some(index));
    }
}

#[test]
fn reach_ends_at_the_height_of_a_jump() {
    let reaches = |top| MOVEMENT.can_reach(&FLOOR, &ledge(200.0, top, 60.0), 0);
    assert_eq!([-95.0, -96.0, 0.0, 500.0].map(reaches), [true, false, true, true]);
}

#[test]
fn reach_goes_round_the_side_only_where_the_world_wraps() {
    let from = ledge(50.0, 0.0, 60.0);
    let to = ledge(350.0, -90.0, 60.0);
    assert!(WRAPPING.can_reach(&from, &to, 0));
    assert!(!MOVEMENT.can_reach(&from, &to, 0));
}

#[test]
fn reach_follows_a_moving_platform() {
    let from = ledge(0.0, 0.0, 60.0);
    let to = Sliding(ledge(400.0, -60.0, 60.0), -1.5);
    assert_eq!(
        [0, 200, 600].map(|tick| MOVEMENT.can_reach(&from, &to, tick)),
        [false, true, false]
    );
}

#[test]
fn the_foreseen_landing_is_the_real_one() {
    let mut body = Body::standing_at(0.0, 0.0);
    let target = ledge(140.0, -70.0, 60.0);
    let foreseen = MOVEMENT.landing_tick(body, &target, 0);
    let control = |tick| Control { run: 1.0, ..if tick == 1 { JUMP } else { IDLE } };
    let real =
        (1..99).find(|&tick| MOVEMENT.step(&mut body, control(tick), tick, &[target]).is_some());
    assert_eq!((foreseen, real), (Some(30), Some(30)));
}

#[test]
fn a_flight_without_gravity_is_given_up() {
    let weightless = Movement { gravity: 0.0, ..MOVEMENT };
    assert!(!weightless.can_reach(&FLOOR, &ledge(200.0, -60.0, 60.0), 0));
}
