//! The five endpoints.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header::CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use shindig_room_client::Code;
use shindig_room_client::limits::MESSAGE_BYTES;
use shindig_room_client::service::PlayerId;
use shindig_room_client::wire::{
    FINISH_PATH, PICKUPS_PATH, SESSION_PATH, SOCKET_PATH, START_PATH, ServerMessage,
};
use tokio::sync::{Notify, oneshot, watch};
use tokio::time::timeout;

use super::host::Host;
use crate::address::{Address, AddressLimiter};
use crate::budget::SocketQuotas;
use crate::pseudonym::pseudonym;
use crate::socket_loop::SocketLoop;
use crate::{Caller, Server, identity, upgrade};

/// Shorter than a client's own, so that it hears why.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(6);

pub(super) struct Endpoints {
    server: Server,
    host: Arc<SocketLoop<Host>>,
    is_open: watch::Receiver<bool>,
    first_request: Arc<Notify>,
    requests: AddressLimiter,
    sockets: SocketQuotas,
}

impl Endpoints {
    pub fn new(
        server: &Server,
        host: Arc<SocketLoop<Host>>,
        is_open: watch::Receiver<bool>,
        first_request: Arc<Notify>,
    ) -> Self {
        let config = server.config();
        let requests = AddressLimiter::new(config.address_limits.map(|limits| limits.shared_room));
        let sockets = SocketQuotas::new(config);
        Self { server: server.clone(), host, is_open, first_request, requests, sockets }
    }

    pub fn router(self) -> Router {
        let mut router = Router::new().route(SOCKET_PATH, get(connect));
        for path in [SESSION_PATH, START_PATH, FINISH_PATH, PICKUPS_PATH] {
            let answer = async move |State(room): State<Arc<Self>>, address, request| {
                let reply = timeout(REQUEST_TIMEOUT, room.answer(path, address, request)).await;
                let reply = reply.unwrap_or(Err(Code::Unavailable)).unwrap_or_else(Into::into);
                ((path == SESSION_PATH).then_some(identity::RENEW_COOKIE), respond(&reply))
            };
            router = router.route(path, post(answer));
        }
        router.with_state(Arc::new(self))
    }

    /// Answers a POST, once the room is open and any score in it is committed.
    async fn answer(
        &self,
        path: &'static str,
        address: Address,
        request: Request,
    ) -> Result<ServerMessage, Code> {
        let caller = (self.admit(address, &request)?, address.ip());
        let body = axum::body::to_bytes(request.into_body(), MESSAGE_BYTES).await;
        let body = body.ok().and_then(|body| String::from_utf8(body.into()).ok());
        let body = body.ok_or(Code::BadRequest)?;
        self.first_request.notify_one();
        self.is_open.clone().wait_for(|&is_open| is_open).await.map_err(|_| Code::Unavailable)?;
        let (answer, answered) = oneshot::channel();
        self.host.tell(move |host, _| {
            if let Some(room) = &mut host.room {
                room.request(caller, path, &body, answer);
            }
        });
        answered.await.map_err(|_| Code::Unavailable)
    }

    fn admit(&self, address: Address, request: &Request) -> Result<PlayerId, Code> {
        let now = self.server.clock().now();
        self.requests.check(now, address, true).map_err(|_| Code::Unavailable)?;
        let Caller(caller) = request.extensions().get().ok_or(Code::NotSignedIn)?;
        Ok(pseudonym(caller))
    }
}

async fn connect(
    State(room): State<Arc<Endpoints>>,
    address: Address,
    request: Request,
) -> Response {
    let accepted = room.admit(address, &request).and_then(|player| {
        let quota = room.sockets.issue(address).map_err(|_| Code::Unavailable)?;
        let adopt = move |tcp, already_read| {
            room.host.tell(move |host, now| host.adopt(now, tcp, already_read, player, quota));
        };
        upgrade::accept(request, adopt).map_err(|_| Code::BadRequest)
    });
    accepted.unwrap_or_else(|code| respond(&code.into()))
}

fn respond(message: &ServerMessage) -> Response {
    let status = StatusCode::from_u16(message.http_status()).expect("the service's are standard");
    (status, [(CONTENT_TYPE, "application/json")], message.encode()).into_response()
}
