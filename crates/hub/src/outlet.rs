//! What a room needs from the hub to send messages.

use std::borrow::Cow;
use std::collections::BTreeMap;

use shindig_core::Rejection;
use shindig_protocol::{Envelope, Refusal};

use crate::config::HubConfig;
use crate::wire::{ConnectionId, Wire};

pub(crate) struct Outlet<'a> {
    pub config: &'a HubConfig,
    pub wire: &'a mut dyn Wire,
    pub scratch: &'a mut Scratch,
}

/// What all rooms share. With these buffers, a steady tick allocates nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    pub envelope: Envelope,
    pub refusals: BTreeMap<Cow<'static, str>, u64>,
}

impl Outlet<'_> {
    pub fn send(&mut self, to: ConnectionId, field: &str, value: &impl serde::Serialize) {
        self.scratch.envelope.field(field, value).send(|message| self.wire.text(to, message));
    }

    pub fn refuse(&mut self, to: ConnectionId, seq: Option<u32>, rejection: Rejection) {
        self.count(&rejection);
        self.send(to, "refused", &Refusal { seq, rejection });
    }

    pub fn count(&mut self, why: &Rejection) {
        *self.scratch.refusals.entry(why.code.clone()).or_default() += 1;
    }
}
