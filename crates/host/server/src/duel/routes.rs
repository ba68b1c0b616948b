//! The duel's HTTP endpoints. None of them writes a result or a score, or gives an order.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, StatusCode, header::SET_COOKIE};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shindig_core::{ErrorCode, Listing, Rejection};
use shindig_duel::{Account, Complaint, Duel, DuelCode, DuelResult, Secret};
use shindig_hub::ROOM_NOT_FOUND;
use shindig_lobby::{MatchId, RoomCode};

use super::DuelBoard;
use super::service::{DuelService, with_timeout};
use super::sessions::{SignedIn, token};
use crate::address::Address;
use crate::identity::SIGNED_OUT;
use crate::{ApiError, Caller, upgrade};

const BODY_BYTES: usize = 512;

type Reply<T> = Result<Json<T>, ApiError>;
type Body<T> = Result<Json<T>, JsonRejection>;

/// What anyone may know about the duel.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DuelAbout {
    /// What is played.
    pub game: Listing,
    /// Who runs it, if they have said.
    pub operator: Option<String>,
}

/// Who is signed in, and where they sit.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DuelMe {
    /// Their account's label.
    pub label: String,
    /// The room in which they have a seat.
    pub room: Option<RoomCode>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SignIn {
    key: Secret,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Open {
    request_id: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Join {
    invitation: Secret,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Complain {
    complaint: Complaint,
}

pub(super) fn router(service: Arc<DuelService>) -> Router {
    Router::new()
        .route("/duel/api/about", get(about))
        .route("/duel/api/session", get(me).post(sign_in).delete(sign_out))
        .route("/duel/api/rooms", post(open))
        .route("/duel/api/seats", post(join))
        .route("/duel/api/rooms/{code}/socket", get(connect))
        .route("/duel/api/board", get(board))
        .route("/duel/api/results/{id}", get(result))
        .route("/duel/api/reports", post(report))
        .route_layer(map_response(set_status))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .with_state(service)
}

/// [`ApiError`] knows the statuses of the engine's codes alone.
async fn set_status(mut response: Response) -> Response {
    let refusal = response.extensions().get::<Rejection>();
    *response.status_mut() = match refusal.and_then(|why| DuelCode::parse(&why.code)) {
        Some(DuelCode::SessionExpired | DuelCode::UnknownKey | DuelCode::NoAccounts) => {
            StatusCode::UNAUTHORIZED
        }
        Some(DuelCode::AccountRevoked) => StatusCode::FORBIDDEN,
        Some(DuelCode::AlreadySeated | DuelCode::DuelFull) => StatusCode::CONFLICT,
        _ => response.status(),
    };
    response
}

async fn about(State(service): State<Arc<DuelService>>) -> Reply<DuelAbout> {
    let game = service.server.services().registry.get(&service.config.game)?.listing();
    Ok(Json(DuelAbout { game, operator: service.config.operator.clone() }))
}

async fn me(
    State(service): State<Arc<DuelService>>,
    caller: Result<SignedIn, ApiError>,
) -> Reply<DuelMe> {
    const NO_ACCOUNTS: Rejection =
        DuelCode::NoAccounts.fixed("The operator has not issued any account yet.");
    if caller.is_err() && !with_timeout(service.config.storage.has_accounts()).await? {
        return Err(NO_ACCOUNTS.into());
    }
    describe(&service, caller?.0).await
}

async fn describe(service: &DuelService, account: Account) -> Reply<DuelMe> {
    Ok(Json(DuelMe { room: service.room_of(&account.id).await?, label: account.label }))
}

async fn sign_in(
    State(service): State<Arc<DuelService>>,
    address: Address,
    headers: HeaderMap,
    body: Body<SignIn>,
) -> Result<impl IntoResponse, ApiError> {
    let (account, cookie) = service.sign_in(&read(body)?.key, address, &headers).await?;
    Ok(([(SET_COOKIE, cookie)], describe(&service, account).await?))
}

async fn sign_out(
    State(service): State<Arc<DuelService>>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, ApiError> {
    Ok(([(SET_COOKIE, service.sign_out(&headers).await?)], Json(json!({}))))
}

async fn open(
    State(service): State<Arc<DuelService>>,
    SignedIn(account): SignedIn,
    address: Address,
    body: Body<Open>,
) -> Reply<DuelMe> {
    service.server.0.creations.check(service.server.clock().now(), address, true)?;
    let label = account.label.clone();
    Ok(Json(DuelMe { label, room: Some(service.open(account, read(body)?.request_id).await?) }))
}

async fn join(
    State(service): State<Arc<DuelService>>,
    SignedIn(account): SignedIn,
    address: Address,
    body: Body<Join>,
) -> Reply<DuelMe> {
    service.server.0.wrong_codes.check_guess(service.server.clock().now(), address, true)?;
    let label = account.label.clone();
    Ok(Json(DuelMe {
        label,
        room: Some(service.join(account, read(body)?.invitation.hash()).await?),
    }))
}

/// An account enters duels and nothing else, so that no other match can reach the board.
async fn connect(
    State(service): State<Arc<DuelService>>,
    account: Result<SignedIn, ApiError>,
    address: Address,
    Path(code): Path<String>,
    request: Request,
) -> Result<Response, ApiError> {
    let session = token(request.headers());
    let caller = async {
        let SignedIn(account) = account?;
        let session = session.ok_or(SIGNED_OUT)?;
        let id = account.id.clone();
        let note = move |duel: &mut Duel, _| duel.note_dial(&id, session);
        service.server.with_room(code.parse()?, note).await?;
        service.visited.notify_one();
        Ok(Caller(account.id))
    };
    let caller = caller.await;
    upgrade::connect(State(service.server.clone()), caller, address, Path(code), request).await
}

async fn board(
    State(service): State<Arc<DuelService>>,
    SignedIn(account): SignedIn,
) -> Reply<DuelBoard> {
    Ok(Json(with_timeout(service.board(&account)).await?))
}

async fn result(
    State(service): State<Arc<DuelService>>,
    SignedIn(account): SignedIn,
    Path(id): Path<MatchId>,
) -> Reply<DuelResult> {
    Ok(Json(service.result(&account, &id).await?))
}

async fn report(
    State(service): State<Arc<DuelService>>,
    SignedIn(account): SignedIn,
    body: Body<Complain>,
) -> Reply<Value> {
    let complaint = read(body)?.complaint;
    let room = service.room_of(&account.id).await?;
    let write = move |duel: &mut Duel, _| duel.report(&account.id, complaint);
    let report = service.server.with_room(room.ok_or(ROOM_NOT_FOUND)?, write).await??;
    with_timeout(service.config.storage.add_report(service.server.clock().date(), &report)).await?;
    Ok(Json(json!({})))
}

fn read<T>(body: Body<T>) -> Result<T, Rejection> {
    body.map(|Json(body)| body).map_err(|why| ErrorCode::InvalidRequest.because(why.body_text()))
}
