//! The duel's accounts, sessions, board, reports and orders.

use async_trait::async_trait;
use shindig_core::Millis;
use shindig_duel::{Account, Report, SecretHash, Session, Tester};
use shindig_lobby::{MatchId, PlayerId};
use shindig_server::StorageError;
use shindig_server::duel::{DuelStorage, Orders, running_round};

use crate::Store;
use crate::error::Result;
use crate::sql::{Sql, decompress, row};

const TESTERS: &str = "SELECT id, label, revoked, score FROM shindig_duel_accounts \
    LEFT JOIN shindig_duel_best ON account = id";

impl Store {
    /// The duel rounds that were running when their rooms were last saved, with their players.
    ///
    /// # Errors
    /// If the database fails.
    pub async fn duel_rounds(&self) -> Result<Vec<(MatchId, [Account; 2])>> {
        let rooms = Sql::new("SELECT state FROM shindig_rooms ORDER BY code", row![]);
        let rooms: Vec<(Vec<u8>,)> = rooms.all(&mut self.read().await?).await?;
        Ok(rooms.iter().filter_map(|(state,)| running_round(&decompress(state).ok()?)).collect())
    }

    async fn find_testers(&self, sql: Sql) -> Result<Vec<Tester>> {
        let tester = |(id, label, revoked, best): (String, String, i64, Option<i64>)| Tester {
            account: Account { id: id.into(), label },
            revoked: revoked != 0,
            best: best.map(|score| score as i32),
        };
        Ok(sql.all(&mut self.read().await?).await?.into_iter().map(tester).collect())
    }

    async fn texts(&self, query: &str) -> Result<impl Iterator<Item = String> + use<>> {
        let rows = Sql::new(query, row![]).all::<(String,)>(&mut self.read().await?).await?;
        Ok(rows.into_iter().map(|(text,)| text))
    }

    /// Runs the statements in one transaction, and returns how many rows they changed.
    async fn change(&self, statements: Vec<Sql>) -> Result<u64, StorageError> {
        let mut transaction = self.write().await?;
        let mut changed = 0;
        for statement in statements {
            changed += statement.execute(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(changed)
    }
}

#[async_trait]
impl DuelStorage for Store {
    async fn add_account(&self, account: &Account, key: &SecretHash) -> Result<bool, StorageError> {
        let add = "INSERT INTO shindig_duel_accounts VALUES (?, ?, ?, 0) ON CONFLICT DO NOTHING";
        let values = row![account.id.as_str(), &*account.label, key.as_str()];
        Ok(self.change(vec![Sql::new(add, values)]).await? == 1)
    }

    async fn has_accounts(&self) -> Result<bool, StorageError> {
        Ok(self.texts("SELECT id FROM shindig_duel_accounts LIMIT 1").await?.next().is_some())
    }

    async fn testers(&self) -> Result<Vec<Tester>, StorageError> {
        Ok(self.find_testers(Sql::new(TESTERS, row![]).and(" ORDER BY label", row![])).await?)
    }

    async fn tester_with_key(&self, key: &SecretHash) -> Result<Option<Tester>, StorageError> {
        let find = Sql::new(TESTERS, row![]).and(" WHERE key_hash = ?", row![key.as_str()]);
        Ok(self.find_testers(find).await?.pop())
    }

    async fn revoke(&self, account: &PlayerId) -> Result<(), StorageError> {
        let revoke = "UPDATE shindig_duel_accounts SET revoked = 1 WHERE id = ?";
        self.change(vec![Sql::new(revoke, row![account.as_str()])]).await.map(drop)
    }

    async fn add_session(&self, token: &SecretHash, session: &Session) -> Result<(), StorageError> {
        let account = session.account.id.as_str();
        let add = "INSERT INTO shindig_duel_sessions VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        let trim = "DELETE FROM shindig_duel_sessions WHERE account = ? AND token_hash NOT IN \
            (SELECT token_hash FROM shindig_duel_sessions WHERE account = ? \
            ORDER BY expires_at DESC LIMIT ?)";
        let add = Sql::new(add, row![token.as_str(), account, session.expires_at]);
        let trim = Sql::new(trim, row![account, account, Session::PER_ACCOUNT as u64]);
        self.change(vec![add, trim]).await.map(drop)
    }

    async fn session(&self, token: &SecretHash) -> Result<Option<Session>, StorageError> {
        let find = "SELECT id, label, revoked, expires_at FROM shindig_duel_sessions \
            JOIN shindig_duel_accounts ON id = account WHERE token_hash = ?";
        let session = |(id, label, revoked, expires_at): (String, String, i64, i64)| Session {
            account: Account { id: id.into(), label },
            revoked: revoked != 0,
            expires_at: Millis(expires_at as u64),
        };
        let mut rows = Sql::new(find, row![token.as_str()]).all(&mut self.read().await?).await?;
        Ok(rows.pop().map(session))
    }

    async fn end_session(&self, token: &SecretHash) -> Result<(), StorageError> {
        let end = "DELETE FROM shindig_duel_sessions WHERE token_hash = ?";
        self.change(vec![Sql::new(end, row![token.as_str()])]).await.map(drop)
    }

    async fn raise_best(&self, scores: &[(PlayerId, i32)]) -> Result<(), StorageError> {
        let raise = "INSERT INTO shindig_duel_best VALUES (?, ?) ON CONFLICT (account) \
            DO UPDATE SET score = excluded.score WHERE shindig_duel_best.score < excluded.score";
        let raise =
            |(id, score): &(PlayerId, i32)| Sql::new(raise, row![id.as_str(), i64::from(*score)]);
        self.change(scores.iter().map(raise).collect()).await.map(drop)
    }

    async fn add_report(&self, at: Millis, report: &Report) -> Result<(), StorageError> {
        let add = "INSERT INTO shindig_duel_reports VALUES (?, ?) ON CONFLICT DO NOTHING";
        self.change(vec![Sql::new(add, row![serde_json::to_string(report)?, at])]).await.map(drop)
    }

    async fn reports(&self, limit: usize) -> Result<Vec<(Millis, Report)>, StorageError> {
        let latest = "SELECT reported_at, report FROM shindig_duel_reports ORDER BY reported_at DESC LIMIT ?";
        let rows = Sql::new(latest, row![limit as u64]).all(&mut self.read().await?).await?;
        let read =
            |(at, json): (i64, String)| Ok((Millis(at as u64), serde_json::from_str(&json)?));
        rows.into_iter().map(read).collect()
    }

    async fn order_abort(&self, at: Millis, round: &MatchId) -> Result<(), StorageError> {
        let forget = "DELETE FROM shindig_duel_aborts WHERE ordered_at < ?";
        let add = "INSERT INTO shindig_duel_aborts VALUES (?, ?) ON CONFLICT DO NOTHING";
        let forget = Sql::new(forget, row![at - Orders::KEPT]);
        let add = Sql::new(add, row![&*round.0, at]);
        self.change(vec![forget, add]).await.map(drop)
    }

    async fn orders(&self) -> Result<Orders, StorageError> {
        let revoked = self.texts("SELECT id FROM shindig_duel_accounts WHERE revoked = 1").await?;
        let aborted = self.texts("SELECT match_id FROM shindig_duel_aborts").await?;
        Ok(Orders {
            revoked: revoked.map(PlayerId::from).collect(),
            aborted: aborted.map(MatchId).collect(),
        })
    }
}
