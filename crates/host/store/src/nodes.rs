//! The list of servers. Being on it is the right to write.

use async_trait::async_trait;
use shindig_lobby::RoomCode;
use shindig_server::{Directory, Fence, Node, NodeList, StorageError};

use crate::connection::Connection;
use crate::error::Result;
use crate::sql::{Sql, row};
use crate::store::{Backend, SESSION_NAME};
use crate::{Store, rooms};

/// Makes this the only server and every room its own, unless it is on the node list already.
pub(crate) async fn take_over(store: &Store) -> Result<()> {
    let _turn = store.taking_over.lock().await;
    if store.fence() != 0 {
        return Ok(());
    }
    store.lock().await?;
    let mut transaction = store.write_unfenced().await?;
    let fence = register(&mut transaction, "", "").await?;
    let others = Sql::new("DELETE FROM shindig_nodes WHERE fence <> ?", row![fence]);
    others.execute(&mut transaction).await?;
    rooms::give_all(&mut transaction, fence).await?;
    transaction.commit().await?;
    store.set_fence(fence);
    Ok(())
}

async fn register(transaction: &mut Connection, address: &str, key: &str) -> Result<i64> {
    let raise = Sql::new("UPDATE shindig_fence SET fence = fence + 1 RETURNING fence", row![]);
    let fence: i64 = raise.value(transaction).await?.ok_or(sqlx::Error::RowNotFound)?;
    let add = "INSERT INTO shindig_nodes VALUES (?, ?, ?, 0, 0)";
    Sql::new(add, row![fence, address, key]).execute(transaction).await?;
    Ok(fence)
}

/// It writes first, so it never gives the node list of a database that cannot be written, which
/// may be too old to have this node.
async fn renew(connection: &mut Connection, fence: i64, is_leaving: bool) -> Result<NodeList> {
    let count = "UPDATE shindig_nodes SET renewals = renewals + 1, is_leaving = ? WHERE fence = ?";
    Sql::new(count, row![i64::from(is_leaving), fence]).execute(connection).await?;
    let read = "SELECT newest.fence, node.fence, address, node_key, renewals, is_leaving \
        FROM shindig_fence AS newest, shindig_nodes AS node ORDER BY node.fence";
    let rows: Vec<(i64, i64, String, String, i64, i64)> =
        Sql::new(read, row![]).all(connection).await?;
    let newest = Fence(rows.first().map_or(0, |row| row.0 as u64));
    let nodes = rows.into_iter().map(|(_, fence, address, key, renewals, is_leaving)| Node {
        fence: Fence(fence as u64),
        address,
        key,
        renewals: renewals as u64,
        is_leaving: is_leaving != 0,
    });
    Ok(NodeList { newest, nodes: nodes.collect() })
}

async fn evict(store: &Store, node: &Node) -> Result<bool> {
    let silent = |text: &str| Sql::new(text, row![node.fence.0, node.renewals]);
    let mut transaction = store.write().await?;
    let end_its_sessions = format!(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity, shindig_nodes \
         WHERE fence = ? AND renewals = ? AND application_name = {SESSION_NAME}"
    );
    silent(&end_its_sessions).execute(&mut transaction).await?;
    // Two nodes that evict each other must not wait for each other.
    let remove = "DELETE FROM shindig_nodes WHERE fence IN (SELECT fence FROM shindig_nodes \
        WHERE fence = ? AND renewals = ? FOR UPDATE SKIP LOCKED)";
    let removed = silent(remove).execute(&mut transaction).await?;
    transaction.commit().await?;
    Ok(removed == 1)
}

/// Only on PostgreSQL.
#[async_trait]
impl Directory for Store {
    async fn join(&self, address: &str, key: &str) -> Result<Fence, StorageError> {
        let mut transaction = self.write_unfenced().await?;
        let fence = register(&mut transaction, address, key).await?;
        transaction.commit().await?;
        self.set_fence(fence);
        Ok(Fence(fence as u64))
    }

    async fn renew(&self, is_leaving: bool) -> Result<NodeList, StorageError> {
        let Backend::Postgres(database) = &self.backend else {
            return Err("several nodes need PostgreSQL".into());
        };
        let mut connection = database.take_lease().await?;
        let list = renew(&mut connection, self.fence(), is_leaving).await?;
        database.return_lease(connection);
        Ok(list)
    }

    async fn evict(&self, node: &Node) -> Result<bool, StorageError> {
        Ok(evict(self, node).await?)
    }

    async fn leave(&self) -> Result<(), StorageError> {
        let mut transaction = self.write().await?;
        let remove = Sql::new("DELETE FROM shindig_nodes WHERE fence = ?", row![self.fence()]);
        remove.execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    async fn reserve(&self, code: RoomCode) -> Result<bool, StorageError> {
        Ok(rooms::reserve(self, code).await?)
    }

    async fn owner(&self, code: RoomCode) -> Result<Option<Fence>, StorageError> {
        Ok(rooms::owner(&mut self.read().await?, code).await?)
    }

    async fn orphans(&self) -> Result<Vec<RoomCode>, StorageError> {
        Ok(rooms::orphans(&mut self.read().await?).await?)
    }

    async fn claim(&self, codes: &[RoomCode]) -> Result<Vec<(RoomCode, String)>, StorageError> {
        Ok(rooms::claim(self, codes).await?)
    }
}
