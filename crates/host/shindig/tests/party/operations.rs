//! What an operator sees of a server, and how it protects its running rooms.

use std::io::{BufRead, BufReader};
use std::num::NonZero;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};
use shindig_core::Registry;
use shindig_harness::{Options, Process, Server, TIMEOUT, eventually, shindig};
use shindig_lobby::Party;
use shindig_server::Config;

use crate::client::Member;
use crate::history::end_match;
use crate::seats::in_a_match;

#[test]
fn metrics_are_served_only_on_an_address_of_their_own() {
    let server =
        Server::start_with(Options { args: &["--metrics", "127.0.0.1:0"], ..Options::default() });
    assert_eq!(server.request("GET", "/metrics", &[], b"").status, 404);
    let url = format!("http://{}/metrics", server.next_address());
    let mut members = in_a_match(&server, "pixel-pushers");
    members[0].wait("a frame", |ana| ana.frames > 2);
    members[1].command(json!({ "type": "endMatch" })).unwrap_err();
    end_match(&mut members[0]);
    Member::new(&server, "BBBBBB", json!({ "name": "Di" })).connect().unwrap_err();
    server.request("POST", "/api/rooms", &[("origin", "http://elsewhere.test")], b"");

    let text = ureq::get(url)
        .config()
        .proxy(None)
        .build()
        .call()
        .unwrap()
        .into_body()
        .read_to_string()
        .unwrap();
    let value = |name: &str| -> f64 {
        let line = text.lines().find_map(|line| line.strip_prefix(&format!("shindig_{name} ")));
        line.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
    };
    for (name, expected) in [
        ("rooms", 1.0),
        ("connections", 3.0),
        ("results_total", 1.0),
        ("commit_failures_total", 0.0),
        (r#"message_refusals_total{code="NOT_HOST"}"#, 1.0),
        (r#"request_refusals_total{code="ROOM_NOT_FOUND"}"#, 1.0),
        (r#"request_refusals_total{code="WRONG_ORIGIN"}"#, 1.0),
    ] {
        assert_eq!(value(name), expected, "{name}");
    }
    assert!(value("tick_lateness_seconds_count") > 0.0 && value("commit_seconds_count") > 0.0);
    assert!(value("storage_queue_bytes") < 1e6 && !text.contains(&members[0].code));
}

#[test]
fn the_log_can_be_json() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("a \"quoted\" name.db");
    let mut command = shindig();
    command.args(["serve", "--listen", "127.0.0.1:0"]).env("SHINDIG_DATABASE", &database);
    command.env("SHINDIG_LOG_FORMAT", "json").stdout(Stdio::null()).stderr(Stdio::piped());
    let mut server = Process::spawn(&mut command);
    let line = BufReader::new(server.child.stderr.take().unwrap()).lines().next();
    let line: Value = line.unwrap().unwrap().parse().unwrap();
    assert_eq!([&line["level"], &line["message"]], ["INFO", "opened"]);
    assert_eq!(line["database"], database.to_str().unwrap());
}

#[test]
fn the_log_quotes_no_password_from_a_database_url() {
    let hangs_up = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = hangs_up.local_addr().unwrap();
    std::thread::spawn(move || hangs_up.incoming().for_each(drop));
    for (url, complaint) in [
        (format!("postgres://ana:hunter2@{address}/party"), "cannot use"),
        (format!("postgres://ana@{address}/party?sslpassword=hunter2"), "cannot be honoured"),
    ] {
        let mut command = shindig();
        command.args(["serve", "--listen", "127.0.0.1:0", "--log-level", "debug"]);
        let output = command.args(["--database", &url]).output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(log.contains(complaint) && !log.contains("hunter2"), "{log}");
    }
}

#[test]
fn a_server_with_its_most_rooms_refuses_another() {
    let server =
        Server::start_with(Options { env: &[("SHINDIG_MAX_ROOMS", "1")], ..Options::default() });
    let code = server.create_room();
    let refusal =
        || Some(server.request("POST", "/api/rooms", &[], b"")).filter(|it| it.status == 503);
    assert_eq!(eventually("a refusal", refusal).json()["code"], "SERVER_FULL");
    Member::join(&server, &code, "Ana");
}

#[tokio::test]
async fn a_busy_shard_takes_no_new_room_until_it_has_rested() {
    let config = Config { shards: NonZero::<usize>::MIN, busiest: 0.2, ..Config::default() };
    let server = shindig_server::Server::start(Registry::new(), config).await.unwrap();
    let code = server.create_party().await.unwrap();
    let began = std::time::Instant::now();
    let toil = |_: &mut Party, _| std::thread::sleep(Duration::from_millis(200));
    let refusal = loop {
        assert!(began.elapsed() < TIMEOUT, "it never refused");
        server.with_room(code, toil).await.unwrap();
        if let Err(refusal) = server.create_party().await {
            break refusal;
        }
    };
    assert_eq!(refusal.code, "SERVER_FULL");
    while server.create_party().await.is_err() {
        assert!(began.elapsed() < TIMEOUT, "it never recovered");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

pub fn metric(url: &str, name: &str) -> f64 {
    let reply = ureq::get(url).config().proxy(None).build().call().unwrap();
    let text = reply.into_body().read_to_string().unwrap();
    let line = text.lines().find_map(|line| line.strip_prefix(&format!("shindig_{name} ")));
    line.unwrap().parse().unwrap()
}
