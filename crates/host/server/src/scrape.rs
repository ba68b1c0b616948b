//! What an operator watches, in the form that Prometheus reads.

use std::sync::atomic::AtomicU64;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;

use crate::metrics::{ByLabel, Metrics};
use crate::{ApiError, Server};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

impl Server {
    /// `GET /metrics`, for Prometheus. It is not part of [`Self::router`]: serve it where only
    /// your own systems can reach it.
    pub fn metrics_router(&self) -> Router {
        Router::new().route("/metrics", get(scrape)).with_state(self.clone())
    }
}

async fn scrape(State(server): State<Server>) -> Result<impl IntoResponse, ApiError> {
    let Metrics { tick_lateness, commits, failed_commits, results, disk_bytes, refusals } =
        server.0.metrics.clone();
    let mut all = Registry::with_prefix("shindig");
    let (rooms, connections) = server.census().await;
    let member = server.0.membership.as_deref();
    for (name, help, count) in [
        ("rooms", "Open rooms", rooms),
        ("connections", "Sockets in those rooms", connections),
        ("relayed_connections", "Sockets passed on", member.map_or(0, |it| it.relayed_count())),
        ("nodes", "Nodes in the cluster", member.map_or(1, |it| it.node_count())),
        ("memory_bytes", "What counts against the memory budget", server.0.budgets.memory.used()),
        ("storage_queue_bytes", "What waits to be stored", server.0.writer.queued_bytes()),
    ] {
        all.register(name, help, ConstGauge::new(count as i64));
    }
    let busy = ByLabel::<Gauge<f64, AtomicU64>>::default();
    let now = server.clock().now();
    let in_rooms = ByLabel::<Counter>::default();
    for (number, shard) in server.0.shards.iter().enumerate() {
        busy.get_or_create(&[("shard", number.to_string())]).set(shard.load().strain.share(now));
        let in_rooms = in_rooms.clone();
        let read = shard.ask(move |shard, _| {
            for (code, count) in shard.hub.refusals() {
                in_rooms.get_or_create(&[("code", code.into())]).inc_by(count);
            }
            Ok(())
        });
        read.await?;
    }
    all.register("shard_busy_ratio", "How much of its time a shard has lately worked", busy);
    all.register("tick_lateness_seconds", "How late a wake found its oldest timer", tick_lateness);
    all.register("request_refusals", "Requests and sockets turned away", refusals);
    all.register("message_refusals", "Messages refused, and sockets closed for a fault", in_rooms);
    all.register("commit_seconds", "How long a commit took, with its retries", commits);
    all.register("commit_failures", "Attempts at a commit that failed", failed_commits);
    all.register("disk_bytes", "What counts against the disk budget", disk_bytes);
    all.register("results", "Results committed", results);
    let mut text = String::new();
    encode(&mut text, &all).expect("a string takes any text");
    Ok(([(CONTENT_TYPE, OPEN_METRICS)], text))
}
