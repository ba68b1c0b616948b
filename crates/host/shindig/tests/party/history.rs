//! The history endpoints, and who may read what.

use serde_json::{Value, json};
use shindig_harness::{Options, Reply, Server, shindig};

use crate::client::{Member, new_cookie};
use crate::seats::{in_a_match, party};

pub fn get(server: &Server, cookie: &str, path: &str) -> Reply {
    server.request("GET", &format!("/api/{path}"), &[("cookie", cookie)], b"")
}

/// Has the host end the match, waits until it is recorded, and gives its id.
pub fn end_match(host: &mut Member) -> String {
    host.command(json!({ "type": "endMatch" })).unwrap();
    host.wait("the result recorded", |host| host.room["last"]["stored"] == true);
    host.room["last"]["id"].as_str().unwrap().into()
}

/// What `shindig replay` makes of a journal: its results, or its complaint.
pub fn replay(journal: &str) -> Result<Value, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, journal).unwrap();
    let output = shindig().args(["replay", "--json"]).arg(file.path()).output().unwrap();
    if !output.status.success() {
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    let last: Value =
        String::from_utf8(output.stdout).unwrap().lines().last().unwrap().parse().unwrap();
    Ok(last["results"].clone())
}

#[test]
fn a_match_opens_once_it_has_ended_and_only_to_those_who_played() {
    for database in [None, Some("memory")] {
        let server = Server::start_with(Options { database, ..Options::default() });
        let [mut ana, bo, _cy] = in_a_match(&server, "ranking-file");
        let mut watcher =
            Member::new(&server, &ana.code, json!({ "name": "Di", "role": "audience" }));
        watcher.connect().unwrap();
        let id = ana.room["match"]["id"].as_str().unwrap().to_owned();
        let paths = [format!("matches/{id}"), format!("matches/{id}/journal")];
        let unknown = get(&server, &ana.cookie, "matches/0123");
        let is_closed_to = |cookie: &str| {
            for reply in paths.iter().map(|path| get(&server, cookie, path)) {
                assert_eq!((reply.status, reply.text), (404, unknown.text.clone()));
            }
            assert_eq!(get(&server, cookie, "matches").json()["total"], 0);
        };
        is_closed_to(&ana.cookie);

        end_match(&mut ana);
        is_closed_to(&new_cookie());
        is_closed_to("");
        is_closed_to(&watcher.cookie);
        let detail = get(&server, &bo.cookie, &paths[0]).json();
        assert_eq!((&detail["seat"], &detail["journal"]), (&json!(1), &json!("complete")));
        assert_eq!(detail["log"]["finalResults"], ana.room["last"]["results"]);
        let journal = get(&server, &bo.cookie, &paths[1]);
        assert_eq!(
            journal.headers["content-disposition"],
            format!("attachment; filename=\"{id}.jsonl\"")
        );
        assert_eq!(replay(&journal.text).unwrap(), detail["log"]["finalResults"]);
    }
}

#[test]
fn a_new_device_that_is_given_a_place_after_a_match_can_open_that_match() {
    let mut server = Server::start();
    let [mut ana, mut bo, _cy] = in_a_match(&server, "ranking-file");
    let id = end_match(&mut ana);
    let from = bo.sync().you["member"].clone();
    bo.socket = None;
    ana.wait("Bo drop", |ana| ana.room["members"][1]["connected"] == false);
    let mut tablet = Member::join(&server, &ana.code, "Bo again");
    let path = format!("matches/{id}");
    assert_eq!(get(&server, &tablet.cookie, &path).status, 404);

    let to = tablet.sync().you["member"].clone();
    ana.command(json!({ "type": "giveBack", "from": from, "to": to })).unwrap();
    server.restart();
    for cookie in [&tablet.cookie, &bo.cookie] {
        assert_eq!(get(&server, cookie, &path).json()["seat"], 1);
        assert_eq!(get(&server, cookie, &format!("{path}/replay/1")).status, 200);
        assert_eq!(get(&server, cookie, "matches").json()["matches"][0]["id"], id);
    }
}

#[test]
fn the_list_takes_a_games_filters_and_refuses_what_it_cannot_use() {
    let server = Server::start();
    let [mut ana, _bo, _cy] = party(&server);
    for game in ["ranking-file", "identity-crisis"] {
        ana.start_match(game, json!({}));
        end_match(&mut ana);
    }
    let list = |query: &str| get(&server, &ana.cookie, &format!("matches?{query}"));
    for (query, total) in [
        ("game=&search=&sort=&page=", 2),
        ("search=CY&sort=rank&order=desc", 2),
        ("search=nobody", 0),
        ("search=Ranking+File+ended+early", 1),
        ("game=ranking-file&max.roundCount=0&is.wasOutlier=false", 1),
        ("game=ranking-file&min.roundCount=1", 0),
        ("game=identity-crisis&is.identityCategory=none", 0),
    ] {
        assert_eq!(list(query).json()["total"], total, "{query}");
    }
    let choices = list("game=identity-crisis").json()["choices"].take();
    assert_eq!(choices.as_object().unwrap().keys().collect::<Vec<_>>(), ["identityCategory"]);
    let long = format!("search={}", "a".repeat(201));
    for query in [
        "sort=luck",
        "page=0",
        "order=up",
        "min.roundCount=1",
        "game=ranking-file&min.roundCount=NaN",
        &long,
    ] {
        let reply = list(query);
        assert_eq!(
            (reply.status, &reply.json()["code"]),
            (400, &json!("INVALID_QUERY")),
            "{query}"
        );
    }
    assert_eq!(list("game=chess").status, 404);
}
