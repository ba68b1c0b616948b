//! Every kind of bad client at once, against a server whose memory is capped. With `--nocapture`
//! it prints how soon each was refused.

mod floods;
pub mod raw;
mod slow;

use std::os::unix::process::ExitStatusExt;
use std::thread;
use std::time::Instant;

use rlimit::Resource;
use serde_json::json;
use shindig_harness::{Options, Server};

use crate::client::Member;
use crate::history::end_match;
use crate::seats::in_a_match;

const SIGABRT: i32 = 6;

/// A server that can take only so much more memory than it has when idle.
fn capped(more_mib: u64) -> Server {
    let args = &["--proxies", "1"];
    let env = &[("RUST_BACKTRACE", "0")];
    let server = Server::start_with(Options { args, env, database: None });
    let cap = (status_kib(&server, "VmData:") << 10) + (more_mib << 20);
    for (resource, limit) in [(Resource::DATA, cap), (Resource::CORE, 0)] {
        rlimit::prlimit(server.pid() as i32, resource, Some((limit, limit)), None).unwrap();
    }
    server
}

pub fn status_kib(server: &Server, name: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}

fn timed(what: &str, trial: impl FnOnce()) {
    let began = Instant::now();
    trial();
    eprintln!("{what}: {:.0?}", began.elapsed());
}

#[test]
fn bad_clients_are_refused_under_a_memory_cap_while_a_room_plays_on() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = &capped(192);
    let mut players = in_a_match(server, "pixel-pushers");
    let [trickler, sleeper, flooder] =
        ["Di", "Ed", "Flo"].map(|name| Member::join(server, &players[0].code, name));
    let uploader = Member::join(server, &server.create_room(), "Gus");
    let upload = &raw::Upload::by(&uploader);
    let mut turns = 0;
    thread::scope(|scope| {
        let trials = [
            scope.spawn(|| timed("trickled headers", || slow::headers(server))),
            scope.spawn(|| timed("a trickled upload", || slow::upload(upload))),
            scope.spawn(|| timed("a trickled message", || slow::message(trickler))),
            scope.spawn(|| timed("a reader that stops", || slow::reader(sleeper))),
            scope.spawn(|| floods::on_sockets(flooder)),
            scope.spawn(|| floods::over_http(server, upload)),
        ];
        while !trials.iter().all(|trial| trial.is_finished()) {
            for player in &mut players {
                let frames = player.sync().frames;
                player.steer(json!({ "type": "PP_MOVE", "dx": 0, "dy": turns % 2 }));
                // Nothing moves in the preview of a level.
                player.wait("a frame", |me| me.frames > frames || me.view["phase"] != "ACTIVE");
            }
            players[0].command(json!({ "type": "lock", "locked": false })).unwrap();
            thread::sleep(std::time::Duration::from_millis(100));
            turns += 1;
        }
    });
    assert!(players.iter_mut().all(|one| one.sync().welcome.unwrap().epoch == 1 && one.frames > 2));
    players[1].connect().unwrap();
    end_match(&mut players[0]);
    let [resident, capped] = ["VmHWM:", "VmData:"].map(|name| status_kib(server, name));
    eprintln!(
        "{turns} turns of play; at most {resident} KiB resident, and now {capped} under the cap"
    );
}

#[test]
fn a_server_that_passes_its_memory_cap_does_die() {
    let mut server = capped(24);
    let upload = raw::Upload::by(&Member::join(&server, &server.create_room(), "Gus"));
    let _held: Vec<_> = (0..16).map_while(|number| upload.all_but_the_end(number).ok()).collect();
    assert_eq!(server.exit_status().signal(), Some(SIGABRT));
}
