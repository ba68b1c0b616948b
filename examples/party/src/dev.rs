//! The development page's match. It belongs to no room and is never stored, and the page is its
//! clock, so pausing and stepping are only a matter of what the page asks for.

use std::sync::{Arc, Mutex, MutexGuard};

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use shindig_core::{
    AnyGame, End, Millis, Output, Registry, Rejection, Rng, Seat, Seed, SettingValues, Setup,
    Table, To,
};
use shindig_server::ApiError;

/// The most time that one request lets pass.
const LONGEST_STEP: Millis = Millis::seconds(60 * 60);

const JOURNAL_BYTES: usize = 32 << 20;

const GONE: Rejection =
    Rejection::fixed("MATCH_GONE", "This match is gone: the server or another tab began anew.");

struct Bench {
    registry: Registry,
    sandbox: Mutex<Option<Sandbox>>,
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
    game: String,
    players: u8,
    seed: Seed,
    settings: SettingValues,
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
        .with_state(Arc::new(Bench { registry, sandbox: Mutex::default() }))
}

impl Bench {
    /// A match that has panicked is dropped.
    fn sandbox(&self) -> MutexGuard<'_, Option<Sandbox>> {
        self.sandbox.lock().unwrap_or_else(|poisoned| {
            self.sandbox.clear_poison();
            let mut sandbox = poisoned.into_inner();
            *sandbox = None;
            sandbox
        })
    }
}

async fn deal(
    State(bench): State<Arc<Bench>>,
    Json(deal): Json<Deal>,
) -> Result<Json<()>, ApiError> {
    let game = bench.registry.get(&deal.game)?.clone();
    let setup =
        Setup { settings: deal.settings, ..Setup::numbered(deal.seed, deal.players.into()) };
    let table = Table::new(game.start(setup.clone())?, To::PLAYERS | To::AUDIENCE);
    let (bot_rng, journal) = (Rng::new(deal.seed).stream("bots"), game.header(setup).to_line());
    *bench.sandbox() = Some(Sandbox { id: deal.id, game, table, bot_rng, journal });
    Ok(Json(()))
}

async fn turn(
    State(bench): State<Arc<Bench>>,
    Json(turn): Json<Turn>,
) -> Result<Json<Value>, ApiError> {
    let mut sandbox = bench.sandbox();
    let sandbox = sandbox.as_mut().filter(|sandbox| sandbox.id == turn.id).ok_or(GONE)?;
    let played = sandbox.play(turn);
    sandbox.journal += &sandbox.table.game_mut().take_journal();
    Ok(Json(played.inspect_err(|fault| tracing::error!("{}", fault.message))?))
}

async fn journal(State(bench): State<Arc<Bench>>) -> Result<String, ApiError> {
    Ok(bench.sandbox().as_ref().ok_or(GONE)?.journal.clone())
}

impl Sandbox {
    /// # Errors
    /// If the state cannot be saved. Nothing here is, but a room would stop the match.
    fn play(&mut self, Turn { acts, elapsed, .. }: Turn) -> Result<Value, Rejection> {
        self.table.game().check_save()?;
        let (now, mut outputs, mut refusals) = (self.table.game().now(), Vec::new(), Vec::new());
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

#[cfg(test)]
#[path = "../../../crates/core/tests/engine/fragile.rs"]
mod fragile;

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_turn_that_spoils_the_state_fails_with_the_field() {
        let registry = Registry::new().with::<fragile::Fragile>();
        let bench = Arc::new(Bench { registry, sandbox: Mutex::default() });
        for (flaw, says) in fragile::FLAWS {
            for when in ["spoil", "later"] {
                let asked = r#"{"id":1,"game":"fragile","players":2,"seed":7,"settings":{}}"#;
                let asked = Json(serde_json::from_str(asked).unwrap());
                assert!(deal(State(bench.clone()), asked).await.is_ok());
                let acts = json!([{ "input": [0, { when: flaw }] }]);
                let asked = json!({ "id": 1, "acts": acts, "elapsed": 1000 }).to_string();
                let asked = Json(serde_json::from_str(&asked).unwrap());
                let ApiError(fault) = turn(State(bench.clone()), asked).await.unwrap_err();
                assert!(fault.message.contains(says), "{fault}");
                assert!(journal(State(bench.clone())).await.unwrap().contains(flaw));
            }
        }
    }
}
