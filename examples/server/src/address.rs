//! Limits for each client address.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Mutex, PoisonError};

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use shindig_core::{Millis, Rejection};
use shindig_hub::{Rate, TokenBucket};

/// Past this many addresses the table forgets some, which errs on the side of letting in.
const MAX_ADDRESSES: usize = 100_000;

/// The address that limits are counted under. In IPv6, one household has a whole /64.
pub fn household(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

/// Where a request came from, if the host program lets axum say.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    ip: Option<IpAddr>,
    is_barred: bool,
}

/// Marks a request whose address is past its limits on the node that relayed it.
#[derive(Clone, Copy)]
pub(crate) struct Barred;

impl Address {
    pub fn of(parts: &Parts) -> Self {
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        let ip = peer.map(|peer| household(peer.ip()));
        Self { ip, is_barred: parts.extensions.get::<Barred>().is_some() }
    }

    /// Makes the address that the outermost proxy saw stand for the request's own.
    pub fn see_past(proxies: usize, parts: &mut Parts) {
        let lines = parts.headers.get_all("x-forwarded-for").iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        let hop = proxies.checked_sub(1).and_then(|inner| hops.nth_back(inner));
        let ip = hop.and_then(|hop| str::from_utf8(hop).ok()?.trim().parse().ok());
        if let Some(ip) = ip {
            parts.extensions.insert(ConnectInfo(SocketAddr::new(ip, 0)));
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(parts))
    }
}

pub(crate) struct AddressLimiter {
    rate: Option<Rate>,
    buckets: Mutex<BTreeMap<IpAddr, TokenBucket>>,
}

impl AddressLimiter {
    pub fn new(rate: Option<Rate>) -> Self {
        Self { rate, buckets: Mutex::default() }
    }

    /// Checks that the address has a token left, and spends it if `charge` is set.
    pub fn check(&self, now: Millis, address: Address, charge: bool) -> Result<(), Rejection> {
        let Some((rate, ip)) = self.rate.zip(address.ip) else { return Ok(()) };
        let mut buckets = self.buckets.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bucket = buckets.get(&ip).copied().unwrap_or_default();
        if address.is_barred || !bucket.spend(now, rate, 1) {
            return Err(Rejection::fixed(
                "RATE_LIMITED",
                "Too many tries from here. Wait a minute.",
            ));
        }
        if charge {
            if buckets.len() >= MAX_ADDRESSES {
                buckets.retain(|_, bucket| !bucket.is_full(now));
                while buckets.len() > MAX_ADDRESSES / 2 {
                    buckets.pop_first();
                }
            }
            buckets.insert(ip, bucket);
        }
        Ok(())
    }
}
