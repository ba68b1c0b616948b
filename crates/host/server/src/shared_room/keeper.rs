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
use super::{Claimed, RoomConfig, RoomStorage, Tenure, Written};
use crate::random_seed;

/// Scores that arrive within it share a transaction.
const BETWEEN_WRITES: Duration = Duration::from_millis(20);
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);
const LONGEST_ATTEMPT: Duration = Duration::from_secs(30);

pub(super) async fn keep(desk: Arc<Desk>, config: RoomConfig, storage: impl RoomStorage) {
    loop {
        desk.wanted().await;
        let Claimed { tenure, checkpoint, results } = persist(|| storage.claim()).await;
        desk.install(|now| Service::new(now, config.clone(), random_seed(), checkpoint, results));
        write_while_open(&desk, tenure, &storage).await;
        desk.close();
        sleep(BETWEEN_ATTEMPTS).await;
    }
}

async fn write_while_open(desk: &Desk, tenure: Tenure, storage: &impl RoomStorage) {
    while !desk.is_ahead() {
        let Some(commit) = desk.take_commit() else {
            desk.unwritten.notified().await;
            continue;
        };
        if persist(|| storage.save(tenure, &commit)).await == Written::Superseded {
            tracing::warn!("another process took the shared room; only one may be sent /api/room/");
            return;
        }
        desk.committed();
        sleep(BETWEEN_WRITES).await;
    }
    tracing::info!("the clock was set back, so the shared room starts again from storage");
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
