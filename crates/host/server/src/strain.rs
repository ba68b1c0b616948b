//! How much of its time a shard has lately spent working.

use std::time::Duration;

use shindig_core::Millis;

/// Long enough that a burst of joins does not count as a lasting load.
const MEMORY: Duration = Duration::from_secs(5);

/// A longer wake is a stall of the whole machine, which says nothing about the load.
const LONGEST_WAKE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Strain {
    share: f64,
    at: Millis,
}

impl Strain {
    /// A wake began at `now`, and took this long.
    pub fn note(&mut self, now: Millis, work: Duration) {
        let share = self.share(now) + work.min(LONGEST_WAKE).div_duration_f64(MEMORY);
        *self = Self { share, at: now };
    }

    /// From 0 to 1.
    pub fn share(&self, now: Millis) -> f64 {
        let since = Duration::from_millis((now - self.at).0);
        (self.share * (-since.div_duration_f64(MEMORY)).exp()).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_a_lasting_load_and_forgets_it_but_ignores_a_stall() {
        let mut strain = Strain::default();
        (0..15_000).for_each(|wake| strain.note(Millis(wake * 4), Duration::from_millis(3)));
        assert!((strain.share(Millis::seconds(60)) - 0.75).abs() < 0.01);
        assert!(strain.share(Millis::seconds(90)) < 0.01);
        strain.note(Millis::seconds(90), Duration::from_secs(20));
        assert!(strain.share(Millis::seconds(90)) < 0.1);
    }
}
