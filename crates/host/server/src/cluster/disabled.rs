//! Takes this folder's place when the `nodes` feature is off, so that the server is always alone.

mod directory;

use std::io;
use std::sync::Arc;

use axum::Router;
use shindig_lobby::RoomCode;

pub use self::directory::{Cluster, Directory, Fence, Node, NodeList};
use crate::{Config, Server, StorageError};

pub(crate) enum Target {
    Owner,
    NewRoom,
}

/// It has no values, so none of its methods ever runs.
pub(crate) enum Membership {}

impl Membership {
    pub async fn join(config: &Config) -> io::Result<Option<Arc<Self>>> {
        match config.cluster {
            Some(_) => Err(io::Error::other("`Config::cluster` needs the `nodes` feature")),
            None => Ok(None),
        }
    }

    pub fn serve(&self, _: &Server) {}

    pub async fn leave(&self) {}

    pub async fn reserve(&self, _: RoomCode) -> Result<bool, StorageError> {
        match *self {}
    }

    pub fn node_count(&self) -> usize {
        match *self {}
    }

    pub fn relayed_count(&self) -> usize {
        match *self {}
    }

    pub fn holds(&self) -> usize {
        match *self {}
    }
}

pub(crate) fn node_routes() -> Router<Server> {
    Router::new()
}

impl Server {
    /// Gives the routes back, since there is only one node.
    pub fn on_one_node(&self, router: Router) -> Router {
        router
    }

    pub(crate) fn routed(&self, _: Target, router: Router) -> Router {
        router
    }

    pub(crate) async fn until_oldest(&self) {}
}
