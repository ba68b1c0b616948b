//! Messages that wait for their room's next frame.
//!
//! Between two packets a room's state falls out of the processor's cache, and fetching it again
//! costs more than the game does. So a busy room is visited once a frame, not once a packet.

use shindig_core::Millis;

use crate::ConnectionId;

/// Several times what a full room sends in a frame. Past either, the rate limits must get to work.
const MAX_MESSAGES: usize = 64;
const MAX_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) struct Inbox {
    /// When, from whom, and how much of `text`.
    arrivals: Vec<(Millis, ConnectionId, Option<u32>)>,
    text: String,
}

impl Inbox {
    /// `None` says that the connection has closed.
    pub fn push(&mut self, at: Millis, from: ConnectionId, text: Option<&str>) {
        self.arrivals.push((at, from, text.map(|text| text.len() as u32)));
        self.text.push_str(text.unwrap_or_default());
    }

    pub fn is_empty(&self) -> bool {
        self.arrivals.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.arrivals.len() >= MAX_MESSAGES || self.text.len() >= MAX_BYTES
    }

    /// Oldest first.
    pub fn drain(&mut self, mut each: impl FnMut(Millis, ConnectionId, Option<&str>)) {
        let mut unread = self.text.as_str();
        for (at, from, length) in self.arrivals.drain(..) {
            let (text, rest) = unread.split_at(length.unwrap_or_default() as usize);
            each(at, from, length.map(|_| text));
            unread = rest;
        }
        self.text.clear();
        self.text.shrink_to(MAX_BYTES);
    }
}
