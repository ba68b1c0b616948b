//! Rate limits.

use shindig_core::Millis;

/// A steady allowance with room for a burst.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// The time in which one token comes back.
    pub interval: Millis,
    /// How many tokens can be saved up.
    pub burst: u64,
}

/// Tracks spending against a [`Rate`]. It starts full.
#[derive(Clone, Copy, Debug, Default)]
pub struct TokenBucket {
    full_at: Millis,
}

impl TokenBucket {
    /// Spends tokens, and returns whether there were that many.
    pub fn spend(&mut self, now: Millis, rate: Rate, tokens: u64) -> bool {
        let full_at = self.full_at.max(now) + Millis(rate.interval.0 * tokens);
        let affordable = full_at - now <= Millis(rate.interval.0 * rate.burst);
        if affordable {
            self.full_at = full_at;
        }
        affordable
    }

    /// Pays for what has been used already. Nothing is affordable until any debt is paid off.
    pub fn overdraw(&mut self, now: Millis, rate: Rate, tokens: u64) {
        self.full_at = self.full_at.max(now) + Millis(rate.interval.0 * tokens);
    }

    /// Gives one token back.
    pub fn refund(&mut self, rate: Rate) {
        self.full_at = self.full_at - rate.interval;
    }

    /// Whether it is as good as new.
    pub fn is_full(&self, now: Millis) -> bool {
        self.full_at <= now
    }
}
