//! When to ping a quiet socket, give it up, and dial again.

use shindig_core::{Millis, Rng};

/// After this long with nothing heard, the server is pinged.
const QUIET: Millis = Millis::seconds(3);
const DEFAULT_TIMEOUT: Millis = Millis::seconds(3);
const FIRST_RETRY_MS: u32 = 250;
/// A game may be waiting for this player, so the first tries, for 20 s or more, come this often.
const EAGER_RETRY_MS: u32 = 1000;
const EAGER_RETRIES: u32 = 40;
const LONGEST_RETRY_MS: u32 = 4000;

/// What a connection is waiting for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wait {
    /// A new socket's first message.
    Dial,
    /// Enough quiet to ask for an answer.
    Quiet,
    Pong,
    /// The end of a back-off of this length.
    Retry(Millis),
}

#[derive(Debug)]
pub(crate) struct Timer {
    /// How long an answer, or a new socket, may take.
    pub timeout: Millis,
    /// How many sockets have failed since the server last answered.
    pub failures: u32,
    /// With when it began.
    wait: Option<(Wait, Millis)>,
}

impl Timer {
    pub fn new() -> Self {
        Self { timeout: DEFAULT_TIMEOUT, failures: 0, wait: None }
    }

    pub fn start(&mut self, now: Millis, wait: Wait) {
        self.wait = Some((wait, now));
    }

    pub fn stop(&mut self) {
        self.wait = None;
    }

    /// Tabs wait for different times, so that a restarted server does not meet everyone at once.
    pub fn back_off(&mut self, now: Millis, tab: u32) {
        let longest = if self.failures < EAGER_RETRIES { EAGER_RETRY_MS } else { LONGEST_RETRY_MS };
        let half =
            FIRST_RETRY_MS.saturating_mul(2_u32.saturating_pow(self.failures)).min(longest) / 2;
        let jitter = Rng::new((u64::from(tab) << 32) ^ now.0).below(half);
        self.failures = self.failures.saturating_add(1);
        self.start(now, Wait::Retry(Millis((half + jitter).into())));
    }

    pub fn deadline(&self) -> Option<Millis> {
        let (wait, since) = self.wait?;
        let length = match wait {
            // A slow network gets longer with each failure.
            Wait::Dial => Millis(self.timeout.0.saturating_mul((self.failures.min(3) + 1).into())),
            Wait::Quiet => QUIET,
            Wait::Pong => self.timeout,
            Wait::Retry(length) => length,
        };
        Some(since + length)
    }

    /// The wait, if it is over.
    pub fn expired(&self, now: Millis) -> Option<Wait> {
        let (wait, _) = self.wait?;
        (self.deadline()? <= now).then_some(wait)
    }
}
