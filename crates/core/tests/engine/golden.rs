//! Values that must never change, or recorded journals stop replaying. They were worked out with
//! a separate implementation of ChaCha8 and with the reference xxHash library.

use shindig_core::{Checksum, Millis, Rng, Seed, Ticker};

fn draws<T, const N: usize>(mut rng: Rng, draw: impl Fn(&mut Rng) -> T) -> [T; N] {
    std::array::from_fn(|_| draw(&mut rng))
}

#[test]
fn the_generator_is_chacha8() {
    let block = "3e00ef2f895f40d67f5bb8e81f09a5a12c840ec3ce9a7f3b181be188ef711a1e";
    assert_eq!(Rng::new(0).seed(), block.parse().unwrap());
}

#[test]
fn whole_numbers_are_pinned() {
    assert_eq!(draws(Rng::new(7), |rng| rng.below(1000)), [661, 607, 115, 760, 68, 124]);
    assert_eq!(draws(Rng::new(7), |rng| rng.between(-5..=5)), [2, 1, -4, 3, -5, -4]);
}

#[test]
fn fractions_and_chances_are_pinned() {
    let in_24_bits = |rng: &mut Rng| (rng.unit() * 16_777_216.0) as u32;
    assert_eq!(draws(Rng::new(7), in_24_bits), [12_472_156, 11_105_006, 6_655_260]);
    assert_eq!(draws(Rng::new(7), |rng| rng.chance(0.7)), [false, true, true]);
}

#[test]
fn shuffles_and_picks_are_pinned() {
    let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    assert_eq!(draws(Rng::new(7), |rng| *rng.pick(&digits).unwrap()), [6, 6, 1, 7]);
    Rng::new(7).shuffle(&mut digits);
    assert_eq!(digits, [4, 1, 3, 2, 9, 7, 8, 0, 5, 6]);
}

#[test]
fn a_stream_is_pinned_whatever_was_drawn_before() {
    let mut rng = Rng::new(7);
    rng.unit();
    assert_eq!(draws(rng.stream("deal"), |rng| rng.below(1000)), [33, 214, 562, 641]);
}

#[test]
fn a_generator_carries_on_from_its_json_at_any_position() {
    let mut rng = Rng::new(7);
    for _ in 0..200 {
        let mut restored: Rng = serde_json::from_value(serde_json::json!(rng)).unwrap();
        assert_eq!(restored.seed(), rng.clone().seed());
        rng.unit();
    }
}

#[test]
fn a_seed_is_a_number_or_64_hex_digits() {
    assert_eq!(format!("{:064x}", 300).parse::<Seed>().unwrap(), Seed::from(300));
    assert_eq!("300".parse::<Seed>().unwrap(), Seed::from(300));
    for bad in ["", "-1", "1.5", "ff", &"g".repeat(64), &"é".repeat(32)] {
        assert!(bad.parse::<Seed>().is_err(), "{bad}");
    }
}

#[test]
fn checksums_are_pinned() {
    assert_eq!(Checksum::of(&()).to_string(), "c77b3abb6f87acd9");
    assert_eq!(
        Checksum::of(&(300_u32, "Ana", Some(-2_i32), 1.5_f32)).to_string(),
        "037be0da74a77e38"
    );
}

#[test]
fn thirty_ticks_a_second_is_1800_a_minute_for_an_hour() {
    let origin = Millis(123);
    let mut ticker = Ticker::new(origin, 30);
    assert_eq!(ticker.due(), Millis(156));
    for minute in 1..=60 {
        while ticker.due() <= origin + Millis::seconds(60 * minute) {
            ticker.tick();
        }
        assert_eq!(ticker.done(), 1800 * minute);
    }
}
