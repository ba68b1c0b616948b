//! Giving a room its own content.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::json;
use shindig_harness::{Options, Reply, Server, TIMEOUT, shindig};

use crate::client::Member;
use crate::seats::party;

const SHEET: &str = "Name,Items,Difficulty\nOffice snacks,a;b;c;d;e,easy\nPets,a;b;c,tricky\n";

fn upload(server: &Server, sender: &Member, game: &str, pack: &[u8]) -> Reply {
    let path = format!("/api/rooms/{}/packs/{game}", sender.code);
    server.request("PUT", &path, &[("cookie", &sender.cookie)], pack)
}

#[test]
fn the_hosts_sheet_replaces_or_extends_the_pack_and_its_bad_rows_are_named() {
    let server = Server::start();
    let [mut ana, _bo, _cy] = party(&server);
    let extended = upload(&server, &ana, "ranking-file?extend=true", SHEET.as_bytes()).json();
    assert!(extended["entries"].as_u64().unwrap() > 10);
    let report = upload(&server, &ana, "ranking-file", SHEET.as_bytes()).json();
    assert_eq!((&report["entries"], &report["skipped"]), (&json!(1), &json!(1)));
    assert!(report["problems"][0].as_str().unwrap().starts_with("row 3, column C"));
    ana.start_match("ranking-file", json!({}));
    assert_eq!(ana.view["category"]["name"], "Office snacks");
}

#[test]
fn the_host_is_told_of_a_column_that_was_not_used() {
    let sheet = "Name,Surname\nAda,Lovelace\nMary,Poppins\nTom,Hanks\n";
    let remark = "These columns were not used: B (\"Surname\").";
    let server = Server::start();
    let [ana, _bo, _cy] = party(&server);
    let report = upload(&server, &ana, "identity-crisis", sheet.as_bytes()).json();
    assert_eq!((&report["skipped"], &report["sheet"]), (&json!(0), &json!(remark)));
}

#[test]
fn uploads_add_up_while_the_built_in_content_is_kept_and_it_can_be_dropped_again() {
    let server = Server::start();
    let [mut ana, _bo, _cy] = party(&server);
    ana.command(json!({ "type": "pickGame", "game": "identity-crisis" })).unwrap();
    let path = format!("/api/rooms/{}/packs/identity-crisis?extend=", ana.code);
    let cookie = ana.cookie.clone();
    let mut send = |method, extend: bool, body: &str| {
        let path = format!("{path}{extend}");
        let reply = server.request(method, &path, &[("cookie", &cookie)], body.as_bytes());
        let room = &ana.sync().room;
        json!([reply.status, room["ownPackEntries"], room["keepsBuiltIn"]])
    };
    assert_eq!(send("PATCH", true, ""), json!([400, null, false]));
    assert_eq!(send("PUT", true, "???"), json!([400, null, false]));
    assert_eq!(send("PUT", true, "C"), json!([200, 1, true]));
    assert_eq!(send("PATCH", false, ""), json!([400, 1, true]));
    assert_eq!(send("PUT", true, "C++, C#"), json!([200, 3, true]));
    assert_eq!(send("PATCH", false, ""), json!([200, 3, false]));
    assert_eq!(send("PUT", true, "C#, Go"), json!([200, 4, true]));
    assert_eq!(send("PUT", false, "Al, Bo, Cy"), json!([200, 3, false]));
    assert_eq!(send("PATCH", true, ""), json!([200, 3, true]));
}

#[test]
fn the_host_is_told_what_cannot_be_played_and_start_is_refused_at_once() {
    let server = Server::start();
    let [mut ana, mut bo, _cy] = party(&server);
    let report = upload(&server, &ana, "ranking-file", b"Name,Items\nPets,a;b;c").json();
    assert!(report["notes"][0]["text"].as_str().unwrap().contains("has 5 items"), "{report}");
    ana.command(json!({ "type": "pickGame", "game": "ranking-file" })).unwrap();
    assert_eq!(ana.sync().you["packNotes"], report["notes"]);
    assert_eq!(bo.sync().you["packNotes"], json!([]));
    assert_eq!(ana.command(json!({ "type": "start" })).unwrap_err().code, "TOO_FEW_ITEMS");

    upload(&server, &ana, "identity-crisis", b"Al, Bo, Cy");
    ana.command(json!({ "type": "pickGame", "game": "identity-crisis" })).unwrap();
    assert_eq!(ana.sync().you["packNotes"][0]["forBots"], true);
    ana.command(json!({ "type": "addBot" })).unwrap();
    let too_few = "The pack has 3 identities, too few for 4 players.";
    assert_eq!(ana.sync().you["packNotes"][0]["text"], too_few);
    assert_eq!(ana.command(json!({ "type": "start" })).unwrap_err().code, "TOO_FEW_IDENTITIES");
    assert_eq!(ana.sync().room["phase"], "WAITING");
}

#[test]
fn each_games_example_is_a_pack_that_can_be_played() {
    let server = Server::start();
    let [mut ana, _bo, _cy] = party(&server);
    let games = server.request("GET", "/api/games", &[], b"").json();
    for game in games.as_array().unwrap().iter().filter(|game| game["hasContent"] == true) {
        let id = game["id"].as_str().unwrap();
        let example = &game["packFormat"]["example"];
        let report = upload(&server, &ana, id, example.as_str().unwrap().as_bytes()).json();
        assert_eq!(report["skipped"], 0, "{report}");
        for command in [json!({ "type": "pickGame", "game": id }), json!({ "type": "start" })] {
            ana.command(command).unwrap();
        }
        ana.command(json!({ "type": "abort" })).unwrap();
    }
}

#[test]
fn utf_16_loads_by_every_way_in_if_it_has_a_byte_order_mark() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ranking-file.txt");
    let check = || shindig().args(["check", "ranking-file"]).arg(&file).output().unwrap();
    let sheet = "\u{feff}Name\tItems\r\nCafé 李雷 🎉\ta;b;c;d;e\r\n";
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = sheet.encode_utf16().flat_map(order).collect();
        std::fs::write(&file, &bytes).unwrap();
        assert!(check().status.success());

        let args = &["--content", folder.path().to_str().unwrap()];
        let servers = [Server::start(), Server::start_with(Options { args, ..Options::default() })];
        for (server, is_uploaded) in servers.iter().zip([true, false]) {
            let [mut ana, _bo, _cy] = party(server);
            if is_uploaded {
                assert_eq!(upload(server, &ana, "ranking-file", &bytes[2..]).status, 400);
                assert_eq!(upload(server, &ana, "ranking-file", &bytes).json()["entries"], 1);
            }
            ana.start_match("ranking-file", json!({}));
            assert_eq!(ana.view["category"]["name"], "Café 李雷 🎉");
        }

        std::fs::write(&file, &bytes[2..]).unwrap();
        assert!(!check().status.success());
    }
}

#[test]
fn a_refused_upload_says_why_and_changes_nothing() {
    let server = Server::start();
    let [mut ana, bo, _cy] = party(&server);
    ana.command(json!({ "type": "pickGame", "game": "ranking-file" })).unwrap();
    let cases: [(_, _, &[u8], _, _); 5] = [
        (&bo, "ranking-file", SHEET.as_bytes(), 403, "NOT_HOST"),
        (&ana, "chess", SHEET.as_bytes(), 404, "UNKNOWN_GAME"),
        (&ana, "ranking-file", b"Name,Items\nCaf\xe9,a;b;c", 400, "INVALID_PACK"),
        (&ana, "ranking-file", &[b'['; 100_000], 400, "INVALID_PACK"),
        (&ana, "ranking-file", &vec![b' '; (2 << 20) + 1], 413, "TOO_LARGE"),
    ];
    for (sender, game, pack, status, code) in cases {
        let reply = upload(&server, sender, game, pack);
        assert_eq!((reply.status, &reply.json()["code"]), (status, &json!(code)));
    }
    assert!(ana.sync().room["ownPackEntries"].is_null());
}

#[test]
fn an_upload_that_outlasts_its_senders_time_as_host_is_refused() {
    let server = Server::start();
    let [mut ana, _bo, _cy] = party(&server);
    let mut tcp = TcpStream::connect(server.address).unwrap();
    tcp.set_read_timeout(Some(TIMEOUT)).unwrap();
    let code = &ana.code;
    let cookie = &ana.cookie;
    let length = SHEET.len();
    let head = format!(
        "PUT /api/rooms/{code}/packs/ranking-file HTTP/1.1\r\nHost: test\r\nCookie: {cookie}\r\n\
         Expect: 100-continue\r\nContent-Length: {length}\r\n\r\n"
    );
    tcp.write_all(head.as_bytes()).unwrap();
    let lines = BufReader::new(tcp.try_clone().unwrap()).lines().map(Result::unwrap);
    let mut statuses = lines.filter(|line| line.starts_with("HTTP"));
    assert_eq!(statuses.next().unwrap(), "HTTP/1.1 100 Continue");
    ana.command(json!({ "type": "handOver", "member": 2 })).unwrap();
    tcp.write_all(SHEET.as_bytes()).unwrap();
    assert_eq!(statuses.next().unwrap(), "HTTP/1.1 403 Forbidden");
}
