//! What a host program can choose.

use std::num::NonZero;
use std::sync::Arc;

use axum::http::request::Parts;
use shindig_core::Millis;
use shindig_hub::{HubConfig, Rate};
use shindig_lobby::{Limits, PlayerId, RoomKinds};

use crate::{Cluster, MemoryStorage, Storage};

/// Says who sent a request, usually from what the host's own middleware put in its extensions.
pub type Authenticate = Arc<dyn Fn(&Parts) -> Option<PlayerId> + Send + Sync>;

/// A server's settings.
#[derive(Clone)]
pub struct Config {
    /// How many socket loops to run. The default is one a core.
    pub shards: NonZero<usize>,
    /// The rooms' limits.
    pub limits: Limits,
    /// The kinds of room that it can open and restore. It adds those of its own features.
    pub room_kinds: RoomKinds,
    /// Each shard's limits.
    pub hub: HubConfig,
    /// A shard that has lately worked more than this share of the time takes no new room.
    pub busiest: f64,
    /// How much memory rooms, their packs and unread answers may take. An address gets an eighth.
    pub memory_bytes: usize,
    /// How large storage may grow before no new room, match or pack is taken. In a week, an address
    /// may store a quarter of it as journals, and a hundredth as results and packs.
    pub disk_bytes: u64,
    /// Limits for each address. Requests without axum's `ConnectInfo<SocketAddr>`, which
    /// [`serve`](crate::serve) adds, all count as one address. `None` lifts every share too.
    pub address_limits: Option<AddressLimits>,
    /// How many proxies stand in front, each adding to `X-Forwarded-For`. Set it only if nobody
    /// can go round them, since anyone can send that header.
    pub proxies: usize,
    /// The host's own authentication. Without it, each browser is an anonymous guest.
    pub authenticate: Option<Authenticate>,
    /// Origins, besides the server's own, whose pages may use it.
    pub allowed_origins: Vec<String>,
    /// The largest pack that a room's host may upload.
    pub pack_bytes: usize,
    /// Where rooms and matches are kept. The default forgets them when the program ends.
    pub storage: Arc<dyn Storage>,
    /// How much may wait in memory while storage is slow or away.
    pub storage_queue_bytes: usize,
    /// Makes this server one node of several.
    pub cluster: Option<Cluster>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            shards: std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            limits: Limits::default(),
            room_kinds: RoomKinds::default(),
            hub: HubConfig::default(),
            busiest: 0.8,
            memory_bytes: 512 << 20,
            disk_bytes: 20_000_000_000,
            address_limits: Some(AddressLimits::default()),
            proxies: 0,
            authenticate: None,
            allowed_origins: Vec::new(),
            pack_bytes: 2 << 20,
            storage: Arc::new(MemoryStorage::default()),
            storage_queue_bytes: 128 << 20,
            cluster: None,
        }
    }
}

/// What one address may do. The defaults leave room for 240 phones behind one router.
#[derive(Clone, Copy, Debug)]
pub struct AddressLimits {
    /// Making rooms and uploading packs.
    pub creations: Rate,
    /// Opening sockets to rooms that do not know the visitor yet.
    pub newcomers: Rate,
    /// Trying codes that no room has.
    pub wrong_codes: Rate,
    /// Requests to the shared room, of which a run takes two.
    pub shared_room: Rate,
    /// Starting matches in the rooms that it opened.
    pub matches: Rate,
    /// HTTP requests of any kind to [`serve`](crate::serve). A first visit makes about 50.
    pub requests: Rate,
    /// How many rooms it may have open.
    pub rooms: usize,
    /// How many sockets it may have open to rooms, and as many to the shared room.
    pub sockets: usize,
}

impl Default for AddressLimits {
    fn default() -> Self {
        Self {
            creations: Rate { interval: Millis::seconds(2), burst: 120 },
            newcomers: Rate { interval: Millis(100), burst: 600 },
            wrong_codes: Rate { interval: Millis::seconds(1), burst: 240 },
            shared_room: Rate { interval: Millis(5), burst: 5000 },
            matches: Rate { interval: Millis(500), burst: 300 },
            requests: Rate { interval: Millis(2), burst: 30_000 },
            rooms: 250,
            sockets: 1000,
        }
    }
}
