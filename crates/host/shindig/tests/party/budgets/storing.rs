//! Rooms, packs and matches.

use std::net::SocketAddr;

use serde_json::json;
use shindig_core::{Registry, Rejection};
use shindig_harness::{eventually, execute};
use shindig_server::{AddressLimits, Config};

use super::*;
use crate::history::{end_match, get};

/// Starts a match and ends it, without waiting between the steps.
fn flick_through_a_match(host: &mut Member) -> Result<(), Rejection> {
    let steps = ["start", "skip", "skip", "endMatch"];
    let sent = steps.map(|step| host.send("command", json!({ "type": step })));
    let answers = sent.map(|seq| host.answer(seq));
    answers.into_iter().collect()
}

#[test]
fn an_address_that_loops_matches_is_stopped_and_others_are_not() {
    let server = behind_a_proxy(&[]);
    // Each socket may send 15 matches' commands at once.
    let mut refusals = (0..40).flat_map(|_| {
        let mut host = RUDE.host(&server);
        host.command(json!({ "type": "pickGame", "game": "ranking-file" })).unwrap();
        (0..12).find_map(|_| flick_through_a_match(&mut host).err())
    });
    assert_eq!(refusals.next().expect("it is refused").code, "RATE_LIMITED");
    POLITE.host(&server).start_match("ranking-file", json!({}));
}

#[test]
fn an_address_that_has_stored_its_share_begins_nothing_more_and_keeps_what_it_has() {
    let server = behind_a_proxy(&[("SHINDIG_MAX_DISK_MB", "20")]);
    let mut host = RUDE.host(&server);
    let pack = pack_of_long_ids(300);
    assert_eq!(RUDE.upload(&server, &host, &pack).status, 200);
    assert_refused(&RUDE.upload(&server, &host, &pack), 429, "RATE_LIMITED");

    host.command(json!({ "type": "pickGame", "game": "identity-crisis" })).unwrap();
    let played = (0..12).take_while(|_| flick_through_a_match(&mut host).is_ok()).count();
    assert_eq!(host.command(json!({ "type": "start" })).unwrap_err().code, "RATE_LIMITED");
    assert!(played > 0 && get(&server, &host.cookie, "matches").json()["total"] == played);

    let mut other = POLITE.host(&server);
    assert_eq!(POLITE.upload(&server, &other, &pack).status, 200);
    other.start_match("identity-crisis", json!({}));
}

/// Waits long enough to keep a loop within every rate.
fn pause(member: &mut Member) {
    std::thread::sleep(std::time::Duration::from_millis(500));
    member.sync();
}

#[test]
fn at_the_disks_budget_nothing_new_begins_but_running_matches_are_stored() {
    let server = behind_a_proxy(&[("SHINDIG_MAX_DISK_MB", "20")]);
    let mut host = POLITE.host(&server);
    host.start_match("ranking-file", json!({}));
    let run = |sql| execute(&server.database, &format!("PRAGMA busy_timeout = 10000; {sql}"));
    run("CREATE TABLE ballast AS SELECT zeroblob(20000000)");
    let refusal = eventually("a refusal", || {
        pause(&mut host);
        Some(POLITE.open_room(&server)).filter(|reply| reply.status != 200)
    });
    assert_refused(&refusal, 503, "SERVER_FULL");

    end_match(&mut host);
    assert_eq!(host.command(json!({ "type": "start" })).unwrap_err().code, "SERVER_FULL");
    run("DROP TABLE ballast");
    eventually("room again", || {
        pause(&mut host);
        host.command(json!({ "type": "start" })).ok()
    });
}

#[test]
fn packs_count_by_their_weight_in_memory_until_they_are_let_go() {
    let server = behind_a_proxy(&[("SHINDIG_MAX_MEMORY_MIB", "32")]);
    let pack = pack_of_aliases(500);
    let [mut first, second] = [(); 2].map(|()| RUDE.host(&server));
    assert_eq!(RUDE.upload(&server, &first, &pack).status, 200);
    assert_refused(&RUDE.upload(&server, &second, &pack), 429, "RATE_LIMITED");

    let addresses = (2..20).map(|number| format!("192.0.2.{number}"));
    let mut others = addresses.map(|address| {
        let network = Network(&address);
        first.sync();
        network.upload(&server, &network.host(&server), &pack)
    });
    assert_eq!(others.next().unwrap().status, 200);
    assert_refused(&others.find(|reply| reply.status != 200).unwrap(), 503, "SERVER_FULL");

    first.command(json!({ "type": "pickGame", "game": "identity-crisis" })).unwrap();
    first.command(json!({ "type": "resetPack" })).unwrap();
    assert_eq!(RUDE.upload(&server, &first, &pack).status, 200);
}

#[test]
fn a_restored_room_counts_against_whoever_comes_back_to_it() {
    let mut server = behind_a_proxy(&[("SHINDIG_MAX_DISK_MB", "5")]);
    let mut host = RUDE.host(&server);
    host.command(json!({ "type": "pickGame", "game": "ranking-file" })).unwrap();
    server.restart();
    host.connect().unwrap();
    let refusal = (0..12).find_map(|_| flick_through_a_match(&mut host).err());
    assert_eq!(refusal.expect("it is refused").code, "RATE_LIMITED");
}

#[test]
fn a_restart_gives_an_address_no_second_share_of_memory() {
    let mut server = behind_a_proxy(&[("SHINDIG_MAX_MEMORY_MIB", "32")]);
    let pack = pack_of_aliases(500);
    let mut first = RUDE.host(&server);
    assert_eq!(RUDE.upload(&server, &first, &pack).status, 200);
    assert!(server.terminate().success());
    server.restart();
    let second = RUDE.host(&server);
    assert_eq!(RUDE.upload(&server, &second, &pack).status, 200);
    assert_eq!(first.connect().unwrap_err().code, "FLOODING");
    first.forwarded_for = Some(POLITE.0.into());
    first.connect().unwrap();
}

/// Adds 130 kB to the journal, which keeps an input as it was spelled.
fn fill_the_journal(player: &mut Member) {
    for dx in [0, 1].repeat(250) {
        player.steer(format!(r#"{{"type":"PP_MOVE","dx":{dx},"dy":0{:200}}}"#, ""));
    }
    player.sync();
}

#[test]
fn past_its_share_of_journals_an_address_plays_on_and_loses_only_its_own_replays() {
    let server = behind_a_proxy(&[("SHINDIG_MAX_DISK_MB", "2")]);
    let journal_status = |network: Network, players: usize| {
        let mut host = network.host(&server);
        let mut others =
            Vec::from_iter((0..players).map(|_| Member::join(&server, &host.code, "Bo")));
        host.start_match("pixel-pushers", json!({}));
        others.iter_mut().for_each(fill_the_journal);
        let id = end_match(&mut host);
        get(&server, &host.cookie, &format!("matches/{id}")).json()["journal"].take()
    };
    assert_eq!(journal_status(RUDE, 5), "incomplete");
    assert_eq!(journal_status(POLITE, 1), "complete");
}

#[test]
fn past_its_share_of_journals_an_address_loses_nothing_in_a_crash() {
    let mut server = behind_a_proxy(&[("SHINDIG_MAX_DISK_MB", "2")]);
    let mut host = RUDE.host(&server);
    let mut others = [(); 5].map(|()| Member::join(&server, &host.code, "Bo"));
    host.start_match("pixel-pushers", json!({}));
    others.iter_mut().for_each(fill_the_journal);
    host.steer(json!({ "type": "PP_MOVE", "dx": 1, "dy": 0 }));
    host.command(json!({ "type": "chat", "text": "kept" })).unwrap();
    server.restart();
    host.connect().unwrap();
    assert_eq!(host.room["phase"], "PLAYING");
    assert!(host.room["chat"].to_string().contains("kept"));
    let id = end_match(&mut host);
    assert_eq!(
        get(&server, &host.cookie, &format!("matches/{id}")).json()["journal"],
        "incomplete"
    );
}

/// How many rooms an embedder's server opens for a caller, of 200 asked for.
fn rooms_opened(config: Config, has_addresses: bool) -> usize {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let url = runtime.block_on(async {
        let router = shindig_server::Server::start(Registry::new(), config).await.unwrap().router();
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/api/rooms", listener.local_addr().unwrap());
        if has_addresses {
            let service = router.into_make_service_with_connect_info::<SocketAddr>();
            tokio::spawn(axum::serve(listener, service).into_future());
        } else {
            tokio::spawn(axum::serve(listener, router).into_future());
        }
        url
    });
    let open = || ureq::post(&url).config().proxy(None).build().send_empty();
    let is_refused = |_: &usize| matches!(open(), Err(ureq::Error::StatusCode(429)));
    (0..200).find(is_refused).unwrap_or(200)
}

#[test]
fn an_address_holds_only_so_many_rooms() {
    let address_limits = Some(AddressLimits { rooms: 7, ..AddressLimits::default() });
    assert_eq!(rooms_opened(Config { address_limits, ..Config::default() }, true), 7);
}

#[test]
fn callers_with_no_address_share_the_limits_of_one() {
    assert!((120..200).contains(&rooms_opened(Config::default(), false)));
}
