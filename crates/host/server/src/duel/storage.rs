//! What the duel keeps besides its rooms and results.

use std::collections::BTreeSet;

use async_trait::async_trait;
use shindig_core::{Millis, Rng};
use shindig_duel::{Account, Report, Secret, SecretHash, Session, Tester};
use shindig_lobby::{MatchId, PlayerId};

use crate::{StorageError, random_seed};

/// So many labels in a row are taken only when nearly all of them are.
const LABEL_TRIES: usize = 100;

/// A place for accounts, sessions, best scores, reports and the operator's orders. It is given
/// no key or session, only their hashes. Times are Unix time. Every write may be repeated.
#[async_trait]
pub trait DuelStorage: Send + Sync {
    /// Adds an account and returns true, unless its label is taken.
    async fn add_account(&self, account: &Account, key: &SecretHash) -> Result<bool, StorageError>;

    /// Whether any account has been issued.
    async fn has_accounts(&self) -> Result<bool, StorageError>;

    /// Every account, by label.
    async fn testers(&self) -> Result<Vec<Tester>, StorageError>;

    /// The account with this key.
    async fn tester_with_key(&self, key: &SecretHash) -> Result<Option<Tester>, StorageError>;

    /// Marks an account as revoked, and deletes nothing.
    async fn revoke(&self, account: &PlayerId) -> Result<(), StorageError>;

    /// Adds a session, and keeps only the account's latest [`Session::PER_ACCOUNT`].
    async fn add_session(&self, token: &SecretHash, session: &Session) -> Result<(), StorageError>;

    /// A session, expired or not, with its account as it is now.
    async fn session(&self, token: &SecretHash) -> Result<Option<Session>, StorageError>;

    /// Forgets a session.
    async fn end_session(&self, token: &SecretHash) -> Result<(), StorageError>;

    /// Raises each account's best to at least this score, all together. It never lowers one.
    async fn raise_best(&self, scores: &[(PlayerId, i32)]) -> Result<(), StorageError>;

    /// Adds a report, unless it is there already.
    async fn add_report(&self, at: Millis, report: &Report) -> Result<(), StorageError>;

    /// The latest reports, newest first.
    async fn reports(&self, limit: usize) -> Result<Vec<(Millis, Report)>, StorageError>;

    /// Asks whichever server is running a round to abort it. Orders from before
    /// `at` less [`Orders::KEPT`] may be forgotten.
    async fn order_abort(&self, at: Millis, round: &MatchId) -> Result<(), StorageError>;

    /// What a server has to enforce. It asks twice a second while it has a duel.
    async fn orders(&self) -> Result<Orders, StorageError>;

    /// Makes an account, and gives the key that its owner signs in with. It is not stored.
    async fn issue(&self) -> Result<(Account, Secret), StorageError> {
        let mut rng = Rng::new(random_seed());
        for _ in 0..LABEL_TRIES {
            let account = Account::draw(&mut rng);
            let key = Secret::key(&mut rng);
            if self.add_account(&account, &key.hash()).await? {
                return Ok((account, key));
            }
        }
        Err("there are too many accounts to find a free label".into())
    }
}

/// The operator's standing orders. Carrying one out twice does nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    /// Accounts that may hold no seat.
    pub revoked: BTreeSet<PlayerId>,
    /// Rounds that must not go on.
    pub aborted: BTreeSet<MatchId>,
}

impl Orders {
    /// Far longer than any round.
    pub const KEPT: Millis = Millis::seconds(60 * 60);
}
