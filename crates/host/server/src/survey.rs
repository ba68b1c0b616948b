//! Finding rooms, and looking over all of them at once.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use shindig_core::Rejection;
use shindig_hub::Hub;
use shindig_lobby::{MatchId, Play, Room, RoomCode, RoomKey};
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
    running_match(room).is_some_and(|play| !play.can_resume())
}

fn running_match(room: &dyn Room) -> Option<&Play> {
    room.play().filter(|play| !play.is_over() && play.clock().paused_at.is_none())
}

impl Server {
    /// This server's rooms that are an `R` and have a key, such as those that a player is in. It
    /// reads an index, so its cost does not grow with the number of rooms.
    ///
    /// # Errors
    /// `UNAVAILABLE` once the server has stopped.
    pub async fn find_rooms<R: Room>(&self, key: RoomKey) -> Result<Vec<RoomCode>, Rejection> {
        self.ask_each_hub(move |hub| {
            let rooms = hub.find(&key).filter(|&(_, room)| (room as &dyn Any).is::<R>());
            rooms.map(|(code, _)| code).collect()
        })
        .await
    }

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
        self.ask_each_hub(move |hub| {
            hub.rooms().filter_map(|(code, room)| pick(code, room)).collect()
        })
        .await
    }

    async fn ask_each_hub<T: Send + 'static>(
        &self,
        question: impl Fn(&Hub) -> Vec<T> + Send + Sync + 'static,
    ) -> Result<Vec<T>, Rejection> {
        let question = Arc::new(question);
        let mut found = Vec::new();
        for shard in &self.0.shards {
            let question = question.clone();
            found.extend(shard.ask(move |shard, _| Ok(question(&shard.hub))).await?);
        }
        Ok(found)
    }
}
