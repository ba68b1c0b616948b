//! Opening rooms, while there is capacity for them.

use std::time::Duration;

use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::json;
use shindig_core::{ErrorCode, Rejection, Rng};
use shindig_hub::SERVER_FULL;
use shindig_lobby::{KindInfo, Placement, Room, RoomCode, RoomKind};

use crate::address::Address;
use crate::budget::Sponsor;
use crate::cluster::Target;
use crate::socket_loop::STOPPED;
use crate::storage::{STORAGE_AWAY, with_timeout};
use crate::{ApiError, Caller, Server, random_seed};

const TIMEOUT: Duration = Duration::from_secs(5);

const WRONG_NODE: Rejection =
    ErrorCode::Unavailable.fixed("Rooms of this kind are opened on the oldest node alone.");

impl Server {
    /// Opens a room that `build` makes, under a code that is free. For a kind that is kept on
    /// [one node](Placement::OneNode), call it from routes that are [on it](Self::on_one_node).
    ///
    /// # Errors
    /// `SERVER_FULL`, `UNAVAILABLE`, the refusal of `build`, or `UNKNOWN_KIND` if `K` is not in
    /// [`Config::room_kinds`](crate::Config::room_kinds), since the room could not be restored.
    pub async fn create_room<K: RoomKind>(
        &self,
        mut build: impl FnMut(RoomCode) -> Result<K, Rejection>,
    ) -> Result<RoomCode, Rejection> {
        let kind = self.config().room_kinds.get(K::INFO.name)?;
        self.open_room(Address::SERVER, kind, |code| Ok(Box::new(build(code)?))).await
    }

    /// The endpoint at `path` with which a visitor opens a room of one kind.
    pub(crate) fn opening_route(&self, path: &str, kind: KindInfo) -> Router {
        let open = move |State(server): State<Self>, _: Caller, address: Address| async move {
            server.0.creations.check(server.clock().now(), address, true)?;
            let build = |code| server.config().room_kinds.open(kind.name, code, server.services());
            let code = server.open_room(address, kind, build).await?;
            Ok::<_, ApiError>(Json(json!({ "code": code })))
        };
        let route = self.identified(Router::new().route(path, post(open)).with_state(self.clone()));
        match kind.placement {
            Placement::OneNode => self.on_one_node(route),
            _ => self.routed(Target::NewRoom, route),
        }
    }

    async fn open_room(
        &self,
        address: Address,
        kind: KindInfo,
        mut build: impl FnMut(RoomCode) -> Result<Box<dyn Room>, Rejection>,
    ) -> Result<RoomCode, Rejection> {
        if kind.placement == Placement::OneNode {
            tokio::time::timeout(TIMEOUT, self.until_oldest()).await.map_err(|_| WRONG_NODE)?;
        }
        let mut rng = Rng::new(random_seed());
        loop {
            let shards = self.shards_with_capacity()?;
            let sponsor = Sponsor::claim(&self.0.budgets, address)?;
            let mut codes = std::iter::repeat_with(|| RoomCode::draw_for(kind.placement, &mut rng));
            let code = codes.find(|&code| shards.contains(&self.0.shard_number(code)));
            let code = code.expect("codes never run out");
            let room = build(code)?;
            if !self.reserve(code).await? {
                continue;
            }
            match self.shard(code).ask(move |shard, now| shard.host(now, code, room, sponsor)).await
            {
                // The shard may have filled since, and another still have capacity.
                Err(why) if why.code == ErrorCode::CodeTaken || why == SERVER_FULL => {}
                hosted => return hosted.map(|()| code),
            }
        }
    }

    /// A new room is refused while the running ones still have time to spare.
    pub(crate) fn shards_with_capacity(&self) -> Result<Vec<usize>, Rejection> {
        if self.is_leaving() {
            return Err(STOPPED);
        }
        self.0.writer.check_room()?;
        let now = self.clock().now();
        let busiest = self.config().busiest;
        let has_capacity = |&number: &usize| {
            let load = self.0.shards[number].load();
            !load.is_full && load.strain.share(now) <= busiest
        };
        let shards: Vec<_> = (0..self.0.shards.len()).filter(has_capacity).collect();
        if shards.is_empty() { Err(SERVER_FULL) } else { Ok(shards) }
    }

    /// Other nodes find a room through the directory, so it is entered there first.
    async fn reserve(&self, code: RoomCode) -> Result<bool, Rejection> {
        let Some(member) = &self.0.membership else { return Ok(true) };
        with_timeout(TIMEOUT, member.reserve(code)).await.map_err(|error| {
            tracing::warn!(%error, "cannot enter a new room in the directory");
            STORAGE_AWAY
        })
    }
}
