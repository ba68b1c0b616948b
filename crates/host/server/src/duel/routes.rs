//! The duel's HTTP endpoints. None of them writes a result or a score, or gives an order.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, header::SET_COOKIE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shindig_core::{ErrorCode, Listing, Rejection};
use shindig_hub::ROOM_NOT_FOUND;
use shindig_lobby::duel::{Account, Complaint, Duel, DuelCode, DuelResult, Secret};
use shindig_lobby::{MatchId, RoomCode};

use super::sessions::{SignedIn, token};
use super::{Desk, DuelBoard, patiently};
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

pub(super) fn router(desk: Arc<Desk>) -> Router {
    Router::new()
        .route("/duel/api/about", get(about))
        .route("/duel/api/session", get(me).post(sign_in).delete(sign_out))
        .route("/duel/api/rooms", post(open))
        .route("/duel/api/seats", post(join))
        .route("/duel/api/rooms/{code}/socket", get(connect))
        .route("/duel/api/board", get(board))
        .route("/duel/api/results/{id}", get(result))
        .route("/duel/api/reports", post(report))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .with_state(desk)
}

async fn about(State(desk): State<Arc<Desk>>) -> Reply<DuelAbout> {
    let game = desk.server.services().registry.get(&desk.config.game)?.listing();
    Ok(Json(DuelAbout { game, operator: desk.config.operator.clone() }))
}

async fn me(State(desk): State<Arc<Desk>>, caller: Result<SignedIn, ApiError>) -> Reply<DuelMe> {
    const NO_ACCOUNTS: Rejection =
        DuelCode::NoAccounts.fixed("The operator has not issued any account yet.");
    if caller.is_err() && !patiently(desk.config.storage.has_accounts()).await? {
        return Err(NO_ACCOUNTS.into());
    }
    describe(&desk, caller?.0).await
}

async fn describe(desk: &Desk, account: Account) -> Reply<DuelMe> {
    Ok(Json(DuelMe { room: desk.room_of(&account.id).await?, label: account.label }))
}

async fn sign_in(
    State(desk): State<Arc<Desk>>,
    address: Address,
    headers: HeaderMap,
    body: Body<SignIn>,
) -> Result<impl IntoResponse, ApiError> {
    let (account, cookie) = desk.sign_in(&read(body)?.key, address, &headers).await?;
    Ok(([(SET_COOKIE, cookie)], describe(&desk, account).await?))
}

async fn sign_out(
    State(desk): State<Arc<Desk>>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, ApiError> {
    Ok(([(SET_COOKIE, desk.sign_out(&headers).await?)], Json(json!({}))))
}

async fn open(
    State(desk): State<Arc<Desk>>,
    SignedIn(account): SignedIn,
    address: Address,
    body: Body<Open>,
) -> Reply<DuelMe> {
    desk.server.0.creations.check(desk.server.clock().now(), address, true)?;
    let label = account.label.clone();
    Ok(Json(DuelMe { label, room: Some(desk.open(account, read(body)?.request_id).await?) }))
}

async fn join(
    State(desk): State<Arc<Desk>>,
    SignedIn(account): SignedIn,
    address: Address,
    body: Body<Join>,
) -> Reply<DuelMe> {
    desk.server.0.wrong_codes.check_guess(desk.server.clock().now(), address, true)?;
    let label = account.label.clone();
    Ok(Json(DuelMe { label, room: Some(desk.join(account, read(body)?.invitation.hash()).await?) }))
}

/// An account enters duels and nothing else, so that no other match can reach the board.
async fn connect(
    State(desk): State<Arc<Desk>>,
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
        desk.server.with_room(code.parse()?, note).await?;
        desk.visited.notify_one();
        Ok(Caller(account.id))
    };
    let caller = caller.await;
    upgrade::connect(State(desk.server.clone()), caller, address, Path(code), request).await
}

async fn board(State(desk): State<Arc<Desk>>, SignedIn(account): SignedIn) -> Reply<DuelBoard> {
    Ok(Json(patiently(desk.board(&account)).await?))
}

async fn result(
    State(desk): State<Arc<Desk>>,
    SignedIn(account): SignedIn,
    Path(id): Path<MatchId>,
) -> Reply<DuelResult> {
    Ok(Json(desk.result(&account, &id).await?))
}

async fn report(
    State(desk): State<Arc<Desk>>,
    SignedIn(account): SignedIn,
    body: Body<Complain>,
) -> Reply<Value> {
    let complaint = read(body)?.complaint;
    let room = desk.room_of(&account.id).await?;
    let write = move |duel: &mut Duel, _| duel.report(&account.id, complaint);
    let report = desk.server.with_room(room.ok_or(ROOM_NOT_FOUND)?, write).await??;
    patiently(desk.config.storage.add_report(desk.server.clock().date(), &report)).await?;
    Ok(Json(json!({})))
}

fn read<T>(body: Body<T>) -> Result<T, Rejection> {
    body.map(|Json(body)| body).map_err(|why| ErrorCode::InvalidRequest.because(why.body_text()))
}
