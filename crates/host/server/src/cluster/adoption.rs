//! Taking over the rooms of nodes that have gone.

use std::collections::BTreeSet;
use std::sync::{MutexGuard, PoisonError, Weak};
use std::time::Duration;

use shindig_lobby::{Placement, RoomCode};
use tokio::time::sleep;

use super::{Fence, Membership, NodeList};
use crate::server::Shared;
use crate::storage::{recovery, with_timeout};
use crate::{Server, StorageError};

/// Few enough for a short transaction.
const ROOMS_AT_ONCE: usize = 64;

const TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_WAIT: Duration = Duration::from_millis(500);

impl Membership {
    /// Rooms lose their owner only when the node list changes, so that is when it looks.
    pub(super) async fn adopt_orphans(&self, server: &Weak<Shared>) {
        let mut lists = self.node_list.subscribe();
        while let Some(server) = server.upgrade().map(Server) {
            let list = lists.borrow_and_update().clone();
            let adopted = self.adopt_share(&server, &list).await;
            drop(server);
            match adopted {
                Ok(()) => drop(lists.changed().await),
                Err(error) => {
                    tracing::warn!(%error, "cannot take over rooms yet");
                    sleep(RETRY_WAIT).await;
                }
            }
        }
    }

    pub(super) fn arriving(&self) -> MutexGuard<'_, BTreeSet<RoomCode>> {
        self.arriving.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn adopt_share(&self, server: &Server, list: &NodeList) -> Result<(), StorageError> {
        let orphans = with_timeout(TIMEOUT, self.directory.orphans()).await?;
        let share = orphans.into_iter().filter(|&code| heir(list, code) == Some(self.fence));
        // Those left from a failed attempt may be claimed already, and so no longer orphans.
        self.arriving().extend(share);
        let codes = Vec::from_iter(self.arriving().iter().copied());
        let mut rooms = 0;
        for some in codes.chunks(ROOMS_AT_ONCE) {
            let claimed = with_timeout(TIMEOUT, self.directory.claim(some)).await?;
            rooms += recovery::restore(server, claimed).await?;
            some.iter().for_each(|code| _ = self.arriving().remove(code));
        }
        recovery::report(rooms);
        if list.oldest() == Some(self.fence) {
            self.is_oldest.send_replace(true);
        }
        Ok(())
    }
}

/// Who takes an orphan. Nodes that disagree for a moment do no harm, since only one claim succeeds.
fn heir(list: &NodeList, code: RoomCode) -> Option<Fence> {
    // A code's lowest digits choose its shard, so these are higher ones.
    const PLACE: u32 = 1009;
    if code.placement() == Placement::OneNode {
        return list.oldest();
    }
    let takers = list.takers();
    let turn = code.spread(takers.len().max(1) as u32 * PLACE) / PLACE;
    takers.get(turn as usize).map(|node| node.fence)
}
