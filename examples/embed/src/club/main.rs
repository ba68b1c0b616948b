//! A club's own axum application, with Shindig mounted under `/play/`. The club says who is who,
//! who plays whom, and where it is all kept.
//!
//! `club [ADDRESS] [FOLDER]` prints a link for each member to sign in with.

mod files;
mod members;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Html;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde_json::{Value, json};
use shindig::{App, Screens};
use shindig_core::Rejection;
use shindig_ranking_file::RankingFile;
use shindig_server::{ApiError, Config, MatchId, Roster, Server};

use crate::files::Files;
use crate::members::{Member, Members, NAMES};

const HOME: &str = r#"<!doctype html><meta charset="utf-8"><title>The club</title>
<h1>The club</h1>
<p><a href="play/">Host or join a party</a></p>
<form method="post" action="fixtures"><button>Arrange a match between the members</button></form>"#;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let address = arguments.next().unwrap_or("127.0.0.1:8080".into());
    let folder = arguments.next().unwrap_or("club-data".into());

    // This game brings its own screens.
    let games = App::new().game::<RankingFile>(Screens::NONE);
    let site = games.site();
    let mut config = Config {
        authenticate: Some(Arc::new(|request| {
            request.extensions.get::<Member>().map(|member| member.name.into())
        })),
        storage: Arc::new(Files::open(folder.into())?),
        ..Config::default()
    };
    config.hub.assets = site.version().into();
    let server = Server::start(games.registry(), config).await?;

    let members = Members::new();
    let club = Router::new()
        .route("/", get(Html(HOME)))
        .route("/fixtures", post(arrange))
        .route("/fixtures/{id}", get(result))
        .with_state(server.clone())
        .nest("/play/", server.router().merge(site.router()));

    let listener = tokio::net::TcpListener::bind(address).await?;
    members.print_links(listener.local_addr()?);
    tokio::select! {
        never = shindig_server::serve(listener, members.guard(club), server.config()) => match never {},
        interrupted = tokio::signal::ctrl_c() => interrupted?,
    }
    Ok(server.stop().await?)
}

async fn arrange(State(server): State<Server>) -> Result<Html<String>, ApiError> {
    let roster = Roster::new("ranking-file").set("totalRounds", 2).bot("The steward");
    let roster = NAMES.into_iter().fold(roster, |roster, name| roster.player(name, name));
    let (code, id) = server.create_match(&roster).await?;
    Ok(Html(format!(r#"<a href="play/#{code}">Play</a> <a href="fixtures/{id}">Result</a>"#)))
}

/// A member's own result, or `null` until the match has ended and been stored.
async fn result(
    State(server): State<Server>,
    Extension(member): Extension<Member>,
    Path(id): Path<String>,
) -> Result<Json<Value>, ApiError> {
    let Some(finished) = server.result(&MatchId(id)).await? else { return Ok(Json(Value::Null)) };
    let results = finished.record.results();
    let seats = finished.record.participants;
    let own = results
        .rankings
        .iter()
        .find(|ranking| seats[ranking.seat.index()].player == Some(member.name.into()));
    let own = own.ok_or(Rejection::new("NOT_FOUND", "You have no result in that match."))?;
    Ok(Json(json!({ "rank": own.rank, "score": own.score })))
}
