//! A host's own storage: the methods that rooms and the shared room need, and faults that a test can turn on.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use shindig_lobby::{JournalChunk, MatchId, RoomCode};
use shindig_server::{Batch, FinishedMatch, MemoryStorage, SavedSingleton, Storage, StorageError};

#[derive(Default)]
pub struct Faulty {
    pub inner: MemoryStorage,
    /// It commits and then loses the reply, which is the worst that storage can do.
    pub is_down: AtomicBool,
    /// It refuses any batch with a result of this room.
    pub against: Mutex<Option<RoomCode>>,
    /// It has stored the batch that it refuses.
    pub pretends: AtomicBool,
    pub has_failed: AtomicBool,
    pub keeps_edits: bool,
}

impl Faulty {
    fn fail(&self, why: &str) -> Result<(), StorageError> {
        self.has_failed.store(true, SeqCst);
        Err(why.into())
    }
}

#[async_trait::async_trait]
impl Storage for Faulty {
    async fn commit(&self, batch: &Batch) -> Result<(), StorageError> {
        let against = *self.against.lock().unwrap();
        let is_refused = batch.finished.iter().any(|one| Some(one.record.room) == against);
        if !is_refused || self.pretends.load(SeqCst) {
            self.inner.commit(batch).await?;
        }
        if is_refused {
            return self.fail("not this room");
        }
        if self.is_down.load(SeqCst) {
            return self.fail("the line went dead");
        }
        Ok(())
    }

    fn keeps_edits(&self) -> bool {
        self.keeps_edits
    }

    async fn rooms(&self) -> Result<Vec<(RoomCode, String)>, StorageError> {
        self.inner.rooms().await
    }

    async fn take_singleton(&self, name: &str) -> Result<Option<SavedSingleton>, StorageError> {
        self.inner.take_singleton(name).await
    }

    async fn pack(&self, hash: &str) -> Result<Option<String>, StorageError> {
        self.inner.pack(hash).await
    }

    async fn finished(&self, id: &MatchId) -> Result<Option<FinishedMatch>, StorageError> {
        self.inner.finished(id).await
    }

    async fn journal(&self, id: &MatchId) -> Result<Vec<JournalChunk>, StorageError> {
        self.inner.journal(id).await
    }
}
