//! The handle that a host program holds.

use std::any::Any;
use std::io;
use std::sync::Arc;

use axum::Router;
use axum::middleware::map_response;
use axum::response::Response;
use shindig_core::{Millis, Registry, Rejection};
use shindig_hub::ROOM_NOT_FOUND;
use shindig_lobby::{Room, RoomCode, Services};
use tokio::sync::watch;

use crate::address::AddressLimiter;
use crate::budget::Budgets;
use crate::cluster::Membership;
use crate::metrics::Metrics;
use crate::shard::ShardHandle;
use crate::storage::{intake::Intake, writer::Writer};
use crate::{Clock, Config, Storage, identity, random_seed};

/// A running server. Clones share it, and it stops when the last of them and its routers are gone.
#[derive(Clone)]
pub struct Server(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    config: Config,
    services: Arc<Services>,
    clock: Clock,
    pub shards: Vec<ShardHandle>,
    pub writer: Arc<Writer>,
    pub membership: Option<Arc<Membership>>,
    /// Set once it has begun to stop.
    pub is_leaving: watch::Sender<bool>,
    /// Set once its socket loops have been told to stop.
    pub is_stopped: watch::Sender<bool>,
    pub metrics: Metrics,
    pub budgets: Arc<Budgets>,
    pub creations: AddressLimiter,
    pub newcomers: AddressLimiter,
    pub wrong_codes: AddressLimiter,
    pub replay_turn: Arc<tokio::sync::Mutex<()>>,
}

impl Shared {
    pub fn shard_number(&self, code: RoomCode) -> usize {
        code.spread(self.shards.len() as u32) as usize
    }

    pub fn stop_shards(&self) {
        self.is_leaving.send_replace(true);
        self.is_stopped.send_replace(true);
        self.shards.iter().for_each(|shard| shard.stop());
    }
}

impl Server {
    /// A server whose shards are running, and which has not yet read or written any room.
    pub(crate) fn new(
        registry: Registry,
        config: Config,
        membership: Option<Arc<Membership>>,
    ) -> io::Result<Self> {
        let clock = Clock::start();
        let metrics = Metrics::new();
        let services = Arc::new(Services::new(registry, config.limits.clone(), random_seed));
        let writer = Writer::new(&config, services.clone(), clock, metrics.clone());
        let budgets = Arc::new(Budgets::new(&config, clock));
        let spawn = |number| {
            let intake = Intake::new(writer.clone(), budgets.clone());
            ShardHandle::spawn(number, config.hub.clone(), clock, intake, metrics.clone())
        };
        Ok(Self(Arc::new(Shared {
            shards: (0..config.shards.get()).map(spawn).collect::<io::Result<_>>()?,
            membership,
            is_leaving: watch::Sender::new(false),
            is_stopped: watch::Sender::new(false),
            creations: AddressLimiter::new(config.address_limits.map(|limits| limits.creations)),
            newcomers: AddressLimiter::new(config.address_limits.map(|limits| limits.newcomers)),
            wrong_codes: AddressLimiter::new(
                config.address_limits.map(|limits| limits.wrong_codes),
            ),
            replay_turn: Arc::default(),
            writer,
            budgets,
            metrics,
            services,
            clock,
            config,
        })))
    }

    /// Saves every room as it stands, closes every socket, and waits up to 10 s for storage. A
    /// node then leaves its rooms to the others.
    ///
    /// # Errors
    /// If some of it could not be stored in that time.
    pub async fn stop(&self) -> io::Result<()> {
        self.0.stop_shards();
        let stored = self.0.writer.finished().await;
        if let Some(member) = &self.0.membership {
            member.leave().await;
        }
        stored
    }

    /// Gives other routes the same origin check and [`Caller`](crate::Caller).
    pub fn identified(&self, router: Router) -> Router {
        let metrics = self.0.metrics.clone();
        let count = move |response: Response| {
            response.extensions().get().inspect(|why| metrics.count_refusal(why));
            std::future::ready(response)
        };
        identity::identified(router, self.config()).route_layer(map_response(count))
    }

    /// What it was started with.
    pub fn config(&self) -> &Config {
        &self.0.config
    }

    /// Its games and limits.
    pub fn services(&self) -> &Arc<Services> {
        &self.0.services
    }

    /// Where it keeps rooms and matches.
    pub fn storage(&self) -> &Arc<dyn Storage> {
        &self.0.config.storage
    }

    /// Its clock.
    pub fn clock(&self) -> Clock {
        self.0.clock
    }

    /// Runs `visit` on a room and its time. It holds up the room's shard, so keep it short.
    ///
    /// # Errors
    /// `ROOM_NOT_FOUND`, also if the room is not an `R` or is another node's.
    pub async fn with_room<R: Room, T: Send + 'static>(
        &self,
        code: RoomCode,
        visit: impl FnOnce(&mut R, Millis) -> T + Send + 'static,
    ) -> Result<T, Rejection> {
        let visit = |room: &mut dyn Room, time| {
            (room as &mut dyn Any).downcast_mut().map(|room| visit(room, time))
        };
        let job = self.shard(code).ask(move |shard, now| shard.hub.with_room(now, code, visit));
        job.await?.ok_or(ROOM_NOT_FOUND)
    }

    /// How many rooms and connections are open.
    pub async fn census(&self) -> (usize, usize) {
        let mut total = (0, 0);
        for shard in &self.0.shards {
            let counts =
                shard.ask(|shard, _| Ok((shard.hub.codes().len(), shard.hub.connection_count())));
            let (rooms, connections) = counts.await.unwrap_or_default();
            total = (total.0 + rooms, total.1 + connections);
        }
        total
    }

    pub(crate) fn is_leaving(&self) -> bool {
        *self.0.is_leaving.borrow()
    }

    /// The shard that owns a code, or any shard for none.
    pub(crate) fn shard(&self, code: impl Into<Option<RoomCode>>) -> &ShardHandle {
        &self.0.shards[code.into().map_or(0, |code| self.0.shard_number(code))]
    }
}
