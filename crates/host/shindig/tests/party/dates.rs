//! The system's clock jumps under a running server, as when a laptop sleeps.

use std::process::Command;

use serde_json::{Value, json};
use shindig_harness::{Options, Server, eventually};
use shindig_server::Clock;
use tempfile::TempDir;

use crate::seats::party;
use crate::shared_room::visitor::{Visitor, scores};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// A server whose date can be moved, while its monotonic clock goes on as before.
struct DatedServer {
    server: Server,
    folder: TempDir,
}

impl DatedServer {
    fn start() -> Self {
        let ask = ["-m", "-f", "+0", "printenv", "LD_PRELOAD"];
        let library = Command::new("faketime").args(ask).output().expect("faketime is installed");
        let library = String::from_utf8(library.stdout).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("offset");
        std::fs::write(&file, "+0").unwrap();
        let env = &[
            ("LD_PRELOAD", library.trim()),
            ("FAKETIME_TIMESTAMP_FILE", file.to_str().unwrap()),
            ("FAKETIME_NO_CACHE", "1"),
            ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
        ];
        Self { server: Server::start_with(Options { env, ..Options::default() }), folder }
    }

    fn go_to_day(&self, day: i64) {
        let draft = self.folder.path().join("draft");
        std::fs::write(&draft, format!("{day:+}d")).unwrap();
        std::fs::rename(draft, self.folder.path().join("offset")).unwrap();
    }
}

/// How many days from today a date is, to the nearest.
fn day_of(date: &Value) -> i64 {
    let today = Clock::start().date().0 as i64;
    (date.as_i64().unwrap() - today + DAY_MS / 2).div_euclid(DAY_MS)
}

#[test]
#[ignore = "needs faketime"]
fn with_faketime_results_and_weeks_follow_the_date_and_rooms_do_not_notice() {
    let dated = DatedServer::start();
    let server = &dated.server;
    let [mut ana, _bo, _cy] = party(server);
    let cookie = ana.cookie.clone();
    let get = |path: &str| server.request("GET", path, &[("cookie", &cookie)], b"").json();
    let this_week = || get("/api/leaderboard?period=week")["rows"].take();
    for day in [8, -8] {
        ana.start_match("scroll-soul", json!({ "baseScrollSpeed": 2 }));
        dated.go_to_day(day);
        assert_eq!(this_week(), json!([]));
        assert_eq!(ana.sync().room["phase"], "PLAYING");
        // Nobody climbs, so it soon runs to its own end.
        let id = ana.room["match"]["id"].clone();
        ana.wait("the result", |ana| {
            ana.room["last"]["id"] == id && ana.room["last"]["stored"] == true
        });
        let listed = get("/api/matches")["matches"].take();
        let result = listed.as_array().unwrap().iter().find(|one| one["id"] == id).unwrap();
        assert_eq!(day_of(&result["finishedAt"]), day);
        assert_ne!(this_week(), json!([]));
    }
}

#[test]
#[ignore = "needs faketime"]
fn with_faketime_the_shared_room_follows_the_date_both_ways() {
    let dated = DatedServer::start();
    let mut ana = Visitor::join(&dated.server.url(""));
    let mut socket = ana.connect();
    let mut version = socket.snapshot(|_| true)["version"].as_u64();
    for (day, score) in [(8, 1), (0, 2)] {
        dated.go_to_day(day);
        if day == 0 {
            socket.send(json!({"type": "heartbeat"}));
            socket.wait_until_closed();
        }
        eventually("the room to open", || {
            (ana.ask_for_session("powder-day").0 == 200).then_some(())
        });
        ana.renew();
        assert_eq!(ana.finish(&ana.start(&day.to_string()), score).0, 200);
        socket = ana.connect();
        let shown = socket.snapshot(|snapshot| scores(snapshot) == [score]);
        assert_eq!(day_of(&shown["serverTimeMs"]), day);
        assert!(shown["version"].as_u64() > version);
        version = shown["version"].as_u64();
    }
}
