//! Carries the operator's orders from storage, where another process put them, to the rooms.

use std::sync::Arc;
use std::time::Duration;

use shindig_duel::Duel;

use super::service::{DuelService, with_timeout};
use crate::StorageError;

const INTERVAL: Duration = Duration::from_millis(500);

impl DuelService {
    /// It sleeps while there is no duel, so that an idle server asks storage nothing.
    pub(super) async fn moderate(self: Arc<Self>) {
        while let Ok(duels) = self.server.survey(|_, _: &Duel| Some(())).await {
            if duels.is_empty() {
                self.visited.notified().await;
            } else if let Err(error) = self.enforce_orders().await {
                tracing::debug!(%error, "cannot read the operator's orders; it will be retried");
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    async fn enforce_orders(&self) -> Result<(), StorageError> {
        let orders = with_timeout(self.config.storage.orders()).await?;
        let affected = self.server.survey(move |code, duel: &Duel| {
            let seated = duel.accounts().map(|account| &account.id);
            let revoked: Vec<_> =
                seated.filter(|id| orders.revoked.contains(id)).cloned().collect();
            let round = duel.running_round().filter(|id| orders.aborted.contains(id)).cloned();
            (round.is_some() || !revoked.is_empty()).then_some((code, revoked, round))
        });
        for (code, revoked, round) in affected.await? {
            let enforce = move |duel: &mut Duel, now| {
                round.iter().for_each(|round| duel.abort(now, round));
                revoked.iter().for_each(|account| duel.revoke(now, account));
            };
            // A room that has just closed needs nothing.
            let _ = self.server.with_room(code, enforce).await;
        }
        Ok(())
    }
}
