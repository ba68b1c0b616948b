//! Looking over every room at once.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use shindig_core::Rejection;
use shindig_lobby::{MatchId, Play, Room, RoomCode, duel::Duel};
use tokio::time::{Instant, sleep};

use crate::Server;

/// More than a round with all of its pauses.
const LONGEST_DRAIN: Duration = Duration::from_secs(120);

/// Also the time that players get to hear that the last result is stored.
pub(crate) const DRAIN_INTERVAL: Duration = Duration::from_millis(500);

/// The round that it is playing, if losing a player's socket could spoil that. A live game that
/// does not leave drops to the lobby has a penalty of its own for them.
pub(crate) fn round_at_stake(room: &dyn Room) -> Option<MatchId> {
    let play = running_match(room)?;
    let minds_a_drop = play.info().frame.is_some() && !play.info().ends_when_too_few;
    (minds_a_drop || would_be_interrupted(room)).then(|| play.id().clone())
}

/// Whether it is playing a round that could not be taken up again.
fn would_be_interrupted(room: &dyn Room) -> bool {
    let is_duel = (room as &dyn Any).is::<Duel>();
    running_match(room).is_some_and(|play| is_duel || !play.info().resumes_after_crash)
}

fn running_match(room: &dyn Room) -> Option<&Play> {
    room.play().filter(|play| !play.is_over() && play.clock().paused_at.is_none())
}

impl Server {
    /// What `pick` finds in this server's rooms that are an `R`. It holds up each shard, so keep it short.
    ///
    /// # Errors
    /// `UNAVAILABLE` once the server has stopped.
    pub async fn survey<R: Room, T: Send + 'static>(
        &self,
        pick: impl Fn(RoomCode, &R) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Vec<T>, Rejection> {
        self.survey_all(move |code, room| pick(code, (room as &dyn Any).downcast_ref()?)).await
    }

    /// Refuses new rounds that a restart would interrupt, and waits up to two minutes for those that
    /// are running, also where this node only relays them. A node among several also refuses new
    /// rooms and fails `/healthz`. A lone server does neither, as its visitors have no other.
    ///
    /// Call it before [`Self::stop`], while still serving, so that players can return.
    pub async fn drain(&self) {
        self.services().prepare_for_a_restart();
        let membership = self.0.membership.as_ref();
        let gives_up_at = Instant::now() + LONGEST_DRAIN;
        let mut has_waited = false;
        while Instant::now() < gives_up_at {
            // Asked each time, since its replacement may join meanwhile.
            if membership.is_some_and(|member| member.node_count() > 1) {
                self.0.is_leaving.send_replace(true);
            }
            let running = self.survey_all(|_, room| would_be_interrupted(room).then_some(()));
            let rounds = running.await.map_or(0, |running| running.len());
            let relayed = membership.map_or(0, |member| member.holds());
            if rounds + relayed > 0 && !std::mem::replace(&mut has_waited, true) {
                tracing::info!(rounds, relayed, "letting running rounds finish before stopping");
            }
            if has_waited {
                sleep(DRAIN_INTERVAL).await;
            }
            if rounds + relayed == 0 {
                return;
            }
        }
    }

    async fn survey_all<T: Send + 'static>(
        &self,
        pick: impl Fn(RoomCode, &dyn Room) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Vec<T>, Rejection> {
        let pick = Arc::new(pick);
        let mut found = Vec::new();
        for shard in &self.0.shards {
            let pick = pick.clone();
            let own = shard.ask(move |shard, _| {
                Ok(shard
                    .hub
                    .rooms()
                    .filter_map(|(code, room)| pick(code, room))
                    .collect::<Vec<_>>())
            });
            found.extend(own.await?);
        }
        Ok(found)
    }
}
