//! An open database.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::sql::{Dialect, Sql, row};
use crate::{Location, postgres, sqlite};

/// What a node's transactions are called, so that they can be ended if it freezes in one.
pub(crate) const SESSION_NAME: &str = "'shindig node ' || fence || ' ' || left(md5(node_key), 8)";

/// Shindig's tables in one database. Clones share the connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) dialect: Dialect,
    pub(crate) backend: Backend,
    pub(crate) is_exclusive: bool,
    /// Zero until it joins the node list. An operator's tool never does.
    fence: Arc<AtomicI64>,
    /// Held while it becomes the lone server.
    pub(crate) taking_over: Arc<tokio::sync::Mutex<()>>,
    /// When a batch last failed for want of a disk that takes it.
    pub(crate) disk_failed_at: Arc<Mutex<Option<Instant>>>,
}

/// Each keeps its writers apart from its readers, so that no amount of reading holds up a commit.
#[derive(Clone)]
pub(crate) enum Backend {
    Sqlite(Arc<sqlite::Database>),
    Postgres(Arc<postgres::Database>),
}

impl Store {
    /// Opens a database beside any server that is using it, as an operator's tool or a node
    /// does. It makes a SQLite file if there is none, and brings the tables up to date.
    ///
    /// # Errors
    /// If it cannot be reached, is damaged, or is from a newer version.
    pub async fn open(location: &Location) -> Result<Self> {
        Self::connect(location, false).await
    }

    /// Opens a database for a lone server, and keeps other servers out.
    ///
    /// # Errors
    /// As [`Self::open`], or [`InUse`](Error::InUse).
    pub async fn open_exclusive(location: &Location) -> Result<Self> {
        Self::connect(location, true).await
    }

    /// Waits for what is under way, closes the connections, and lets another server in.
    pub async fn close(&self) {
        match &self.backend {
            Backend::Sqlite(database) => database.close().await,
            Backend::Postgres(database) => database.close().await,
        }
    }

    async fn connect(location: &Location, is_exclusive: bool) -> Result<Self> {
        let fence = Arc::new(AtomicI64::new(0));
        let (dialect, backend) = match location {
            Location::Sqlite(path) => {
                let database = sqlite::Database::open(path, is_exclusive).await?;
                (Dialect::Sqlite, Backend::Sqlite(database.into()))
            }
            Location::Postgres(url) => {
                let database = postgres::Database::open(url, is_exclusive, fence.clone()).await?;
                (Dialect::Postgres, Backend::Postgres(database.into()))
            }
        };
        let store = Self {
            dialect,
            backend,
            is_exclusive,
            fence,
            taking_over: Default::default(),
            disk_failed_at: Default::default(),
        };
        store.update_outdated().await?;
        Ok(store)
    }

    pub(crate) fn fence(&self) -> i64 {
        self.fence.load(Relaxed)
    }

    pub(crate) fn set_fence(&self, fence: i64) {
        self.fence.store(fence, Relaxed);
    }

    /// Keeps other servers out from now on, unless it does already.
    pub(crate) async fn lock(&self) -> Result<()> {
        match &self.backend {
            Backend::Sqlite(database) => database.lock(),
            Backend::Postgres(database) => database.lock().await,
        }
    }

    /// A connection for queries.
    pub(crate) async fn read(&self) -> Result<Connection> {
        match &self.backend {
            Backend::Sqlite(database) => database.read().await,
            Backend::Postgres(database) => database.read().await,
        }
    }

    /// A transaction whose queries all see the same moment.
    pub(crate) async fn snapshot(&self) -> Result<Connection> {
        match &self.backend {
            Backend::Sqlite(database) => database.snapshot().await,
            Backend::Postgres(database) => database.snapshot().await,
        }
    }

    /// A transaction for changes, which are durable once it has committed. Every write goes
    /// through here, so a server that is off the node list can make none.
    pub(crate) async fn write(&self) -> Result<Connection> {
        let mut transaction = self.write_unfenced().await?;
        if self.fence() != 0 {
            self.check_fence(&mut transaction).await?;
        }
        Ok(transaction)
    }

    /// Refuses a server that is off the node list, and keeps it on until the transaction ends.
    async fn check_fence(&self, transaction: &mut Connection) -> Result<()> {
        let find = self.dialect.pick(
            "SELECT 'found' FROM shindig_nodes WHERE fence = ?".into(),
            format!(
                "SELECT set_config('application_name', {SESSION_NAME}, true) \
                 FROM shindig_nodes WHERE fence = ? FOR KEY SHARE"
            ),
        );
        let found = Sql::new(&find, row![self.fence()]).value::<String>(transaction).await?;
        found.map(drop).ok_or(Error::Fenced)
    }

    /// For joining the node list.
    pub(crate) async fn write_unfenced(&self) -> Result<Connection> {
        match &self.backend {
            Backend::Sqlite(database) => database.write().await,
            Backend::Postgres(database) => database.write().await,
        }
    }
}
