//! Limits for each client address.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Mutex, Once, PoisonError};

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::{HeaderMap, request::Parts};
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_hub::{Rate, TokenBucket};

/// Past this many addresses the table forgets some, which errs on the side of letting in.
const MAX_ADDRESSES: usize = 100_000;
const TOO_MANY: Rejection =
    ErrorCode::RateLimited.fixed("Too many tries from here. Wait a minute.");

/// The address that limits are counted under. In IPv6, one household has a whole /64.
pub fn household(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

/// Where a request came from.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    ip: Option<IpAddr>,
    is_barred: bool,
}

/// Marks a request whose address has guessed too many codes on the node that relayed it.
#[derive(Clone, Copy)]
pub(crate) struct Barred;

impl Address {
    /// The host program, which no limit for an address applies to.
    pub const SERVER: Self = Self { ip: None, is_barred: false };

    pub fn of(parts: &Parts) -> Self {
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        let ip = peer.map_or_else(unknown, |peer| peer.ip());
        Self { is_barred: parts.extensions.get::<Barred>().is_some(), ..ip.into() }
    }

    /// What its use is counted under.
    pub fn ip(self) -> Option<IpAddr> {
        self.ip
    }

    /// Makes the address that the outermost proxy saw stand for the request's own.
    pub fn see_past(proxies: usize, parts: &mut Parts) {
        if let Some(ip) = Self::forwarded(proxies, &parts.headers) {
            parts.extensions.insert(ConnectInfo(SocketAddr::new(ip, 0)));
        }
    }

    /// The address that the outermost proxy saw.
    pub fn forwarded(proxies: usize, headers: &HeaderMap) -> Option<IpAddr> {
        let lines = headers.get_all("x-forwarded-for").iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        parse_hop(hops.nth_back(proxies.checked_sub(1)?)?)
    }
}

/// Some proxies add the port, and some put IPv6 in brackets without one.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = hop.parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| hop.trim_matches(['[', ']']).parse()).ok()
}

/// Callers who cannot be told apart share one address's limits, rather than having none.
fn unknown() -> IpAddr {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        tracing::warn!(
            "requests have no address, so they share the limits of one; use shindig_server::serve, \
             or into_make_service_with_connect_info"
        );
    });
    Ipv4Addr::UNSPECIFIED.into()
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self { ip: Some(household(ip)), is_barred: false }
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
        let is_allowed = self.with_bucket(now, address, |bucket, rate| {
            let mut trial = *bucket;
            let bucket = if charge { bucket } else { &mut trial };
            bucket.spend(now, rate, 1)
        });
        is_allowed.then_some(()).ok_or(TOO_MANY)
    }

    /// As [`Self::check`], for wrong codes, which the node that relayed the request counts too.
    pub fn check_guess(
        &self,
        now: Millis,
        address: Address,
        charge: bool,
    ) -> Result<(), Rejection> {
        if address.is_barred { Err(TOO_MANY) } else { self.check(now, address, charge) }
    }

    /// Spends tokens, and returns whether the address had that many.
    pub fn spend(&self, now: Millis, address: Address, tokens: u64) -> bool {
        tokens == 0
            || self.with_bucket(now, address, |bucket, rate| bucket.spend(now, rate, tokens))
    }

    /// See [`TokenBucket::overdraw`].
    pub fn overdraw(&self, now: Millis, address: Address, tokens: u64) {
        self.with_bucket(now, address, |bucket, rate| {
            bucket.overdraw(now, rate, tokens);
            true
        });
    }

    /// Gives one token back.
    pub fn refund(&self, now: Millis, address: Address) {
        self.with_bucket(now, address, |bucket, rate| {
            bucket.refund(rate);
            true
        });
    }

    /// Gives true where there is no limit.
    fn with_bucket(
        &self,
        now: Millis,
        address: Address,
        visit: impl FnOnce(&mut TokenBucket, Rate) -> bool,
    ) -> bool {
        let Some((rate, ip)) = self.rate.zip(address.ip) else { return true };
        let mut buckets = self.buckets.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bucket = buckets.get(&ip).copied().unwrap_or_default();
        let answer = visit(&mut bucket, rate);
        if buckets.len() >= MAX_ADDRESSES {
            buckets.retain(|_, bucket| !bucket.is_full(now));
            while buckets.len() > MAX_ADDRESSES / 2 {
                buckets.pop_first();
            }
        }
        if bucket.is_full(now) {
            buckets.remove(&ip);
        } else {
            buckets.insert(ip, bucket);
        }
        answer
    }
}
