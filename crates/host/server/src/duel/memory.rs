//! The duel's storage for as long as the program runs.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use shindig_core::Millis;
use shindig_duel::{Account, Report, SecretHash, Session, Tester};
use shindig_lobby::{MatchId, PlayerId};

use super::{DuelStorage, Orders};
use crate::StorageError;

const REPORTS_KEPT: usize = 10_000;

/// Keeps accounts, their sessions and the latest reports in memory.
#[derive(Default)]
pub struct MemoryDuelStorage(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    testers: BTreeMap<PlayerId, Tester>,
    keys: BTreeMap<SecretHash, PlayerId>,
    sessions: BTreeMap<SecretHash, (PlayerId, Millis)>,
    /// Newest first.
    reports: VecDeque<(Millis, Report)>,
    aborts: BTreeMap<MatchId, Millis>,
}

impl MemoryDuelStorage {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl DuelStorage for MemoryDuelStorage {
    async fn add_account(&self, account: &Account, key: &SecretHash) -> Result<bool, StorageError> {
        let Contents { testers, keys, .. } = &mut *self.contents();
        let is_free = testers.values().all(|tester| tester.account.label != account.label);
        if is_free {
            let tester = Tester { account: account.clone(), revoked: false, best: None };
            testers.insert(account.id.clone(), tester);
            keys.insert(key.clone(), account.id.clone());
        }
        Ok(is_free)
    }

    async fn has_accounts(&self) -> Result<bool, StorageError> {
        Ok(!self.contents().testers.is_empty())
    }

    async fn testers(&self) -> Result<Vec<Tester>, StorageError> {
        let mut testers: Vec<_> = self.contents().testers.values().cloned().collect();
        testers.sort_by(|a, b| a.account.label.cmp(&b.account.label));
        Ok(testers)
    }

    async fn tester_with_key(&self, key: &SecretHash) -> Result<Option<Tester>, StorageError> {
        let Contents { testers, keys, .. } = &*self.contents();
        Ok(keys.get(key).and_then(|id| testers.get(id)).cloned())
    }

    async fn revoke(&self, account: &PlayerId) -> Result<(), StorageError> {
        self.contents().testers.entry(account.clone()).and_modify(|tester| tester.revoked = true);
        Ok(())
    }

    async fn add_session(&self, token: &SecretHash, session: &Session) -> Result<(), StorageError> {
        let sessions = &mut self.contents().sessions;
        let id = &session.account.id;
        sessions.insert(token.clone(), (id.clone(), session.expires_at));
        let own = sessions.iter().filter(|(_, (owner, _))| owner == id);
        let mut own: Vec<_> = own.map(|(token, &(_, expiry))| (expiry, token.clone())).collect();
        own.sort();
        for (_, token) in own.iter().rev().skip(Session::PER_ACCOUNT) {
            sessions.remove(token);
        }
        Ok(())
    }

    async fn session(&self, token: &SecretHash) -> Result<Option<Session>, StorageError> {
        let Contents { testers, sessions, .. } = &*self.contents();
        Ok(sessions.get(token).and_then(|&(ref id, expires_at)| {
            let Tester { account, revoked, .. } = testers.get(id)?.clone();
            Some(Session { account, revoked, expires_at })
        }))
    }

    async fn end_session(&self, token: &SecretHash) -> Result<(), StorageError> {
        self.contents().sessions.remove(token);
        Ok(())
    }

    async fn raise_best(&self, scores: &[(PlayerId, i32)]) -> Result<(), StorageError> {
        let testers = &mut self.contents().testers;
        for (id, score) in scores {
            testers.entry(id.clone()).and_modify(|one| one.best = one.best.max(Some(*score)));
        }
        Ok(())
    }

    async fn add_report(&self, at: Millis, report: &Report) -> Result<(), StorageError> {
        let reports = &mut self.contents().reports;
        if reports.iter().all(|(_, kept)| kept != report) {
            reports.push_front((at, report.clone()));
            reports.truncate(REPORTS_KEPT);
        }
        Ok(())
    }

    async fn reports(&self, limit: usize) -> Result<Vec<(Millis, Report)>, StorageError> {
        Ok(self.contents().reports.iter().take(limit).cloned().collect())
    }

    async fn order_abort(&self, at: Millis, round: &MatchId) -> Result<(), StorageError> {
        let aborts = &mut self.contents().aborts;
        aborts.retain(|_, ordered_at| *ordered_at >= at - Orders::KEPT);
        aborts.entry(round.clone()).or_insert(at);
        Ok(())
    }

    async fn orders(&self) -> Result<Orders, StorageError> {
        let Contents { testers, aborts, .. } = &*self.contents();
        let revoked = testers.iter().filter(|(_, tester)| tester.revoked);
        Ok(Orders {
            revoked: revoked.map(|(id, _)| id.clone()).collect(),
            aborted: aborts.keys().cloned().collect(),
        })
    }
}
