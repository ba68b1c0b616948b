//! Storage for a state machine of which a site runs one, and which is not a room.
//!
//! It runs on the oldest node, behind [`Server::on_one_node`](crate::Server::on_one_node). That node
//! stays the oldest until it is off the node list, and can then write no more. So the node's fence is
//! the singleton's too.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep, sleep_until};

use super::writer::{COMMIT_INTERVAL, Writer};
use super::{Batch, SavedSingleton, StorageError, with_timeout};

const LOAD_TIMEOUT: Duration = Duration::from_secs(30);
const RETRY_WAIT: Duration = Duration::from_secs(1);

/// Loads and saves one singleton as JSON. Each call tries until it succeeds.
pub(crate) struct Singleton {
    name: &'static str,
    writer: Arc<Writer>,
    next_save: Instant,
}

impl Singleton {
    pub fn new(name: &'static str, writer: Arc<Writer>) -> Self {
        Self { name, writer, next_save: Instant::now() }
    }

    /// Its state, if it has been saved, and the newest entries of its log in order.
    pub async fn load<S: DeserializeOwned, E: DeserializeOwned>(&self) -> (Option<S>, Vec<E>) {
        let attempt = || async {
            let taken = with_timeout(LOAD_TIMEOUT, self.writer.storage.take_singleton(self.name));
            let Some(saved) = taken.await? else { return Ok((None, Vec::new())) };
            // One damaged entry must not keep it from running.
            let log = saved.log.values().filter_map(|entry| serde_json::from_str(entry).ok());
            Ok((serde_json::from_str(&saved.state)?, log.collect()))
        };
        self.retry("load", attempt).await
    }

    /// Waits until another save may begin. What changes meanwhile shares its transaction.
    pub async fn ready(&self) {
        sleep_until(self.next_save).await;
    }

    /// Commits a new state together with new entries of the log.
    pub async fn save<E: Serialize>(
        &mut self,
        state: &impl Serialize,
        log: impl Iterator<Item = (u64, E)>,
    ) {
        let log = log.map(|(number, entry)| (number, encode(&entry))).collect();
        let singletons = [(self.name.into(), SavedSingleton { state: encode(state), log })].into();
        let batch = Batch { at: self.writer.clock.date(), singletons, ..Batch::default() };
        self.next_save = Instant::now() + COMMIT_INTERVAL;
        self.retry("save", || self.writer.write(&batch)).await;
    }

    async fn retry<T, F: Future<Output = Result<T, StorageError>>>(
        &self,
        verb: &str,
        attempt: impl Fn() -> F,
    ) -> T {
        loop {
            match attempt().await {
                Ok(outcome) => return outcome,
                Err(error) => {
                    tracing::warn!(%error, "cannot {verb} {}; it will be retried", self.name)
                }
            }
            sleep(RETRY_WAIT).await;
        }
    }
}

fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a singleton is plain data")
}
