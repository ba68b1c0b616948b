//! Applying each of a member's messages once, over any number of connections and tabs.

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, Rejection};
use shindig_lobby::PlayerId;

/// A repeat from before these is answered with `FORGOTTEN`.
const REFUSALS_KEPT: usize = 40;
/// A refusal's message may quote what was sent, so only the newest few are saved with theirs.
const MESSAGES_KEPT: usize = 2;
const TABS_KEPT: usize = 8;

const FORGOTTEN: Rejection =
    ErrorCode::Forgotten.fixed("That message is too old to say what became of it.");

/// A browser, and the number that one run of its page drew.
pub(crate) type Tab = (PlayerId, u32);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sequence {
    /// How many connections the member has had.
    pub epoch: u32,
    /// The highest `seq` dealt with.
    pub received: u32,
    /// A repeat gets the same answer, in case the first was lost.
    refusals: Vec<(u32, Rejection)>,
    /// The latest refusal that is no longer kept.
    forgotten: u32,
    /// The tabs that have held the seat. The last one holds it now, even while it is offline.
    pub tabs: Vec<Tab>,
    /// Each `seq` to acknowledge once its revision of the room is committed.
    #[serde(skip)]
    owed: Vec<(u32, u64)>,
}

impl Sequence {
    pub fn refuse(&mut self, seq: u32, why: Rejection) {
        if self.refusals.len() == REFUSALS_KEPT {
            self.forgotten = self.refusals.remove(0).0;
        }
        self.refusals.push((seq, why));
        if let Some((_, older)) = self.refusals.iter_mut().nth_back(MESSAGES_KEPT) {
            older.message = "That was refused.".into();
        }
    }

    /// The answer that a message which has been dealt with got.
    pub fn recall(&self, seq: u32) -> Result<(), Rejection> {
        match self.refusals.iter().find(|(refused, _)| *refused == seq) {
            Some((_, why)) => Err(why.clone()),
            None if seq <= self.forgotten => Err(FORGOTTEN),
            None => Ok(()),
        }
    }

    /// The oldest debt is kept beside the newest, or someone who acts faster than storage
    /// commits would never hear back.
    pub fn owe_ack(&mut self, seq: u32, revision: u64) {
        let seq = self.owed.last().map_or(seq, |&(last, _)| last.max(seq));
        self.owed.truncate(1);
        self.owed.push((seq, revision));
    }

    pub fn take_ack(&mut self, committed: u64) -> Option<u32> {
        self.owed.extract_if(.., |(_, revision)| *revision <= committed).map(|(seq, _)| seq).max()
    }

    /// An acknowledgement covers all that came before it, so a new connection must first hear
    /// any refusals that the old one lost, by sending those messages again.
    pub fn start_epoch(&mut self, tab: Tab, is_resuming: bool) {
        // A crash has undone this tab's time in the seat, so the numbers dealt with are another's.
        if is_resuming && self.tabs.last() != Some(&tab) {
            self.refusals.clear();
            self.forgotten = self.received;
        }
        self.epoch += 1;
        self.owed.clear();
        self.tabs.retain(|known| *known != tab);
        self.tabs.reserve_exact(1);
        self.tabs.push(tab);
        self.tabs.drain(..self.tabs.len().saturating_sub(TABS_KEPT));
    }

    /// Whether the two are saved alike, apart from [`Self::received`].
    pub fn has_past_of(&self, other: &Self) -> bool {
        let Self { epoch, received: _, refusals, forgotten, tabs, owed: _ } = self;
        (epoch, refusals, forgotten, tabs)
            == (&other.epoch, &other.refusals, &other.forgotten, &other.tabs)
    }

    pub fn has_replaced(&self, tab: &Tab) -> bool {
        self.tabs.split_last().is_some_and(|(_, older)| older.contains(tab))
    }
}
