//! Giving a room its own content.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::client::Member;
use crate::process::{Options, PATIENCE, Reply, Server, shindig};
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
    tcp.set_read_timeout(Some(PATIENCE)).unwrap();
    let (code, cookie, length) = (&ana.code, &ana.cookie, SHEET.len());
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
