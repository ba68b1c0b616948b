//! A total that is lent out, with a limit for each borrower.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shindig_core::{ErrorCode, Rejection};

pub(crate) struct Pool<K> {
    /// In the plural, for a refusal.
    what: &'static str,
    total: usize,
    share: Option<usize>,
    usage: Mutex<Usage<K>>,
}

struct Usage<K> {
    total: usize,
    by_holder: BTreeMap<K, usize>,
}

/// Part of a [`Pool`], which goes back when this is dropped.
pub(crate) struct Claim<K: Ord + Clone> {
    pool: Arc<Pool<K>>,
    /// `None` is the server itself, which is held only to the total.
    holder: Option<K>,
    amount: usize,
}

impl<K: Ord + Clone> Pool<K> {
    pub fn new(what: &'static str, total: usize, share: Option<usize>) -> Arc<Self> {
        let usage = Mutex::new(Usage { total: 0, by_holder: BTreeMap::new() });
        Arc::new(Self { what, total, share, usage })
    }

    /// # Errors
    /// `RATE_LIMITED` past the holder's share, or `SERVER_FULL` past the total.
    pub fn claim(
        self: &Arc<Self>,
        holder: Option<K>,
        amount: usize,
    ) -> Result<Claim<K>, Rejection> {
        let mut usage = self.usage();
        self.check_share(&usage, holder.as_ref(), amount)?;
        if usage.total + amount > self.total {
            let message = format!("The server has too many {}. Try again later.", self.what);
            return Err(ErrorCode::ServerFull.because(message));
        }
        usage.change(holder.as_ref(), 0, amount);
        Ok(Claim { pool: self.clone(), holder, amount })
    }

    /// Counts what is in use already, and so cannot be refused.
    pub fn count(self: &Arc<Self>, holder: Option<K>, amount: usize) -> Claim<K> {
        self.usage().change(holder.as_ref(), 0, amount);
        Claim { pool: self.clone(), holder, amount }
    }

    /// How much is lent out.
    pub fn used(&self) -> usize {
        self.usage().total
    }

    fn check_share(
        &self,
        usage: &Usage<K>,
        holder: Option<&K>,
        more: usize,
    ) -> Result<(), Rejection> {
        let held = holder.map(|holder| usage.by_holder.get(holder).copied().unwrap_or(0));
        if held.zip(self.share).is_some_and(|(held, share)| held + more > share) {
            let message = format!("There are too many {} from here. Try again later.", self.what);
            return Err(ErrorCode::RateLimited.because(message));
        }
        Ok(())
    }

    fn usage(&self) -> MutexGuard<'_, Usage<K>> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Ord + Clone> Usage<K> {
    fn change(&mut self, holder: Option<&K>, from: usize, to: usize) {
        self.total = self.total - from + to;
        let Some(holder) = holder else { return };
        let held = self.by_holder.entry(holder.clone()).or_default();
        *held = *held - from + to;
        if *held == 0 {
            self.by_holder.remove(holder);
        }
    }
}

impl<K: Ord + Clone> Claim<K> {
    /// Gives it to another holder, if it fits their share.
    pub fn pass_to(&mut self, holder: Option<K>) -> Result<(), Rejection> {
        let mut usage = self.pool.usage();
        self.pool.check_share(&usage, holder.as_ref(), self.amount)?;
        usage.change(self.holder.as_ref(), self.amount, 0);
        usage.change(holder.as_ref(), 0, self.amount);
        self.holder = holder;
        Ok(())
    }

    /// Follows something that has grown already.
    pub fn grow(&mut self, more: usize) {
        self.resize(self.amount + more);
    }

    /// Follows something that has grown or shrunk already.
    pub fn resize(&mut self, amount: usize) {
        self.pool.usage().change(self.holder.as_ref(), self.amount, amount);
        self.amount = amount;
    }
}

impl<K: Ord + Clone> Drop for Claim<K> {
    fn drop(&mut self) {
        self.resize(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_holder_stops_at_its_share_and_all_at_the_total_until_something_is_given_back() {
        let pool = Pool::new("seats", 10, Some(4));
        let refusal = |holder, amount| pool.claim(holder, amount).err().map(|why| why.code);
        let mut first = pool.claim(Some('a'), 4).unwrap();
        assert_eq!(refusal(Some('a'), 1).unwrap(), "RATE_LIMITED");
        let servers = pool.claim(None, 5).unwrap();
        assert_eq!(refusal(Some('b'), 2).unwrap(), "SERVER_FULL");
        first.resize(3);
        assert_eq!([refusal(Some('a'), 1), refusal(Some('b'), 2)], [None, None]);
        drop((first, servers));
        assert!(pool.used() == 0 && pool.usage().by_holder.is_empty());
    }
}
