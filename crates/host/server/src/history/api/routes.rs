//! The history and leaderboard endpoints.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::{get, put};
use axum::{Extension, Json, Router};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use shindig_core::{ErrorCode, Filter, FilterKind, Millis, Rejection};
use shindig_hub::Rate;
use shindig_lobby::MatchId;
use tower_http::compression::CompressionLayer;

use super::queue::{RequestQueue, read, wait_for_turn};
use super::replay::replay;
use crate::address::{Address, AddressLimiter};
use crate::history::search::fold;
use crate::{
    ApiError, Board, Caller, HistoryPage, HistoryQuery, Leaderboard, MatchDetail, OwnName,
    PublicName, Server, Sort,
};

const SEARCH_BYTES: usize = 200;
const SEARCH_WORDS: usize = 10;

/// For one address. Each is a write of its own, and all of 240 phones may make one at once.
const CHOICES_OF_NAME: Rate = Rate { interval: Millis(500), burst: 300 };

/// Fewer than the connections that a database gives its readers, since sign-ins need one too.
const QUERIES_AT_ONCE: usize = 2;

pub(crate) fn router(server: &Server) -> Router<Server> {
    let queued = |at_once| from_fn_with_state(RequestQueue::new(at_once, server), wait_for_turn);
    let choices = AddressLimiter::new(server.config().address_limits.and(Some(CHOICES_OF_NAME)));
    let queries = Router::new()
        .route("/api/matches", get(list))
        .route("/api/matches/{id}", get(detail))
        .route("/api/leaderboard", get(leaderboard))
        .route("/api/leaderboard/name", put(choose_name).layer(Extension(Arc::new(choices))))
        .route_layer(queued(QUERIES_AT_ONCE));
    // Making either takes several times its size in memory, so they share one turn.
    let downloads = queued(1);
    let journal = get(journal).route_layer(downloads.clone());
    let replay = get(replay).route_layer(downloads).route_layer(CompressionLayer::new());
    queries
        .route("/api/matches/{id}/journal", journal)
        .route("/api/matches/{id}/replay/{viewer}", replay)
}

async fn list(
    State(server): State<Server>,
    Caller(player): Caller,
    Query(mut parameters): Query<Parameters>,
) -> Result<Json<HistoryPage>, ApiError> {
    let search = parameters.text("search").unwrap_or_default();
    let mut query = HistoryQuery::new(player).searching(&search);
    if search.len() > SEARCH_BYTES || query.words.len() > SEARCH_WORDS {
        return Err(invalid("search", "it is too long").into());
    }
    let games = server.services().registry.iter().map(|game| game.info());
    query.titles = games.map(|game| (game.id.into(), fold(game.display_name))).collect();
    query.game = parameters.text("game");
    let game = query.game.as_ref().map(|id| server.services().registry.get(id)).transpose()?;
    let filters = game.map_or(&[][..], |game| game.info().history_filters);
    for filter in filters {
        parameters.apply(filter, &mut query)?;
    }
    query.sort = parameters.choice("sort")?;
    query.ascending = match parameters.text("order").as_deref() {
        None => query.sort == Sort::Rank,
        Some("asc") => true,
        Some("desc") => false,
        Some(_) => return Err(invalid("order", "it must be `asc` or `desc`").into()),
    };
    query.page = parameters.parsed("page")?.map_or(1, std::num::NonZero::get);
    parameters.finish()?;

    let mut page = read(server.storage().history(&query)).await?;
    let selects = || filters.iter().filter(|filter| filter.kind == FilterKind::Select);
    page.choices.retain(|key, _| selects().any(|filter| filter.key == key));
    Ok(Json(page))
}

async fn detail(
    State(server): State<Server>,
    Caller(player): Caller,
    Path(id): Path<MatchId>,
) -> Result<Json<MatchDetail>, ApiError> {
    Ok(Json(server.match_detail(&player, &id).await?))
}

async fn journal(
    State(server): State<Server>,
    Caller(player): Caller,
    Path(id): Path<MatchId>,
) -> Result<impl IntoResponse, ApiError> {
    let journal = server.journal(&player, &id).await?;
    let attachment = format!("attachment; filename=\"{id}.jsonl\"");
    Ok(([(CONTENT_TYPE, "application/jsonl".into()), (CONTENT_DISPOSITION, attachment)], journal))
}

async fn leaderboard(
    State(server): State<Server>,
    Caller(player): Caller,
    Query(mut parameters): Query<Parameters>,
) -> Result<Json<Leaderboard>, ApiError> {
    let game = parameters.text("game");
    game.as_ref().map(|id| server.services().registry.get(id)).transpose()?;
    let board = Board::new(game.as_deref(), parameters.choice("period")?, server.clock().date());
    let by = parameters.choice("by")?;
    parameters.finish()?;
    Ok(Json(read(Leaderboard::read(&server, board, by, &player)).await?))
}

/// It takes no body, since a slow one would hold a turn.
async fn choose_name(
    State(server): State<Server>,
    Extension(choices): Extension<Arc<AddressLimiter>>,
    Caller(player): Caller,
    address: Address,
    Query(mut parameters): Query<Parameters>,
) -> Result<Json<OwnName>, ApiError> {
    let choice = parameters.text("shown").map_or(PublicName::Nickname, PublicName::Shown);
    parameters.finish()?;
    choices.check(server.clock().now(), address, true)?;
    Ok(Json(server.choose_name(&player, choice).await?))
}

/// A query string. Its keys depend on the game, and a form sends blank fields as empty values.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Parameters(BTreeMap<String, String>);

impl Parameters {
    fn text(&mut self, key: &str) -> Option<String> {
        self.0.remove(key).filter(|text| !text.is_empty())
    }

    fn parsed<T: std::str::FromStr<Err: ToString>>(
        &mut self,
        key: &str,
    ) -> Result<Option<T>, Rejection> {
        self.text(key).map(|text| text.parse().map_err(|why| invalid(key, why))).transpose()
    }

    fn choice<T: DeserializeOwned + Default>(&mut self, key: &str) -> Result<T, Rejection> {
        let Some(text) = self.text(key) else { return Ok(T::default()) };
        T::deserialize(text.into_deserializer()).map_err(|why: value::Error| invalid(key, why))
    }

    fn bound(&mut self, key: String) -> Result<Option<f64>, Rejection> {
        match self.parsed::<f64>(&key)? {
            Some(number) if !number.is_finite() => Err(invalid(&key, "it must be a number")),
            bound => Ok(bound),
        }
    }

    fn apply(&mut self, filter: &Filter, query: &mut HistoryQuery) -> Result<(), Rejection> {
        let key = filter.key.to_owned();
        let name = format!("is.{}", filter.key);
        let label = match filter.kind {
            FilterKind::Select => self.text(&name),
            FilterKind::Boolean => self.parsed::<bool>(&name)?.map(|truth| truth.to_string()),
            FilterKind::Range => {
                let min = self.bound(format!("min.{key}"))?;
                let max = self.bound(format!("max.{key}"))?;
                let range = min.or(max).map(|_| (min.unwrap_or(f64::MIN), max.unwrap_or(f64::MAX)));
                query.ranges.extend(range.map(|range| (key, range)));
                return Ok(());
            }
        };
        query.labels.extend(label.map(|label| (key, label)));
        Ok(())
    }

    /// A filter that was silently dropped would give a wrong answer that looks right.
    fn finish(self) -> Result<(), Rejection> {
        let unknown = self.0.into_iter().find(|(_, value)| !value.is_empty());
        unknown.map_or(Ok(()), |(key, _)| Err(invalid(&key, "there is no such parameter here")))
    }
}

fn invalid(key: &str, why: impl ToString) -> Rejection {
    ErrorCode::InvalidQuery.because(format!("`{key}` cannot be used: {}.", why.to_string()))
}
