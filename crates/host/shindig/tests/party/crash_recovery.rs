//! What comes back after a restart, and what cannot.

use serde_json::json;
use shindig_core::Game;
use shindig_harness::{Server, execute};
use shindig_ranking_file::RankingFile;
use shindig_server::{Batch, Storage};
use shindig_store::Store;

use crate::history::{end_match, get};
use crate::seats::{in_a_match, party};

/// Changes one room's stored text, while no server is running.
#[tokio::main(flavor = "current_thread")]
async fn tamper(server: &Server, code: &str, change: impl Fn(&str) -> String) {
    let store = Store::open_exclusive(&server.database.parse().unwrap()).await.unwrap();
    let rooms = store.rooms().await.unwrap();
    let (code, text) = rooms.iter().find(|room| room.0.as_str() == code).unwrap();
    assert_ne!(change(text), *text);
    let rooms = vec![(*code, Some(change(text)))];
    store.commit(&Batch { rooms, ..Batch::default() }).await.unwrap();
    store.close().await;
}

#[test]
fn a_stopped_server_comes_back_with_its_secrets_and_its_own_pack_and_waits_for_everyone() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start();
        let [mut ana, mut bo, mut cy] = party(&server);
        let path = format!("/api/rooms/{}/packs/ranking-file", ana.code);
        let sheet = b"Name,Items\nSnacks,a;b;c;d;e\n";
        assert_eq!(server.request("PUT", &path, &[("cookie", &ana.cookie)], sheet).status, 200);
        ana.start_match("identity-crisis", json!({}));
        let before =
            (bo.sync().room["match"]["id"].clone(), bo.you["seat"].clone(), bo.view.clone());
        server.signal(signal);
        ana.closed();
        assert!(server.terminate().success());

        server.restart();
        bo.connect().unwrap();
        assert!(bo.room["match"]["clock"]["pausedAt"].is_number());
        assert_eq!(
            (bo.room["match"]["id"].clone(), bo.you["seat"].clone(), bo.view.clone()),
            before
        );
        ana.connect().and(cy.connect()).unwrap();
        bo.wait("the match go on", |bo| bo.room["match"]["paused"].is_null());
        end_match(&mut ana);
        ana.start_match("ranking-file", json!({}));
        assert_eq!(ana.view["category"]["name"], "Snacks");
    }
}

#[test]
fn a_room_of_an_unknown_kind_is_reported_and_kept_for_a_server_that_knows_it() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut server = Server::start_logging_to(log.reopen().unwrap(), Default::default());
    let [mut ana, ..] = in_a_match(&server, "ranking-file");
    let open = |kind| server.request("POST", &format!("/api/kinds/{kind}/rooms"), &[], b"").status;
    assert_eq!(["party", "duel", "ladder"].map(open), [200, 403, 404]);
    let unknown = server.request("POST", "/api/kinds/ladder/rooms", &[], b"");
    assert_eq!(unknown.json()["code"], "NOT_FOUND");
    server.kill();
    tamper(&server, &ana.code, |text| text.replace(r#"{"party":"#, r#"{"ladder":"#));
    server.restart();
    assert!(server.terminate().success());
    let log = std::fs::read_to_string(log.path()).unwrap();
    let line = log.lines().find(|line| line.contains("UNKNOWN_KIND")).unwrap();
    assert!(["ERROR", "ladder", &ana.code].iter().all(|part| line.contains(part)), "{line}");

    tamper(&server, &ana.code, |text| text.replace(r#"{"ladder":"#, r#"{"party":"#));
    server.restart();
    ana.connect().unwrap();
    assert_eq!(ana.room["phase"], "PLAYING");
}

#[test]
fn damaged_rooms_do_not_stop_the_others_and_changed_rules_abort_only_their_match() {
    let mut server = Server::start();
    let [mut cut, mut garbled, mut later, mut changed, mut sound] =
        [(); 5].map(|()| in_a_match(&server, "ranking-file"));
    server.kill();
    tamper(&server, &cut[0].code, |text| text[..100].into());
    tamper(&server, &later[0].code, |text| format!("99{text}"));
    let rules = format!(r#""rules":{}"#, RankingFile::INFO.rules_version);
    tamper(&server, &changed[0].code, |text| text.replace(&rules, r#""rules":0"#));
    let garble =
        format!("UPDATE shindig_rooms SET state = 'garbled' WHERE code = '{}'", garbled[0].code);
    execute(&server.database, &garble);
    server.restart();

    for [host, ..] in [&mut cut, &mut garbled, &mut later] {
        assert_eq!(host.connect().unwrap_err().code, "ROOM_NOT_FOUND");
    }
    sound[0].connect().unwrap();
    assert_eq!(sound[0].room["phase"], "PLAYING");
    let host = &mut changed[0];
    host.connect().unwrap();
    host.wait("the abort recorded", |host| host.room["last"]["stored"] == true);
    let listed = get(&server, &host.cookie, "matches").json()["matches"][0].take();
    assert_eq!(
        (&listed["outcome"], &listed["reason"]),
        (&json!("aborted"), &json!("RULES_CHANGED"))
    );
}
