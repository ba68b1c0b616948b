//! Waiting for something that another process does.

use std::thread;
use std::time::{Duration, Instant};

/// How long anything may take, on however busy a machine.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// Polls until `probe` gives something, for at most [`TIMEOUT`].
#[track_caller]
pub fn eventually<T>(what: &str, probe: impl FnMut() -> Option<T>) -> T {
    within(TIMEOUT, what, probe)
}

#[track_caller]
pub(crate) fn within<T>(timeout: Duration, what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(began.elapsed() < timeout, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}
