//! The task that commits what the shards hand over, and tells them when it has.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use shindig_core::{Millis, Rejection};
use shindig_hub::Checkpoint;
use shindig_lobby::{RoomCode, Services};
use tokio::sync::{broadcast, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::patiently;
use super::queue::{Change, Queue};
use super::recovery::encode;
use crate::metrics::Metrics;
use crate::server::Shared;
use crate::{Batch, Clock, Config, FinishedMatch, Storage};

/// How long a change that nobody is waiting for gathers company.
const BATCH_WAIT: Duration = Duration::from_millis(200);

/// A transaction costs far more than a row, so they begin no more often than this.
const COMMIT_INTERVAL: Duration = Duration::from_millis(25);

const COMMIT_TIMEOUT: Duration = Duration::from_secs(20);
const LONGEST_RETRY_WAIT: Duration = Duration::from_secs(1);

/// How long storage has, once the shards have stopped.
const GRACE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Need {
    Nothing,
    Soon,
    Now,
}

pub(crate) struct Writer {
    storage: Arc<dyn Storage>,
    services: Arc<Services>,
    clock: Clock,
    metrics: Metrics,
    queue: Mutex<Queue>,
    need: watch::Sender<Need>,
    /// Closed once every shard has dropped its [`Intake`].
    intakes: watch::Sender<()>,
    /// In the end, whether everything was stored.
    outcome: watch::Sender<Option<bool>>,
    pub results: broadcast::Sender<FinishedMatch>,
}

/// A shard's way to the writer.
pub(crate) struct Intake {
    writer: Arc<Writer>,
    scratch: Vec<u8>,
    _open: watch::Receiver<()>,
}

impl Intake {
    pub fn push(&mut self, now: Millis, checkpoints: impl Iterator<Item = Checkpoint>) {
        for Checkpoint { code, revision, state, records, urgent } in checkpoints {
            let state = state.map(|state| encode(&state, &mut self.scratch));
            let change = Change::new(now, revision, urgent, state, records);
            if self.writer.with_queue(|queue| !queue.is_full() & queue.push(code, change)) {
                tracing::warn!("too much is waiting for storage, so some journals were given up");
            }
        }
    }
}

impl Writer {
    pub fn new(
        config: &Config,
        services: Arc<Services>,
        clock: Clock,
        metrics: Metrics,
    ) -> Arc<Self> {
        Arc::new(Self {
            storage: config.storage.clone(),
            services,
            clock,
            metrics,
            queue: Mutex::new(Queue::new(config.storage_queue_bytes)),
            need: watch::Sender::new(Need::Nothing),
            intakes: watch::Sender::new(()),
            outcome: watch::Sender::new(None),
            results: broadcast::Sender::new(256),
        })
    }

    pub fn intake(self: &Arc<Self>) -> Intake {
        Intake { writer: self.clone(), scratch: Vec::new(), _open: self.intakes.subscribe() }
    }

    pub fn queued_bytes(&self) -> usize {
        self.with_queue(|queue| queue.bytes())
    }

    /// Refuses whatever would add to a queue that is full.
    pub fn check_room(&self) -> Result<(), Rejection> {
        let message = "The server cannot store anything new just now. Try again in a moment.";
        if self.with_queue(|queue| queue.is_full()) {
            return Err(Rejection::fixed("UNAVAILABLE", message));
        }
        Ok(())
    }

    /// Writes until the shards have stopped and nothing is left.
    pub async fn run(self: Arc<Self>, server: Weak<Shared>) {
        let given_up = async {
            self.intakes.closed().await;
            sleep(GRACE).await;
        };
        let is_all_stored = tokio::select! {
            () = self.drain(&server) => true,
            () = given_up => false,
        };
        self.outcome.send_replace(Some(is_all_stored));
    }

    pub async fn finished(&self) -> io::Result<()> {
        match self.outcome.subscribe().wait_for(Option::is_some).await.as_deref() {
            Ok(Some(true)) => Ok(()),
            _ => Err(io::Error::other("storage did not answer, so the latest changes are lost")),
        }
    }

    async fn drain(&self, server: &Weak<Shared>) {
        loop {
            tokio::select! {
                () = self.batch_is_due() => {}
                () = self.intakes.closed() => if self.with_queue(|queue| queue.is_empty()) { return },
            }
            let began = Instant::now();
            let (batch, awaited) = self.with_queue(|queue| queue.take(self.clock.now()));
            self.commit(&batch).await;
            self.metrics.commits.observe(began.elapsed().as_secs_f64());
            self.metrics.results.inc_by(batch.finished.len() as u64);
            if let Some(server) = server.upgrade() {
                self.report(&server, &awaited);
            }
            for finished in batch.finished {
                // It fails only when nobody is listening.
                let _ = self.results.send(finished);
            }
            sleep_until(began + COMMIT_INTERVAL).await;
        }
    }

    async fn batch_is_due(&self) {
        // Neither wait can fail, since `self` holds the sender.
        let mut need = self.need.subscribe();
        let _ = need.wait_for(|&need| need >= Need::Soon).await;
        let _ = timeout(BATCH_WAIT, need.wait_for(|&need| need == Need::Now)).await;
    }

    /// Tries until it succeeds. Later changes wait in the queue meanwhile.
    async fn commit(&self, batch: &Batch) {
        let (mut wait, mut last_error) = (COMMIT_INTERVAL, None);
        while let Err(error) = patiently(COMMIT_TIMEOUT, self.storage.commit(batch)).await {
            let error = error.to_string();
            self.metrics.failed_commits.inc();
            if last_error.as_ref() != Some(&error) {
                tracing::error!(%error, "cannot write to storage; play goes on, and it will be retried");
            }
            last_error = Some(error);
            sleep(wait).await;
            wait = (wait * 2).min(LONGEST_RETRY_WAIT);
        }
        if last_error.is_some() {
            tracing::info!("storage is back");
        }
    }

    fn report(&self, server: &Shared, awaited: &[(RoomCode, u64)]) {
        let needs_states = self.with_queue(Queue::take_need_for_states);
        for (number, shard) in server.shards.iter().enumerate() {
            let is_own = |(code, _): &(RoomCode, u64)| server.shard_number(*code) == number;
            let own: Vec<_> = awaited.iter().copied().filter(is_own).collect();
            if !own.is_empty() {
                shard.tell(|shard, _| {
                    own.into_iter()
                        .for_each(|(code, revision)| shard.hub.committed(code, revision));
                });
            }
            if needs_states {
                shard.tell(|shard, _| shard.hub.save_all());
            }
        }
    }

    /// Uses the queue, and passes on what that has changed.
    fn with_queue<T>(&self, visit: impl FnOnce(&mut Queue) -> T) -> T {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let was_full = queue.is_full();
        let answer = visit(&mut queue);
        if queue.is_full() != was_full {
            self.services.refuse_matches(queue.is_full());
            tracing::warn!(refusing = queue.is_full(), "new matches depend on room for results");
        }
        let need = match (queue.is_empty(), queue.is_urgent()) {
            (true, _) => Need::Nothing,
            (false, false) => Need::Soon,
            (false, true) => Need::Now,
        };
        self.need.send_if_modified(|old| std::mem::replace(old, need) != need);
        answer
    }
}
