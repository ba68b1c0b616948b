//! The development page's matches, one for each tab. They belong to no room and are never stored.
//! The page is the clock, so pausing and stepping are only a matter of what the page asks for.

mod sandbox;
#[cfg(all(test, feature = "games"))]
mod tests;
mod twin;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shindig_core::{
    ErrorCode, Millis, Registry, Rejection, Seed, SettingValues, Setup, resolve_settings,
};
use shindig_protocol::Allowance;
use shindig_server::{ApiError, Config};

use self::sandbox::{Act, Played, Sandbox};
use crate::folders::Folders;

const MATCHES_KEPT: usize = 8;

const GONE: Rejection = Rejection::fixed(
    "MATCH_GONE",
    "This match is gone: the server has restarted, or other tabs have dealt too many since.",
);

struct DevServer {
    registry: Registry,
    folders: Folders,
    config: Config,
    /// With their ids. The one last used comes last.
    sandboxes: Mutex<Vec<(u32, Sandbox)>>,
}

#[derive(Deserialize)]
struct Deal {
    /// Drawn by the page, so that a page from before cannot drive this match.
    id: u32,
    /// The tab's last match, which it has done with.
    replaces: Option<u32>,
    game: String,
    players: u8,
    /// As it was typed, so that a refusal can name it.
    seed: Value,
    settings: SettingValues,
}

#[derive(Debug, Serialize)]
struct Dealt {
    /// Those that are played, since a number is moved into its range.
    settings: SettingValues,
    limits: Limits,
    /// What is wrong with the game's folders of screens.
    flaws: Vec<String>,
    /// The name of each seat's team, if the game has teams.
    teams: Vec<&'static str>,
}

/// The page keeps to these, as a party's does.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Limits {
    allowance: Allowance,
    message_bytes: usize,
    message_too_large: Rejection,
}

#[derive(Deserialize)]
struct Which {
    /// With none, it is the match that was last played.
    id: Option<u32>,
}

#[derive(Deserialize)]
struct Turn {
    id: u32,
    acts: Vec<Act>,
    elapsed: Option<Millis>,
}

pub(crate) fn router(registry: Registry, folders: Folders, config: Config) -> Router {
    Router::new()
        .route("/api/dev/deal", post(deal))
        .route("/api/dev/turn", post(turn))
        .route("/api/dev/journal", get(journal))
        .with_state(Arc::new(DevServer { registry, folders, config, sandboxes: Mutex::default() }))
}

impl DevServer {
    fn sandboxes(&self) -> MutexGuard<'_, Vec<(u32, Sandbox)>> {
        self.sandboxes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn deal(
    State(dev): State<Arc<DevServer>>,
    Json(deal): Json<Deal>,
) -> Result<Json<Dealt>, ApiError> {
    let game = dev.registry.get(&deal.game)?.clone();
    let seed = Seed::deserialize(&deal.seed).map_err(|why| {
        Rejection::new("INVALID_SEED", format!("The seed cannot be {}: {why}.", deal.seed))
    })?;
    let settings = resolve_settings(&game.listing().settings_schema, &deal.settings)?;
    let setup = Setup { settings: settings.clone(), ..Setup::numbered(seed, deal.players.into()) };
    let hub = &dev.config.hub;
    let limits = Limits {
        allowance: hub.allowance(Some(game.info())),
        message_bytes: hub.message_bytes,
        message_too_large: hub.too_large(),
    };
    let sandbox = Sandbox::new(game, setup, dev.config.limits.journal_bytes)?;
    let flaws = dev.folders.flaws_of_game(&deal.game);
    let teams = sandbox.teams();

    let mut sandboxes = dev.sandboxes();
    sandboxes.retain(|&(id, _)| id != deal.id && Some(id) != deal.replaces);
    if sandboxes.len() == MATCHES_KEPT {
        sandboxes.remove(0);
    }
    sandboxes.push((deal.id, sandbox));
    Ok(Json(Dealt { settings, limits, flaws, teams }))
}

async fn turn(
    State(dev): State<Arc<DevServer>>,
    Json(turn): Json<Turn>,
) -> Result<Json<Played>, ApiError> {
    let mut sandboxes = dev.sandboxes();
    let index = sandboxes.iter().position(|&(id, _)| id == turn.id).ok_or(GONE)?;
    // Taken out, so that a match that panics is dropped and the others go on.
    let (id, mut sandbox) = sandboxes.remove(index);
    let play = AssertUnwindSafe(|| sandbox.play(turn.acts, turn.elapsed));
    let played = catch_unwind(play).map_err(|panic| explain(&*panic))?;
    sandboxes.push((id, sandbox));
    Ok(Json(played.inspect_err(|fault| tracing::error!("{}", fault.message))?))
}

fn explain(panic: &(dyn Any + Send)) -> Rejection {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    let why = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    ErrorCode::GameError.because(format!("The game panicked, and its terminal says where: {why}"))
}

async fn journal(
    State(dev): State<Arc<DevServer>>,
    Query(which): Query<Which>,
) -> Result<String, ApiError> {
    let sandboxes = dev.sandboxes();
    let wanted = sandboxes.iter().rfind(|(id, _)| which.id.is_none_or(|wanted| wanted == *id));
    Ok(wanted.ok_or(GONE)?.1.journal.clone())
}
