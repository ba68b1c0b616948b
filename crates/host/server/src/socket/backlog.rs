//! What is held for the sockets that have stopped taking bytes, and who goes when it is too much.
//!
//! The furthest behind is the one that has been stalled for longest. The one with the most bytes
//! may only have been sent a large snapshot a moment ago.

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::Millis;
use shindig_hub::ConnectionId;

/// For all sockets together.
pub(super) const MAX_BYTES: usize = 32 << 20;
/// A client that has been stalled for less than this is keeping up.
pub(super) const GRACE: Millis = Millis::seconds(1);
/// The most that the stalls within their grace may hold.
const MAX_BURST_BYTES: usize = 4 * MAX_BYTES;

struct Stall {
    since: Millis,
    bytes: usize,
    /// Only the latest needs an answer (RFC 6455, section 5.5.3), so pongs never pile up.
    ping: Option<Vec<u8>>,
}

#[derive(Default)]
pub(super) struct Backlog {
    stalls: BTreeMap<ConnectionId, Stall>,
    oldest_first: BTreeSet<(Millis, ConnectionId)>,
    bytes: usize,
}

impl Backlog {
    /// A socket is stalled, and now holds this much.
    pub fn note(&mut self, now: Millis, id: ConnectionId, bytes: usize) {
        let stall = self.stalls.entry(id).or_insert(Stall { since: now, bytes: 0, ping: None });
        self.oldest_first.insert((stall.since, id));
        self.bytes = self.bytes - stall.bytes + bytes;
        stall.bytes = bytes;
    }

    /// A socket has caught up, or gone.
    pub fn forget(&mut self, id: ConnectionId) {
        if let Some(stall) = self.stalls.remove(&id) {
            self.oldest_first.remove(&(stall.since, id));
            self.bytes -= stall.bytes;
        }
    }

    pub fn keep_ping(&mut self, id: ConnectionId, payload: &[u8]) {
        if let Some(stall) = self.stalls.get_mut(&id) {
            stall.ping = Some(payload.into());
        }
    }

    pub fn take_ping(&mut self, id: ConnectionId) -> Option<Vec<u8>> {
        self.stalls.get_mut(&id)?.ping.take()
    }

    /// When a socket must go, unless some catch up first.
    pub fn deadline(&self) -> Option<Millis> {
        if self.bytes <= MAX_BYTES {
            return None;
        }
        let &(since, _) = self.oldest_first.first()?;
        Some(if self.bytes <= MAX_BURST_BYTES { since + GRACE } else { since })
    }

    /// The socket that must go now.
    pub fn one_too_many(&self, now: Millis) -> Option<ConnectionId> {
        self.deadline().filter(|&due| due <= now)?;
        self.oldest_first.first().map(|&(_, id)| id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_has_its_grace_but_only_up_to_a_point() {
        let mut backlog = Backlog::default();
        backlog.note(Millis(5), ConnectionId(1), MAX_BYTES);
        assert_eq!(backlog.deadline(), None);
        backlog.note(Millis(6), ConnectionId(0), MAX_BURST_BYTES - MAX_BYTES);
        assert_eq!(backlog.deadline(), Some(Millis(5) + GRACE));
        backlog.note(Millis(7), ConnectionId(1), MAX_BYTES + 1);
        assert_eq!(backlog.one_too_many(Millis(7)), Some(ConnectionId(1)));
        backlog.forget(ConnectionId(1));
        assert_eq!(backlog.one_too_many(Millis(7)), None);
    }
}
