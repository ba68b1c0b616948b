//! The room's time, estimated from pings.

use shindig_core::Millis;

const SAMPLES_KEPT: usize = 8;
/// How far beyond the slowest round trip a told time may be off before the estimate is dropped.
const TOLD_SLACK_MS: u64 = 100;
/// The same for two pings, whose times are rounded.
const SAMPLE_SLACK_MS: u64 = 5;

#[derive(Clone, Copy, Debug)]
struct Sample {
    round_trip: u64,
    offset: i64,
}

#[derive(Debug, Default)]
pub(crate) struct RoomClock {
    /// Room time less the client's time.
    offset: i64,
    samples: Vec<Sample>,
}

impl RoomClock {
    pub fn at(&self, now: Millis) -> Millis {
        Millis(now.0.saturating_add_signed(self.offset))
    }

    /// The quickest of the recent pings.
    pub fn round_trip(&self) -> Option<Millis> {
        self.samples.iter().map(|sample| Millis(sample.round_trip)).min()
    }

    /// Takes the server's word, which is late by the journey, if it is far from the estimate.
    pub fn hear(&mut self, now: Millis, room_time: Millis) {
        let error = room_time.0.abs_diff(self.at(now).0);
        if self.samples.iter().all(|sample| error >= sample.round_trip + TOLD_SLACK_MS) {
            self.samples.clear();
            self.offset = offset(now, room_time);
        }
    }

    /// Of the recent pings, the quickest leaves the least doubt.
    pub fn measure(&mut self, sent_at: Millis, now: Millis, room_time: Millis) {
        let round_trip = (now - sent_at).0;
        let offset = offset(now - Millis(round_trip / 2), room_time);
        // The client's own clock may have stood still while the device slept.
        self.samples.retain(|old| {
            old.offset.abs_diff(offset) <= (old.round_trip + round_trip) / 2 + SAMPLE_SLACK_MS
        });
        if self.samples.len() == SAMPLES_KEPT {
            self.samples.remove(0);
        }
        self.samples.push(Sample { round_trip, offset });
        let quickest = self.samples.iter().min_by_key(|sample| sample.round_trip);
        self.offset = quickest.map_or(offset, |sample| sample.offset);
    }
}

fn offset(own_time: Millis, room_time: Millis) -> i64 {
    room_time.0.wrapping_sub(own_time.0).cast_signed()
}
