//! Holds each request for past matches to its share of the work and of the memory.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use shindig_core::{ErrorCode, Rejection};
use shindig_lobby::PlayerId;

use crate::address::Address;
use crate::budget::{Claim, FairQueue, Pool};
use crate::{ApiError, Caller, Server, StorageError};

/// So that one guest cannot use up what their whole address shares.
const UNREAD_ANSWERS_A_PLAYER: usize = 8;
const READ_TIMEOUT: Duration = Duration::from_secs(10);
const FAILED: Rejection = ErrorCode::Unavailable.fixed("The answer could not be made.");

/// What the requests to some routes share.
pub(super) struct RequestQueue {
    turns: FairQueue,
    answers: Arc<Pool<PlayerId>>,
    memory: Arc<Pool<IpAddr>>,
}

/// A body that counts against the budgets until it has been sent.
struct Answer {
    bytes: Bytes,
    _claims: (Claim<PlayerId>, Claim<IpAddr>),
}

impl RequestQueue {
    pub fn new(at_once: usize, server: &Server) -> Arc<Self> {
        let share = server.config().address_limits.map(|_| UNREAD_ANSWERS_A_PLAYER);
        Arc::new(Self {
            turns: FairQueue::new(at_once, server.config(), server.clock()),
            answers: Pool::new("requests waiting", usize::MAX, share),
            memory: server.0.budgets.memory.clone(),
        })
    }
}

impl AsRef<[u8]> for Answer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub(super) async fn wait_for_turn(
    State(queue): State<Arc<RequestQueue>>,
    Caller(player): Caller,
    address: Address,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let place = queue.answers.claim(Some(player), 1)?;
    let turn = queue.turns.take(address).await?;
    // The work goes on even if the caller hangs up, so it keeps its turn in a task of its own.
    let answer = tokio::spawn(async move {
        let (head, body) = next.run(request).await.into_parts();
        if head.status == StatusCode::SERVICE_UNAVAILABLE {
            turn.waive();
            return Ok(Response::from_parts(head, body));
        }
        let bytes = to_bytes(body, usize::MAX).await.map_err(|_| FAILED)?;
        let memory = queue.memory.claim(address.ip(), bytes.len())?;
        let answer = Answer { bytes, _claims: (place, memory) };
        Ok(Response::from_parts(head, Body::from(Bytes::from_owner(answer))))
    });
    answer.await.map_err(|_| FAILED)?
}

/// A read holds a turn that others are waiting for, so one that hangs is given up.
pub(super) async fn read<T>(
    call: impl Future<Output = Result<T, StorageError>>,
) -> Result<T, StorageError> {
    crate::storage::with_timeout(READ_TIMEOUT, call).await
}
