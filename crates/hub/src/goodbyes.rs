//! Why members were removed, for a tab that was offline and never heard.
//!
//! Its automatic reconnect would otherwise make it a new member, whose numbers start afresh, and
//! all that it had sent without an answer would be applied a second time.

use serde::{Deserialize, Serialize};
use shindig_core::Rejection;

use crate::sequence::{Sequence, Tab};

const MEMBERS_KEPT: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Goodbyes(Vec<(Vec<Tab>, Rejection)>);

impl Goodbyes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One that never asked for anything has nothing to repeat. So a screen, which is removed
    /// each time that it drops, can come back.
    pub fn keep(&mut self, removed: Sequence, why: &Rejection) {
        if removed.received > 0 {
            self.0.push((removed.tabs, why.clone()));
            self.0.drain(..self.0.len().saturating_sub(MEMBERS_KEPT));
        }
    }

    pub fn owed_to(&self, tab: &Tab) -> Option<&Rejection> {
        self.0.iter().find(|(tabs, _)| tabs.contains(tab)).map(|(_, why)| why)
    }

    /// The tab has joined again, on purpose.
    pub fn forget(&mut self, tab: &Tab) {
        self.0.iter_mut().for_each(|(tabs, _)| tabs.retain(|known| known != tab));
    }
}
