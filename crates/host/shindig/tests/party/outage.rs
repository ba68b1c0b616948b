//! Play goes on while the database is gone or full. SHINDIG_TEST_OUTAGE_SECONDS says for how long.

use std::time::{Duration, Instant};

use serde_json::json;
use shindig_harness::{Options, Proxy, Scratch, Server};

use crate::client::Member;
use crate::history::{get, replay};
use crate::seats::party;

/// Plays match after match with storage switched off, then checks that all of them were kept.
fn play_through(mut server: Server, switch: impl Fn(&Server, bool)) {
    let seconds = std::env::var("SHINDIG_TEST_OUTAGE_SECONDS").map_or(3, |it| it.parse().unwrap());
    let mut members = party(&server);
    // The lava comes slowly, so that it is the host who ends each match.
    members[0].start_match("scroll-soul", json!({ "baseScrollSpeed": 0.5, "maxScrollSpeed": 1.5 }));
    switch(&server, false);
    let began = Instant::now();
    let mut ids = Vec::new();
    while ids.len() < 2 || began.elapsed() < Duration::from_secs(seconds) {
        let frames = members[0].frames;
        members[0].wait("the match move", |host| host.frames > frames + 15);
        for member in &mut members {
            member.steer(json!({ "type": "SC_MOVE", "dx": 1, "jump": true }));
            member.sync();
        }
        // No command is acknowledged now, so the host goes by what the room shows.
        let host = &mut members[0];
        let mut command = |kind: &str, phases: &[&str]| {
            host.send("command", json!({ "type": kind }));
            host.wait(kind, |host| phases.iter().any(|phase| host.room["phase"] == *phase));
        };
        command("endMatch", &["ROUND_RESULTS"]);
        command("start", &["INSTRUCTIONS"]);
        command("skip", &["COUNTDOWN", "PLAYING"]);
        command("skip", &["PLAYING"]);
        assert_eq!(host.sync().room["last"]["stored"], false);
        ids.push(host.room["last"]["id"].as_str().unwrap().to_owned());
    }
    // The last match must not end, however long storage takes to come back.
    let last_seq = members[0].send("command", json!({ "type": "pause", "paused": true }));
    let late = Member::join(&server, &members[0].code, "Di");
    assert_eq!(late.room["last"]["stored"], false);

    switch(&server, true);
    let host = &mut members[0];
    host.wait("the results recorded", |host| host.room["last"]["stored"] == true);
    host.answer(last_seq).unwrap();
    server.restart();
    assert_eq!(get(&server, &host.cookie, "matches").json()["total"], ids.len());
    for id in &ids {
        let log = get(&server, &host.cookie, &format!("matches/{id}")).json()["log"].take();
        let journal = get(&server, &host.cookie, &format!("matches/{id}/journal")).text;
        assert_eq!(replay(&journal).unwrap(), log["finalResults"]);
    }
    eprintln!("{} matches were played in {seconds} s without storage", ids.len());
}

/// A limit on the size of the server's files stands in for the disk.
#[cfg(target_os = "linux")]
fn switch_the_disk(server: &Server, has_room: bool) {
    let limit = Some((if has_room { rlimit::INFINITY } else { 0 }, rlimit::INFINITY));
    rlimit::prlimit(server.pid() as i32, rlimit::Resource::FSIZE, limit, None).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn results_outlast_a_full_disk() {
    play_through(Server::start(), switch_the_disk);
}

/// As a standby does that was behind when it was promoted.
#[test]
#[cfg(target_os = "linux")]
fn a_room_is_stored_whole_again_when_storage_comes_back_without_its_last_commits() {
    use shindig_harness::{eventually, execute};

    use crate::operations::metric;

    let env = &[("SHINDIG_METRICS", "127.0.0.1:0")];
    let mut server = Server::start_with(Options { env, ..Options::default() });
    let [mut ana, _bo, _cy] = party(&server);
    let chat = |text: &str| json!({ "type": "chat", "text": text });
    // After a restart's snapshot, a short line is sure to be stored as an edit.
    server.restart();
    let metrics = format!("http://{}/metrics", server.next_address());
    ana.connect().unwrap();
    for text in ["first", "before"] {
        ana.command(chat(text)).unwrap();
    }
    execute(&server.database, "PRAGMA busy_timeout = 10000; DELETE FROM shindig_room_edits");
    switch_the_disk(&server, false);
    let held_up = ana.send("command", chat("during"));
    eventually("a retry", || (metric(&metrics, "commit_failures_total") > 1.0).then_some(()));
    switch_the_disk(&server, true);
    ana.answer(held_up).unwrap();
    ana.command(chat("after")).unwrap();
    server.restart();
    ana.connect().unwrap();
    let said = ana.room["chat"].to_string();
    assert!(["before", "during", "after"].iter().all(|text| said.contains(text)), "{said}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn results_outlast_the_loss_of_postgres() {
    let scratch = Scratch::postgres();
    let proxy = Proxy::to(&scratch.database);
    let server = Server::start_with(Options { database: Some(&proxy.url), ..Options::default() });
    play_through(server, |_, is_up| proxy.switch(is_up));
}
