//! SQLite files that are cut short, emptied, deleted or replaced.

use std::fs;

use serde_json::json;
use shindig_core::Millis;
use shindig_harness::{Options, Scratch, Server, eventually, refusal_to_serve};
use shindig_server::Clock;
use shindig_store::{Pruned, Retention, Store};

use crate::admin::{assert_refused, run};
use crate::history::{end_match, get};
use crate::seats::{in_a_match, party};

#[track_caller]
fn assert_not_served(database: &str, why: &str) {
    let complaint = refusal_to_serve(database);
    assert!(complaint.contains(why), "{complaint}");
}

#[test]
fn a_backup_that_is_cut_short_is_refused_and_nothing_is_touched() {
    let server = Server::start();
    let backup = Scratch::sqlite();
    let [mut ana, _bo, _cy] = in_a_match(&server, "ranking-file");
    end_match(&mut ana);
    run(&server.database, &["admin", "backup", &backup.database]).unwrap();
    let whole = fs::read(&backup.database).unwrap();
    let new = Scratch::sqlite();
    let used = Scratch::sqlite();
    fs::write(&used.database, &whole).unwrap();
    for cut in [100, 1000, 1, 4095, 4096, 4097, whole.len() - 600, whole.len() - 1] {
        let short = Scratch::sqlite();
        let bytes = &whole[..whole.len() - cut];
        fs::write(&short.database, bytes).unwrap();
        for target in [&new.database, &used.database] {
            assert_refused(target, &["admin", "restore", &short.database, "--replace"], "damaged");
        }
        assert_not_served(&short.database, "damaged");
        assert!(fs::read(&short.database).unwrap() == bytes, "{cut}: it was changed");
        assert!(fs::read(&used.database).unwrap() == whole, "{cut}: the target was changed");
        assert!(!fs::exists(&new.database).unwrap(), "{cut}: the target was made");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_unless_its_log_has_the_rest() {
    let mut server = Server::start();
    assert!(server.terminate().success());
    server.restart();
    let [mut ana, _bo, _cy] = party(&server);
    ana.command(json!({ "type": "chat", "text": "Only in the log" })).unwrap();
    server.kill();
    let whole = fs::read(&server.database).unwrap();
    // The last page has the room's edits, and so is in the log.
    fs::write(&server.database, &whole[..whole.len() - 4096 - 100]).unwrap();
    assert_not_served(&server.database, "damaged");

    // As when a crash interrupts the moving of new pages from the log into the file.
    let mut server = Server::start();
    let [mut ana, _bo, _cy] = party(&server);
    server.kill();
    let mut grown = fs::read(&server.database).unwrap();
    grown.extend([0; 100]);
    fs::write(&server.database, grown).unwrap();
    server.restart();
    ana.connect().unwrap();
}

#[test]
fn a_log_without_its_file_is_refused_and_both_are_untouched() {
    let mut server = Server::start();
    let [mut ana, _bo, _cy] = party(&server);
    server.kill();
    let file = server.database.clone();
    let log = format!("{}-wal", server.database);
    let whole = fs::read(&file).unwrap();
    let logged = fs::read(&log).unwrap();
    for remains in [Some(&whole[..0]), Some(&whole[..1]), None] {
        remains.map_or_else(|| fs::remove_file(&file), |bytes| fs::write(&file, bytes)).unwrap();
        assert_not_served(&file, "its log");
        assert_refused(&file, &["admin", "duel", "issue"], "its log");
        assert_eq!(fs::read(&file).ok().as_deref(), remains);
        assert!(fs::read(&log).unwrap() == logged, "the log was changed");
    }
    fs::write(&file, whole).unwrap();
    server.restart();
    ana.connect().unwrap();
}

#[test]
#[cfg(unix)]
fn a_file_that_is_deleted_or_replaced_is_an_outage_until_it_is_back() {
    for (suffix, is_replaced) in [("", false), ("", true), ("-wal", false)] {
        let mut server = Server::start();
        let [mut ana, _bo, _cy] = in_a_match(&server, "ranking-file");
        let file = format!("{}{suffix}", server.database);
        let aside = format!("{file}.aside");
        fs::rename(&file, &aside).unwrap();
        if is_replaced {
            fs::copy(&aside, &file).unwrap();
        }
        let seq = ana.send("command", json!({ "type": "endMatch" }));
        ana.wait("the end", |me| me.room["phase"] == "ROUND_RESULTS");
        std::thread::sleep(std::time::Duration::from_millis(500));
        assert_eq!(ana.sync().room["last"]["stored"], false, "{file}");

        fs::rename(&aside, &file).unwrap();
        ana.answer(seq).unwrap();
        server.restart();
        assert_eq!(get(&server, &ana.cookie, "matches").json()["total"], 1);
    }
}

#[test]
#[cfg(unix)]
fn the_log_says_that_the_file_was_deleted() {
    let scratch = Scratch::sqlite();
    let errors = std::path::Path::new(&scratch.database).with_file_name("errors");
    let options = Options { database: Some(&scratch.database), ..Options::default() };
    let server = Server::start_logging_to(fs::File::create(&errors).unwrap(), options);
    fs::remove_file(&scratch.database).unwrap();
    let rooms = server.url("/api/rooms");
    let http = ureq::Agent::config_builder().proxy(None).build().new_agent();
    std::thread::spawn(move || http.post(rooms).send_empty());
    eventually("a line in the log", || fs::read_to_string(&errors).unwrap().find("was deleted"));
}

/// The store finds what a room needs in its stored state, so this uses a real one.
#[test]
fn pruning_keeps_a_rooms_match_and_pack_and_deletes_a_replaced_pack() {
    let mut server = Server::start();
    let [mut ana, _bo, _cy] = party(&server);
    let path = format!("/api/rooms/{}/packs/ranking-file", ana.code);
    for sheet in ["Name,Items\nPets,a;b;c;d;e\n", "Name,Items\nSnacks,a;b;c;d;e\n"] {
        let reply = server.request("PUT", &path, &[("cookie", &ana.cookie)], sheet.as_bytes());
        assert_eq!(reply.status, 200);
    }
    ana.start_match("identity-crisis", json!({}));
    assert!(server.terminate().success());
    let pruned = tokio::runtime::Runtime::new().unwrap().block_on(async {
        let store = Store::open(&server.database.parse().unwrap()).await.unwrap();
        let tomorrow = Clock::start().now() + Millis::seconds(24 * 60 * 60);
        let pruned = store.prune(tomorrow, &Retention::default()).await.unwrap();
        store.close().await;
        pruned
    });
    assert_eq!(pruned, Pruned { packs: 1, ..Pruned::default() });

    server.restart();
    ana.connect().unwrap();
    let path = format!("matches/{}", end_match(&mut ana));
    assert_eq!(get(&server, &ana.cookie, &path).json()["journal"], "complete");
}
