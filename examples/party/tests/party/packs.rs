//! Giving a room its own content.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::client::Member;
use crate::process::{PATIENCE, Reply, Server};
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
