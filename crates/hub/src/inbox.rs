//! Messages that wait for their room's next frame.
//!
//! Between two packets a room's state falls out of the processor's cache, and fetching it again
//! costs more than the game does. So a busy room is visited once a frame, not once a packet.

use std::ops::Range;

use shindig_core::Millis;

use crate::ConnectionId;

/// Several times what a full room sends in a frame. Past either, the rate limits must get to work.
const MAX_MESSAGES: usize = 64;
const MAX_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) struct Inbox {
    /// When, from whom, and which part of `text`.
    arrivals: Vec<(Millis, ConnectionId, Option<Range<u32>>)>,
    text: String,
}

impl Inbox {
    /// `None` says that the connection has closed.
    pub fn push(&mut self, at: Millis, from: ConnectionId, text: Option<&str>) {
        let start = self.text.len() as u32;
        self.text.push_str(text.unwrap_or_default());
        self.arrivals.push((at, from, text.map(|_| start..self.text.len() as u32)));
    }

    pub fn is_empty(&self) -> bool {
        self.arrivals.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.arrivals.len() >= MAX_MESSAGES || self.text.len() >= MAX_BYTES
    }

    /// Oldest first.
    pub fn drain(&mut self, mut each: impl FnMut(Millis, ConnectionId, Option<&str>)) {
        self.arrivals.sort_by_key(|&(at, ..)| at);
        for (at, from, part) in self.arrivals.drain(..) {
            each(at, from, part.map(|part| &self.text[part.start as usize..part.end as usize]));
        }
        self.text.clear();
        self.text.shrink_to(MAX_BYTES);
    }
}
