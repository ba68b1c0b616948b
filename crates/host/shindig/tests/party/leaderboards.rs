//! The leaderboard endpoints: whose name anyone may read, and where the caller stands.

use std::sync::Arc;

use axum::http::request::Parts;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use shindig_core::{Registry, Results};
use shindig_harness::{Reply, Server, execute};
use shindig_lobby::{MatchId, Participant};
use shindig_server::{Batch, Config, FinishedMatch, Storage};
use shindig_store::Store;

use crate::admin::run;
use crate::client::new_cookie;
use crate::history::{end_match, get};
use crate::seats::in_a_match;

/// A server, and a real record to make others from.
struct Site {
    server: Server,
    model: FinishedMatch,
}

impl Site {
    #[tokio::main(flavor = "current_thread")]
    async fn start() -> Self {
        let server = Server::start();
        let [mut ana, _bo, _cy] = in_a_match(&server, "ranking-file");
        let id = MatchId(end_match(&mut ana));
        let store = Store::open(&server.database.parse().unwrap()).await.unwrap();
        let model = store.finished(&id).await.unwrap().unwrap();
        store.close().await;
        Self { server, model }
    }

    /// A match that ran to its own end, from each player's id, name and score.
    fn played_out(&self, players: &[(&str, &str, i32)]) -> Batch {
        let mut finished = self.model.clone();
        let participant = |&(id, name, _): &(&str, &str, i32)| Participant {
            player: Some(id.into()),
            name: name.into(),
            ..Participant::default()
        };
        finished.record.id = MatchId::random(shindig_server::random_seed());
        finished.record.participants = players.iter().map(participant).collect();
        finished.record.log.final_results = Results::by_score(players.iter().map(|one| one.2));
        Batch { finished: vec![finished], ..Batch::default() }
    }

    #[tokio::main(flavor = "current_thread")]
    async fn record(&self, players: &[(&str, &str, i32)]) {
        let store = Store::open(&self.server.database.parse().unwrap()).await.unwrap();
        store.commit(&self.played_out(players)).await.unwrap();
        store.close().await;
    }

    fn board(&self, cookie: &str) -> Value {
        get(&self.server, cookie, "leaderboard").json()
    }

    fn choose(&self, cookie: &str, shown: &str) -> Reply {
        let path = format!("/api/leaderboard/name?shown={shown}");
        self.server.request("PUT", &path, &[("cookie", cookie)], b"")
    }
}

/// A cookie, and the id that goes with it.
fn guest() -> (String, String) {
    let cookie = new_cookie();
    let id = hex::encode(&Sha256::digest(cookie.split_once('=').unwrap().1)[..16]);
    (cookie, id)
}

#[test]
fn a_guest_is_under_a_nickname_until_they_show_their_name() {
    let site = Site::start();
    let (cookie, id) = guest();
    assert_eq!(site.board("")["rows"], json!([]), "a match that was ended early is on no board");
    assert_eq!(site.choose(&cookie, "Ana").status, 404);
    site.record(&[(&id, "Ana", 5), ("bo", "Secret Bo", 1)]);

    let own = site.board(&cookie)["ownName"].take();
    let nickname = own["nickname"].clone();
    assert_eq!(own, json!({ "shown": null, "nickname": nickname, "latest": "Ana" }));
    let public = site.board("");
    let row = json!({ "rank": 1, "name": nickname, "isYou": false, "best": 5, "total": 5, "wins": 1, "played": 1 });
    assert_eq!((&public["rows"][0], &public["ownName"]), (&row, &Value::Null));
    assert!(!public.to_string().contains("Secret") && !public.to_string().contains(&id));

    let first = || site.board("")["rows"][0]["name"].take();
    let foreign = [("cookie", &*cookie), ("origin", "http://other.test")];
    let forged = site.server.request("PUT", "/api/leaderboard/name?shown=Ana", &foreign, b"");
    assert_eq!((forged.status, first()), (403, nickname.clone()));
    assert_eq!(site.choose(&cookie, "Anything").json()["code"], "INVALID_NAME");
    assert_eq!(site.choose(&cookie, "Ana").json()["shown"], "Ana");
    site.record(&[(&id, "For friends only", 2)]);
    assert_eq!(first(), "Ana", "a name for a later party stays private");

    let before = site.board("");
    execute(&site.server.database, "DELETE FROM shindig_leaders");
    run(&site.server.database, &["admin", "rebuild-leaderboards"]).unwrap();
    assert_eq!(site.board(""), before);

    assert_eq!(site.choose(&cookie, "").json()["shown"], Value::Null);
    assert_eq!(first(), nickname);
    assert!((0..2000).any(|_| site.choose(&new_cookie(), "").status == 429));
    assert_eq!(get(&site.server, "", "leaderboard?period=year").status, 400);
}

#[test]
fn a_player_below_the_top_hundred_sees_their_own_place() {
    let site = Site::start();
    let (cookie, id) = guest();
    let ids: Vec<_> = (0..120).map(|number| number.to_string()).collect();
    let mut players: Vec<_> = ids.iter().zip(0..).map(|(id, score)| (&**id, "Bo", score)).collect();
    players.push((&id, "Ana", 9));
    players.chunks(16).for_each(|some| site.record(some));
    let board = site.board(&cookie);
    assert_eq!(board["rows"].as_array().unwrap().len(), 100);
    assert_eq!((&board["ownRow"]["rank"], &board["ownRow"]["isYou"]), (&json!(111), &json!(true)));

    site.record(&[(&id, "Ana", 500)]);
    let board = site.board(&cookie);
    assert_eq!((&board["rows"][0]["isYou"], &board["ownRow"]), (&json!(true), &Value::Null));
}

#[test]
fn a_hosts_own_accounts_keep_their_names_until_they_hide_them() {
    let batch = Site::start().played_out(&[("ana@example.test", "Ana", 5)]);
    let authenticate = |request: &Parts| Some(request.headers["user"].to_str().ok()?.into());
    let config = Config { authenticate: Some(Arc::new(authenticate)), ..Config::default() };
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let url = runtime.block_on(async {
        config.storage.commit(&batch).await.unwrap();
        let server = shindig_server::Server::start(Registry::new(), config).await.unwrap();
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/api/leaderboard", listener.local_addr().unwrap());
        tokio::spawn(shindig_server::serve(listener, server.router(), server.config()));
        url
    });
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let board = || {
        let mut reply = agent.get(&url).header("user", "bo@example.test").call().unwrap();
        reply.body_mut().read_to_string().unwrap()
    };
    assert!(board().contains(r#""name":"Ana""#));
    agent.put(format!("{url}/name")).header("user", "ana@example.test").send_empty().unwrap();
    assert!(board().contains(r#""best":5"#) && !board().contains(r#""name":"Ana""#));
}
