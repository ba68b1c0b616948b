//! Speed and walls.

use proptest::prelude::*;
use shindig_core::{AnyMatch, Seat};
use shindig_token_race::{MAP, Point, RUNNER_RADIUS, SPEED, Tile};

use crate::fairness::{config, script};
use crate::round::{GO, arranged, positions, round, run, steer};

fn after(from: Point, heading: [f32; 2], ticks: u64) -> Point {
    let mut round = arranged([from, [1250, 650]], &[]);
    steer(&mut round, 0, heading);
    run(&mut round, ticks);
    positions(&round)[0]
}

#[test]
fn the_map_and_the_starts_are_mirrored() {
    assert!(MAP.iter().all(|row| row.len() == MAP.len() && row.bytes().eq(row.bytes().rev())));
    let [left, right] = positions(&round(1)).map(Tile::under);
    assert_eq!(left.mirrored(), right);
}

#[test]
fn any_heading_is_full_speed_and_a_diagonal_is_no_faster() {
    assert_eq!(after([650, 650], [1.0, 0.0], 1), [670, 650]);
    assert_eq!(after([650, 650], [0.0, -1e-30], 1), [650, 630]);
    assert_eq!(after([650, 650], [-1.0, 1.0], 1), [636, 664]);
    assert_eq!(after([650, 650], [0.0, 0.0], 1), [650, 650]);
}

#[test]
fn a_runner_stops_flush_with_a_wall_or_the_edge() {
    assert_eq!(after([51, 650], [1.0, 0.0], 40), [270, 650]);
    assert_eq!(after([51, 650], [-1.0, 0.0], 40), [30, 650]);
    assert_eq!(after([51, 650], [0.0, 1.0], 40), [51, 1270]);
}

#[test]
fn a_runner_slips_round_a_corner_into_a_gap() {
    assert_eq!(after([50, 590], [1.0, 0.0], 40), [270, 630]);
    assert_eq!(after([50, 550], [1.0, 0.0], 40), [70, 550]);
}

#[test]
fn claims_and_impossible_headings_are_refused() {
    let mut round = round(1);
    round.advance(GO);
    let before = round.checksum();
    for json in [
        r#"{"type":"TR_MOVE","dx":1.01,"dy":0}"#,
        r#"{"type":"TR_MOVE","dx":0,"dy":-1e39}"#,
        r#"{"type":"TR_MOVE","dx":1,"dy":0,"score":9}"#,
        r#"{"type":"TR_MOVE","dx":"1","dy":0}"#,
        r#"{"type":"TR_COLLECTED","seat":0}"#,
    ] {
        assert_eq!(round.input_json(GO, Seat(0), json).unwrap_err().code, "INVALID_INPUT");
    }
    assert_eq!(round.checksum(), before);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_steering_beats_the_speed_or_enters_a_wall(script in script()) {
        let mut round = round(1);
        round.advance(GO);
        for &heading in script.iter().flat_map(|heading| [heading; 6]) {
            let [from_x, from_y] = positions(&round)[0];
            steer(&mut round, 0, heading);
            run(&mut round, 1);
            let [x, y] = positions(&round)[0];
            prop_assert!((x - from_x).pow(2) + (y - from_y).pow(2) <= SPEED.pow(2));
            let near = -RUNNER_RADIUS;
            let far = RUNNER_RADIUS - 1;
            for [dx, dy] in [[near, near], [near, far], [far, near], [far, far]] {
                prop_assert!(Tile::under([x + dx, y + dy]).is_open(), "in a wall at {x}, {y}");
            }
        }
    }
}
