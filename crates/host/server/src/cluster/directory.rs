//! What nodes ask of the database that they share.

use std::sync::Arc;

use async_trait::async_trait;
use shindig_lobby::RoomCode;

use crate::StorageError;

/// What makes a server one node of several.
#[derive(Clone)]
pub struct Cluster {
    /// It must be on the same database as [`Config::storage`](crate::Config::storage).
    pub directory: Arc<dyn Directory>,
    /// Where other nodes reach [`Server::router`](crate::Server::router) over plain HTTP, with any
    /// prefix, such as `http://10.0.0.5:8080/play`.
    pub address: String,
}

/// A node's number. Each node that joins gets a higher one, and none is used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fence(pub u64);

/// One running server, from when it joins until it leaves or is evicted.
#[derive(Clone)]
pub struct Node {
    /// Its number.
    pub fence: Fence,
    /// The URL at which the others reach its router.
    pub address: String,
    /// What they show it, to prove that they are nodes.
    pub key: String,
    /// How often it has renewed its lease.
    pub renewals: u64,
    /// It is about to stop, and takes no more rooms.
    pub is_leaving: bool,
}

/// The nodes at one moment.
#[derive(Clone, Default)]
pub struct NodeList {
    /// The number last given out, even if that node has gone.
    pub newest: Fence,
    /// Oldest first.
    pub nodes: Vec<Node>,
}

/// The list of nodes, and which of them owns each room. It speaks for one node, and shares its
/// database with that node's [`Storage`](crate::Storage). Once the node is off the node list, every
/// write through either must fail. A room changes owner only then.
#[async_trait]
pub trait Directory: Send + Sync {
    /// Puts this node on the node list.
    async fn join(&self, address: &str, key: &str) -> Result<Fence, StorageError>;

    /// Counts a renewal, if this node is on the node list, and reads the node list. It is called on a runtime
    /// of its own, first before joining. It must not wait behind other work, and may be cancelled.
    async fn renew(&self, is_leaving: bool) -> Result<NodeList, StorageError>;

    /// Takes a node off the node list and returns true, unless it has renewed its lease since.
    async fn evict(&self, node: &Node) -> Result<bool, StorageError>;

    /// Takes this node off the node list.
    async fn leave(&self) -> Result<(), StorageError>;

    /// Makes a code this node's and returns true, unless a room has it.
    async fn reserve(&self, code: RoomCode) -> Result<bool, StorageError>;

    /// Who owns a room, whether or not they are still on the node list.
    async fn owner(&self, code: RoomCode) -> Result<Option<Fence>, StorageError>;

    /// The rooms whose owners are off the node list.
    async fn orphans(&self) -> Result<Vec<RoomCode>, StorageError>;

    /// Makes any orphans among `codes` this node's. It gives the state of each of `codes` that
    /// this node then owns, so that it can be asked again when its answer is lost. A state is
    /// followed by its edits, as in [`Storage::rooms`](crate::Storage::rooms).
    async fn claim(&self, codes: &[RoomCode]) -> Result<Vec<(RoomCode, String)>, StorageError>;
}

impl NodeList {
    pub(super) fn node(&self, fence: Fence) -> Option<&Node> {
        self.nodes.iter().find(|node| node.fence == fence)
    }

    /// The oldest node, which runs what there must be only one of. It stays so while it lasts.
    pub(super) fn oldest(&self) -> Option<Fence> {
        self.nodes.first().map(|node| node.fence)
    }

    /// The nodes that take on rooms.
    pub(super) fn takers(&self) -> Vec<&Node> {
        self.nodes.iter().filter(|node| !node.is_leaving).collect()
    }

    /// Whether anything has changed but the counts of renewals.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        let status = |node: &Node| (node.fence, node.is_leaving);
        self.newest != other.newest
            || !self.nodes.iter().map(status).eq(other.nodes.iter().map(status))
    }
}
