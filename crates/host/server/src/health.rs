//! What a supervisor or a load balancer asks.

use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use tokio::time::timeout;

use crate::Server;

const SHARD_TIMEOUT: Duration = Duration::from_secs(5);

type Answer = Result<&'static str, (StatusCode, &'static str)>;

/// Neither asks the database, or an outage would take every node out of service at once.
pub(crate) fn router() -> Router<Server> {
    Router::new().route("/livez", get(is_alive)).route("/healthz", get(is_ready))
}

async fn is_alive(State(server): State<Server>) -> Answer {
    for shard in &server.0.shards {
        let answer = timeout(SHARD_TIMEOUT, shard.ask(|_, _| Ok(()))).await;
        // A server that is stopping has a queue to store, and must not be killed meanwhile.
        if !matches!(answer, Ok(Ok(()))) && !server.is_leaving() {
            return Err((StatusCode::SERVICE_UNAVAILABLE, "a shard has stopped\n"));
        }
    }
    Ok("ok\n")
}

async fn is_ready(State(server): State<Server>) -> Answer {
    if server.is_leaving() {
        return Err((StatusCode::SERVICE_UNAVAILABLE, "stopping\n"));
    }
    is_alive(State(server)).await
}
