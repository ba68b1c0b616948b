//! The HTTP endpoints.

use axum::extract::{Path, State};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde_json::{Value, json};
use shindig_core::{ErrorCode, Listing};
use shindig_lobby::KindInfo;
use tower_http::compression::CompressionLayer;

use crate::cluster::{Target, node_routes};
use crate::{ApiError, Server, health, identity, packs, party, upgrade};

impl Server {
    /// The HTTP and WebSocket endpoints. Mount them under any prefix.
    pub fn router(&self) -> Router {
        let personal = |routes: Router<Server>| self.identified(routes.with_state(self.clone()));
        let opening =
            |kind: KindInfo| self.opening_route(&format!("/api/kinds/{}/rooms", kind.name), kind);
        let new_rooms =
            self.config().room_kinds.iter().map(opening).fold(Router::new(), Router::merge);
        let rooms = Router::new().route("/api/rooms/{code}/socket", get(upgrade::connect)).route(
            "/api/rooms/{code}/packs/{game}",
            put(packs::upload).patch(packs::keep_built_in),
        );
        let router = Router::new()
            .route("/api/games", get(games).layer(CompressionLayer::new()))
            .route("/api/games/{game}/inputs", get(blank_inputs))
            .route("/api/kinds/{kind}/rooms", post(unknown_kind))
            .merge(health::router())
            .merge(node_routes())
            .with_state(self.clone())
            .merge(new_rooms)
            .merge(party::router(self))
            .merge(self.routed(Target::Owner, personal(rooms)))
            .merge(personal(Router::new().route("/api/guest", get(identity::greet))));
        #[cfg(feature = "history")]
        let router = router.merge(personal(crate::history::api::router(self)));
        router
    }
}

/// Each kind that exists has a route of its own, which comes first.
async fn unknown_kind() -> ApiError {
    ApiError(ErrorCode::NotFound.fixed("This server has no such kind of room."))
}

async fn games(State(server): State<Server>) -> Json<Vec<Listing>> {
    Json(server.services().registry.listings())
}

async fn blank_inputs(
    State(server): State<Server>,
    Path(game): Path<String>,
) -> Result<Json<Vec<Value>>, ApiError> {
    let game = server.services().registry.get(&game)?;
    let describe =
        |blank: Value| json!({ "isHeading": game.is_heading(&blank.to_string()), "blank": blank });
    Ok(Json(game.blank_inputs().into_iter().map(describe).collect()))
}
