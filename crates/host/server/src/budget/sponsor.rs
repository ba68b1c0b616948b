//! The address that opened a room pays for what the room holds, saves and stores.

use std::net::IpAddr;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use shindig_core::{Millis, Rejection};
use shindig_lobby::{JournalChunk, MatchId, MatchPermit, RoomCode};

use super::pool::Claim;
use super::totals::{Budgets, SAVE_TOKEN_BYTES, disk_tokens};
use crate::address::Address;
use crate::logging::Seldom;
use crate::storage::change::Change;

/// What a room weighs besides its state.
const ROOM_BYTES: usize = 16 << 10;
/// A room holds its state, the views that are drawn from it, and a save on its way to storage.
const COPIES_OF_STATE: usize = 3;
/// The rows that list a match and find it. They are paid for as it begins.
const MATCH_BYTES: usize = 4 << 10;

pub(crate) struct Sponsor {
    budgets: Arc<Budgets>,
    address: Address,
    /// See [`Batch::sponsors`](crate::Batch::sponsors).
    number: Option<u16>,
    _room: Claim<IpAddr>,
    memory: Claim<IpAddr>,
    /// A match that has lost lines, so that the rest of them are of no use.
    broken_journal: Option<MatchId>,
}

impl Sponsor {
    /// For a room that is about to be made.
    pub fn claim(budgets: &Arc<Budgets>, address: Address) -> Result<Self, Rejection> {
        budgets.check_disk()?;
        let _room = budgets.rooms.claim(address.ip(), 1)?;
        let memory = budgets.memory.claim(address.ip(), ROOM_BYTES)?;
        Ok(Self::new(budgets, address, _room, memory))
    }

    /// For a room that is there already, as after a restart, and that nobody has visited yet.
    pub fn the_server(budgets: &Arc<Budgets>) -> Self {
        Self::new(
            budgets,
            Address::SERVER,
            budgets.rooms.count(None, 1),
            budgets.memory.count(None, 0),
        )
    }

    /// Has an address take such a room over, if the room fits its share of the memory.
    pub fn pass_to(&mut self, address: Address, code: RoomCode) -> Result<(), Rejection> {
        self.budgets.packs.charge(code, address.ip())?;
        self.memory.pass_to(address.ip())?;
        self._room = self.budgets.rooms.count(address.ip(), 1);
        self.address = address;
        self.number = number(address);
        Ok(())
    }

    fn new(
        budgets: &Arc<Budgets>,
        address: Address,
        _room: Claim<IpAddr>,
        memory: Claim<IpAddr>,
    ) -> Self {
        let number = number(address);
        Self { budgets: budgets.clone(), address, number, _room, memory, broken_journal: None }
    }

    /// Whether the server itself is paying, for want of an address.
    pub fn is_the_server(&self) -> bool {
        self.address.ip().is_none()
    }

    pub fn match_permit(&self) -> MatchPermit {
        let budgets = self.budgets.clone();
        let address = self.address;
        Box::new(move || {
            budgets.matches.check(budgets.clock.now(), address, true)?;
            budgets.store(address, MATCH_BYTES)
        })
    }

    /// Pays for a checkpoint, and gives up any journal lines that cannot be paid for. A snapshot or
    /// a result is never given up. Returns false if the address is saving faster than it may.
    pub fn pay(&mut self, change: &mut Change) -> bool {
        let now = self.budgets.clock.now();
        change.sponsor = self.number;
        change.retain_journal(|chunk| self.pay_for_lines(now, chunk));
        if change.is_whole() {
            self.memory.resize(ROOM_BYTES + COPIES_OF_STATE * change.state_bytes());
        } else {
            // Until the next snapshot shows otherwise, the match may be keeping all its inputs.
            self.memory.grow(COPIES_OF_STATE * change.line_bytes());
        }
        self.budgets.records.overdraw(now, self.address, disk_tokens(change.finished_bytes()));
        let tokens = 1 + (change.state_bytes() / SAVE_TOKEN_BYTES) as u64;
        self.budgets.saves.spend(now, self.address, tokens)
    }

    fn pay_for_lines(&mut self, now: Millis, chunk: &JournalChunk) -> bool {
        static WARNING: Seldom = Seldom::new();
        if self.broken_journal.as_ref() == Some(&chunk.match_id) {
            return false;
        }
        let is_paid = self.budgets.journals.spend(now, self.address, disk_tokens(chunk.text.len()));
        if !is_paid {
            self.broken_journal = Some(chunk.match_id.clone());
            if WARNING.is_due() {
                tracing::warn!("an address has used its share of the disk, so it loses replays");
            }
        }
        is_paid
    }
}

fn number(address: Address) -> Option<u16> {
    let hash = Sha256::digest(address.ip()?.to_string());
    Some(u16::from_be_bytes([hash[0], hash[1]]).max(1))
}

#[cfg(test)]
mod tests {
    use shindig_hub::Edit;
    use shindig_lobby::Records;

    use super::*;
    use crate::{Clock, Config};

    #[test]
    fn a_matchs_lines_count_as_memory_until_a_snapshot_shows_its_size() {
        let budgets = Arc::new(Budgets::new(&Config::default(), Clock::start()));
        let mut sponsor = Sponsor::the_server(&budgets);
        let mut used_after = |mut change| {
            sponsor.pay(&mut change);
            budgets.memory.used()
        };
        let snapshot =
            || Change::new(Millis::ZERO, 1, false, Some("{}".into()), Records::default());
        let lines =
            JournalChunk { match_id: MatchId("m".into()), offset: 0, text: "x".repeat(1000) };
        let edit = Change::edit(2, false, Edit { number: 1, text: String::new() }, vec![lines]);
        let at_first = used_after(snapshot());
        assert_eq!(used_after(edit), at_first + 3000);
        assert_eq!(used_after(snapshot()), at_first);
    }
}
