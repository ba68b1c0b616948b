//! The address that opened a room pays for what the room holds, saves and stores.

use std::net::IpAddr;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use shindig_core::Rejection;
use shindig_lobby::MatchPermit;

use super::{Budgets, Claim, SAVE_TOKEN_BYTES, disk_tokens};
use crate::address::Address;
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
}

impl Sponsor {
    /// For a room that is about to be made.
    pub fn claim(budgets: &Arc<Budgets>, address: Address) -> Result<Self, Rejection> {
        budgets.check_disk()?;
        let _room = budgets.rooms.claim(address.ip(), 1)?;
        let memory = budgets.memory.claim(address.ip(), ROOM_BYTES)?;
        Ok(Self { budgets: budgets.clone(), address, number: number(address), _room, memory })
    }

    /// For a room that is there already, as after a restart.
    pub fn adopt(budgets: &Arc<Budgets>, address: Address) -> Self {
        let _room = budgets.rooms.count(address.ip(), 1);
        let memory = budgets.memory.count(address.ip(), ROOM_BYTES);
        Self { budgets: budgets.clone(), address, number: number(address), _room, memory }
    }

    /// Whether the server itself is paying, for want of an address.
    pub fn is_the_server(&self) -> bool {
        self.address.ip().is_none()
    }

    pub fn match_permit(&self) -> MatchPermit {
        let (budgets, address) = (self.budgets.clone(), self.address);
        Box::new(move || {
            budgets.matches.check(budgets.clock.now(), address, true)?;
            budgets.store(address, MATCH_BYTES)
        })
    }

    /// Pays for a checkpoint, and gives up any journal lines that cannot be paid for. A state or a
    /// result is never given up. Returns false if the address is saving faster than it may.
    pub fn pay(&mut self, change: &mut Change) -> bool {
        change.sponsor = self.number;
        let Self { budgets, address, .. } = self;
        let now = budgets.clock.now();
        self.memory.resize(ROOM_BYTES + COPIES_OF_STATE * change.state_bytes());
        if !budgets.journals.spend(now, *address, disk_tokens(change.journal_bytes())) {
            change.shed_journal();
        }
        budgets.records.overdraw(now, *address, disk_tokens(change.finished_bytes()));
        budgets.saves.spend(now, *address, 1 + (change.state_bytes() / SAVE_TOKEN_BYTES) as u64)
    }
}

fn number(address: Address) -> Option<u16> {
    let hash = Sha256::digest(address.ip()?.to_string());
    Some(u16::from_be_bytes([hash[0], hash[1]]).max(1))
}
