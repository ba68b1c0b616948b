//! What the duel's endpoints and tasks share.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use shindig_duel::{SecretHash, Session};
use shindig_lobby::{MatchId, PlayerId};
use tokio::sync::Notify;

use super::DuelStorage;
use crate::{Server, StorageError};

/// How long the duel waits for storage before it gives an error or tries again.
const STORAGE_TIMEOUT: Duration = Duration::from_secs(5);

/// What a host program chooses about its duel.
#[derive(Clone)]
pub struct DuelConfig {
    /// The id of a game for two.
    pub game: String,
    /// Where accounts, reports and the board are kept. Results go to the server's own storage.
    pub storage: Arc<dyn DuelStorage>,
    /// Who runs it and how to reach them, for the page to show.
    pub operator: Option<String>,
}

pub(super) struct DuelService {
    pub server: Server,
    pub config: DuelConfig,
    /// Tells the moderator that there may be a room to watch.
    pub visited: Notify,
    session_cache: Mutex<BTreeMap<SecretHash, Session>>,
    latest_rounds: Mutex<BTreeMap<PlayerId, VecDeque<MatchId>>>,
    /// Accounts share them, to keep them few.
    seat_locks: [tokio::sync::Mutex<()>; 32],
}

impl DuelService {
    pub fn new(server: Server, config: DuelConfig) -> Self {
        Self {
            server,
            config,
            visited: Notify::new(),
            session_cache: Mutex::default(),
            latest_rounds: Mutex::default(),
            seat_locks: Default::default(),
        }
    }

    /// What storage last said of each session, for when it stops answering.
    pub fn session_cache(&self) -> MutexGuard<'_, BTreeMap<SecretHash, Session>> {
        self.session_cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each account's latest rounds since the server started, for a storage that keeps no history.
    pub fn latest_rounds(&self) -> MutexGuard<'_, BTreeMap<PlayerId, VecDeque<MatchId>>> {
        self.latest_rounds.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets an account take one seat at a time.
    pub async fn lock_seat(&self, account: &PlayerId) -> tokio::sync::MutexGuard<'_, ()> {
        let sum: usize = account.as_str().bytes().map(usize::from).sum();
        self.seat_locks[sum % self.seat_locks.len()].lock().await
    }
}

pub(super) async fn with_timeout<T>(
    call: impl Future<Output = Result<T, StorageError>>,
) -> Result<T, StorageError> {
    crate::storage::with_timeout(STORAGE_TIMEOUT, call).await
}
