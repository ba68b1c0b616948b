//! A bound on the memory that one input may take.

use std::alloc::System;
use std::sync::{LazyLock, Once};

use cap::Cap;

use crate::games::GAMES;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// Runs `trial`, and aborts if it panics or ever holds more than `kib` KiB of the heap.
pub fn within_kib(kib: usize, trial: impl FnOnce()) {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        LazyLock::force(&GAMES);
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // A backtrace takes memory, and running out of it there hangs.
            lift_limit();
            report(panic);
            // A room would catch its game's panic, and go on.
            std::process::abort();
        }));
    });
    HEAP.set_limit(HEAP.allocated() + (kib << 10)).expect("the limit is above what is in use");
    trial();
    lift_limit();
}

fn lift_limit() {
    HEAP.set_limit(usize::MAX).expect("nothing is above this limit");
}
