//! A queue for work that takes a core or a database connection, in which addresses take turns.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_hub::Rate;
use tokio::sync::{Mutex as Lane, OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::Pool;
use crate::address::{Address, AddressLimiter};
use crate::{Clock, Config};

const MOST_WAITING: usize = 2000;
/// All of 240 phones may ask at once.
const MOST_WAITING_FROM_AN_ADDRESS: usize = 250;
const WAIT_TIMEOUT: Duration = Duration::from_secs(15);
/// A token is a millisecond of work: half a minute at once, and then a quarter of the time.
const WORK: Rate = Rate { interval: Millis(4), burst: 30_000 };
const BUSY: Rejection = ErrorCode::Unavailable.fixed("The server is busy. Try again soon.");

pub(crate) struct FairQueue {
    clock: Clock,
    workers: Arc<Semaphore>,
    waiting: Arc<Pool<IpAddr>>,
    /// Only the first in an address's lane waits for a worker.
    lanes: Mutex<BTreeMap<Option<IpAddr>, Weak<Lane<()>>>>,
    work: Arc<AddressLimiter>,
}

/// The right to work, which is charged for by how long it is held.
pub(crate) struct Turn {
    _worker: OwnedSemaphorePermit,
    work: Arc<AddressLimiter>,
    address: Address,
    clock: Clock,
    began: Millis,
}

impl FairQueue {
    pub fn new(at_once: usize, config: &Config, clock: Clock) -> Self {
        let share = config.address_limits.map(|_| MOST_WAITING_FROM_AN_ADDRESS);
        Self {
            clock,
            workers: Arc::new(Semaphore::new(at_once)),
            waiting: Pool::new("requests waiting", MOST_WAITING, share),
            lanes: Mutex::default(),
            work: Arc::new(AddressLimiter::new(config.address_limits.map(|_| WORK))),
        }
    }

    /// # Errors
    /// `RATE_LIMITED` or `SERVER_FULL` at once, or `UNAVAILABLE` after a long wait.
    pub async fn take(&self, address: Address) -> Result<Turn, Rejection> {
        self.work.check(self.clock.now(), address, false)?;
        let _place = self.waiting.claim(address.ip(), 1)?;
        let lane = self.lane(address);
        let wait = async {
            let _first = lane.lock().await;
            self.workers.clone().acquire_owned().await.expect("it is never closed")
        };
        let _worker = timeout(WAIT_TIMEOUT, wait).await.map_err(|_| BUSY)?;
        let Self { clock, work, .. } = self;
        Ok(Turn { _worker, work: work.clone(), address, clock: *clock, began: clock.now() })
    }

    fn lane(&self, address: Address) -> Arc<Lane<()>> {
        let mut lanes = self.lanes.lock().unwrap_or_else(PoisonError::into_inner);
        lanes.retain(|_, lane| lane.strong_count() > 0);
        let kept = lanes.entry(address.ip()).or_default();
        let lane = kept.upgrade().unwrap_or_default();
        *kept = Arc::downgrade(&lane);
        lane
    }
}

impl Turn {
    /// Ends it free of charge, as when its time went in waiting for storage that is away.
    pub fn waive(mut self) {
        self.began = self.clock.now();
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let now = self.clock.now();
        self.work.overdraw(now, self.address, (now - self.began).0);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn a_newcomer_waits_for_one_turn_of_a_flood_and_not_for_all_of_it() {
        let queue = FairQueue::new(1, &Config::default(), Clock::start());
        let address = |host| Address::from(IpAddr::from([192, 0, 2, host]));
        let order = Mutex::new(Vec::new());
        let ask = async |host| {
            let _turn = queue.take(address(host)).await?;
            order.lock().unwrap().push(host);
            tokio::task::yield_now().await;
            Ok::<_, Rejection>(())
        };
        let answers = join_all([1; 300].into_iter().chain([2]).map(ask)).await;
        assert_eq!(order.lock().unwrap()[..4], [1, 1, 2, 1]);
        let refusals: Vec<_> = answers.into_iter().filter_map(Result::err).collect();
        assert_eq!(refusals.len(), 300 - 1 - MOST_WAITING_FROM_AN_ADDRESS);
        assert_eq!(refusals[0].code, "RATE_LIMITED");
    }
}
