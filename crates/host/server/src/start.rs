//! Starting a server.

use std::io;
use std::sync::Arc;

use shindig_core::Registry;

use crate::cluster::Membership;
use crate::storage::recovery;
use crate::{Config, Server, budget};

impl Server {
    /// Starts the shards, and brings back the rooms that are in storage. A node joins the others,
    /// and goes on to take its share of any rooms that have no owner.
    ///
    /// # Errors
    /// If storage cannot be read, or the system refuses a thread or a poller.
    pub async fn start(registry: Registry, mut config: Config) -> io::Result<Self> {
        crate::register_built_in(&mut config.room_kinds);
        let membership = Membership::join(&config).await?;
        let server = Self::new(registry, config, membership)?;
        match &server.0.membership {
            Some(member) => member.serve(&server),
            // Nothing is written until every room is back, so a start that fails changes no room.
            None => recovery::restore_all(&server)
                .await
                .map_err(|why| io::Error::other(format!("cannot restore rooms: {why}")))?,
        }
        tokio::spawn(server.0.writer.clone().run(Arc::downgrade(&server.0)));
        tokio::spawn(budget::upkeep::run(Arc::downgrade(&server.0)));
        Ok(server)
    }
}
