//! Starts the room, and carries it from storage and back.

use std::io;
use std::num::NonZero;
use std::sync::Arc;

use axum::Router;
use shindig_core::Registry;
use shindig_room_client::service::RECALLED_RESULTS;
use tokio::sync::{Notify, oneshot, watch};

use super::RoomConfig;
use super::host::Host;
use super::routes::Endpoints;
use super::running::Running;
use crate::socket_loop::SocketLoop;
use crate::storage::singleton::Singleton;
use crate::{Clock, Config, SavedSingleton, Server, Storage};

const NAME: &str = "shared-room";

const _: () = assert!(RECALLED_RESULTS <= SavedSingleton::ENTRIES_READ);

impl Server {
    /// Starts the shared room in this server's storage, and gives its endpoints. Call it once, and
    /// mount them beside [`Self::router`]. Among several nodes, the oldest answers for all.
    ///
    /// # Errors
    /// If the system refuses a thread or a poller.
    ///
    /// # Panics
    /// Outside a Tokio runtime.
    pub fn shared_room(&self, config: RoomConfig) -> io::Result<Router> {
        let clock = self.clock();
        let (opening, is_open) = watch::channel(false);
        let host = |registry| Host::new(registry, opening, self.0.writer.producer());
        // A loop of its own, since a snapshot for thousands would make a shard's frames late.
        let host = Arc::new(SocketLoop::spawn(NAME.into(), clock, host)?);
        let first_request = Arc::new(Notify::new());
        let endpoints = Endpoints::new(self, host.clone(), is_open, first_request.clone());

        let singleton = Singleton::new(NAME, self.0.writer.clone());
        let mut is_stopped = self.0.is_stopped.subscribe();
        tokio::spawn(async move {
            let run = async {
                // Only the node that is sent the requests may run the room.
                first_request.notified().await;
                load_and_save(&host, singleton, &config, clock).await;
            };
            tokio::select! {
                () = run => {}
                _ = is_stopped.wait_for(|&is_stopped| is_stopped) => {}
            }
            host.stop();
        });
        Ok(self.on_one_node(self.identified(endpoints.router())))
    }
}

/// [`Server::shared_room`] for a program that has no server, or keeps the room in other storage. It
/// runs until the router and its clones are gone. Of `config` it uses the authentication, the
/// allowed origins and the address limits.
///
/// # Errors
/// If the system refuses a thread or a poller.
///
/// # Panics
/// Outside a Tokio runtime.
pub fn router(
    config: &Config,
    room: RoomConfig,
    storage: impl Storage + 'static,
) -> io::Result<Router> {
    let storage = Arc::new(storage);
    let config = Config { storage, shards: NonZero::<usize>::MIN, ..config.clone() };
    Server::new(Registry::new(), config, None)?.shared_room(room)
}

async fn load_and_save(
    host: &SocketLoop<Host>,
    mut singleton: Singleton,
    config: &RoomConfig,
    clock: Clock,
) {
    loop {
        let (checkpoint, results) = singleton.load().await;
        let room = Running::new(clock, config.clone(), checkpoint, results);
        host.tell(|host, _| host.room = Some(room));
        loop {
            singleton.ready().await;
            let (sender, next_commit) = oneshot::channel();
            host.tell(|host, _| host.next_commit = Some(sender));
            let Ok(commit) = next_commit.await else { break };
            let log = commit.results.iter().map(|result| (result.number, result));
            singleton.save(&commit.checkpoint, log).await;
            host.tell(|host, _| host.committed());
        }
        // The clock was set back, unless the loop has ended.
        if host.ask(|_, _| Ok(())).await.is_err() {
            return;
        }
    }
}
