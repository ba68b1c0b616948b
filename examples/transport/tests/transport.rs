//! Plays through the program, over real sockets.

use std::process::Command;

use serde_json::json;
use shindig_driver::{Driver, Error};
use shindig_harness::Process;

fn start() -> (Process, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_transport"));
    let (program, address) = Process::serve(command.arg("127.0.0.1:0")).unwrap();
    (program, format!("ws://{address}"))
}

#[test]
fn two_players_finish_a_match_through_a_reconnect() {
    let (_program, address) = start();
    let url = format!("{address}/KQ7M2X");
    let mut ana = Driver::join(&url, json!({ "name": "Ana" })).unwrap();
    let mut bo = Driver::join(&url, json!({ "name": "Bo" })).unwrap();
    ana.command(json!({ "type": "pickGame", "game": "nim" })).unwrap();
    ana.command(json!({ "type": "start" })).unwrap();
    ana.command(json!({ "type": "skip" })).unwrap();
    ana.wait_until(|ana| ana.room()["phase"] == "PLAYING").unwrap();

    assert!(matches!(bo.send(1), Err(Error::Refused(why)) if why.code == "NOT_YOUR_TURN"));
    ana.send(2).unwrap();
    bo.reconnect(&url).unwrap();
    bo.wait_until(|bo| *bo.view() == json!({ "sticks": 8, "turn": 1 })).unwrap();
    bo.send(3).unwrap();
    ana.send(1).unwrap();
    bo.send(1).unwrap();
    ana.send(3).unwrap();

    bo.wait_until(|bo| bo.room()["phase"] == "ROUND_RESULTS").unwrap();
    let members = bo.room()["members"].as_array().unwrap();
    let wins = Vec::from_iter(members.iter().map(|member| (&member["name"], &member["wins"])));
    assert_eq!(json!(wins), json!([["Ana", 1], ["Bo", 0]]));
}

#[test]
fn a_visitor_with_a_bad_code_is_told_why() {
    let (_program, address) = start();
    let visit = Driver::join(format!("{address}/nonsense!"), json!({ "name": "Ana" }));
    assert!(matches!(visit, Err(Error::Closed(why)) if why.code == "INVALID_CODE"));
}
