//! Taking, renewing and giving up this node's lease.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::peers::{Peers, is_not_listening};
use super::vigil::{DOUBT, Verdict, Vigil};
use super::{Directory, Membership, Node, Roll, Standing};
use crate::StorageError;
use crate::server::Shared;
use crate::storage::patiently;

const RENEWAL_INTERVAL: Duration = Duration::from_millis(500);

/// Well within a lease, so that one dead connection does not cost it.
const PATIENCE: Duration = Duration::from_secs(2);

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
    let peers = Peers::new();
    let watch = sleep(RENEWAL_INTERVAL * (DOUBT + 1));
    let (answer, ()) = tokio::join!(peers.has_evicted(&before, before.fence), watch);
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
        let mut vigil = Vigil::default();
        let mut errands = JoinSet::new();
        while let Some(server) = server.upgrade() {
            let is_leaving = *server.is_leaving.borrow();
            let renewed = patiently(PATIENCE, self.directory.renew(is_leaving)).await;
            match (self.is_in_touch.swap(renewed.is_ok(), Relaxed), &renewed) {
                (true, Err(error)) => {
                    tracing::warn!(%error, "cannot renew the lease; play goes on")
                }
                (false, Ok(_)) => tracing::info!("the lease is being renewed again"),
                _ => {}
            }
            while errands.try_join_next().is_some() {}
            let is_idle = errands.is_empty();
            match renewed {
                Ok(roll) if roll.node(self.fence).is_none() => return self.give_up(&server),
                Ok(roll) => {
                    vigil.observe(&roll);
                    for node in roll.nodes.iter().filter(|node| node.fence != self.fence) {
                        let (member, node, verdict) =
                            (self.clone(), node.clone(), vigil.verdict(node));
                        if verdict == Verdict::Settled {
                            main.spawn(async move { member.check_reach(&node).await });
                        } else if verdict != Verdict::Alive && is_idle {
                            errands
                                .spawn_on(async move { member.judge(&node, verdict).await }, main);
                        }
                    }
                    self.publish(roll);
                }
                Err(_) => {
                    vigil.interrupt();
                    for node in self.others().into_iter().filter(|_| is_idle) {
                        let member = self.clone();
                        let server = server.clone();
                        errands.spawn_on(async move { member.confer(&node, &server).await }, main);
                    }
                }
            }
            drop(server);
            sleep(RENEWAL_INTERVAL).await;
        }
    }

    /// Takes this node off the roll, so that the others take its rooms without waiting.
    pub async fn leave(&self) {
        if self.resign(Standing::Left)
            && let Err(error) = patiently(PATIENCE, self.directory.leave()).await
        {
            tracing::warn!(%error, "cannot hand the rooms over; they move when the lease lapses");
        }
    }

    /// Stops playing rooms that are now another node's.
    pub(super) fn give_up(&self, server: &Shared) {
        if self.resign(Standing::Evicted) {
            tracing::error!(node = self.fence.0, "evicted: other nodes have taken the rooms");
            server.stop_shards();
        }
    }

    /// Returns whether this node was a member until now.
    fn resign(&self, to: Standing) -> bool {
        let was_member = self.standing.send_if_modified(|standing| {
            let was_member = *standing == Standing::Member;
            *standing = if was_member { to } else { *standing };
            was_member
        });
        self.roll.send_replace(Roll::default());
        was_member
    }

    fn publish(&self, roll: Roll) {
        self.roll.send_if_modified(|old| {
            let is_news = *self.standing.borrow() == Standing::Member && roll.differs_from(old);
            if is_news {
                *old = roll;
            }
            is_news
        });
    }

    /// Without the database, only another node can say whether this one has been evicted.
    async fn confer(&self, node: &Node, server: &Shared) {
        if self.peers.has_evicted(node, self.fence).await == Some(true) {
            self.give_up(server);
        }
    }

    async fn check_reach(&self, node: &Node) {
        if !node.is_leaving && self.peers.has_evicted(node, self.fence).await.is_none() {
            let address = &node.address;
            tracing::error!(address, "a node does not answer at the address that it advertises");
        }
    }

    async fn judge(&self, node: &Node, verdict: Verdict) {
        let is_gone = verdict == Verdict::Lapsed || is_not_listening(node).await;
        if is_gone && evict(&*self.directory, node).await {
            // If it lost the database before this node joined, it does not know whom to ask.
            tokio::spawn(self.peers.clone().tell_of_eviction(node.clone()));
        }
    }
}

/// Returns whether this took it off the roll.
pub(super) async fn evict(directory: &dyn Directory, node: &Node) -> bool {
    let fence = node.fence.0;
    let address = &node.address;
    let evicted = patiently(PATIENCE, directory.evict(node)).await;
    match &evicted {
        Ok(true) => tracing::warn!(node = fence, address, "evicted a silent node"),
        Ok(false) => {}
        Err(error) => tracing::warn!(%error, node = fence, "cannot evict a silent node"),
    }
    evicted.unwrap_or(false)
}
