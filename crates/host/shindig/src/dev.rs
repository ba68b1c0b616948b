//! The development page's matches, one for each tab. They belong to no room and are never stored.
//! The page is the clock, so pausing and stepping are only a matter of what the page asks for.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use shindig_core::{
    AnyGame, End, Millis, Output, Registry, Rejection, Rng, Seat, Seed, SettingValues, Setup,
    Table, To, resolve_settings,
};
use shindig_server::ApiError;

/// The most time that one request lets pass.
const LONGEST_STEP: Millis = Millis::seconds(60 * 60);

const JOURNAL_BYTES: usize = 32 << 20;

const MATCHES_KEPT: usize = 8;

const GONE: Rejection = Rejection::fixed(
    "MATCH_GONE",
    "This match is gone: the server has restarted, or other tabs have dealt too many since.",
);

struct DevServer {
    registry: Registry,
    /// The one last used comes last.
    sandboxes: Mutex<Vec<Sandbox>>,
}

struct Sandbox {
    id: u32,
    game: Arc<dyn AnyGame>,
    table: Table,
    bot_rng: Rng,
    journal: String,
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

#[derive(Deserialize)]
struct Which {
    /// With none, it is the match that was last played.
    id: Option<u32>,
}

#[derive(Deserialize)]
struct Turn {
    id: u32,
    acts: Vec<Act>,
    /// Passes after the acts. With none, time runs until someone is sent something.
    elapsed: Option<Millis>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Act {
    Input(Seat, Box<RawValue>),
    Bot(Seat, bool),
}

pub(crate) fn router(registry: Registry) -> Router {
    Router::new()
        .route("/api/dev/deal", post(deal))
        .route("/api/dev/turn", post(turn))
        .route("/api/dev/journal", get(journal))
        .with_state(Arc::new(DevServer { registry, sandboxes: Mutex::default() }))
}

impl DevServer {
    fn sandboxes(&self) -> MutexGuard<'_, Vec<Sandbox>> {
        self.sandboxes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Answers with the settings that are played, since a number is moved into its range.
async fn deal(
    State(dev): State<Arc<DevServer>>,
    Json(deal): Json<Deal>,
) -> Result<Json<SettingValues>, ApiError> {
    let game = dev.registry.get(&deal.game)?.clone();
    let seed = Seed::deserialize(&deal.seed).map_err(|why| {
        Rejection::new("INVALID_SEED", format!("The seed cannot be {}: {why}.", deal.seed))
    })?;
    let settings = resolve_settings(&game.listing().settings_schema, &deal.settings)?;
    let setup = Setup { settings: settings.clone(), ..Setup::numbered(seed, deal.players.into()) };
    let table = Table::new(game.start(setup.clone())?, To::PLAYERS | To::AUDIENCE);
    let bot_rng = Rng::new(seed).stream("bots");
    let journal = game.header(setup).to_line();

    let mut sandboxes = dev.sandboxes();
    sandboxes.retain(|old| old.id != deal.id && Some(old.id) != deal.replaces);
    if sandboxes.len() == MATCHES_KEPT {
        sandboxes.remove(0);
    }
    sandboxes.push(Sandbox { id: deal.id, game, table, bot_rng, journal });
    Ok(Json(settings))
}

async fn turn(
    State(dev): State<Arc<DevServer>>,
    Json(turn): Json<Turn>,
) -> Result<Json<Value>, ApiError> {
    let mut sandboxes = dev.sandboxes();
    let index = sandboxes.iter().position(|sandbox| sandbox.id == turn.id).ok_or(GONE)?;
    // Taken out, so that a match that panics is dropped and the others go on.
    let mut sandbox = sandboxes.remove(index);
    let played = sandbox.play(turn);
    sandbox.journal += &sandbox.table.game_mut().take_journal();
    sandboxes.push(sandbox);
    Ok(Json(played.inspect_err(|fault| tracing::error!("{}", fault.message))?))
}

async fn journal(
    State(dev): State<Arc<DevServer>>,
    Query(Which { id }): Query<Which>,
) -> Result<String, ApiError> {
    let sandboxes = dev.sandboxes();
    let wanted = sandboxes.iter().rfind(|sandbox| id.is_none_or(|id| id == sandbox.id));
    Ok(wanted.ok_or(GONE)?.journal.clone())
}

impl Sandbox {
    /// # Errors
    /// If the state cannot be saved. Nothing here is, but a room would stop the match.
    fn play(&mut self, Turn { acts, elapsed, .. }: Turn) -> Result<Value, Rejection> {
        self.table.game().check_save()?;
        let now = self.table.game().now();
        let mut outputs = Vec::new();
        let mut refusals = Vec::new();
        for act in acts {
            refusals.push(self.act(now, act).err());
            self.advance(now, &mut outputs);
            self.table.game().check_save()?;
        }
        match elapsed {
            Some(elapsed) => self.advance(now + elapsed.min(LONGEST_STEP), &mut outputs),
            None => {
                let is_near = |due: &Millis| *due <= now + LONGEST_STEP;
                while outputs.is_empty()
                    && let Some(due) = self.table.deadline().filter(is_near)
                {
                    self.advance(due, &mut outputs);
                }
            }
        }

        let game = self.table.game_mut();
        game.check_save()?;
        if self.journal.len() > JOURNAL_BYTES {
            // Refused if it is over already.
            let _ = game.end(game.now(), End::Early);
        }
        let results = game.is_over().then(|| game.results());
        Ok(
            json!({ "now": game.now(), "outputs": outputs, "refusals": refusals, "results": results }),
        )
    }

    fn advance(&mut self, to: Millis, outputs: &mut Vec<Value>) {
        let seats = self.table.game().players().count();
        self.table.advance(to, &mut |_, output| outputs.push(describe(output, seats)));
    }

    fn act(&mut self, now: Millis, act: Act) -> Result<(), Rejection> {
        match act {
            Act::Input(seat, json) => {
                self.table.game_mut().input_json(now, seat, json.get())?;
            }
            Act::Bot(seat, is_bot) => {
                let bot = self.game.bot(now, seat, Rng::new(self.bot_rng.seed()));
                self.table.set_bot(seat, bot.filter(|_| is_bot));
            }
        }
        Ok(())
    }
}

/// `to` lists seats, with `null` for the big screen. Views and events stay as JSON text.
fn describe(output: Output, seats: usize) -> Value {
    let listed = |to: To| -> Vec<_> {
        to.without(To::SPECTATOR).viewers(seats).map(|viewer| viewer.seat()).collect()
    };
    match output {
        Output::View(viewer, view) => json!({ "to": listed(viewer.into()), "view": view }),
        Output::Event(to, event) => json!({ "to": listed(to), "event": event }),
        Output::Frame(frame) => {
            json!({ "to": listed(To::ALL), "frame": { "at": frame.at, "values": frame.values } })
        }
    }
}

#[cfg(all(test, feature = "games"))]
#[cfg(all(test, feature = "games"))]
mod tests;
