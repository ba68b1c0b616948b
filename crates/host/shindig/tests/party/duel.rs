//! The duel inside another program's server, and the operator's mistakes. Its gates are browser tests.

use std::sync::Arc;

use serde_json::{Value, json};
use shindig_core::Registry;
use shindig_harness::{eventually, shindig};
use shindig_scroll_soul::ScrollSoul;
use shindig_server::duel::{DuelConfig, DuelStorage, MemoryDuelStorage};
use shindig_server::{Config, Server};
use shindig_token_race::TokenRace;

use crate::client::Member;
use crate::faulty::Faulty;

#[test]
fn it_runs_in_memory_under_a_prefix() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let storage = Arc::new(MemoryDuelStorage::default());
    let address = runtime.block_on(async {
        let registry = Registry::new().with::<TokenRace>();
        let server = Server::start(registry, Config::default()).await.unwrap();
        let config = DuelConfig { game: "chess".into(), storage: storage.clone(), operator: None };
        assert_eq!(server.duel_router(config.clone()).unwrap_err().code, "UNKNOWN_GAME");
        let duel = server.duel_router(DuelConfig { game: "token-race".into(), ..config }).unwrap();
        let app = axum::Router::new().nest("/play", server.router().merge(duel));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(async { axum::serve(listener, app).await });
        address
    });
    let http = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build();
    let post = |path: &str, cookie: &str, body: Value| {
        let request = http.new_agent().post(format!("http://{address}/play/duel/api/{path}"));
        let request = request.header("cookie", cookie).content_type("application/json");
        let mut reply = request.send(body.to_string()).unwrap();
        let cookie = reply.headers()["set-cookie"].to_str().unwrap().to_owned();
        (reply.body_mut().read_to_string().unwrap().parse::<Value>().unwrap(), cookie)
    };

    let (account, key) = runtime.block_on(storage.issue()).unwrap();
    let (me, cookie) = post("session", "", json!({ "key": key }));
    assert_eq!(me, json!({ "label": account.label, "room": null }));
    assert!(cookie.contains("HttpOnly") && !cookie.contains("Path"), "{cookie}");
    let open = || post("rooms", &cookie, json!({ "requestId": "1" })).0;
    assert!(open()["room"].is_string() && open() == open());
    assert_eq!(
        post("rooms", &cookie, json!({ "requestId": "1".repeat(600) })).0["code"],
        "INVALID_REQUEST"
    );
    runtime.block_on(storage.revoke(&account.id)).unwrap();
    assert_eq!(open()["code"], "ACCOUNT_REVOKED");
}

#[test]
fn it_works_on_a_storage_that_keeps_no_history() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let accounts = Arc::new(MemoryDuelStorage::default());
    let keys = [(); 2].map(|()| runtime.block_on(accounts.issue()).unwrap().1);
    let address = runtime.block_on(async {
        let config = Config { storage: Arc::new(Faulty::default()), ..Config::default() };
        // The lava soon ends a round in which nobody moves.
        let server = Server::start(Registry::new().with::<ScrollSoul>(), config).await.unwrap();
        let config = DuelConfig { game: "scroll-soul".into(), storage: accounts, operator: None };
        let app = server.router().merge(server.duel_router(config).unwrap());
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let app = app.into_make_service_with_connect_info::<std::net::SocketAddr>();
        tokio::spawn(async { axum::serve(listener, app).await });
        address
    });
    let http = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let url = |path: &str| format!("http://{address}/duel/api/{path}");
    let post = |path: &str, cookie: &str, body: Value| {
        let request = http.post(url(path)).header("cookie", cookie);
        request.content_type("application/json").send(body.to_string()).unwrap()
    };
    let json = |body: ureq::Body| serde_json::from_reader::<_, Value>(body.into_reader()).unwrap();
    let board = |cookie: &str| {
        json(http.get(url("board")).header("cookie", cookie).call().unwrap().into_body())
    };

    let mut invitation = Value::Null;
    let mut players = keys.map(|key| {
        let signed_in = post("session", "", json!({ "key": key }));
        let cookie = signed_in.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
        assert_eq!(board(cookie), json!({ "best": [], "results": [] }));
        let seated = match invitation.take() {
            Value::Null => post("rooms", cookie, json!({ "requestId": "1" })),
            invitation => post("seats", cookie, json!({ "invitation": invitation })),
        };
        let room = json(seated.into_body())["room"].take();
        let mut player = Member::at(address, room.as_str().unwrap(), cookie.into(), json!({}));
        player.prefix = "/duel";
        player.connect().unwrap();
        invitation = player.you["invitation"].clone();
        player
    });
    for player in &mut players {
        player.command(json!({ "type": "ready", "ready": true })).unwrap();
    }
    let result = eventually("the round to be on the board", || {
        players[1].sync();
        let result = &players[0].sync().room["results"][0];
        (result["status"] == "recorded").then(|| result.clone())
    });
    assert_eq!(result["outcome"], "completed");
    let board = board(&players[0].cookie);
    assert_eq!(board["best"].as_array().unwrap().len(), 2);
    assert_eq!(board["results"], json!([result]));
}

#[test]
fn the_operators_mistakes_are_named_and_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("duel.db");
    let admin = |arguments: &[&str]| {
        let mut command = shindig();
        command.args(["admin", "duel"]).args(arguments).env("SHINDIG_DATABASE", &database);
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    };
    assert!(admin(&["accounts"]).unwrap_err().contains("there is no database at"));
    assert!(admin(&["issue", "--count", "0"]).is_err() && !database.exists());

    let issued = admin(&["issue"]).unwrap();
    let (label, key) = issued.trim().rsplit_once(' ').unwrap();
    assert!(admin(&["revoke", "Nobody", "--yes"]).unwrap_err().contains("no account is called"));
    assert!(admin(&["revoke", label]).unwrap_err().contains("--yes"));
    assert!(admin(&["abort", label]).unwrap_err().contains("no running round"));
    let accounts = admin(&["accounts"]).unwrap();
    assert!(accounts.starts_with(label) && accounts.contains("active") && !accounts.contains(key));
    assert_eq!(admin(&["reports", "--json"]).unwrap(), "[]\n");
}
