//! Pickups on their way to the room.

use std::collections::BTreeSet;

use shindig_core::Millis;

use super::io::Outbox;
use super::link::Link;
use super::run::Run;
use crate::limits::{BATCH_PICKUPS, BURST_PICKUPS, RUN_PICKUPS};
use crate::wire::{Batch, ClientMessage, Pickup};

const INTERVAL: Millis = Millis::seconds(1);
/// A batch that the socket has not acknowledged by then goes once more, over HTTP.
const ACKNOWLEDGEMENT_TIMEOUT: Millis = Millis::seconds(2);

#[derive(Clone, Debug)]
struct Sent {
    batch: Batch,
    /// The session at the time of sending. A restarted service, which cannot know whether the
    /// batch was counted, refuses it.
    session: Option<String>,
    resend_at: Millis,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Batches {
    nonce: u32,
    count: u64,
    /// The pickup ids of the active run.
    seen: BTreeSet<String>,
    /// With the id of each one's run.
    unsent: Vec<(String, Pickup)>,
    sent: Vec<Sent>,
    next_at: Millis,
}

impl Batches {
    pub fn new(nonce: u32) -> Self {
        Self { nonce, ..Self::default() }
    }

    pub fn begin_run(&mut self) {
        self.seen.clear();
    }

    /// Whether the active run is reporting this pickup for the first time.
    pub fn is_new(&mut self, pickup: &Pickup) -> bool {
        self.seen.len() < RUN_PICKUPS && self.seen.insert(pickup.pickup_id.clone())
    }

    pub fn add(&mut self, run_id: String, pickup: Pickup) {
        if self.unsent.len() < BURST_PICKUPS {
            self.unsent.push((run_id, pickup));
        }
    }

    pub fn acknowledged(&mut self, batch_id: &str) {
        self.sent.retain(|sent| sent.batch.batch_id != batch_id);
    }

    pub fn clear(&mut self) {
        self.unsent.clear();
        self.sent.clear();
    }

    /// Drops the pickups of runs that will never be registered.
    pub fn prune(&mut self, runs: &[Run]) {
        self.unsent.retain(|(id, _)| runs.iter().any(|run| run.id == *id && !run.is_over()));
    }

    pub fn flush_at(&self, link: &Link, runs: &[Run]) -> Option<Millis> {
        let is_ready =
            |run: &Run| run.credential.is_some() && self.unsent.iter().any(|(id, _)| *id == run.id);
        (link.is_online() && runs.iter().any(is_ready)).then_some(self.next_at)
    }

    pub fn resend_at(&self) -> Option<Millis> {
        self.sent.first().map(|sent| sent.resend_at)
    }

    /// Sends whatever belongs to a registered run.
    pub fn flush(&mut self, now: Millis, epoch: u64, link: &Link, runs: &[Run], out: &mut Outbox) {
        for run in runs.iter().filter(|_| link.is_online()) {
            let Some(credential) = &run.credential else { continue };
            let own = self.unsent.extract_if(.., |(id, _)| *id == run.id);
            let pickups: Vec<_> = own.map(|(_, pickup)| pickup).collect();
            for chunk in pickups.chunks(BATCH_PICKUPS) {
                self.count += 1;
                self.next_at = now + INTERVAL;
                let batch = Batch {
                    credential: credential.clone(),
                    batch_id: format!("{}-{}", self.nonce, self.count),
                    epoch,
                    pickups: chunk.to_vec(),
                };
                out.send(ClientMessage::Pickups { session: None, batch: batch.clone() });
                let session = link.session.clone();
                self.sent.push(Sent { batch, session, resend_at: now + ACKNOWLEDGEMENT_TIMEOUT });
            }
        }
    }

    pub fn resend(&mut self, now: Millis, out: &mut Outbox) {
        for Sent { batch, session, .. } in self.sent.extract_if(.., |sent| sent.resend_at <= now) {
            out.post(ClientMessage::Pickups { session, batch });
        }
    }
}
