//! What a release stored must open, whole, in every later one.
//!
//! Each folder of `fixtures/` was written by one release. To add one, run `write_a_fixture` with
//! SHINDIG_BIN naming that release's binary, and SHINDIG_NEW_FIXTURE the folder.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use shindig_harness::{Options, Scratch, Server, execute};

use crate::client::Member;
use crate::cluster::duellists::in_a_round;
use crate::history::{end_match, get, replay};
use crate::shared_room::visitor::{Visitor, scores};

const GAMES: [&str; 5] =
    ["identity-crisis", "pixel-pushers", "ranking-file", "scroll-soul", "token-race"];
const OWN_PACK: &[u8] = b"Name,Items\nSnacks,a;b;c;d;e\nPets,f;g;h;i;j\n";
const SHARED_SCORE: i64 = 42;

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A server on a copy of a fixture's database, and what was true when it was stored.
fn open(name: &str) -> (Server, Value, Scratch) {
    let scratch = Scratch::sqlite();
    std::fs::copy(folder(name).join("shindig.sqlite"), &scratch.database).unwrap();
    let options = Options { database: Some(&scratch.database), ..Options::default() };
    let expected = std::fs::read_to_string(folder(name).join("expected.json")).unwrap();
    (Server::start_with(options), expected.parse().unwrap(), scratch)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn come_back(server: &Server, code: &Value, cookie: &Value) -> Member {
    let mut member = Member::new(server, text(code), json!({}));
    member.cookie = text(cookie).into();
    member.connect().unwrap();
    member.sync();
    member
}

/// A later release may add fields.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => fields.iter().for_each(|(key, old)| assert_holds(&now[key], old)),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{now} was {then}");
            items.iter().enumerate().for_each(|(index, old)| assert_holds(&now[index], old));
        }
        _ => assert_eq!(now, then),
    }
}

/// Checks that a match has these results, and replays to them, from its journal and on the page.
#[track_caller]
fn assert_replays(server: &Server, cookie: &str, id: &str, results: &Value) {
    let read = |part: &str| get(server, cookie, &format!("matches/{id}{part}"));
    assert_holds(&read("").json()["log"]["finalResults"], results);
    assert_holds(&replay(&read("/journal").text).unwrap(), results);
    let timeline = read("/replay/0");
    assert_eq!(timeline.status, 200, "{}", timeline.text);
}

#[test]
fn the_first_releases_matches_replay_and_its_running_ones_go_on() {
    let (server, expected, _scratch) = open("every-game");
    for game in GAMES {
        let then = &expected["parties"][game];
        let cookies = then["cookies"].as_array().unwrap();
        let [mut ana, _bo] = [0, 1].map(|one| come_back(&server, &then["code"], &cookies[one]));
        assert_replays(&server, &ana.cookie, text(&then["finished"]), &then["results"]);
        // Its host ended it, so it is off the boards that the release had it on.
        let board = get(&server, &ana.cookie, &format!("leaderboard?game={game}")).json();
        assert_eq!(board["rows"], json!([]), "{game}");
        let search = format!("matches?search={}+ended+early+bo", game.replace('-', "+"));
        assert_eq!(get(&server, &ana.cookie, &search).json()["matches"][0]["id"], then["finished"]);

        assert_eq!(ana.room["phase"], "PLAYING", "{game}: {}", ana.room["last"]);
        assert_holds(&ana.room, &then["room"]);
        assert_holds(&ana.view, &then["view"]);
        assert_eq!(json!(ana.frame.values), then["frame"], "{game}");

        ana.command(json!({ "type": "pause", "paused": false })).unwrap();
        thread::sleep(Duration::from_millis(300));
        if game == "token-race" {
            let positions = |frame: &Value| frame.as_array().unwrap()[11..].to_vec();
            let frames = ana.frames;
            ana.wait("some ticks", |ana| ana.frames > frames + 2);
            assert_eq!(positions(&json!(ana.frame.values)), positions(&then["frame"]));
            assert_holds(&ana.view["players"], &then["view"]["players"]);
        }
        let id = end_match(&mut ana);
        let results = ana.room["last"]["results"].clone();
        assert_eq!(id, then["room"]["match"]["id"]);
        assert_eq!(results["outcome"], "completed", "{game}");
        let paused_at = &then["room"]["match"]["clock"]["pausedAt"];
        assert!(results["durationMs"].as_u64() > paused_at.as_u64(), "{game}");
        assert_replays(&server, &ana.cookie, &id, &results);

        if game == "ranking-file" {
            ana.start_match(game, json!({}));
            assert!(["Snacks", "Pets"].contains(&text(&ana.view["category"]["name"])));
        }
    }
}

#[test]
fn the_first_releases_duel_and_shared_room_keep_their_boards() {
    let (server, expected, _scratch) = open("every-game");
    let duel = &expected["duel"];
    let board = duel_board(&server, text(&duel["cookie"]));
    assert_holds(&board, &duel["board"]);
    assert_eq!(board["results"][0]["outcome"], "completed");

    let snapshot = Visitor::join(&server.url("")).connect().snapshot(|_| true);
    assert_eq!(scores(&snapshot), [SHARED_SCORE]);
}

#[test]
fn the_first_formats_open() {
    let (server, expected, _scratch) = open("1");
    let ana = come_back(&server, &expected["code"], &expected["cookie"]);
    assert_eq!(ana.room["chat"]["0"]["text"], "Hello");
    assert_eq!(ana.you["member"], ana.room["host"]);
    assert_eq!(ana.room["phase"], "PLAYING");

    let id = text(&expected["match"]);
    assert_replays(&server, &ana.cookie, id, &expected["results"]);
    let journal = get(&server, &ana.cookie, &format!("matches/{id}/journal")).text;
    let stored = std::fs::read_to_string(folder("1").join("journal.jsonl")).unwrap();
    assert!(journal.lines().eq(stored.lines()));
}

#[test]
#[ignore = "it writes a fixture"]
fn write_a_fixture() {
    let folder = folder(&std::env::var("SHINDIG_NEW_FIXTURE").unwrap());
    let mut server = Server::start();
    let visitor = Visitor::join(&server.url(""));
    assert_eq!(visitor.finish(&visitor.start("run"), SHARED_SCORE).0, 200);
    let duel = play_a_duel(&server);

    let mut parties = thread::scope(|scope| {
        let server = &server;
        let parties = GAMES.map(|game| scope.spawn(move || play_a_party(server, game)));
        parties.map(|party| party.join().unwrap())
    });
    assert!(server.terminate().success());

    let notes = GAMES.iter().zip(&mut parties).map(|(&game, party)| (game, party.0.take()));
    let expected = json!({ "parties": Value::from_iter(notes), "duel": duel });
    execute(&server.database, "PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::copy(&server.database, folder.join("shindig.sqlite")).unwrap();
    std::fs::write(folder.join("expected.json"), format!("{expected:#}\n")).unwrap();
}

/// Leaves a party with one match finished and another paused. Its members must stay connected.
fn play_a_party(server: &Server, game: &str) -> (Value, [Member; 2]) {
    let code = server.create_room();
    let mut members = ["Ana", "Bo"].map(|name| Member::join(server, &code, name));
    let ana = &mut members[0];
    ana.command(json!({ "type": "chat", "text": "Hello" })).unwrap();
    if game != "token-race" {
        ana.command(json!({ "type": "addBot" })).unwrap();
    }
    if game == "ranking-file" {
        let path = format!("/api/rooms/{code}/packs/{game}");
        assert_eq!(server.request("PUT", &path, &[("cookie", &ana.cookie)], OWN_PACK).status, 200);
    }

    members[0].start_match(game, json!({}));
    play(&mut members, game, |_, elapsed| elapsed > Duration::from_secs(7));
    let finished = end_match(&mut members[0]);
    let results = members[0].room["last"]["results"].clone();

    members[0].start_match(game, json!({}));
    play(&mut members, game, |_, elapsed| elapsed > Duration::from_secs(6));
    members[0].command(json!({ "type": "pause", "paused": true })).unwrap();
    let [ana, bo] = members.each_mut().map(|member| member.sync());
    let room = ["chat", "host", "matchesPlayed", "ownPackEntries"].map(|key| (key, &ana.room[key]));
    let mut room = Value::from_iter(room.map(|(key, value)| (key, value.clone())));
    let running = &ana.room["match"];
    let clock = json!({ "pausedAt": running["clock"]["pausedAt"] });
    room["match"] = json!({ "id": running["id"], "seats": running["seats"], "clock": clock });
    let notes = json!({
        "code": code,
        "cookies": [ana.cookie, bo.cookie],
        "finished": finished,
        "results": results,
        "room": room,
        "view": ana.view,
        "frame": ana.frame.values,
    });
    (notes, members)
}

fn play_a_duel(server: &Server) -> Value {
    let mut players = in_a_round([server; 2]);
    play(&mut players, "token-race", |me, _| me.room["results"][0]["status"] == "recorded");
    let cookie = &players[0].cookie;
    json!({ "cookie": cookie, "board": duel_board(server, cookie) })
}

fn duel_board(server: &Server, cookie: &str) -> Value {
    server.request("GET", "/duel/api/board", &[("cookie", cookie)], b"").json()
}

/// Both try a move twice a second, whether or not it is their turn.
fn play(members: &mut [Member; 2], game: &str, is_done: impl Fn(&Member, Duration) -> bool) {
    let began = Instant::now();
    for turn in 0.. {
        let [dx, dy] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1]][turn / 3 % 5];
        let input = match game {
            "identity-crisis" if turn % 2 == 0 => json!({ "type": "IC_VOTE", "vote": "yes" }),
            "identity-crisis" => json!({ "type": "IC_ASK_QUESTION", "question": "Am I real?" }),
            "pixel-pushers" => json!({ "type": "PP_MOVE", "dx": dx, "dy": dy }),
            "ranking-file" => json!({ "type": "RF_SUBMIT_RANKING", "ranking": [1, 2, 3, 5, 4] }),
            "scroll-soul" => json!({ "type": "SC_MOVE", "dx": dx, "jump": dy != 0 }),
            _ => json!({ "type": "TR_MOVE", "dx": dx, "dy": dy }),
        };
        for member in members.iter_mut() {
            member.steer(input.clone());
            member.sync();
        }
        if is_done(&members[0], began.elapsed()) {
            return;
        }
        thread::sleep(Duration::from_millis(500));
    }
}
