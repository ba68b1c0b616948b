//! What a match allocates and keeps. The count covers every thread, so this does without the test
//! harness, whose own thread allocates whenever it gets to run.

use std::alloc::System;

use shindig_core::{Feed, Output, Setup, To};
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
    a_steady_tick_and_its_frame_allocate_nothing();
    views_that_are_nearly_alike_are_kept_once();
}

fn a_steady_tick_and_its_frame_allocate_nothing() {
    let mut step = shindig_benches::scene("pixel-pushers/tick-and-frame").unwrap();
    assert!(allocations(|| (0..60).for_each(|_| step())) > 0, "buffers grow at first");
    // Up to the first polarity warning, which is not a steady tick.
    assert_eq!(allocations(|| (0..240).for_each(|_| step())), 0);
}

fn views_that_are_nearly_alike_are_kept_once() {
    let registry = shindig_benches::registry();
    let game = registry.get("pixel-pushers").unwrap();
    let mut game = game.start(Setup::numbered(7, 8)).unwrap();
    let mut feed = Feed::new(To::PLAYERS);
    let mut whole = 0;
    feed.collect(&mut *game, &mut |output| {
        if let Output::View(_, json) = output {
            whole += json.len();
        }
    });
    let region = Region::new(ALLOCATOR);
    drop(feed);
    let kept = region.change().bytes_deallocated;
    println!("8 views of Pixel Pushers have {whole} bytes, and their feed keeps {kept}");
    assert!(0 < kept && kept < whole / 3);
}
