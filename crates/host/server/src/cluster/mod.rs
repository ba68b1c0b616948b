//! Several servers on one database, which does all the coordinating.

mod adoption;
mod directory;
mod lease;
mod peers;
mod pipes;
mod relay;
pub(crate) mod routing;
mod thread;
mod vigil;

use std::collections::BTreeSet;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use shindig_core::Millis;
use shindig_hub::Rate;
use shindig_lobby::RoomCode;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, watch};

pub use directory::{Directory, Fence, Node, Roll};

use self::peers::Peers;
use self::pipes::Pipes;
use self::thread::Thread;
use crate::address::AddressLimiter;
use crate::{Config, Server, StorageError, random_seed};

/// How often one address may have this node look for a room that it has not got.
const LOOKUPS: Rate = Rate { interval: Millis(20), burst: 1000 };

/// What makes a server one node of several.
#[derive(Clone)]
pub struct Cluster {
    /// It must be on the same database as [`Config::storage`].
    pub directory: Arc<dyn Directory>,
    /// Where other nodes reach [`Server::router`] over plain HTTP, with any prefix, such as
    /// `http://10.0.0.5:8080/play`.
    pub address: String,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Standing {
    Member,
    Left,
    Evicted,
}

/// This server's place among the nodes.
pub(crate) struct Membership {
    pub directory: Arc<dyn Directory>,
    fence: Fence,
    key: String,
    standing: watch::Sender<Standing>,
    /// As of the last renewal. It is empty once this node is off it.
    roll: watch::Sender<Roll>,
    /// Whether the database answered the last renewal.
    is_in_touch: AtomicBool,
    /// Set once this is the oldest node, and has the rooms that go with that.
    is_steward: watch::Sender<bool>,
    /// Rooms that may be this node's in the directory, but are not running yet.
    arriving: Mutex<BTreeSet<RoomCode>>,
    lookups: AddressLimiter,
    lease_thread: Thread,
    /// A relayed socket has a receiver until it is known that it can be dropped.
    holds: watch::Sender<()>,
    /// Thousands of relayed sockets may all want to ask about their rooms at once.
    turns_to_ask: Semaphore,
    peers: Peers,
    pub pipes: Pipes,
}

impl Membership {
    /// Joins the cluster, if there is one.
    pub async fn join(config: &Config) -> io::Result<Option<Arc<Self>>> {
        let Some(Cluster { directory, address }) = config.cluster.clone() else { return Ok(None) };
        let address = peers::check_address(&address)?;
        let key = hex::encode(random_seed().0);
        let lease_thread = Thread::start("lease".into(), || {})?;
        let enrol = async {
            let look = lease::predecessor(directory.clone(), address.into());
            let predecessor = lease_thread.tasks.spawn(look).await??;
            let fence = directory.join(address, &key).await?;
            if let Some(node) = predecessor {
                lease::evict(&*directory, &node).await;
            }
            let reader = directory.clone();
            let roll = lease_thread.tasks.spawn(async move { reader.renew(false).await });
            Ok::<_, StorageError>((fence, roll.await??))
        };
        let refused = |why| io::Error::other(format!("cannot join as a node: {why}"));
        let (fence, roll) = enrol.await.map_err(refused)?;
        tracing::info!(node = fence.0, address, nodes = roll.nodes.len(), "joined");
        Ok(Some(Arc::new(Self {
            directory,
            fence,
            key,
            standing: watch::Sender::new(Standing::Member),
            roll: watch::Sender::new(roll),
            is_in_touch: true.into(),
            is_steward: watch::Sender::new(false),
            arriving: Mutex::default(),
            lookups: AddressLimiter::new(config.address_limits.map(|_| LOOKUPS)),
            lease_thread,
            holds: watch::Sender::new(()),
            turns_to_ask: Semaphore::new(32),
            peers: Peers::new(),
            pipes: Pipes::start(config.shards)?,
        })))
    }

    /// Keeps the lease, and takes over rooms, for as long as the server lasts.
    pub fn serve(self: &Arc<Self>, server: &Server) {
        let held = (self.clone(), Arc::downgrade(&server.0));
        let (member, server) = held.clone();
        tokio::spawn(async move { member.while_a_member(member.adopt_orphans(&server)).await });
        // On a thread of its own, so that no flood of requests can cost the lease.
        let ((member, server), main) = (held, Handle::current());
        let keep = async move { member.while_a_member(member.keep_lease(&server, &main)).await };
        self.lease_thread.tasks.spawn(keep);
    }

    /// How many nodes are on the roll.
    pub fn node_count(&self) -> usize {
        self.roll.borrow().nodes.len()
    }

    fn others(&self) -> Vec<Node> {
        self.roll.borrow().nodes.iter().filter(|node| node.fence != self.fence).cloned().collect()
    }

    async fn while_a_member(&self, work: impl Future<Output = ()>) {
        tokio::select! {
            () = work => {}
            () = self.reaches(Standing::Left) => {}
        }
    }

    async fn reaches(&self, wanted: Standing) {
        drop(self.standing.subscribe().wait_for(|&standing| standing >= wanted).await);
    }

    /// Waits until a node, or this one, is off the roll.
    fn departure_of(&self, node: &Node) -> impl Future<Output = ()> + use<> {
        let mut roll = self.roll.subscribe();
        let fence = node.fence;
        async move { drop(roll.wait_for(|roll| roll.node(fence).is_none()).await) }
    }
}

impl Server {
    /// Waits until the other nodes have given this one up for dead and taken its rooms. It has then
    /// closed its sockets and can write nothing, so end the program. A lone server waits for ever.
    pub async fn evicted(&self) {
        match &self.0.membership {
            Some(member) => member.reaches(Standing::Evicted).await,
            None => std::future::pending().await,
        }
    }

    /// Waits until this is the node that [`Self::on_one_node`] leads to.
    pub(crate) async fn stewardship(&self) {
        if let Some(member) = &self.0.membership {
            drop(member.is_steward.subscribe().wait_for(|&is_steward| is_steward).await);
        }
    }
}
