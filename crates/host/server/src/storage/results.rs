//! Results, for the program that holds the server.

use std::time::Duration;

use shindig_lobby::MatchId;
use tokio::sync::broadcast::Receiver;
use tokio::time::{Instant, timeout_at};

use crate::{FinishedMatch, Server, StorageError};

/// The match may be on another node, which tells this one nothing.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

impl Server {
    /// Each match as this server commits it. A receiver that falls 256 behind is told that it
    /// has lagged; [`Self::result`] still has those that it missed.
    pub fn results(&self) -> Receiver<FinishedMatch> {
        self.0.writer.results.subscribe()
    }

    /// A match's result, if it has ended and been committed.
    ///
    /// # Errors
    /// If storage cannot be read.
    pub async fn result(&self, id: &MatchId) -> Result<Option<FinishedMatch>, StorageError> {
        self.storage().finished(id).await
    }

    /// Waits until a match's result is committed, which for an unknown id is for ever.
    ///
    /// # Errors
    /// If storage cannot be read.
    pub async fn wait_for_result(&self, id: &MatchId) -> Result<FinishedMatch, StorageError> {
        loop {
            let mut results = self.results();
            let look_again_at = Instant::now() + POLL_INTERVAL;
            if let Some(finished) = self.result(id).await? {
                return Ok(finished);
            }
            loop {
                match timeout_at(look_again_at, results.recv()).await {
                    Ok(Ok(finished)) if finished.record.id == *id => return Ok(finished),
                    Ok(Ok(_)) => {}
                    Ok(Err(_)) | Err(_) => break,
                }
            }
        }
    }
}
