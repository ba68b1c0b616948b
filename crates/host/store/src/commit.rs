//! Storing a batch.

use std::time::{Duration, Instant};

use shindig_server::Batch;

use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::mutex::locked;
use crate::sql::Dialect;
use crate::{Store, edits, history, journals, leaderboards, matches, nodes, rooms, singletons};

/// A disk that is nearly full takes a probe and refuses a batch, which would put the blame on the
/// batch. So probes fail for this long after the disk has.
const DISK_DOUBT: Duration = Duration::from_secs(2);

/// Changes nothing, yet has to be written.
const PROBE: &str =
    "UPDATE shindig_fence SET fence = fence + 1; UPDATE shindig_fence SET fence = fence - 1";

/// An empty batch is a probe: it succeeds only if the database can be written.
pub(crate) async fn commit(store: &Store, batch: &Batch) -> Result<()> {
    let is_in_doubt = locked(&store.disk_failed_at).is_some_and(|at| at.elapsed() < DISK_DOUBT);
    if is_empty(batch) && is_in_doubt {
        return Err(Error::Disk);
    }
    let outcome = write(store, batch).await;
    if outcome.as_ref().is_err_and(|error| is_of_the_disk(error, store.dialect)) {
        *locked(&store.disk_failed_at) = Some(Instant::now());
    }
    outcome
}

async fn write(store: &Store, batch: &Batch) -> Result<()> {
    // Only an owner can save these, and whoever does so without having joined is alone.
    if !batch.rooms.is_empty() || !batch.edits.is_empty() || !batch.singletons.is_empty() {
        nodes::take_over(store).await?;
    }
    let mut transaction = store.write().await?;
    save(&mut transaction, store.fence(), batch).await?;
    transaction.commit().await
}

async fn save(transaction: &mut Connection, owner: i64, batch: &Batch) -> Result<()> {
    if is_empty(batch) {
        return transaction.script(PROBE).await;
    }
    rooms::save(transaction, owner, batch).await?;
    edits::save(transaction, owner, batch).await?;
    journals::save(transaction, batch).await?;
    let new = matches::save(transaction, batch).await?;
    history::add(transaction, &new).await?;
    leaderboards::add(transaction, &new).await?;
    for transfer in &batch.transfers {
        history::transfer(transaction, transfer).await?;
    }
    singletons::save(transaction, batch).await
}

fn is_empty(batch: &Batch) -> bool {
    let Batch { rooms, edits, packs, journal, finished, transfers, singletons, .. } = batch;
    rooms.is_empty()
        && edits.is_empty()
        && packs.is_empty()
        && journal.is_empty()
        && finished.is_empty()
        && transfers.is_empty()
        && singletons.is_empty()
}

fn is_of_the_disk(error: &Error, dialect: Dialect) -> bool {
    const IO_ERROR: i32 = 10;
    const FULL: i32 = 13;
    const POSTGRES_IO_ERROR: &str = "58030";
    const POSTGRES_FULL: &str = "53100";
    dialect.pick(
        matches!(error.sqlite_code(), Some(IO_ERROR | FULL)),
        matches!(error.code().as_deref(), Some(POSTGRES_IO_ERROR | POSTGRES_FULL)),
    )
}
