//! The club's own storage: one JSON file, replaced whole, which is enough for a small club.
//! It keeps open rooms and the latest results, but no journals or uploaded packs.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use shindig_server::{
    Batch, FinishedMatch, JournalChunk, MatchId, RoomCode, Storage, StorageError,
};

const MATCHES_KEPT: usize = 200;

#[derive(Clone)]
pub struct Files {
    path: PathBuf,
    /// What the file holds.
    book: Arc<Mutex<Book>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Book {
    rooms: BTreeMap<RoomCode, String>,
    matches: VecDeque<FinishedMatch>,
}

impl Files {
    pub fn open(folder: PathBuf) -> anyhow::Result<Self> {
        fs::create_dir_all(&folder)?;
        let path = folder.join("club.json");
        let book = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Book::default(),
            bytes => serde_json::from_slice(&bytes?)?,
        };
        Ok(Self { path, book: Arc::new(Mutex::new(book)) })
    }

    fn write(&self, batch: Batch) -> Result<(), StorageError> {
        let mut kept = self.book.lock().unwrap();
        let mut book = kept.clone();
        for (code, state) in batch.rooms {
            match state {
                Some(state) => book.rooms.insert(code, state),
                None => book.rooms.remove(&code),
            };
        }
        for finished in batch.finished {
            // A batch may come twice.
            if book.find(&finished.record.id).is_none() {
                book.matches.push_front(finished);
            }
        }
        book.matches.truncate(MATCHES_KEPT);

        // Renaming a finished file stores all of the batch or none of it.
        let draft = self.path.with_extension("new");
        let mut file = File::create(&draft)?;
        file.write_all(&serde_json::to_vec(&book)?)?;
        file.sync_all()?;
        fs::rename(draft, &self.path)?;
        *kept = book;
        Ok(())
    }
}

impl Book {
    fn find(&self, id: &MatchId) -> Option<&FinishedMatch> {
        self.matches.iter().find(|finished| finished.record.id == *id)
    }
}

#[async_trait::async_trait]
impl Storage for Files {
    async fn commit(&self, batch: &Batch) -> Result<(), StorageError> {
        let files = self.clone();
        let batch = batch.clone();
        tokio::task::spawn_blocking(move || files.write(batch)).await?
    }

    async fn rooms(&self) -> Result<Vec<(RoomCode, String)>, StorageError> {
        Ok(self.book.lock().unwrap().rooms.clone().into_iter().collect())
    }

    async fn finished(&self, id: &MatchId) -> Result<Option<FinishedMatch>, StorageError> {
        Ok(self.book.lock().unwrap().find(id).cloned())
    }

    async fn pack(&self, _hash: &str) -> Result<Option<String>, StorageError> {
        Ok(None)
    }

    async fn journal(&self, _id: &MatchId) -> Result<Vec<JournalChunk>, StorageError> {
        Ok(Vec::new())
    }
}
