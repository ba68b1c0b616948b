//! The server's time, as told by its timestamps.

use std::collections::VecDeque;

use shindig_core::Millis;

const SAMPLES: usize = 8;

/// A timestamp is always late by its journey, so the one that puts the server furthest ahead is
/// the truest. Only the last few are kept, so that drift cannot build up.
#[derive(Clone, Debug, Default)]
pub(super) struct Clock {
    offsets: VecDeque<i128>,
    offset: i128,
    newest: Millis,
}

impl Clock {
    /// Takes a sample, and says whether the timestamp was newer than all before it.
    pub fn observe(&mut self, now: Millis, server_time: Millis) -> bool {
        if server_time <= self.newest {
            return false;
        }
        self.newest = server_time;
        if self.offsets.len() == SAMPLES {
            self.offsets.pop_front();
        }
        let sample = i128::from(server_time.0) - i128::from(now.0);
        self.offsets.push_back(sample);
        self.offset = self.offsets.iter().copied().fold(sample, i128::max);
        true
    }

    pub fn server_time(&self, now: Millis) -> Millis {
        Millis((i128::from(now.0) + self.offset) as u64)
    }
}
