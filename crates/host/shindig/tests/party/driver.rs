//! `shindig-driver` against the real server.

use std::time::Duration;

use serde_json::json;
use shindig_core::ErrorCode;
use shindig_driver::{Driver, Endpoint, Error, Event};
use shindig_harness::Server;

fn new_room(server: &Server) -> String {
    // The name may have an address on which the server does not listen.
    let port = server.address.port();
    format!("ws://localhost:{port}/api/rooms/{}/socket", server.create_room())
}

#[test]
fn a_driver_comes_back_by_itself_as_the_same_member_and_its_command_applies_once() {
    let mut server = Server::start();
    let mut ana = Driver::join(new_room(&server), json!({ "name": "Ana" })).unwrap();
    ana.command(json!({ "type": "lock", "locked": true })).unwrap();
    let you = ana.you()["member"].clone();
    server.restart();
    ana.command(json!({ "type": "chat", "text": "still me" })).unwrap();
    assert_eq!(ana.you()["member"], you);
    assert_eq!(ana.room()["chat"].to_string().matches("still me").count(), 1);

    let events = std::iter::from_fn(|| ana.next_event(Duration::ZERO).unwrap());
    assert_eq!(events.filter(|event| matches!(event, Event::Online(_))).count(), 2);
}

#[test]
fn a_driver_says_why_a_call_failed() {
    let server = Server::start();
    let url = new_room(&server);
    let name = || json!({ "name": "Ana" });
    let code = |error: Option<Error>| error.unwrap().rejection().unwrap().code.clone();
    assert_eq!(code(Driver::join(&url, json!({})).err()), "NAME_NEEDED");
    assert_eq!(code(Driver::join(server.url(""), name()).err()), ErrorCode::InvalidRequest);
    let headers = vec![("origin".into(), "null".into())];
    let foreign = Endpoint { headers, ..Endpoint::from(&url) };
    assert!(matches!(Driver::join(foreign, name()), Err(Error::Closed(_))));

    let mut older = Driver::join(&url, name()).unwrap();
    assert_eq!(code(older.command("nonsense").err()), ErrorCode::InvalidCommand);
    let mut newer = Driver::join(older.endpoint.clone(), name()).unwrap();
    assert_eq!(code(older.wait_until(|_| false).err()), ErrorCode::Replaced);
    newer.timeout = Duration::from_millis(10);
    assert!(matches!(newer.wait_until(|_| false), Err(Error::TimedOut(_))));
}
