//! The duel inside another program's server, and the operator's mistakes. Its gates are browser tests.

use std::sync::Arc;

use serde_json::{Value, json};
use shindig_core::Registry;
use shindig_server::duel::{DuelConfig, DuelStorage, MemoryDuelStorage};
use shindig_server::{Config, Server};
use shindig_token_race::TokenRace;

use crate::process::shindig;

#[test]
fn it_runs_in_memory_under_a_prefix() {
    let (runtime, storage) =
        (tokio::runtime::Runtime::new().unwrap(), Arc::new(MemoryDuelStorage::default()));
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
