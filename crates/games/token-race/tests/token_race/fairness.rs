//! Neither side, neither seat and neither order of arrival has an edge.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shindig_core::Millis;
use shindig_token_race::{MAP, Point, TILE};

use crate::round::{GO, Round, positions, round, run, steer};

type Heading = [f32; 2];

const TICKS_PER_HEADING: u64 = 6;

pub fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases: 64, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A whole round's headings, as keys and a joystick give them.
pub fn script() -> impl Strategy<Value = Vec<Heading>> {
    let part = || prop_oneof![Just(-1.0), Just(0.0), Just(1.0), -1.0_f32..=1.0];
    prop::collection::vec([part(), part()], 200)
}

fn mirrored(script: &[Heading]) -> Vec<Heading> {
    script.iter().map(|&[dx, dy]| [-dx, dy]).collect()
}

fn reflection([x, y]: Point) -> Point {
    [MAP.len() as i32 * TILE - x, y]
}

fn play(seed: u64, scripts: [&[Heading]; 2], order: [u8; 2]) -> Round {
    let mut round = round(seed);
    round.advance(GO);
    for (&first, &second) in scripts[0].iter().zip(scripts[1]) {
        let next = round.now() + Millis(50 * TICKS_PER_HEADING);
        for seat in order {
            steer(&mut round, seat, [first, second][usize::from(seat)]);
            round.advance(round.now() + Millis(20));
        }
        round.advance(next);
    }
    assert!(round.is_over());
    round
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn mirrored_play_is_a_draw(seed: u64, script in script()) {
        let round = play(seed, [&script, &mirrored(&script)], [0, 1]);
        let ([left, right], [a, b]) = (round.game().scores(), positions(&round));
        prop_assert_eq!((left, a), (right, reflection(b)));
        prop_assume!(left > 0);
    }

    #[test]
    fn swapping_mirrored_inputs_swaps_the_scores(seed: u64, a in script(), b in script()) {
        let [left, right] = play(seed, [&a, &b], [0, 1]).game().scores();
        let swapped = play(seed, [&mirrored(&b), &mirrored(&a)], [0, 1]);
        prop_assert_eq!(swapped.game().scores(), [right, left]);
        prop_assume!(left != right);
    }

    #[test]
    fn the_order_of_arrival_within_a_tick_changes_nothing(seed: u64, a in script(), b in script()) {
        let [first, second] = [[0, 1], [1, 0]].map(|order| play(seed, [&a, &b], order));
        let [first, second] = [first, second].map(|round| serde_json::json!(round.log()));
        prop_assert_eq!(first, second);
    }

    #[test]
    fn ten_times_the_inputs_moves_no_further(seed: u64, script in script()) {
        let mut calm = round(seed);
        let mut frantic = round(seed);
        calm.advance(GO);
        frantic.advance(GO);
        for &heading in script.iter().flat_map(|heading| [heading; 3]) {
            steer(&mut calm, 0, heading);
            run(&mut calm, 1);
            for _ in 0..10 {
                steer(&mut frantic, 0, heading);
                frantic.advance(frantic.now() + Millis(5));
            }
            prop_assert_eq!(positions(&frantic), positions(&calm));
        }
        prop_assert_eq!(frantic.game().scores(), calm.game().scores());
    }
}
