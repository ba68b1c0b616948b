//! Turns requests away before the router sees them.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::http::{StatusCode, header::CONNECTION, request::Parts};
use axum::response::{IntoResponse, Response};

use crate::address::{Address, AddressLimiter};
use crate::{ApiError, Clock, Config};

/// The most that a request's line and headers may take.
pub(super) const HEAD_BYTES: usize = 32 << 10;

pub(super) struct RequestFilter {
    clock: Clock,
    proxies: usize,
    requests: Arc<AddressLimiter>,
}

/// Goes with a request that has been counted against an address.
#[derive(Clone)]
pub(crate) struct Receipt {
    clock: Clock,
    requests: Arc<AddressLimiter>,
    address: Address,
}

impl RequestFilter {
    pub fn new(config: &Config) -> Self {
        let rate = config.address_limits.map(|limits| limits.requests);
        let requests = Arc::new(AddressLimiter::new(rate));
        Self { clock: Clock::start(), proxies: config.proxies, requests }
    }

    /// Counts a request, and gives its answer if it goes no further.
    pub fn refusal(&self, head: &mut Parts, peer: SocketAddr) -> Option<Response> {
        // hyper's own limit is on its buffer, which one read can take well past it.
        if length(head) > HEAD_BYTES {
            let status = StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE;
            return Some((status, [(CONNECTION, "close")]).into_response());
        }
        let address = Address::forwarded(self.proxies, &head.headers).unwrap_or(peer.ip()).into();
        if let Err(why) = self.requests.check(self.clock.now(), address, true) {
            return Some(ApiError(why).into_response());
        }
        let requests = self.requests.clone();
        head.extensions.insert(Receipt { clock: self.clock, requests, address });
        None
    }
}

impl Receipt {
    /// For a request that another node has counted already, and proved to have relayed.
    pub fn refund(self) {
        self.requests.refund(self.clock.now(), self.address);
    }
}

fn length(head: &Parts) -> usize {
    let lines = head.headers.iter().map(|(name, value)| name.as_str().len() + value.len() + 4);
    let target = head.uri.path_and_query().map_or(0, |target| target.as_str().len());
    target + lines.sum::<usize>()
}
