//! Taking, renewing and giving up this node's lease.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::client::{NodeClient, is_not_listening};
use super::detector::{FailureDetector, Health, SUSPECT_AFTER};
use super::membership::Status;
use super::{Directory, Membership, Node, NodeList};
use crate::StorageError;
use crate::server::Shared;
use crate::storage::with_timeout;

const RENEWAL_INTERVAL: Duration = Duration::from_millis(500);

/// Well within a lease, so that one dead connection does not cost it.
const DIRECTORY_TIMEOUT: Duration = Duration::from_secs(2);

/// Finds the node that had this address before a restart, and makes sure that it has stopped.
pub(super) async fn predecessor(
    directory: Arc<dyn Directory>,
    address: String,
) -> Result<Option<Node>, StorageError> {
    let find = async || {
        let nodes = directory.renew(false).await?.nodes;
        Ok::<_, StorageError>(nodes.into_iter().rfind(|node| node.address == address))
    };
    let Some(before) = find().await? else { return Ok(None) };
    let client = NodeClient::new();
    let watch = sleep(RENEWAL_INTERVAL * (SUSPECT_AFTER + 1));
    let (answer, ()) = tokio::join!(client.has_evicted(&before, before.fence), watch);
    match find().await? {
        Some(node) if answer.is_some() || node.renewals != before.renewals => {
            Err(format!("a running node is at {address} too; each must advertise its own").into())
        }
        node => Ok(node),
    }
}

impl Membership {
    /// Whatever may take longer than a renewal is left to the `main` runtime.
    pub(super) async fn keep_lease(self: &Arc<Self>, server: &Weak<Shared>, main: &Handle) {
        let mut detector = FailureDetector::default();
        let mut probes = JoinSet::new();
        while let Some(server) = server.upgrade() {
            let is_leaving = *server.is_leaving.borrow();
            let renewed = with_timeout(DIRECTORY_TIMEOUT, self.directory.renew(is_leaving)).await;
            match (self.can_reach_database.swap(renewed.is_ok(), Relaxed), &renewed) {
                (true, Err(error)) => {
                    tracing::warn!(%error, "cannot renew the lease; play goes on")
                }
                (false, Ok(_)) => tracing::info!("the lease is being renewed again"),
                _ => {}
            }
            while probes.try_join_next().is_some() {}
            let is_idle = probes.is_empty();
            match renewed {
                Ok(list) if list.node(self.fence).is_none() => {
                    return self.stop_as_evicted(&server);
                }
                Ok(list) => {
                    detector.observe(&list);
                    for node in list.nodes.iter().filter(|node| node.fence != self.fence) {
                        let member = self.clone();
                        let health = detector.health(node);
                        let node = node.clone();
                        if health == Health::Settled {
                            main.spawn(async move { member.check_reach(&node).await });
                        } else if health != Health::Alive && is_idle {
                            let probe = async move { member.evict_if_gone(&node, health).await };
                            probes.spawn_on(probe, main);
                        }
                    }
                    self.publish(list);
                }
                Err(_) => {
                    detector.interrupt();
                    for node in self.others().into_iter().filter(|_| is_idle) {
                        let member = self.clone();
                        let server = server.clone();
                        let probe = async move { member.ask_if_evicted(&node, &server).await };
                        probes.spawn_on(probe, main);
                    }
                }
            }
            drop(server);
            sleep(RENEWAL_INTERVAL).await;
        }
    }

    /// Takes this node off the node list, so that the others take its rooms without waiting.
    pub async fn leave(&self) {
        if self.end_membership(Status::Left)
            && let Err(error) = with_timeout(DIRECTORY_TIMEOUT, self.directory.leave()).await
        {
            tracing::warn!(%error, "cannot hand the rooms over; they move when the lease lapses");
        }
    }

    /// Stops playing rooms that are now another node's.
    pub(super) fn stop_as_evicted(&self, server: &Shared) {
        if self.end_membership(Status::Evicted) {
            tracing::error!(node = self.fence.0, "evicted: other nodes have taken the rooms");
            server.stop_shards();
        }
    }

    /// Returns whether this node was a member until now.
    fn end_membership(&self, to: Status) -> bool {
        let was_member = self.status.send_if_modified(|status| {
            let was_member = *status == Status::Member;
            *status = if was_member { to } else { *status };
            was_member
        });
        self.node_list.send_replace(NodeList::default());
        was_member
    }

    fn publish(&self, list: NodeList) {
        self.node_list.send_if_modified(|old| {
            let is_news = *self.status.borrow() == Status::Member && list.differs_from(old);
            if is_news {
                *old = list;
            }
            is_news
        });
    }

    /// Without the database, only another node can say whether this one has been evicted.
    async fn ask_if_evicted(&self, node: &Node, server: &Shared) {
        if self.client.has_evicted(node, self.fence).await == Some(true) {
            self.stop_as_evicted(server);
        }
    }

    async fn check_reach(&self, node: &Node) {
        if !node.is_leaving && self.client.has_evicted(node, self.fence).await.is_none() {
            let address = &node.address;
            tracing::error!(address, "a node does not answer at the address that it advertises");
        }
    }

    async fn evict_if_gone(&self, node: &Node, health: Health) {
        let is_gone = health == Health::Lapsed || is_not_listening(node).await;
        if is_gone && evict(&*self.directory, node).await {
            // If it lost the database before this node joined, it does not know whom to ask.
            tokio::spawn(self.client.clone().tell_of_eviction(node.clone()));
        }
    }
}

/// Returns whether this took it off the node list.
pub(super) async fn evict(directory: &dyn Directory, node: &Node) -> bool {
    let fence = node.fence.0;
    let address = &node.address;
    let evicted = with_timeout(DIRECTORY_TIMEOUT, directory.evict(node)).await;
    match &evicted {
        Ok(true) => tracing::warn!(node = fence, address, "evicted a silent node"),
        Ok(false) => {}
        Err(error) => tracing::warn!(%error, node = fence, "cannot evict a silent node"),
    }
    evicted.unwrap_or(false)
}
