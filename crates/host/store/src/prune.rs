//! Deleting what is too old or too much.

use std::time::Duration;

use serde::Serialize;
use shindig_core::Millis;

use crate::Store;
use crate::error::Result;
use crate::sql::{Sql, row};

/// How many things one transaction deletes.
pub(crate) const ROWS_AT_ONCE: usize = 200;

/// A sponsor who holds more than one of so many shares of the journals' budget loses theirs first.
const SHARES: u64 = 10;

/// What to keep. `None` is no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Retention {
    /// How long a journal is kept after its match.
    pub journal_age: Option<Millis>,
    /// How much journal text is kept in all, measured before compression. The oldest goes first,
    /// beginning with that of any address which holds more than a tenth of this.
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
    /// Packs that no journal and no room needs.
    pub packs: u64,
}

impl Store {
    /// Deletes what `keep` does not cover at the Unix time `now`. It never touches a running
    /// match, and works in short transactions, so it is safe beside a server.
    ///
    /// # Errors
    /// If the database fails.
    pub async fn prune(&self, now: Millis, keep: &Retention) -> Result<Pruned> {
        self.update_outdated().await?;
        let aged = |age: Option<Millis>| age.map(|age| now - age);
        let mut pruned = Pruned::default();
        if let Some(before) = aged(keep.journal_age).max(aged(keep.match_age)) {
            pruned.journals += self.delete_journals(before).await?;
        }
        if let Some(budget) = keep.journal_bytes {
            pruned.journals += self.delete_floods(budget).await?;
            if let Some(before) = self.overflow(budget).await? {
                pruned.journals += self.delete_journals(before).await?;
            }
        }
        if let Some(before) = aged(keep.match_age) {
            let seats = "shindig_seats WHERE finished_at < ?";
            pruned.matches = self.delete_oldest("shindig_matches", seats, before).await?;
        }
        self.delete_leftovers(now, &mut pruned).await?;
        Ok(pruned)
    }

    /// Deletes the oldest journals of whichever sponsor holds most, until the rest fit or no
    /// sponsor holds more than a share.
    async fn delete_floods(&self, budget: u64) -> Result<u64> {
        // `held` is what a journal's sponsor has from that one on.
        let find = "SELECT finished_at, match_id FROM (SELECT finished_at, match_id, \
            SUM(bytes) OVER (ORDER BY held DESC, finished_at, match_id) - bytes AS freed \
            FROM (SELECT finished_at, match_id, bytes, SUM(bytes) OVER \
            (PARTITION BY sponsor ORDER BY finished_at DESC, match_id DESC) AS held \
            FROM shindig_journals WHERE sponsor IN (SELECT sponsor FROM shindig_journals \
            WHERE sponsor <> 0 GROUP BY sponsor HAVING SUM(bytes) > ?)) AS holdings \
            WHERE held > ?) AS surplus \
            WHERE freed < (SELECT SUM(bytes) FROM shindig_journals) - ? ORDER BY freed";
        let find = Sql::new(find, row![budget / SHARES, budget / SHARES, budget]);
        let surplus: Vec<(i64, String)> = find.all(&mut self.read().await?).await?;
        let chunks = "DELETE FROM shindig_journal_chunks WHERE match_id = ?";
        let journal = "DELETE FROM shindig_journals WHERE finished_at = ? AND match_id = ?";
        let mut deleted = 0;
        for some in surplus.chunks(ROWS_AT_ONCE) {
            let mut transaction = self.write().await?;
            for (at, id) in some {
                Sql::new(chunks, row![&**id]).execute(&mut transaction).await?;
                deleted += Sql::new(journal, row![*at, &**id]).execute(&mut transaction).await?;
            }
            transaction.commit().await?;
            give_way().await;
        }
        Ok(deleted)
    }

    async fn delete_journals(&self, before: Millis) -> Result<u64> {
        let chunks = "shindig_journal_chunks WHERE match_id IN \
            (SELECT match_id FROM shindig_journals WHERE finished_at < ?)";
        self.delete_oldest("shindig_journals", chunks, before).await
    }

    /// The time before which journals do not fit.
    async fn overflow(&self, bytes: u64) -> Result<Option<Millis>> {
        let newest_too_many = "SELECT MAX(finished_at) FROM (SELECT finished_at, \
            SUM(bytes) OVER (ORDER BY finished_at DESC) AS kept FROM shindig_journals) AS sums \
            WHERE kept > ?";
        let time =
            Sql::new(newest_too_many, row![bytes]).value::<i64>(&mut self.read().await?).await?;
        Ok(time.map(|time| Millis(time as u64 + 1)))
    }

    /// Deletes the rows of `table` that finished before `before`, with their `dependants`.
    async fn delete_oldest(&self, table: &str, dependants: &str, before: Millis) -> Result<u64> {
        let some = format!(
            "SELECT MAX(finished_at) + 1 FROM (SELECT finished_at FROM {table} \
             WHERE finished_at < ? ORDER BY finished_at LIMIT {ROWS_AT_ONCE}) AS oldest"
        );
        let mut deleted = 0;
        loop {
            let mut transaction = self.write().await?;
            let Some(end) = Sql::new(&some, row![before]).value::<i64>(&mut transaction).await?
            else {
                return transaction.commit().await.map(|()| deleted);
            };
            let delete = |from: &str| Sql::new(&format!("DELETE FROM {from}"), row![end]);
            delete(dependants).execute(&mut transaction).await?;
            deleted +=
                delete(&format!("{table} WHERE finished_at < ?")).execute(&mut transaction).await?;
            transaction.commit().await?;
            give_way().await;
        }
    }
}

/// SQLite has no queue for its lock, so a server in another process needs a gap.
pub(crate) async fn give_way() {
    tokio::time::sleep(Duration::from_millis(20)).await;
}
