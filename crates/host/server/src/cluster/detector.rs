//! Deciding that another node's lease has lapsed.
//!
//! It is measured in this node's own renewals, not in time. So no clocks need agree, and while the
//! database is away, or this node is frozen, nobody's lease runs down.

use std::collections::BTreeMap;

use super::{Fence, Node, NodeList};

/// A node that misses so many renewals in a row has lapsed.
const LEASE: u32 = 12;

/// One that misses so many has lapsed if nothing is listening at its address.
pub(super) const SUSPECT_AFTER: u32 = 2;

/// After an outage, the others may take longer than this node to reach the database again.
const GRACE: u32 = 3 * LEASE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Health {
    /// Given once, when a node has been renewing for long enough that it should be serving.
    Settled,
    Alive,
    Suspect,
    Lapsed,
}

#[derive(Clone, Copy, Default)]
struct Record {
    renewals: u64,
    missed: u32,
    watched: u32,
}

#[derive(Default)]
pub(super) struct FailureDetector {
    seen: BTreeMap<Fence, Record>,
    grace: u32,
}

impl FailureDetector {
    /// This node has renewed its own lease, and read this.
    pub fn observe(&mut self, list: &NodeList) {
        let watch = |&Node { fence, renewals, .. }: &Node| {
            let next = |old: &Record| Record {
                renewals,
                missed: if old.renewals == renewals { old.missed.saturating_add(1) } else { 0 },
                watched: old.watched.saturating_add(1),
            };
            (fence, self.seen.get(&fence).map_or(Record { renewals, ..Record::default() }, next))
        };
        self.seen = list.nodes.iter().map(watch).collect();
        self.grace = self.grace.saturating_sub(1);
    }

    /// This node could not renew its own lease.
    pub fn interrupt(&mut self) {
        self.grace = GRACE;
    }

    pub fn health(&self, node: &Node) -> Health {
        let Record { missed, watched, .. } =
            self.seen.get(&node.fence).copied().unwrap_or_default();
        match (missed, self.grace) {
            (GRACE.., _) | (LEASE.., 0) => Health::Lapsed,
            (SUSPECT_AFTER.., 0) => Health::Suspect,
            (..SUSPECT_AFTER, _) if watched == LEASE => Health::Settled,
            _ => Health::Alive,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many more of our renewals it takes for a node that stays at `renewals` to be found so.
    fn renewals_until(detector: &mut FailureDetector, renewals: u64, wanted: Health) -> u32 {
        let node = Node {
            fence: Fence(1),
            address: Default::default(),
            key: Default::default(),
            renewals,
            is_leaving: false,
        };
        let list = NodeList { newest: Fence(1), nodes: vec![node] };
        let reaches_it = |_: &u32| {
            detector.observe(&list);
            detector.health(&list.nodes[0]) == wanted
        };
        (1..1000).find(reaches_it).unwrap()
    }

    #[test]
    fn a_lease_lapses_after_a_silence_and_any_renewal_starts_it_afresh() {
        let detector = &mut FailureDetector::default();
        assert_eq!(renewals_until(detector, 7, Health::Suspect), 1 + SUSPECT_AFTER);
        assert_eq!(renewals_until(detector, 8, Health::Alive), 1);
        assert_eq!(renewals_until(detector, 8, Health::Lapsed), LEASE);
    }

    #[test]
    fn the_first_node_back_after_an_outage_waits_for_the_others() {
        let detector = &mut FailureDetector::default();
        renewals_until(detector, 7, Health::Alive);
        detector.interrupt();
        assert_eq!(renewals_until(detector, 7, Health::Lapsed), GRACE);
        detector.interrupt();
        assert_eq!(renewals_until(detector, 7, Health::Lapsed), 1, "the grace is not given twice");
    }
}
