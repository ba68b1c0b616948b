//! What the fuzz targets share: the games, a bound on memory, and a mutator for text.

mod mutate;

use std::alloc::System;
use std::sync::{LazyLock, Once};

use cap::Cap;
use shindig_core::Registry;

pub use mutate::mutate_text;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// The five games, with their packs already read.
pub static GAMES: LazyLock<Registry> = LazyLock::new(|| {
    let games = Registry::new()
        .with::<shindig_identity_crisis::IdentityCrisis>()
        .with::<shindig_pixel_pushers::PixelPushers>()
        .with::<shindig_ranking_file::RankingFile>()
        .with::<shindig_scroll_soul::ScrollSoul>()
        .with::<shindig_token_race::TokenRace>();
    games.iter().for_each(|game| _ = game.pack());
    games
});

/// Runs `trial`, and aborts if it ever holds more than `kib` KiB of the heap.
pub fn within_kib(kib: usize, trial: impl FnOnce()) {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        LazyLock::force(&GAMES);
        // A backtrace takes memory, and running out of it there hangs.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            lift_limit();
            report(panic);
        }));
    });
    HEAP.set_limit(HEAP.allocated() + (kib << 10)).expect("the limit is above what is in use");
    trial();
    lift_limit();
}

fn lift_limit() {
    HEAP.set_limit(usize::MAX).expect("nothing is above this limit");
}
