//! What the shared room asks of storage.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::fmt::Display;
use std::sync::Arc;

use shindig_room_client::service::{Checkpoint, Commit, RECALLED_RESULTS, RunResult};
use tokio::sync::Mutex;

/// One process's turn at running the room. Each claim gets a higher one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tenure(pub u64);

/// The room as storage had it when it was claimed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claimed {
    /// To be shown with every write.
    pub tenure: Tenure,
    /// The last one written.
    pub checkpoint: Option<Checkpoint>,
    /// The newest [`RECALLED_RESULTS`], in order of number.
    pub results: Vec<RunResult>,
}

/// What became of a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// It is durable.
    Committed,
    /// Another process has claimed the room since, so nothing was written.
    Superseded,
}

/// Keeps the shared room. A call that fails is made again.
pub trait RoomStorage: Send + Sync + 'static {
    /// Why a call failed, for the log.
    type Error: Display + Send;

    /// Ends every earlier tenure and reads the room, in one transaction.
    fn claim(&self) -> impl Future<Output = Result<Claimed, Self::Error>> + Send;

    /// Writes all of `commit` or none of it. Writing it twice is the same as writing it once.
    fn save(
        &self,
        tenure: Tenure,
        commit: &Commit,
    ) -> impl Future<Output = Result<Written, Self::Error>> + Send;
}

/// Storage that lasts as long as the process. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct MemoryRoomStorage(Arc<Mutex<Kept>>);

#[derive(Debug, Default)]
struct Kept {
    tenure: Tenure,
    checkpoint: Option<Checkpoint>,
    results: VecDeque<RunResult>,
}

impl RoomStorage for MemoryRoomStorage {
    type Error = Infallible;

    async fn claim(&self) -> Result<Claimed, Infallible> {
        let mut kept = self.0.lock().await;
        kept.tenure.0 += 1;
        let results = kept.results.iter().cloned().collect();
        Ok(Claimed { tenure: kept.tenure, checkpoint: kept.checkpoint.clone(), results })
    }

    async fn save(&self, tenure: Tenure, commit: &Commit) -> Result<Written, Infallible> {
        let mut kept = self.0.lock().await;
        if tenure != kept.tenure {
            return Ok(Written::Superseded);
        }
        kept.checkpoint = Some(commit.checkpoint.clone());
        let newest = kept.results.back().map_or(0, |result| result.number);
        kept.results.extend(commit.results.iter().filter(|result| result.number > newest).cloned());
        let excess = kept.results.len().saturating_sub(RECALLED_RESULTS);
        kept.results.drain(..excess);
        Ok(Written::Committed)
    }
}
