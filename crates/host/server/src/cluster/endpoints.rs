//! What a node answers to other nodes.

use std::net::{IpAddr, SocketAddr};

use axum::Router;
use axum::extract::{ConnectInfo, Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::ETAG;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use sha2::{Digest, Sha256};
use shindig_lobby::RoomCode;

use super::client::{BARRED, FROM_A_NODE};
use super::{Fence, Membership};
use crate::Server;
use crate::address::Barred;
use crate::http::Receipt;
use crate::survey::round_at_stake;

impl Membership {
    /// Whether another node sent a request. If so, it now has the address that it first came from.
    ///
    /// # Errors
    /// If it claims to be from a node, but lacks this one's key.
    pub(super) fn is_from_a_node(&self, request: &mut Request) -> Result<bool, StatusCode> {
        let Some(pass) = request.headers_mut().remove(FROM_A_NODE) else { return Ok(false) };
        let mut parts = pass.to_str().unwrap_or_default().split(',');
        let [key, source, mark] = [(); 3].map(|()| parts.next().unwrap_or_default());
        // The time that it takes to compare hashes tells nothing about the key.
        if Sha256::digest(key) != Sha256::digest(&self.key) {
            return Err(StatusCode::MISDIRECTED_REQUEST);
        }
        if let Some(receipt) = request.extensions_mut().remove::<Receipt>() {
            receipt.refund();
        }
        if let Ok(ip) = source.parse::<IpAddr>() {
            request.extensions_mut().insert(ConnectInfo(SocketAddr::new(ip, 0)));
        }
        if mark == BARRED {
            request.extensions_mut().insert(Barred);
        }
        Ok(true)
    }
}

/// The endpoints that only nodes may call.
pub(crate) fn node_routes() -> Router<Server> {
    Router::new()
        .route("/api/node/rooms/{code}", get(describe_room))
        .route("/api/node/roll/{fence}", get(describe_node))
        .route("/api/node/eviction", post(hear_of_eviction))
}

fn admit(server: &Server, mut request: Request) -> Result<&Membership, StatusCode> {
    let member = server.0.membership.as_deref().ok_or(StatusCode::FORBIDDEN)?;
    member.is_from_a_node(&mut request)?.then_some(member).ok_or(StatusCode::FORBIDDEN)
}

async fn describe_room(
    State(server): State<Server>,
    Path(code): Path<RoomCode>,
    request: Request,
) -> Result<impl IntoResponse, StatusCode> {
    admit(&server, request)?;
    let found =
        server.shard(code).ask(move |shard, _| Ok(shard.hub.room(code).map(round_at_stake)));
    let found = found.await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    let round = found.ok_or(StatusCode::NOT_FOUND)?;
    Ok((StatusCode::NO_CONTENT, round.map(|id| [(ETAG, format!("{:?}", id.0))]), ()))
}

async fn describe_node(
    State(server): State<Server>,
    Path(fence): Path<u64>,
    request: Request,
) -> Result<StatusCode, StatusCode> {
    let list = admit(&server, request)?.node_list.borrow();
    let is_gone = Fence(fence) <= list.newest && list.node(Fence(fence)).is_none();
    Ok(if is_gone { StatusCode::GONE } else { StatusCode::NO_CONTENT })
}

/// Each run of a node has its own key, so this cannot reach a successor at the same address.
async fn hear_of_eviction(
    State(server): State<Server>,
    request: Request,
) -> Result<StatusCode, StatusCode> {
    admit(&server, request)?.stop_as_evicted(&server.0);
    Ok(StatusCode::NO_CONTENT)
}
