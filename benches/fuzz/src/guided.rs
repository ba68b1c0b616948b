//! A long search of the target that SHINDIG_FUZZ_TARGET names, which libFuzzer steers by coverage.

use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use shindig_core::Rng;

use crate::mutate::change_text;
use crate::targets::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("SHINDIG_FUZZ_TARGET").unwrap_or_default();
    TARGETS.into_iter().find(|target| target.name == name).expect("there is such a target")
});

fuzz_target!(|input: &[u8]| TARGET.try_input(input));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let rng = &mut Rng::new(u64::from(seed));
    let changed = TARGET.is_text.then(|| change_text(&data[..size], rng)).flatten();
    let Some(changed) = changed else { return fuzzer_mutate(data, size, max_size) };
    let size = changed.len().min(max_size);
    data[..size].copy_from_slice(&changed[..size]);
    size
});
