//! The shared room's checkpoint and its finished runs.

use serde::Serialize;
use serde::de::DeserializeOwned;
use shindig_room_client::service::{Commit, RECALLED_RESULTS};
use shindig_server::shared_room::{Claimed, RoomStorage, Tenure, Written};

use crate::Store;
use crate::error::{Error, Result};
use crate::sql::{Sql, insert, row};

/// Anyone can add a run, so the table has a bound. The boards keep older scores.
const KEPT_RUNS: u64 = 1_000_000;

impl RoomStorage for Store {
    type Error = Error;

    async fn claim(&self) -> Result<Claimed> {
        let mut transaction = self.write().await?;
        let claim = "INSERT INTO shindig_shared_room VALUES (1, 1, 'null') ON CONFLICT (id) \
            DO UPDATE SET tenure = shindig_shared_room.tenure + 1 RETURNING tenure, checkpoint";
        let mut rooms = Sql::new(claim, row![]).all::<(i64, String)>(&mut transaction).await?;
        let (tenure, checkpoint) = rooms.pop().ok_or(sqlx::Error::RowNotFound)?;
        let newest = "SELECT result FROM shindig_shared_runs ORDER BY number DESC LIMIT ?";
        let newest = Sql::new(newest, row![RECALLED_RESULTS as u64]);
        let results = newest.all::<(String,)>(&mut transaction).await?;
        transaction.commit().await?;
        Ok(Claimed {
            tenure: Tenure(tenure as u64),
            checkpoint: decode(&checkpoint)?,
            // These only answer retries, so a damaged one must not keep the room closed.
            results: results.into_iter().rev().filter_map(|row| decode(&row.0).ok()).collect(),
        })
    }

    async fn save(&self, tenure: Tenure, commit: &Commit) -> Result<Written> {
        let mut transaction = self.write().await?;
        let replace = "UPDATE shindig_shared_room SET checkpoint = ? WHERE tenure = ?";
        let replace = Sql::new(replace, row![encode(&commit.checkpoint), tenure.0]);
        if replace.execute(&mut transaction).await? == 0 {
            return Ok(Written::Superseded);
        }
        let rows = commit.results.iter().map(|result| row![result.number, encode(result)]);
        insert(&mut transaction, "shindig_shared_runs", rows.collect(), "ON CONFLICT DO NOTHING")
            .await?;
        if let Some(old) = commit.results.last().and_then(|last| last.number.checked_sub(KEPT_RUNS))
        {
            let delete = Sql::new("DELETE FROM shindig_shared_runs WHERE number <= ?", row![old]);
            delete.execute(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(Written::Committed)
    }
}

fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the room's records are plain data")
}

fn decode<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|why| Error::BadValue(why.to_string()))
}
