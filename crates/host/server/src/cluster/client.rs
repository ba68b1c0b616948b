//! What nodes say to each other, over the same HTTP that players use.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, Path, Request, State};
use axum::http::header::{CONNECTION, ETAG, UPGRADE};
use axum::http::{HeaderValue, Method, StatusCode, Uri, Version};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use hyper_util::client::legacy::{Client, Error, connect::HttpConnector};
use hyper_util::rt::{TokioExecutor, TokioTimer};
use sha2::{Digest, Sha256};
use shindig_lobby::RoomCode;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::{Fence, Membership, Node};
use crate::Server;
use crate::address::Barred;
use crate::http::Receipt;
use crate::survey::round_at_stake;

/// The key of the node that a request is for, the address that it first came from, and perhaps
/// [`BARRED`].
const FROM_A_NODE: &str = "shindig-relay";
const BARRED: &str = "barred";

const PATIENCE: Duration = Duration::from_secs(1);

/// Shorter than a server keeps an idle connection, so that one is not closed as it is reused.
const IDLE_CONNECTIONS_KEPT: Duration = Duration::from_secs(4);

/// What a node says of a room.
pub(super) enum Hosting {
    No,
    Yes,
    /// It is in this round, which a dropped connection could end.
    AtStake(HeaderValue),
}

#[derive(Clone)]
pub(super) struct Peers(Client<HttpConnector, Body>);

impl Peers {
    pub fn new() -> Self {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        connector.set_connect_timeout(Some(PATIENCE));
        let mut client = Client::builder(TokioExecutor::new());
        client.pool_timer(TokioTimer::new()).pool_idle_timeout(IDLE_CONNECTIONS_KEPT);
        Self(client.build(connector))
    }

    /// Sends a request on as it came, so that the other node authenticates it for itself.
    pub async fn send(&self, to: &Node, mut request: Request) -> Result<Response, Error> {
        let path = request.uri().path_and_query().map_or("/", |path| path.as_str());
        *request.uri_mut() = format!("{}{path}", to.address).parse().unwrap_or_default();
        *request.version_mut() = Version::HTTP_11;
        let source = request.extensions().get::<ConnectInfo<SocketAddr>>();
        let source = source.map(|source| source.ip().to_string()).unwrap_or_default();
        let barred = if request.extensions().get::<Barred>().is_some() { BARRED } else { "" };
        let headers = request.headers_mut();
        if let Ok(pass) = HeaderValue::try_from(format!("{},{source},{barred}", to.key)) {
            headers.insert(FROM_A_NODE, pass);
        }
        if !headers.contains_key(UPGRADE) {
            headers.remove(CONNECTION);
        }
        Ok(self.0.request(request).await?.map(Body::new))
    }

    /// `None` if it does not answer.
    pub async fn ask_about(&self, node: &Node, code: RoomCode) -> Option<Hosting> {
        let answer = self.ask(node, Method::GET, &format!("/api/node/rooms/{code}")).await?;
        let round = answer.headers().get(ETAG).cloned();
        match answer.status() {
            StatusCode::NOT_FOUND => Some(Hosting::No),
            StatusCode::NO_CONTENT => Some(round.map_or(Hosting::Yes, Hosting::AtStake)),
            _ => None,
        }
    }

    /// Whether it knows that a node is off the roll. `None` if it does not answer.
    pub async fn has_evicted(&self, node: &Node, Fence(fence): Fence) -> Option<bool> {
        match self.ask(node, Method::GET, &format!("/api/node/roll/{fence}")).await?.status() {
            StatusCode::GONE => Some(true),
            StatusCode::NO_CONTENT => Some(false),
            _ => None,
        }
    }

    /// Tries until something answers, for a minute or two.
    pub async fn tell_of_eviction(self, node: Node) {
        for _ in 0..60 {
            if self.ask(&node, Method::POST, "/api/node/eviction").await.is_some() {
                return;
            }
            sleep(PATIENCE).await;
        }
    }

    async fn ask(&self, node: &Node, method: Method, path: &str) -> Option<Response> {
        let request = Request::builder().method(method).uri(path).body(Body::empty()).ok()?;
        timeout(PATIENCE, self.send(node, request)).await.ok()?.ok()
    }
}

/// Whether its machine is there and says that nothing has the port, as after `kill -9`.
pub(super) async fn is_not_listening(node: &Node) -> bool {
    let uri: Uri = node.address.parse().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let connected = timeout(PATIENCE, TcpStream::connect((host, uri.port_u16().unwrap_or(80))));
    matches!(connected.await, Ok(Err(error)) if error.kind() == ErrorKind::ConnectionRefused)
}

/// Gives the address as paths can be added to it.
pub(super) fn check_address(address: &str) -> io::Result<&str> {
    match address.parse::<Uri>() {
        Ok(uri) if uri.scheme_str() == Some("http") && uri.query().is_none() => {
            Ok(address.trim_end_matches('/'))
        }
        _ => {
            Err(io::Error::other(format!("a node's address is http://host:port, not {address:?}")))
        }
    }
}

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
pub(crate) fn router() -> Router<Server> {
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
    let roll = admit(&server, request)?.roll.borrow();
    let is_gone = Fence(fence) <= roll.newest && roll.node(Fence(fence)).is_none();
    Ok(if is_gone { StatusCode::GONE } else { StatusCode::NO_CONTENT })
}

/// Each run of a node has its own key, so this cannot reach a successor at the same address.
async fn hear_of_eviction(
    State(server): State<Server>,
    request: Request,
) -> Result<StatusCode, StatusCode> {
    admit(&server, request)?.give_up(&server.0);
    Ok(StatusCode::NO_CONTENT)
}
