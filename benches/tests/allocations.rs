//! A steady tick and its frame allocate nothing. The count covers every thread, so this does
//! without the test harness, whose own thread allocates whenever it gets to run.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    let change = region.change();
    change.allocations + change.reallocations
}

fn main() {
    let mut step = shindig_benches::scene("pixel-pushers/tick-and-frame").unwrap();
    assert!(allocations(|| (0..60).for_each(|_| step())) > 0, "buffers grow at first");
    // Up to the first polarity warning, which is not a steady tick.
    assert_eq!(allocations(|| (0..240).for_each(|_| step())), 0);
}
