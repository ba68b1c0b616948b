//! Starting as a node.

use std::io;
use std::sync::{Arc, Mutex};

use shindig_core::Millis;
use shindig_hub::Rate;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, watch};

use super::client::{self, NodeClient};
use super::membership::Status;
use super::pipes::Pipes;
use super::thread::Thread;
use super::{Cluster, Membership, lease};
use crate::address::AddressLimiter;
use crate::{Config, Server, StorageError, random_seed};

/// How often one address may have this node look for a room that it has not got.
const LOOKUPS: Rate = Rate { interval: Millis(20), burst: 1000 };

impl Membership {
    /// Joins the cluster, if there is one.
    pub async fn join(config: &Config) -> io::Result<Option<Arc<Self>>> {
        let Some(Cluster { directory, address }) = config.cluster.clone() else { return Ok(None) };
        let address = client::check_address(&address)?;
        let key = hex::encode(random_seed().0);
        let lease_thread = Thread::start("lease".into(), || {})?;
        let register = async {
            let look = lease::predecessor(directory.clone(), address.into());
            let predecessor = lease_thread.tasks.spawn(look).await??;
            let fence = directory.join(address, &key).await?;
            if let Some(node) = predecessor {
                lease::evict(&*directory, &node).await;
            }
            let reader = directory.clone();
            let list = lease_thread.tasks.spawn(async move { reader.renew(false).await });
            Ok::<_, StorageError>((fence, list.await??))
        };
        let refused = |why| io::Error::other(format!("cannot join as a node: {why}"));
        let (fence, list) = register.await.map_err(refused)?;
        tracing::info!(node = fence.0, address, nodes = list.nodes.len(), "joined");
        Ok(Some(Arc::new(Self {
            directory,
            fence,
            key,
            status: watch::Sender::new(Status::Member),
            node_list: watch::Sender::new(list),
            can_reach_database: true.into(),
            is_oldest: watch::Sender::new(false),
            arriving: Mutex::default(),
            lookups: AddressLimiter::new(config.address_limits.map(|_| LOOKUPS)),
            lease_thread,
            holds: watch::Sender::new(()),
            room_queries: Semaphore::new(32),
            client: NodeClient::new(),
            pipes: Pipes::start(config.shards)?,
        })))
    }

    /// Keeps the lease, and takes over rooms, for as long as the server lasts.
    pub fn serve(self: &Arc<Self>, server: &Server) {
        tokio::spawn({
            let member = self.clone();
            let server = Arc::downgrade(&server.0);
            async move { member.while_a_member(member.adopt_orphans(&server)).await }
        });
        // On a thread of its own, so that no flood of requests can cost the lease.
        let member = self.clone();
        let server = Arc::downgrade(&server.0);
        let main = Handle::current();
        let keep = async move { member.while_a_member(member.keep_lease(&server, &main)).await };
        self.lease_thread.tasks.spawn(keep);
    }
}

impl Server {
    /// Waits until the other nodes have given this one up for dead and taken its rooms. It has then
    /// closed its sockets and can write nothing, so end the program. A lone server waits for ever.
    pub async fn evicted(&self) {
        match &self.0.membership {
            Some(member) => member.reaches(Status::Evicted).await,
            None => std::future::pending().await,
        }
    }

    /// Waits until this is the node that [`Self::on_one_node`] leads to.
    pub(crate) async fn until_oldest(&self) {
        if let Some(member) = &self.0.membership {
            drop(member.is_oldest.subscribe().wait_for(|&is_oldest| is_oldest).await);
        }
    }
}
