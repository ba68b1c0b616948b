//! Requests to other nodes, over the same HTTP that players use.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{ConnectInfo, Request};
use axum::http::header::{CONNECTION, ETAG, UPGRADE};
use axum::http::{HeaderValue, Method, StatusCode, Uri, Version};
use axum::response::Response;
use hyper_util::client::legacy::{Client, Error, connect::HttpConnector};
use hyper_util::rt::{TokioExecutor, TokioTimer};
use shindig_lobby::RoomCode;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::{Fence, Node};
use crate::address::Barred;

/// The key of the node that a request is for, the address that it first came from, and perhaps
/// [`BARRED`].
pub(super) const FROM_A_NODE: &str = "shindig-relay";
pub(super) const BARRED: &str = "barred";

const TIMEOUT: Duration = Duration::from_secs(1);
const RETRY_WAIT: Duration = Duration::from_secs(1);

/// Shorter than a server keeps an idle connection, so that one is not closed as it is reused.
const IDLE_TIMEOUT: Duration = Duration::from_secs(4);

/// What a node says of a room.
pub(super) enum Hosting {
    No,
    Yes,
    /// It is in this round, which a dropped connection could end.
    AtStake(HeaderValue),
}

#[derive(Clone)]
pub(super) struct NodeClient(Client<HttpConnector, Body>);

impl NodeClient {
    pub fn new() -> Self {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        connector.set_connect_timeout(Some(TIMEOUT));
        let mut client = Client::builder(TokioExecutor::new());
        client.pool_timer(TokioTimer::new()).pool_idle_timeout(IDLE_TIMEOUT);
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

    /// Whether it knows that a node is off the node list. `None` if it does not answer.
    pub async fn has_evicted(&self, node: &Node, Fence(fence): Fence) -> Option<bool> {
        // Nodes of earlier releases use this path too, during an upgrade.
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
            sleep(RETRY_WAIT).await;
        }
    }

    async fn ask(&self, node: &Node, method: Method, path: &str) -> Option<Response> {
        let request = Request::builder().method(method).uri(path).body(Body::empty()).ok()?;
        timeout(TIMEOUT, self.send(node, request)).await.ok()?.ok()
    }
}

/// Whether its machine is there and says that nothing has the port, as after `kill -9`.
pub(super) async fn is_not_listening(node: &Node) -> bool {
    let uri: Uri = node.address.parse().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let connected = timeout(TIMEOUT, TcpStream::connect((host, uri.port_u16().unwrap_or(80))));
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
