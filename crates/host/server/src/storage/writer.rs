//! The task that commits what the shards hand over, and tells them when it has.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use shindig_core::{ErrorCode, Rejection};
use shindig_hub::BatchPlanner;
use shindig_lobby::{RoomCode, Services};
use tokio::sync::{broadcast, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::change::Change;
use super::queue::{Pushed, Queue};
use super::with_timeout;
use crate::logging::Seldom;
use crate::metrics::Metrics;
use crate::{Batch, Clock, Config, FinishedMatch, Storage, StorageError};

/// How long a change that nobody is waiting for gathers company.
const BATCH_WAIT: Duration = Duration::from_millis(200);

/// A transaction costs far more than a row, so they begin no more often than this.
pub(super) const COMMIT_INTERVAL: Duration = Duration::from_millis(25);

/// A primary that has fallen silent is soon left. One that is only slow then gets longer.
const FIRST_COMMIT_TIMEOUT: Duration = Duration::from_secs(3);
const COMMIT_TIMEOUT: Duration = Duration::from_secs(20);
const LONGEST_RETRY_WAIT: Duration = Duration::from_secs(1);

/// How long storage has, once the shards have stopped.
const GRACE: Duration = Duration::from_secs(10);
const GIVEN_UP: Rejection =
    ErrorCode::RoomClosed.fixed("The server could not save this room, so it has closed.");

type Changes = Vec<(RoomCode, Change)>;

/// What the writer tells those who run the rooms.
pub(crate) trait Rooms {
    /// Each of these rooms is stored up to this revision.
    fn committed(&self, revisions: &[(RoomCode, u64)]);

    /// Storage may lack what any room's next edit would follow.
    fn save_all(&self);

    /// Storage keeps refusing a room's changes, or has stopped doing so.
    fn set_unstored(&self, code: RoomCode, is_unstored: bool);

    /// A room's changes were given up.
    fn close(&self, code: RoomCode, why: Rejection);
}

/// The writer does not finish while one of these exists. A socket loop drops it last.
pub(crate) type Producer = watch::Receiver<()>;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Need {
    Nothing,
    Soon,
    Now,
}

pub(crate) struct Writer {
    pub storage: Arc<dyn Storage>,
    /// Held for each batch, so that storage is given one at a time.
    turn: tokio::sync::Mutex<()>,
    services: Arc<Services>,
    pub clock: Clock,
    metrics: Metrics,
    queue: Mutex<Queue>,
    need: watch::Sender<Need>,
    commits: AtomicU64,
    /// Closed once every [`Producer`] has been dropped.
    producers: watch::Sender<()>,
    /// In the end, whether everything was stored.
    outcome: watch::Sender<Option<bool>>,
    pub results: broadcast::Sender<FinishedMatch>,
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
            turn: Default::default(),
            services,
            clock,
            metrics,
            queue: Mutex::new(Queue::new(config.storage_queue_bytes)),
            need: watch::Sender::new(Need::Nothing),
            commits: AtomicU64::new(0),
            producers: watch::Sender::new(()),
            outcome: watch::Sender::new(None),
            results: broadcast::Sender::new(256),
        })
    }

    pub fn producer(&self) -> Producer {
        self.producers.subscribe()
    }

    pub fn push(&self, code: RoomCode, change: Change) -> Pushed {
        let (was_full, pushed) =
            self.with_queue(|queue| (queue.is_full(), queue.push(code, change)));
        if pushed == Pushed::Overflowed && !was_full {
            tracing::warn!("too much is waiting for storage, so some journals were given up");
        }
        pushed
    }

    /// How many batches have been committed.
    pub fn commits(&self) -> u64 {
        self.commits.load(Relaxed)
    }

    pub fn queued_bytes(&self) -> usize {
        self.with_queue(|queue| queue.bytes())
    }

    /// Refuses whatever would add to a queue that is full.
    pub fn check_room(&self) -> Result<(), Rejection> {
        let message = "The server cannot store anything new just now. Try again in a moment.";
        if self.with_queue(|queue| queue.is_full()) {
            return Err(ErrorCode::Unavailable.fixed(message));
        }
        Ok(())
    }

    /// Writes until the shards have stopped and nothing is left.
    pub async fn run(self: Arc<Self>, shards: impl Rooms) {
        let given_up = async {
            self.producers.closed().await;
            sleep(GRACE).await;
        };
        let is_all_stored = tokio::select! {
            () = self.drain(&shards) => true,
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

    async fn drain(&self, shards: &impl Rooms) {
        let mut planner = BatchPlanner::default();
        loop {
            tokio::select! {
                () = self.batch_is_due() => {}
                () = self.producers.closed() => if self.with_queue(|queue| queue.is_empty()) { return },
            }
            let began = Instant::now();
            let changes = self.with_queue(|queue| {
                let rooms = planner.choose(self.clock.now(), queue.waiting());
                queue.take(&rooms)
            });
            if !changes.is_empty() {
                self.store(changes, &mut planner, shards).await;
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

    async fn store(&self, changes: Changes, planner: &mut BatchPlanner, shards: &impl Rooms) {
        let mut batch = Batch { at: self.clock.date(), ..Batch::default() };
        changes.iter().for_each(|(code, change)| change.add_to(&mut batch, *code));
        match self.write(&batch).await {
            Ok(()) => self.report(batch, &changes, planner, shards),
            Err(error) => self.set_aside(&error, changes, planner, shards),
        }
    }

    /// Commits a batch in its turn, and tries for as long as storage is away. Rooms' later changes
    /// wait in the queue meanwhile.
    ///
    /// # Errors
    /// If storage answers, but will not take this batch.
    pub async fn write(&self, batch: &Batch) -> Result<(), StorageError> {
        let _turn = self.turn.lock().await;
        let began = Instant::now();
        let outcome = self.commit(batch).await;
        self.metrics.commits.observe(began.elapsed().as_secs_f64());
        outcome?;
        self.commits.fetch_add(1, Relaxed);
        Ok(())
    }

    async fn commit(&self, batch: &Batch) -> Result<(), StorageError> {
        let attempt = |batch| with_timeout(COMMIT_TIMEOUT, self.storage.commit(batch));
        let empty = Batch { at: batch.at, ..Batch::default() };
        let mut wait = COMMIT_INTERVAL;
        let mut last_error = None;
        let mut outcome = match timeout(FIRST_COMMIT_TIMEOUT, self.storage.commit(batch)).await {
            Ok(outcome) => outcome,
            Err(_silence) => attempt(batch).await,
        };
        while let Err(error) = outcome {
            self.metrics.failed_commits.inc();
            let Err(error) = attempt(&empty).await else { return Err(error) };
            let error = error.to_string();
            if last_error.as_ref() != Some(&error) {
                tracing::error!(%error, "cannot write to storage; play goes on, and it will be retried");
            }
            last_error = Some(error);
            sleep(wait).await;
            wait = (wait * 2).min(LONGEST_RETRY_WAIT);
            outcome = attempt(batch).await;
        }
        if last_error.is_some() {
            tracing::info!("storage is back");
            // It may be a standby that lacks the last commits, which later edits would build on.
            self.with_queue(Queue::ask_for_states);
        }
        Ok(())
    }

    fn report(
        &self,
        batch: Batch,
        changes: &Changes,
        planner: &mut BatchPlanner,
        shards: &impl Rooms,
    ) {
        self.metrics.results.inc_by(batch.finished.len() as u64);
        for code in planner.committed(&codes(changes)) {
            tracing::info!(room = %code, "storage takes a room's changes again");
            shards.set_unstored(code, false);
        }
        if self.with_queue(Queue::take_need_for_states) {
            shards.save_all();
        }
        let awaited = changes.iter().filter_map(|(code, change)| Some((*code, change.awaited()?)));
        shards.committed(&awaited.collect::<Vec<_>>());
        for finished in batch.finished {
            super::losses::note_fault(&finished.record);
            // It fails only when nobody is listening.
            let _ = self.results.send(finished);
        }
    }

    /// Has refused changes tried again, apart from other rooms'.
    fn set_aside(
        &self,
        error: &StorageError,
        changes: Changes,
        planner: &mut BatchPlanner,
        shards: &impl Rooms,
    ) {
        static WARNING: Seldom = Seldom::new();
        if WARNING.is_due() {
            tracing::warn!(%error, "storage refused a batch; play goes on, and it will be retried");
        }
        let rooms = codes(&changes);
        if let Some(code) = planner.refused(self.clock.now(), &rooms) {
            tracing::error!(room = %code, %error, "storage keeps refusing a room's changes");
            shards.set_unstored(code, true);
        }
        self.with_queue(|queue| {
            changes.into_iter().for_each(|(code, change)| queue.put_back(code, change));
            // What can never be stored must not keep everyone else from starting matches.
            if let [code] = *rooms
                && queue.is_full()
                && planner.is_at_fault(code)
            {
                tracing::error!(room = %code, "a room that storage refuses was given up");
                queue.give_up(code);
                planner.forget(code);
                shards.close(code, GIVEN_UP);
            }
        });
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

/// The rooms that a batch of these changes has.
fn codes(changes: &Changes) -> Vec<RoomCode> {
    changes.iter().filter(|(_, change)| !change.is_shed()).map(|&(code, _)| code).collect()
}
