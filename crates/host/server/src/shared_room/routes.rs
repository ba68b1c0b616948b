//! The five endpoints.

use std::io;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header::CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use mio::{Poll, Waker};
use shindig_room_client::Code;
use shindig_room_client::limits::MESSAGE_BYTES;
use shindig_room_client::service::PlayerId;
use shindig_room_client::wire::{
    FINISH_PATH, PICKUPS_PATH, SESSION_PATH, SOCKET_PATH, START_PATH, ServerMessage,
};
use tokio::task::JoinHandle;

use super::desk::Desk;
use super::peers::{Arrival, Peers};
use super::{RoomConfig, RoomStorage, keeper};
use crate::address::{Address, AddressLimiter};
use crate::budget::Passes;
use crate::identity::pseudonym;
use crate::shard::WAKER;
use crate::{Caller, Config, identity, upgrade};

/// Shorter than a client's patience, so that it hears why.
const LONGEST_WAIT: Duration = Duration::from_secs(6);

struct Room {
    desk: Arc<Desk>,
    door: mpsc::Sender<Arrival>,
    socket_loop: Option<std::thread::JoinHandle<()>>,
    keeper: JoinHandle<()>,
    requests: AddressLimiter,
    sockets: Passes,
}

impl Drop for Room {
    fn drop(&mut self) {
        self.keeper.abort();
        // The socket loop stops when it wakes and finds the sender gone.
        self.door = mpsc::channel().0;
        self.desk.close();
        // The process may be about to exit, and each socket is owed a Close.
        drop(self.socket_loop.take().map(std::thread::JoinHandle::join));
    }
}

/// Starts a shared room, which runs until the router and its clones are gone. Mount it under any
/// prefix. Of `config` it uses the authentication, the allowed origins and the address limits.
///
/// # Errors
/// If the system refuses a thread or a poller.
///
/// # Panics
/// Outside a Tokio runtime.
pub fn router(config: &Config, room: RoomConfig, storage: impl RoomStorage) -> io::Result<Router> {
    let poll = Poll::new()?;
    let desk = Arc::new(Desk::new(Waker::new(poll.registry(), WAKER)?));
    let (door, socket_loop) = Peers::spawn(poll, desk.clone())?;
    let room = Room {
        door,
        socket_loop: Some(socket_loop),
        keeper: tokio::spawn(keeper::keep(desk.clone(), room, storage)),
        requests: AddressLimiter::new(config.address_limits.map(|limits| limits.shared_room)),
        sockets: Passes::new(config),
        desk,
    };
    let mut router = Router::new().route(SOCKET_PATH, get(connect));
    for path in [SESSION_PATH, START_PATH, FINISH_PATH, PICKUPS_PATH] {
        let answer = async move |State(room): State<Arc<Room>>, address, request| {
            let reply = tokio::time::timeout(LONGEST_WAIT, room.answer(path, address, request));
            let reply = reply.await.unwrap_or(Err(Code::Unavailable)).unwrap_or_else(Into::into);
            ((path == SESSION_PATH).then_some(identity::RENEW_COOKIE), respond(&reply))
        };
        router = router.route(path, post(answer));
    }
    Ok(identity::identified(router.with_state(Arc::new(room)), config))
}

impl Room {
    async fn answer(
        &self,
        path: &str,
        address: Address,
        request: Request,
    ) -> Result<ServerMessage, Code> {
        let player = self.admit(address, &request)?;
        let body = axum::body::to_bytes(request.into_body(), MESSAGE_BYTES).await;
        let text = body.as_deref().ok().and_then(|body| str::from_utf8(body).ok());
        Ok(self.desk.request((player, address.ip()), path, text.ok_or(Code::BadRequest)?).await)
    }

    fn admit(&self, address: Address, request: &Request) -> Result<PlayerId, Code> {
        self.requests.check(self.desk.clock.now(), address, true).map_err(|_| Code::Unavailable)?;
        let Caller(caller) = request.extensions().get().ok_or(Code::NotSignedIn)?;
        Ok(pseudonym(caller))
    }
}

async fn connect(State(room): State<Arc<Room>>, address: Address, request: Request) -> Response {
    let accepted = room.admit(address, &request).and_then(|player| {
        let pass = room.sockets.issue(address).map_err(|_| Code::Unavailable)?;
        let adopt = move |tcp, already_read| {
            if room.door.send((tcp, already_read, player, pass)).is_ok() {
                drop(room.desk.waker.wake());
            }
        };
        upgrade::accept(request, adopt).map_err(|_| Code::BadRequest)
    });
    accepted.unwrap_or_else(|code| respond(&code.into()))
}

fn respond(message: &ServerMessage) -> Response {
    let status = StatusCode::from_u16(message.http_status()).expect("the service's are standard");
    (status, [(CONTENT_TYPE, "application/json")], message.encode()).into_response()
}
