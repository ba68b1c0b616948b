//! What the server may use in all, and each address's share of that.
//!
//! A [`Pool`] is something held and given back, such as memory. An
//! [`AddressLimiter`](crate::address::AddressLimiter) is something spent that comes back with time.

pub(crate) mod descriptors;
mod packs;
mod pool;
mod queue;
mod quota;
mod sponsor;
mod totals;
pub(crate) mod upkeep;

pub(crate) use self::packs::pack_memory_bytes;
pub(crate) use self::pool::{Claim, Pool};
pub(crate) use self::queue::FairQueue;
pub(crate) use self::quota::{SocketQuota, SocketQuotas};
pub(crate) use self::sponsor::Sponsor;
pub(crate) use self::totals::Budgets;
