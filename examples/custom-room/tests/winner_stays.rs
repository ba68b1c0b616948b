//! The room in a real server process, which is then killed.

use std::process::Command;

use serde_json::{Value, json};
use shindig_driver::Driver;
use shindig_harness::{Scratch, Server};

fn serve() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_winner-stays"));
    command.arg("serve");
    command
}

fn socket(server: &Server, code: &str) -> String {
    format!("ws://{}/api/rooms/{code}/socket", server.address)
}

/// A room's code, and Ana, Bo and Cy in it. Bo is one move from losing.
fn half_played(server: &Server) -> (String, [Driver; 3]) {
    let opened = server.request("POST", "/api/kinds/winner-stays/rooms", &[], b"").json();
    let code = opened["code"].as_str().unwrap().to_owned();
    let join = |name| Driver::join(socket(server, &code), json!({ "name": name })).unwrap();
    let mut people = ["Ana", "Bo", "Cy"].map(join);
    for (turn, cell) in [0, 3, 1, 4].into_iter().enumerate() {
        play(&mut people[turn % 2], cell);
    }
    (code, people)
}

fn play(person: &mut Driver, cell: usize) {
    person.wait_until(|client| !client.view().is_null()).unwrap();
    person.send(cell).unwrap();
}

fn match_id(person: &Driver) -> Value {
    person.room()["match"]["id"].clone()
}

/// Everyone comes back through `server`, and finds the match as it was. Ana then wins it.
fn return_and_finish(server: &Server, code: &str, mut people: [Driver; 3]) -> [Driver; 3] {
    let id = match_id(&people[0]);
    for person in &mut people {
        person.reconnect(socket(server, code)).unwrap();
        assert_eq!(match_id(person), id);
        assert_eq!(person.room()["queue"], json!(["Ana", "Bo", "Cy"]));
        assert_eq!(person.view()["cells"], json!([0, 0, null, 1, 1, null, null, null, null]));
    }
    let [ana, _, cy] = &mut people;
    assert_eq!(cy.send(2).unwrap_err().rejection().unwrap().code, "NOT_PLAYING");
    play(ana, 2);
    assert_eq!(ana.room()["queue"], json!(["Ana", "Cy", "Bo"]));

    let history = server.request("GET", "/api/matches", &[("cookie", &ana.endpoint.cookie)], b"");
    let stored = &history.json()["matches"][0];
    assert_eq!([&stored["id"], &stored["winners"]], [&id, &json!([0])], "{history:?}");
    people
}

#[test]
fn the_room_and_its_match_come_back_after_a_kill() {
    let mut server = Server::run(serve(), None);
    let (code, people) = half_played(&server);
    server.restart();
    let [ana, _, mut cy] = return_and_finish(&server, &code, people);

    // The next match starts by itself, and can be skipped once it waits for someone.
    let first = match_id(&cy);
    cy.wait_until(|client| client.room()["match"]["id"] != first).unwrap();
    let skip = json!({ "type": "skip" });
    assert_eq!(cy.command(&skip).unwrap_err().rejection().unwrap().code, "WRONG_PHASE");
    drop(ana);
    cy.wait_until(|client| !client.room()["match"]["clock"]["pausedAt"].is_null()).unwrap();
    cy.command(&skip).unwrap();
    assert_eq!(cy.room()["queue"][0], "Cy", "those who have gone lose their places");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn another_node_takes_over_the_room_on_postgres() {
    let scratch = Scratch::postgres();
    let [mut owner, heir] = [(); 2].map(|()| Server::run(serve(), Some(&scratch.database)));
    let (code, people) = half_played(&owner);
    owner.kill();
    return_and_finish(&heir, &code, people);
}
