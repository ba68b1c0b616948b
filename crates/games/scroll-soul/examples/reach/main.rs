//! Checks that courses can be climbed: `cargo run --example reach -- SEEDS TIERS [FIRST_SEED]`.

mod search;

use std::process::ExitCode;

use shindig_scroll_soul::MOVEMENT;

fn main() -> ExitCode {
    let numbers: Result<Vec<u32>, _> = std::env::args().skip(1).map(|text| text.parse()).collect();
    let (seeds, tiers, first) = match numbers.as_deref() {
        Ok(&[seeds, tiers @ ..=1000]) => (seeds, tiers as usize, 0),
        Ok(&[seeds, tiers @ ..=1000, first]) => (seeds, tiers as usize, first),
        _ => {
            eprintln!("Usage: reach SEEDS TIERS [FIRST_SEED], with at most 1000 tiers");
            return ExitCode::FAILURE;
        }
    };
    let mut stuck = 0;
    for seed in (first..=u32::MAX).take(seeds as usize) {
        let climbed = search::tiers_climbed(&MOVEMENT, seed, tiers);
        if climbed < tiers {
            println!("Seed {seed}: found no way above tier {climbed}");
            stuck += 1;
        }
    }
    println!("{} of {seeds} courses climbed to tier {tiers}", seeds - stuck);
    if stuck == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
