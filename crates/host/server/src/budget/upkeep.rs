//! Keeps the budgets true to what has been freed and stored.

use std::sync::Weak;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::server::Shared;
use crate::storage::with_timeout;
use crate::{Server, StorageError};

const INTERVAL: Duration = Duration::from_secs(5);

/// Runs for as long as the server does. An idle one asks storage nothing.
pub(crate) async fn run(server: Weak<Shared>) {
    let mut commits_measured = None;
    while let Some(server) = server.upgrade().map(Server) {
        server.0.budgets.packs.sweep().await;
        let commits = Some(server.0.writer.commits());
        if commits != commits_measured || server.0.budgets.check_disk().is_err() {
            // The writer reports a storage that is away.
            commits_measured = measure_disk(&server).await.ok().and(commits);
        }
        drop(server);
        tokio::time::sleep(INTERVAL).await;
    }
}

async fn measure_disk(server: &Server) -> Result<(), StorageError> {
    let used = with_timeout(INTERVAL, server.storage().used_bytes()).await?.unwrap_or(0);
    server.0.metrics.disk_bytes.set(used as i64);
    let budget = server.config().disk_bytes;
    let is_full = used >= budget;
    match (server.0.budgets.is_disk_full.swap(is_full, Relaxed), is_full) {
        (false, true) => tracing::error!(
            used,
            budget,
            "storage has reached its budget, so nothing new can begin; prune it or raise the budget"
        ),
        (true, false) => tracing::info!(used, budget, "storage is within its budget again"),
        _ => {}
    }
    Ok(())
}
