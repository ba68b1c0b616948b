//! When the server can take another message.

use std::collections::VecDeque;
use std::time::Duration;

use shindig_core::Millis;
use shindig_protocol::{Allowance, WRAPPING_BYTES};

use crate::requests::{Kind, Request};

/// The part of the server's burst that may be spent ahead of time, and also the part that may be
/// unread. However the network bunches messages up, no more than the two together arrive at once.
const SHARE_PERCENT: u32 = 40;
/// Allows for a clock that runs fast.
const MARGIN_PERCENT: u32 = 101;

/// One socket's spending.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    /// Nothing is held back until the server has stated one.
    pub allowance: Option<Allowance>,
    /// When everything that was sent is paid for.
    paid_at: Duration,
    spent: Duration,
    /// How much of that the server is known to have read.
    read: Duration,
    /// How much had been spent at each ping that has no pong yet.
    pings: VecDeque<Duration>,
}

impl Meter {
    pub fn cost(&self, request: &Request) -> Duration {
        let Some(allowance) = self.allowance else { return Duration::ZERO };
        let price = match request.kind {
            Kind::Heading => allowance.heading,
            Kind::Action => allowance.action,
            Kind::Command | Kind::TimelessCommand => allowance.command,
        };
        let bytes = (request.body.get().len() + WRAPPING_BYTES) as u64;
        let for_bytes = Duration::from_secs(bytes).checked_div(allowance.bytes_per_second);
        percent(duration(price).max(for_bytes.unwrap_or_default()), MARGIN_PERCENT)
    }

    /// `None` if a pong must come first.
    pub fn affordable_at(&self, request: &Request) -> Option<Millis> {
        let spare = self.share().saturating_sub(self.cost(request));
        let due = self.paid_at.saturating_sub(spare).as_nanos().div_ceil(1_000_000);
        (self.spent - self.read <= spare).then_some(Millis(due as u64))
    }

    pub fn spend(&mut self, now: Millis, request: &Request) {
        let cost = self.cost(request);
        self.paid_at = self.paid_at.max(duration(now)) + cost;
        self.spent += cost;
    }

    /// `is_stuck` says whether a message is waiting for a pong.
    pub fn needs_ping(&self, is_stuck: bool) -> bool {
        let unasked = self.spent - *self.pings.back().unwrap_or(&self.read);
        unasked > self.share() / 3 || is_stuck && self.pings.is_empty()
    }

    pub fn pinged(&mut self) {
        self.paid_at += self.allowance.map_or(Duration::ZERO, |it| duration(it.heading));
        self.pings.push_back(self.spent);
    }

    /// The server answers pings in order, so it has read all that went before this one.
    pub fn ponged(&mut self) {
        self.read = self.pings.pop_front().unwrap_or(self.read);
    }

    /// Each socket has an allowance of its own.
    pub fn reset(&mut self) {
        *self = Self { allowance: self.allowance, ..Self::default() };
    }

    fn share(&self) -> Duration {
        self.allowance.map_or(Duration::ZERO, |it| percent(duration(it.burst), SHARE_PERCENT))
    }
}

fn duration(millis: Millis) -> Duration {
    Duration::from_millis(millis.0)
}

fn percent(whole: Duration, percent: u32) -> Duration {
    whole * percent / 100
}
