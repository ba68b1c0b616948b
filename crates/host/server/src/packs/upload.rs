//! A room's own content. It comes over HTTP so that no shard waits while it is parsed.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::{Value, json};
use shindig_core::{AnyGame, ErrorCode, Loaded, PackError, PackNote, Rejection};
use shindig_lobby::{Edition, Party, PlayerId, RoomCode};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout_at};

use super::PackFile;
use crate::address::Address;
use crate::budget::pack_memory_bytes;
use crate::{ApiError, Caller, Server};

const NOT_HOST: Rejection = ErrorCode::NotHost.fixed("Only the host can change the content.");
const NO_PACK: Rejection = ErrorCode::InvalidPack.fixed("The room has no content of its own.");

/// More problems than this are only counted.
const PROBLEMS_LISTED: usize = 50;

const BYTES_A_CREATION: usize = 64 << 10;

/// How long an upload may fall behind [`SLOWEST_BYTES_PER_MS`].
const UPLOAD_GRACE: Duration = Duration::from_secs(10);
const SLOWEST_BYTES_PER_MS: u64 = 8;

const BUSY: Rejection =
    ErrorCode::Unavailable.fixed("Many packs are being read. Try again in a moment.");
const TOO_SLOW: Rejection = ErrorCode::TimedOut.fixed("The pack did not arrive in time.");

#[derive(Deserialize)]
pub(crate) struct Options {
    /// Keep the server's pack and the room's earlier entries, instead of replacing them.
    #[serde(default)]
    extend: bool,
}

type Game = Arc<dyn AnyGame>;

/// Gives the room the entries in the body.
pub(crate) async fn upload(
    State(server): State<Server>,
    Caller(player): Caller,
    address: Address,
    Path(target): Path<(String, String)>,
    Query(Options { extend }): Query<Options>,
    body: Body,
) -> Result<Json<Value>, ApiError> {
    change(&server, player, address, target, extend, Some(body)).await
}

/// Keeps or drops the server's pack behind the entries that the room has.
pub(crate) async fn keep_built_in(
    State(server): State<Server>,
    Caller(player): Caller,
    address: Address,
    Path(target): Path<(String, String)>,
    Query(Options { extend }): Query<Options>,
) -> Result<Json<Value>, ApiError> {
    change(&server, player, address, target, extend, None).await
}

async fn change(
    server: &Server,
    player: PlayerId,
    address: Address,
    (code, game): (String, String),
    extend: bool,
    body: Option<Body>,
) -> Result<Json<Value>, ApiError> {
    server.0.creations.check(server.clock().now(), address, true)?;
    server.0.writer.check_room()?;
    let code = code.parse::<RoomCode>()?;
    let game = server.services().registry.get(&game)?.clone();
    let id = game.info().id;
    let check_host = move |party: &Party| party.is_host(&player).then_some(()).ok_or(NOT_HOST);
    let own_pack = {
        let check_host = check_host.clone();
        move |party: &mut Party, _| check_host(party).map(|()| Some(party.pack(id)?.game.clone()))
    };
    let is_upload = body.is_some();
    if server.with_room(code, own_pack.clone()).await??.is_none() && !is_upload {
        return Err(NO_PACK.into());
    }
    let (bytes, share) = receive(server, address, body.unwrap_or_default()).await?;
    let received = bytes.len();
    let built_on = if extend { game.pack().json.get().len() } else { 0 };
    let turn = server.0.budgets.uploads.queue.take(address).await?;
    // Again, since another upload may have come first.
    let own = server.with_room(code, own_pack).await??;
    let load = tokio::task::spawn_blocking(move || {
        // Held here, since the thread carries on even if the caller hangs up.
        let _held = (turn, share);
        let file = match &own {
            Some(own) if !is_upload => PackFile { text: own.own_entries(), note: None },
            _ => PackFile::read(&bytes, &*game).map_err(|error| error.to_string())?,
        };
        let loaded = combine(game, own.filter(|_| is_upload), extend, &file.text);
        let Loaded { pack, skipped, remarks } = loaded.map_err(|error| file.explain(&error))?;
        let problems = skipped.iter().take(PROBLEMS_LISTED).map(ToString::to_string);
        let reading = file.note.into_iter().chain(remarks).reduce(|all, next| all + " " + &next);
        Ok((Edition::new(pack), skipped.len(), problems.collect::<Vec<_>>(), reading))
    });
    let loaded = load.await.unwrap_or_else(|_| Err("the game could not read it".to_owned()));
    let (edition, skipped, problems, sheet) = loaded
        .map_err(|why| ErrorCode::InvalidPack.because(format!("That cannot be used: {why}.")))?;
    // A short sheet can make a long pack, and the room keeps all of that in memory.
    let kept = edition.game.pack().json.get().len();
    let limit = 2 * server.config().pack_bytes;
    if kept > built_on + limit {
        let message = format!("Written as JSON, a pack may be at most {} KiB.", limit >> 10);
        return Err(ErrorCode::TooLarge.because(message).into());
    }
    charge(server, address, received..kept.min(limit))?;
    server.0.budgets.packs.sweep().await;
    let memory = server.0.budgets.memory.claim(address.ip(), pack_memory_bytes(&*edition.game))?;
    server.0.budgets.packs.hold(edition.game.clone(), memory, None);
    server.0.budgets.store(address, kept)?;
    let entries = edition.game.pack().entries;
    let own = edition.game.pack().added.unwrap_or(entries);
    // An upload can be dragged out until someone else is the host.
    let set = move |party: &mut Party, _| -> Result<Vec<PackNote>, Rejection> {
        check_host(party)?;
        party.set_pack(edition);
        Ok(party.pack_notes(id))
    };
    let notes = server.with_room(code, set).await??;
    Ok(Json(json!({
        "entries": entries,
        "own": own,
        "skipped": skipped,
        "problems": problems,
        "sheet": sheet,
        "notes": notes,
    })))
}

/// The room's new pack: `text` alone, or on top of its earlier entries and the server's.
fn combine(
    built_in: Game,
    earlier: Option<Game>,
    extend: bool,
    text: &str,
) -> Result<Loaded<Game>, PackError> {
    if !extend {
        return built_in.with_pack(text);
    }
    let base = match earlier {
        Some(earlier) if earlier.pack().added.is_some() => earlier,
        Some(earlier) => built_in.with_more(&earlier.own_entries())?.pack,
        None => built_in,
    };
    let loaded = base.with_more(text)?;
    if loaded.pack.pack().added == Some(0) {
        return Err(PackError::TooFew { good: 0, needed: 1, skipped: loaded.skipped });
    }
    Ok(loaded)
}

/// The body, and its share of the memory for uploads.
async fn receive(
    server: &Server,
    address: Address,
    body: Body,
) -> Result<(Vec<u8>, OwnedSemaphorePermit), Rejection> {
    let take = |bytes: usize| {
        server
            .0
            .budgets
            .uploads
            .bytes
            .clone()
            .try_acquire_many_owned(bytes as u32)
            .map_err(|_| BUSY)
    };
    let limit = server.config().pack_bytes;
    let began = Instant::now();
    let mut chunks = body.into_data_stream();
    let mut bytes = Vec::new();
    let mut share = take(0)?;
    loop {
        let earned = Duration::from_millis(bytes.len() as u64 / SLOWEST_BYTES_PER_MS);
        let chunk = match timeout_at(began + UPLOAD_GRACE + earned, chunks.next()).await {
            Ok(Some(Ok(chunk))) => chunk,
            Ok(None) => return Ok((bytes, share)),
            Ok(Some(Err(_))) | Err(_) => return Err(TOO_SLOW),
        };
        let length = bytes.len() + chunk.len();
        if length > limit {
            let message = format!("A pack may be at most {} KiB.", limit >> 10);
            return Err(ErrorCode::TooLarge.because(message));
        }
        charge(server, address, bytes.len()..length)?;
        share.merge(take(chunk.len())?);
        bytes.extend_from_slice(&chunk);
    }
}

/// Each pack is kept, so as it grows through these sizes it uses more of the address's allowance.
fn charge(server: &Server, address: Address, sizes: Range<usize>) -> Result<(), Rejection> {
    let spend = |_| server.0.creations.check(server.clock().now(), address, true);
    (sizes.start / BYTES_A_CREATION..sizes.end / BYTES_A_CREATION).try_for_each(spend)
}
