//! What a node knows of its place among the others.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use shindig_lobby::RoomCode;
use tokio::sync::{Semaphore, watch};

use super::client::NodeClient;
use super::pipes::Pipes;
use super::thread::Thread;
use super::{Directory, Fence, Node, NodeList};
use crate::StorageError;
use crate::address::AddressLimiter;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Status {
    Member,
    Left,
    Evicted,
}

/// This server's place among the nodes.
pub(crate) struct Membership {
    pub(super) directory: Arc<dyn Directory>,
    pub(super) fence: Fence,
    pub(super) key: String,
    pub(super) status: watch::Sender<Status>,
    /// As of the last renewal. It is empty once this node is off it.
    pub(super) node_list: watch::Sender<NodeList>,
    /// Whether the database answered the last renewal.
    pub(super) can_reach_database: AtomicBool,
    /// Set once this is the oldest node, and has the rooms that go with that.
    pub(super) is_oldest: watch::Sender<bool>,
    /// Rooms that may be this node's in the directory, but are not running yet.
    pub(super) arriving: Mutex<BTreeSet<RoomCode>>,
    pub(super) lookups: AddressLimiter,
    pub(super) lease_thread: Thread,
    /// A relayed socket has a receiver until it is known that it can be dropped.
    pub(super) holds: watch::Sender<()>,
    /// Thousands of relayed sockets may all want to ask about their rooms at once.
    pub(super) room_queries: Semaphore,
    pub(super) client: NodeClient,
    pub(super) pipes: Pipes,
}

impl Membership {
    /// How many nodes are on the node list.
    pub fn node_count(&self) -> usize {
        self.node_list.borrow().nodes.len()
    }

    /// How many sockets this node is passing on to others.
    pub fn relayed_count(&self) -> usize {
        self.pipes.count()
    }

    /// See [`Directory::reserve`].
    pub async fn reserve(&self, code: RoomCode) -> Result<bool, StorageError> {
        self.directory.reserve(code).await
    }

    pub(super) fn others(&self) -> Vec<Node> {
        self.node_list
            .borrow()
            .nodes
            .iter()
            .filter(|node| node.fence != self.fence)
            .cloned()
            .collect()
    }

    pub(super) async fn while_a_member(&self, work: impl Future<Output = ()>) {
        tokio::select! {
            () = work => {}
            () = self.reaches(Status::Left) => {}
        }
    }

    pub(super) async fn reaches(&self, wanted: Status) {
        drop(self.status.subscribe().wait_for(|&status| status >= wanted).await);
    }

    /// Waits until a node, or this one, is off the node list.
    pub(super) fn until_gone(&self, node: &Node) -> impl Future<Output = ()> + use<> {
        let mut list = self.node_list.subscribe();
        let fence = node.fence;
        async move { drop(list.wait_for(|list| list.node(fence).is_none()).await) }
    }
}
