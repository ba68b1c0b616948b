//! Hands a WebSocket from axum to the shard that owns its room.

use std::io;
use std::net::Ipv4Addr;

use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::{SEC_WEBSOCKET_VERSION, UPGRADE};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use hyper_util::server::conn::auto::upgrade::downcast;
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_lobby::{PlayerId, RoomCode};
use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};
use tungstenite::error::{Error, ProtocolError};
use tungstenite::handshake::server::create_response_with_body;

use crate::address::Address;
use crate::budget::{Budgets, descriptors};
use crate::shard::{Shard, Visitor};
use crate::{ApiError, Caller, Server};

/// Small, so that a client that falls behind is noticed and skips ahead instead of reading a backlog.
const SEND_BUFFER_BYTES: usize = 32 << 10;

/// A page cannot read the status of a failed upgrade, so visitors are turned away on the socket.
pub(crate) async fn connect(
    State(server): State<Server>,
    caller: Result<Caller, ApiError>,
    address: Address,
    Path(code): Path<String>,
    request: Request,
) -> Result<Response, ApiError> {
    let visitor = caller
        .map_err(|error| error.0)
        .and_then(|Caller(player)| Ok((code.parse::<RoomCode>()?, player)));
    accept(request, move |tcp, already_read| {
        let shard = server.shard(visitor.as_ref().ok().map(|&(code, _)| code));
        let server = server.clone();
        shard.tell(move |shard, now| {
            let visitor = descriptors::check((&tcp).into()).and(visitor);
            let visitor =
                visitor.and_then(|visitor| check_limits(&server, shard, now, address, visitor));
            shard.adopt(now, tcp, already_read, visitor);
        });
    })
}

/// Answers the handshake. Once that is sent, `adopt` gets the socket and what was read past it.
pub(crate) fn accept(
    mut request: Request,
    adopt: impl FnOnce(mio::net::TcpStream, Vec<u8>) + Send + 'static,
) -> Result<Response, ApiError> {
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(Error::Protocol(ProtocolError::MissingSecWebSocketVersionHeader)) => {
            return Ok(wrong_version());
        }
        Err(error) => return Err(ErrorCode::NotAWebSocket.because(error.to_string()).into()),
    };
    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        let Ok(upgraded) = upgrade.await else { return };
        match into_socket(upgraded).await {
            Ok((tcp, already_read)) => adopt(mio::net::TcpStream::from_std(tcp), already_read),
            Err(error) => tracing::debug!(%error, "could not take over a socket"),
        }
    });
    Ok(response)
}

/// RFC 6455 has the refusal name the version that is spoken.
fn wrong_version() -> Response {
    let why = ErrorCode::NotAWebSocket.fixed("The server speaks WebSocket version 13.");
    let headers = [(SEC_WEBSOCKET_VERSION, "13"), (UPGRADE, "websocket")];
    (StatusCode::UPGRADE_REQUIRED, headers, ApiError(why)).into_response()
}

/// An address that has guessed too many codes cannot join anything new, or it could go on
/// guessing. Members behind the same router can still come back.
fn check_limits(
    server: &Server,
    shard: &Shard,
    now: Millis,
    address: Address,
    (code, player): (RoomCode, PlayerId),
) -> Result<Visitor, Rejection> {
    let Budgets { reconnects, sockets, .. } = &*server.0.budgets;
    let is_member = shard.hub.room(code).map(|room| room.knows(&player));
    let quota = if is_member == Some(true) {
        // With this code, their page keeps trying.
        let try_again = |why: Rejection| ErrorCode::Flooding.because(why.message);
        let quota = reconnects.check(now, address, true).and_then(|()| sockets.issue(address));
        quota.map_err(try_again)?
    } else {
        server.0.wrong_codes.check_guess(now, address, is_member.is_none())?;
        server.0.newcomers.check(now, address, is_member.is_some())?;
        sockets.issue(address)?
    };
    Ok(Visitor { code, player, address, quota })
}

/// The plain socket, and what was read past the handshake.
pub(crate) async fn into_socket(upgraded: Upgraded) -> io::Result<(std::net::TcpStream, Vec<u8>)> {
    // hyper's own server gives the stream as it is, and `axum::serve` wraps it.
    let parts = upgraded.downcast::<TokioIo<TcpStream>>().map(|parts| (parts.io, parts.read_buf));
    let unwrap = |other| downcast(other).map(|parts| (parts.io, parts.read_buf));
    let (tcp, already_read) = match parts.or_else(unwrap) {
        Ok((io, already_read)) => (io.into_inner(), already_read.to_vec()),
        Err(other) => (bridge(other).await?, Vec::new()),
    };
    tcp.set_nodelay(true)?;
    SockRef::from(&tcp).set_send_buffer_size(SEND_BUFFER_BYTES)?;
    Ok((tcp.into_std()?, already_read))
}

/// When the host program serves TLS or a Unix socket itself, there is no plain socket to take
/// over, so a task copies between its stream and a loopback pair.
async fn bridge(upgraded: Upgraded) -> io::Result<TcpStream> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let mut near = TcpStream::connect(listener.local_addr()?).await?;
    let (far, peer) = listener.accept().await?;
    if peer != near.local_addr()? {
        return Err(io::Error::other("another program connected to the bridge"));
    }
    near.set_nodelay(true)?;
    tokio::spawn(async move {
        tokio::io::copy_bidirectional(&mut TokioIo::new(upgraded), &mut near).await
    });
    Ok(far)
}
