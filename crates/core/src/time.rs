//! Time as a plain number that the caller supplies.

use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// A moment or a length of time, in whole milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Millis(pub u64);

impl Millis {
    /// The start of a match.
    pub const ZERO: Self = Self(0);

    /// Whole seconds as milliseconds.
    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds as u64 * 1000)
    }

    /// The earliest of several optional deadlines.
    pub fn earliest(deadlines: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        deadlines.into_iter().flatten().min()
    }
}

impl Add for Millis {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Millis {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Stops at zero, so the time left of a passed deadline is none.
impl Sub for Millis {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// A fixed-rate schedule that does not drift: tick `n` is due at `origin + floor(n × 1000 / rate)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticker {
    origin: Millis,
    rate: u32,
    done: u32,
}

impl Ticker {
    /// The longest that `ticks` ticks take, at `rate` a second.
    pub const fn span(ticks: u32, rate: u32) -> Millis {
        Millis((ticks as u64 * 1000).div_ceil(rate as u64))
    }

    /// A schedule of `rate` ticks a second whose first tick comes one interval after `origin`.
    pub fn new(origin: Millis, rate: u32) -> Self {
        Self { origin, rate, done: 0 }
    }

    /// When the next tick is due.
    pub fn due(&self) -> Millis {
        self.origin + Millis(u64::from(self.done + 1) * 1000 / u64::from(self.rate))
    }

    /// Counts a tick and returns its number, from 1.
    pub fn tick(&mut self) -> u32 {
        self.done += 1;
        self.done
    }

    /// How many ticks have run.
    pub fn done(&self) -> u32 {
        self.done
    }
}
