//! Takes the room out of storage and writes it back.
//!
//! The room is claimed by the first request, not at the start. So of several processes that share
//! a database, the one that is sent the requests runs the room, and the others write nothing.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use shindig_room_client::Service;
use tokio::time::{sleep, timeout};

use super::desk::Desk;
use super::{Claimed, RoomConfig, RoomStorage, Written};
use crate::random_seed;

/// Scores that arrive within it share a transaction.
const BETWEEN_WRITES: Duration = Duration::from_millis(20);
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);
const LONGEST_ATTEMPT: Duration = Duration::from_secs(30);

pub(super) async fn keep(desk: Arc<Desk>, config: RoomConfig, storage: impl RoomStorage) {
    loop {
        desk.wanted().await;
        let Claimed { tenure, checkpoint, results } = persist(|| storage.claim()).await;
        let now = desk.clock.now();
        desk.replace(Some(Service::new(now, config.clone(), random_seed(), checkpoint, results)));
        loop {
            let Some(commit) = desk.take_commit() else {
                desk.unwritten.notified().await;
                continue;
            };
            if persist(|| storage.save(tenure, &commit)).await == Written::Superseded {
                break;
            }
            desk.committed();
            sleep(BETWEEN_WRITES).await;
        }
        tracing::warn!("another process took the shared room; only one may be sent /api/room/");
        desk.replace(None);
        sleep(BETWEEN_ATTEMPTS).await;
    }
}

async fn persist<T, E: Display, F: Future<Output = Result<T, E>>>(attempt: impl Fn() -> F) -> T {
    loop {
        match timeout(LONGEST_ATTEMPT, attempt()).await {
            Ok(Ok(outcome)) => return outcome,
            Ok(Err(error)) => tracing::warn!(%error, "the shared room's storage failed"),
            Err(_) => tracing::warn!("the shared room's storage did not answer"),
        }
        sleep(BETWEEN_ATTEMPTS).await;
    }
}
