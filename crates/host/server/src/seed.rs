//! The server's one source of randomness.

use shindig_core::Seed;

/// 32 fresh bytes from the operating system.
pub fn random_seed() -> Seed {
    let mut seed = Seed::default();
    getrandom::fill(&mut seed.0).expect("the operating system gives random bytes");
    seed
}
