//! The server's one clock.

use std::time::{Instant, SystemTime};

use shindig_core::Millis;

/// Unix time as it was at the start, moving on steadily even if the system's clock is set.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    started: Instant,
    started_at: Millis,
}

impl Clock {
    /// A clock that begins at the system's time.
    pub fn start() -> Self {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self { started: Instant::now(), started_at: Millis(since_epoch.as_millis() as u64) }
    }

    /// The time now.
    pub fn now(&self) -> Millis {
        self.started_at + Millis(self.started.elapsed().as_millis() as u64)
    }
}
