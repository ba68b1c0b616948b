//! The server's one clock.

use std::time::{Instant, SystemTime};

use shindig_core::Millis;

/// A steady time for timers, and the system's for dates.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    started: Instant,
    started_at: Millis,
}

impl Clock {
    /// A clock that begins at the system's time.
    pub fn start() -> Self {
        Self { started: Instant::now(), started_at: system_time() }
    }

    /// The time for timers and rates. It never jumps, so it parts from the date when the machine
    /// sleeps or its clock is set.
    pub fn now(&self) -> Millis {
        self.started_at + Millis(self.started.elapsed().as_millis() as u64)
    }

    /// The system's Unix time, for whatever is stored or shown. It may jump either way.
    pub fn date(&self) -> Millis {
        system_time()
    }
}

fn system_time() -> Millis {
    Millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64)
}
