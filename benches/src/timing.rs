//! Timing a small step, in the same way as `peers/timing.mjs`.

use std::time::{Duration, Instant};

/// The mean time of `step` over `length`, after a warm-up of half that.
pub fn nanoseconds(length: Duration, mut step: impl FnMut()) -> f64 {
    let mut run = |length| {
        let began = Instant::now();
        let mut steps = 0;
        while began.elapsed() < length {
            let batch = 1 + steps / 100;
            (0..batch).for_each(|_| step());
            steps += batch;
        }
        began.elapsed().as_nanos() as f64 / steps as f64
    };
    run(length / 2);
    run(length)
}
