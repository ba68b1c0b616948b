//! What comes back after a restart, and what cannot.

use std::path::Path;

use serde_json::{Value, json};
use shindig_server::{Batch, Storage};
use shindig_store::Store;

use crate::client::Member;
use crate::history::{end_match, get, replay};
use crate::process::{Options, Server};
use crate::scratch::{Scratch, execute};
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
        let (path, sheet) = (
            format!("/api/rooms/{}/packs/ranking-file", ana.code),
            b"Name,Items\nSnacks,a;b;c;d;e\n",
        );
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
fn damaged_rooms_do_not_stop_the_others_and_changed_rules_abort_only_their_match() {
    let mut server = Server::start();
    let [mut cut, mut garbled, mut later, mut changed, mut sound] =
        [(); 5].map(|()| in_a_match(&server, "ranking-file"));
    server.kill();
    tamper(&server, &cut[0].code, |text| text[..100].into());
    tamper(&server, &later[0].code, |text| format!("99{text}"));
    tamper(&server, &changed[0].code, |text| text.replace(r#""rules":"#, r#""rules":99"#));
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

/// Each folder of `fixtures/` was written by one version of the stored formats. To add one, run
/// this test with SHINDIG_NEW_FIXTURE set to its name.
#[test]
fn what_each_version_stored_still_opens() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    if let Ok(name) = std::env::var("SHINDIG_NEW_FIXTURE") {
        write_fixture(&fixtures.join(name));
    }
    let folders: Vec<_> = fixtures.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
        let (expected, scratch) =
            (read("expected.json").parse::<Value>().unwrap(), Scratch::sqlite());
        std::fs::copy(folder.join("shindig.sqlite"), &scratch.database).unwrap();
        let server =
            Server::start_with(Options { database: Some(&scratch.database), ..Options::default() });

        let mut ana =
            Member::new(&server, expected["code"].as_str().unwrap(), json!({ "name": "Ana" }));
        ana.cookie = expected["cookie"].as_str().unwrap().into();
        ana.connect().unwrap();
        assert_eq!(
            (&ana.room["chat"]["0"]["text"], &ana.you["member"]),
            (&json!("Hello"), &ana.room["host"])
        );
        assert!(
            ana.room["phase"] == "PLAYING"
                || ana.room["last"]["results"]["reason"] == "RULES_CHANGED"
        );

        let path = format!("matches/{}", expected["match"].as_str().unwrap());
        assert_eq!(
            get(&server, &ana.cookie, &path).json()["log"]["finalResults"],
            expected["results"]
        );
        let journal = get(&server, &ana.cookie, &format!("{path}/journal")).text;
        assert!(journal.lines().eq(read("journal.jsonl").lines()));
        match replay(&journal) {
            Ok(results) => assert_eq!(results, expected["results"]),
            Err(why) => assert!(why.contains("RULES_CHANGED"), "{why}"),
        }
    }
}

fn write_fixture(folder: &Path) {
    let mut server = Server::start();
    let mut members = party(&server);
    let (host, sheet) = (&mut members[0], b"Name,Items\nSnacks,a;b;c;d;e\nPets,f;g;h;i;j\n");
    let path = format!("/api/rooms/{}/packs/ranking-file", host.code);
    server.request("PUT", &path, &[("cookie", &host.cookie)], sheet);
    host.command(json!({ "type": "chat", "text": "Hello" })).unwrap();
    host.start_match("ranking-file", json!({}));
    for member in &mut members {
        member.wait("the ranking begin", |member| member.view["phase"] == "RANKING");
        member.input(json!({ "type": "RF_SUBMIT_RANKING", "ranking": [1, 2, 3, 4, 5] })).unwrap();
    }
    let host = &mut members[0];
    let id = end_match(host);
    let results = &host.room["last"]["results"];
    let expected =
        json!({ "code": host.code, "cookie": host.cookie, "match": id, "results": results });
    let journal = get(&server, &host.cookie, &format!("matches/{id}/journal")).text;
    host.start_match("ranking-file", json!({}));
    assert!(server.terminate().success());
    execute(&server.database, "PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM");
    std::fs::create_dir_all(folder).unwrap();
    std::fs::copy(&server.database, folder.join("shindig.sqlite")).unwrap();
    std::fs::write(folder.join("journal.jsonl"), journal).unwrap();
    std::fs::write(folder.join("expected.json"), format!("{expected:#}\n")).unwrap();
}
