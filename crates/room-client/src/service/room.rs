//! The service's state, and how it reaches storage and the players' screens.

use shindig_core::{Millis, Rng, Seed};

use super::boards::Boards;
use super::credential::Signer;
use super::ledger::{Ledger, Ticket};
use super::progress::Progress;
use super::recency::Recency;
use super::runs::Runs;
use super::{Checkpoint, Commit, Config, RunResult};
use crate::wire::ServerMessage;
use crate::{PROTOCOL_VERSION, Snapshot, Surge, TARGET};

const PRESENCE: Millis = Millis::seconds(30);
/// An unchanged snapshot is sent this often, to set clocks and show that the socket is alive.
const REFRESH: Millis = Millis::seconds(5);
/// Clients time out sooner in a surge.
const REFRESH_IN_A_SURGE: Millis = Millis::seconds(2);
/// Versions are reserved in storage this far ahead, so that no snapshot waits for a write.
const VERSION_RESERVE: u64 = 100_000;

/// The shared room.
pub struct Service {
    pub(super) config: Config,
    /// Its key is new at every start, which turns away batches that an earlier process may have
    /// counted.
    pub(super) session_signer: Signer,
    pub(super) run_signer: Signer,
    pub(super) progress: Progress,
    pub(super) presence: Recency,
    pub(super) runs: Runs,
    pub(super) ledger: Ledger,
    /// The last checkpoint that this process saw committed.
    pub(super) stored: Option<Checkpoint>,
    pub(super) run_key: Seed,
    pub(super) boards: Boards,
    boards_changed: bool,
    published: Snapshot,
    published_at: Millis,
}

impl Service {
    /// A room that carries on from what storage holds: the last checkpoint, and the newest
    /// [`RECALLED_RESULTS`](super::RECALLED_RESULTS) results in order of number. `seed` must be
    /// secret and new each time.
    ///
    /// Until its first commit, it refuses callers as `UNAVAILABLE`.
    pub fn new(
        now: Millis,
        config: Config,
        seed: Seed,
        checkpoint: Option<Checkpoint>,
        results: impl IntoIterator<Item = RunResult>,
    ) -> Self {
        let mut keys = Rng::new(seed);
        let Checkpoint { run_key, version_ceiling, mut progress, mut boards, mut last_result } =
            checkpoint.unwrap_or_else(|| Checkpoint {
                run_key: keys.seed(),
                version_ceiling: 0,
                progress: Progress::default(),
                boards: Boards::default(),
                last_result: 0,
            });
        // The clock may have been set back, and a floor in the future would refuse every run.
        let backdate =
            |result: RunResult| RunResult { finished_at: result.finished_at.min(now), ..result };
        let mut results = results.into_iter().map(backdate).peekable();
        boards.reopen(now);
        // A run begun before the oldest result may have a score among those left out.
        let floor = results.peek().filter(|first| first.number > 1).map(|first| first.finished_at);
        let mut runs = Runs::new(&config, floor);
        for result in results {
            runs.finish(&result);
            if result.number > last_result {
                boards.replay(&result, &config);
                last_result = result.number;
            }
        }
        let is_running = |surge: &Surge| (surge.starts_at_ms..surge.ends_at_ms).contains(&now);
        if progress.surge.as_ref().is_some_and(|surge| !is_running(surge) || !config.surges) {
            progress.open_next_epoch();
        } else if !config.surges {
            progress.points = 0;
        }
        let published = Snapshot {
            protocol_version: PROTOCOL_VERSION,
            room_id: config.room_id.clone(),
            // Starting from the time keeps versions rising even where storage is only in memory.
            version: version_ceiling.max(now.0),
            target: TARGET,
            ..Snapshot::default()
        };
        let mut service = Self {
            config,
            session_signer: Signer::new(keys.seed()),
            run_signer: Signer::new(run_key),
            progress,
            presence: Recency::default(),
            runs,
            ledger: Ledger::after(last_result),
            stored: None,
            run_key,
            boards,
            boards_changed: true,
            published,
            published_at: now,
        };
        service.publish();
        service
    }

    /// When to call [`wake`](Self::wake). Any other call may bring it forward; a host may instead
    /// call `wake` on a fixed short timer.
    pub fn deadline(&self) -> Option<Millis> {
        self.stored.as_ref()?;
        let expiry = self.presence.oldest().map(|(heard_at, _)| heard_at + PRESENCE);
        Millis::earliest([Some(self.next_broadcast()), self.surge_end(), expiry])
    }

    /// Lets time pass. If a snapshot is due, returns the one text to send to every greeted socket.
    pub fn wake(&mut self, now: Millis) -> Option<String> {
        self.advance(now);
        if self.stored.is_none() || now < self.next_broadcast() {
            return None;
        }
        if self.has_news() {
            self.publish();
        }
        self.published_at = now;
        Some(self.snapshot(now).encode())
    }

    /// Whether [`take_commit`](Self::take_commit) has anything.
    pub fn has_commit(&self) -> bool {
        let is_current = self.stored.as_ref().is_some_and(|stored| {
            stored.progress == self.progress
                && stored.version_ceiling > self.published.version + VERSION_RESERVE / 2
        });
        !self.ledger.is_writing() && (!is_current || self.ledger.has_results())
    }

    /// What to write to storage next, if there is anything and no write is under way. Keep trying
    /// the same write until it succeeds, then call [`committed`](Self::committed).
    pub fn take_commit(&mut self) -> Option<Commit> {
        if !self.has_commit() {
            return None;
        }
        Some(self.ledger.begin(Checkpoint {
            run_key: self.run_key,
            version_ceiling: self.published.version + VERSION_RESERVE,
            progress: self.progress.clone(),
            boards: self.boards.clone(),
            last_result: self.ledger.committed,
        }))
    }

    /// Storage has the last commit taken. Returns the finishes that must now be answered with
    /// [`ServerMessage::Submitted`].
    pub fn committed(&mut self, now: Millis) -> Vec<Ticket> {
        let Some((commit, tickets)) = self.ledger.end() else { return Vec::new() };
        for result in &commit.results {
            self.boards_changed |= self.boards.record(result);
        }
        if !commit.results.is_empty() && self.boards.hides_some(&self.config) {
            self.boards_changed = self.boards.view(&self.config) != self.published.leaderboards;
        }
        self.stored = Some(commit.checkpoint);
        self.advance(now);
        tickets
    }

    /// How much of [`Config::memory_units`] is in use.
    pub fn memory_units(&self) -> usize {
        self.runs.units
    }

    pub(super) fn advance(&mut self, now: Millis) {
        if self.surge_end().is_some_and(|end| end <= now) {
            self.progress.open_next_epoch();
        }
        while let Some((heard_at, player)) = self.presence.oldest()
            && heard_at + PRESENCE <= now
        {
            self.presence.remove(player);
        }
        self.runs.forget(now);
    }

    pub(super) fn snapshot(&self, now: Millis) -> ServerMessage {
        ServerMessage::Snapshot {
            snapshot: Snapshot { server_time_ms: now, ..self.published.clone() },
        }
    }

    /// The next epoch opens only once storage has the surge that leads to it, so that no crash can
    /// take an epoch back. Clients stop doubling on time either way.
    fn surge_end(&self) -> Option<Millis> {
        let surge = self.progress.surge.as_ref()?;
        (self.stored.as_ref()?.progress == self.progress).then_some(surge.ends_at_ms)
    }

    fn next_broadcast(&self) -> Millis {
        let refresh = if self.published.surge.is_some() { REFRESH_IN_A_SURGE } else { REFRESH };
        self.published_at + if self.has_news() { self.config.snapshot_interval } else { refresh }
    }

    fn has_news(&self) -> bool {
        let shown = &self.published;
        let changed = self.boards_changed
            || (shown.progress_epoch, shown.progress)
                != (self.progress.epoch, self.progress.points)
            || shown.active_players as usize != self.presence.len();
        changed && self.stored.as_ref().is_some_and(|stored| shown.version < stored.version_ceiling)
    }

    fn publish(&mut self) {
        let shown = &mut self.published;
        shown.version += 1;
        shown.progress_epoch = self.progress.epoch;
        shown.progress = self.progress.points;
        shown.surge.clone_from(&self.progress.surge);
        shown.active_players = self.presence.len() as u32;
        if std::mem::take(&mut self.boards_changed) {
            shown.leaderboards = self.boards.view(&self.config);
        }
    }
}
