//! The server's totals of memory and disk, and each address's share of them.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_hub::Rate;

use super::packs::{HeldPacks, Uploads};
use super::pool::Pool;
use super::quota::SocketQuotas;
use crate::address::{Address, AddressLimiter};
use crate::{Clock, Config};

/// One address may hold this part of the memory.
const MEMORY_SHARES: usize = 8;
/// In a week, it may store these parts of the disk. Journals are large, but are counted before
/// compression, and are pruned.
const JOURNAL_SHARES: u64 = 4;
const RECORD_SHARES: u64 = 100;
const WEEK: Millis = Millis::seconds(7 * 24 * 60 * 60);
/// Disk is paid for in these.
const DISK_TOKEN_BYTES: usize = 1 << 10;
/// A save costs a token, and one more for each [`SAVE_TOKEN_BYTES`].
const SAVES: Rate = Rate { interval: Millis(1), burst: 20_000 };
pub(super) const SAVE_TOKEN_BYTES: usize = 8 << 10;
/// Several times what 240 phones need to come back after a restart.
const RECONNECTS: Rate = Rate { interval: Millis(20), burst: 2000 };

const DISK_FULL: Rejection =
    ErrorCode::ServerFull.fixed("The server has no room to store more. Tell its operator.");
const STORED_ENOUGH: Rejection = ErrorCode::RateLimited
    .fixed("Too much has been stored from this network lately. Try again later.");

pub(crate) struct Budgets {
    pub(super) clock: Clock,
    /// In bytes, as estimated.
    pub memory: Arc<Pool<IpAddr>>,
    pub(super) rooms: Arc<Pool<IpAddr>>,
    pub packs: HeldPacks,
    pub uploads: Uploads,
    pub sockets: SocketQuotas,
    pub reconnects: AddressLimiter,
    pub(super) matches: AddressLimiter,
    pub(super) saves: AddressLimiter,
    pub(super) journals: AddressLimiter,
    /// Results and packs, which are kept for long.
    pub(super) records: AddressLimiter,
    pub(super) is_disk_full: AtomicBool,
}

impl Budgets {
    pub fn new(config: &Config, clock: Clock) -> Self {
        let limits = config.address_limits;
        let limiter = |rate| AddressLimiter::new(limits.and(Some(rate)));
        let memory_share = limits.map(|_| config.memory_bytes / MEMORY_SHARES);
        Self {
            clock,
            memory: Pool::new("things in memory", config.memory_bytes, memory_share),
            rooms: Pool::new("open rooms", usize::MAX, limits.map(|limits| limits.rooms)),
            packs: HeldPacks::default(),
            uploads: Uploads::new(config, clock),
            sockets: SocketQuotas::new(config),
            reconnects: limiter(RECONNECTS),
            matches: AddressLimiter::new(limits.map(|limits| limits.matches)),
            saves: limiter(SAVES),
            journals: limiter(weekly(config.disk_bytes / JOURNAL_SHARES)),
            records: limiter(weekly(config.disk_bytes / RECORD_SHARES)),
            is_disk_full: false.into(),
        }
    }

    /// Refuses whatever would add to a disk that has reached its budget.
    pub fn check_disk(&self) -> Result<(), Rejection> {
        if self.is_disk_full.load(Relaxed) { Err(DISK_FULL) } else { Ok(()) }
    }

    /// Pays for the disk that a pack or a result is about to take.
    pub fn store(&self, address: Address, bytes: usize) -> Result<(), Rejection> {
        self.check_disk()?;
        let is_paid = self.records.spend(self.clock.now(), address, disk_tokens(bytes));
        is_paid.then_some(()).ok_or(STORED_ENOUGH)
    }
}

pub(super) fn disk_tokens(bytes: usize) -> u64 {
    bytes.div_ceil(DISK_TOKEN_BYTES) as u64
}

/// So many bytes at once, and as many again each week.
fn weekly(bytes: u64) -> Rate {
    let burst = (bytes / DISK_TOKEN_BYTES as u64).max(1);
    Rate { interval: Millis(WEEK.0 / burst), burst }
}
