//! Each address's share of sockets, and of what is read from them.

use std::net::IpAddr;
use std::sync::Arc;

use shindig_core::{Millis, Rejection};
use shindig_hub::{Rate, TokenBucket};

use super::{Claim, Pool, descriptors};
use crate::Config;
use crate::address::{Address, AddressLimiter};

/// A read costs a token, and one more for each of these, which is two ordinary messages.
const TOKEN_BYTES: usize = 128;
/// What a phone in an action game needs. It is the socket's own, whatever its neighbours do.
const OWN: Rate = Rate { interval: Millis(33), burst: 600 };
/// What an address's sockets share beyond that. It is drawn ten tokens at a time.
const SHARED: Rate = Rate { interval: Millis(1), burst: 10_000 };
const TOKENS_A_DRAW: u64 = 10;

/// Issues quotas, unless addresses have no limits.
pub(crate) struct SocketQuotas(Option<(Arc<Pool<IpAddr>>, Arc<AddressLimiter>)>);

/// Goes with a socket for as long as it is open.
pub(crate) struct SocketQuota {
    _socket: Claim<IpAddr>,
    address: Address,
    own: TokenBucket,
    drawn: u64,
    shared: Arc<AddressLimiter>,
}

impl SocketQuotas {
    pub fn new(config: &Config) -> Self {
        Self(config.address_limits.map(|limits| {
            let share = limits.sockets.min(descriptors::share());
            // The total is the system's; see `descriptors`.
            let sockets = Pool::new("connections", usize::MAX, Some(share));
            (sockets, Arc::new(AddressLimiter::new(Some(SHARED))))
        }))
    }

    pub fn issue(&self, address: Address) -> Result<Option<SocketQuota>, Rejection> {
        let Some((sockets, shared)) = &self.0 else { return Ok(None) };
        let _socket = sockets.claim(address.ip(), 1)?;
        let own = TokenBucket::default();
        Ok(Some(SocketQuota { _socket, address, own, drawn: 0, shared: shared.clone() }))
    }
}

impl SocketQuota {
    /// Pays for one read, and returns whether it could.
    pub fn pay(&mut self, now: Millis, bytes: usize) -> bool {
        let tokens = 1 + (bytes / TOKEN_BYTES) as u64;
        if self.own.spend(now, OWN, tokens) {
            return true;
        }
        let draws = tokens.saturating_sub(self.drawn).div_ceil(TOKENS_A_DRAW);
        let is_paid = self.shared.spend(now, self.address, draws);
        if is_paid {
            self.drawn = self.drawn + draws * TOKENS_A_DRAW - tokens;
        }
        is_paid
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sockets_that_flood_together_run_out_and_a_phone_beside_them_does_not() {
        let quotas = SocketQuotas::new(&Config::default());
        let issue = || quotas.issue(IpAddr::from([192, 0, 2, 1]).into()).unwrap().unwrap();
        let mut phone = issue();
        let mut flood = Vec::from([(); 80].map(|()| issue()));
        for now in (0..60_000).step_by(4).map(Millis) {
            flood.retain_mut(|quota| quota.pay(now, 12));
            assert!(!now.0.is_multiple_of(36) || phone.pay(now, 60));
        }
        // Each takes 220 of the 10,000 tokens that they share each second.
        assert!((40..=46).contains(&flood.len()), "{}", flood.len());
    }
}
