//! Deleting what is too old or too much.

use std::time::Duration;

use serde::Serialize;
use shindig_core::Millis;

use crate::Store;
use crate::error::Result;
use crate::sql::{Sql, row};

/// A room or pack that nothing has touched for this long is in no server's hands.
const ABANDONED_AFTER: Millis = Millis::seconds(30 * 24 * 60 * 60);

/// How long a code is held for a room that was never made.
const RESERVED_FOR: Millis = Millis::seconds(24 * 60 * 60);

/// What to keep. `None` is no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Retention {
    /// How long a journal is kept after its match.
    pub journal_age: Option<Millis>,
    /// How much journal text is kept in all, newest first, measured before compression.
    pub journal_bytes: Option<u64>,
    /// How long a result is kept. Its points stay on the leaderboards until they are rebuilt.
    pub match_age: Option<Millis>,
}

/// How many of each thing were deleted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pruned {
    /// Journals of finished matches.
    pub journals: u64,
    /// Results.
    pub matches: u64,
    /// Rooms that no server has been able to restore for 30 days.
    pub rooms: u64,
    /// Packs that no journal needs and no room has used for 30 days.
    pub packs: u64,
}

impl Store {
    /// Deletes what `keep` does not cover at the Unix time `now`. It never touches a running
    /// match, and works in short transactions, so it is safe beside a server.
    ///
    /// # Errors
    /// If the database fails.
    pub async fn prune(&self, now: Millis, keep: &Retention) -> Result<Pruned> {
        let aged = |age: Option<Millis>| age.map(|age| now - age);
        let limits = [aged(keep.journal_age), aged(keep.match_age), self.overflow(keep).await?];
        let mut pruned = Pruned::default();
        if let Some(before) = limits.into_iter().flatten().max() {
            let chunks = "shindig_journal_chunks WHERE match_id IN \
                (SELECT match_id FROM shindig_journals WHERE finished_at < ?)";
            pruned.journals = self.delete_oldest("shindig_journals", chunks, before).await?;
        }
        if let Some(before) = aged(keep.match_age) {
            let seats = "shindig_seats WHERE finished_at < ?";
            pruned.matches = self.delete_oldest("shindig_matches", seats, before).await?;
        }
        self.delete_abandoned(now, &mut pruned).await?;
        Ok(pruned)
    }

    /// The time before which journals do not fit.
    async fn overflow(&self, keep: &Retention) -> Result<Option<Millis>> {
        let Some(bytes) = keep.journal_bytes else { return Ok(None) };
        let newest_too_many = "SELECT MAX(finished_at) FROM (SELECT finished_at, \
            SUM(bytes) OVER (ORDER BY finished_at DESC) AS kept FROM shindig_journals) AS sums \
            WHERE kept > ?";
        let time =
            Sql::new(newest_too_many, row![bytes]).value::<i64>(&mut *self.read().await?).await?;
        Ok(time.map(|time| Millis(time as u64 + 1)))
    }

    /// Deletes the rows of `table` that finished before `before`, with their `dependants`.
    async fn delete_oldest(&self, table: &str, dependants: &str, before: Millis) -> Result<u64> {
        let some = format!(
            "SELECT MAX(finished_at) + 1 FROM (SELECT finished_at FROM {table} \
             WHERE finished_at < ? ORDER BY finished_at LIMIT 200) AS oldest"
        );
        let mut deleted = 0;
        loop {
            let mut transaction = self.write().await?;
            let Some(end) = Sql::new(&some, row![before]).value::<i64>(&mut transaction).await?
            else {
                return transaction.commit().await.map(|()| deleted).map_err(Into::into);
            };
            let delete = |from: &str| Sql::new(&format!("DELETE FROM {from}"), row![end]);
            delete(dependants).execute(&mut transaction).await?;
            deleted +=
                delete(&format!("{table} WHERE finished_at < ?")).execute(&mut transaction).await?;
            transaction.commit().await?;
            // SQLite has no queue for its lock, so a server in another process needs a gap.
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    async fn delete_abandoned(&self, now: Millis, pruned: &mut Pruned) -> Result<()> {
        let (mut transaction, before) = (self.write().await?, now - ABANDONED_AFTER);
        let never_made = "DELETE FROM shindig_rooms WHERE length(state) = 0 AND saved_at < ?";
        Sql::new(never_made, row![now - RESERVED_FOR]).execute(&mut transaction).await?;
        let delete = |from: &str| Sql::new(&format!("DELETE FROM {from}"), row![before]);
        pruned.rooms = delete("shindig_rooms WHERE saved_at < ?").execute(&mut transaction).await?;
        if pruned.rooms > 0 {
            // Their matches never ended, so nothing else will find these.
            let chunks = "shindig_journal_chunks WHERE written_at <= ? \
                AND NOT EXISTS (SELECT 1 FROM shindig_matches WHERE id = match_id)";
            delete(chunks).execute(&mut transaction).await?;
        }
        let packs = "shindig_packs WHERE used_at < ? \
            AND NOT EXISTS (SELECT 1 FROM shindig_journals WHERE pack = hash)";
        pruned.packs = delete(packs).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}
