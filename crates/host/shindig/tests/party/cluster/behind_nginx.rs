//! Rooms of bots on three nodes behind nginx. SHINDIG_TEST_ROOMS asks for the long version, which
//! has that many rooms, and also restarts the nodes under Token Race.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use shindig_harness::{Process, Scratch, Server, eventually, shindig};
use tempfile::TempDir;

use super::nodes;

/// Not Token Race, where a player whose relay is killed has had their one pause.
const FORGIVING: [&str; 4] = ["pixel-pushers", "scroll-soul", "identity-crisis", "ranking-file"];

struct Site {
    address: SocketAddr,
    nodes: [Server; 3],
    _parts: (Process, TempDir, Scratch),
}

impl Site {
    fn start() -> Self {
        let scratch = Scratch::postgres();
        let folder = tempfile::tempdir().unwrap();
        let nodes = nodes([&*scratch.database; 3], &["--proxies", "1", "--no-address-limits"]);
        let (address, nginx) = eventually("nginx", || start_nginx(&folder, &nodes));
        Self { address, nodes, _parts: (nginx, folder, scratch) }
    }

    /// Has bots play while `upset` runs, and gives each game's report.
    fn play(&mut self, games: &[&str], upset: impl FnOnce(&mut [Server; 3])) -> Vec<Value> {
        let rooms = long_version().map_or(3, |rooms| rooms / games.len());
        let start = |game: &&str| {
            let mut load = shindig();
            load.args(["load", &self.address.to_string(), "--game", game, "--reconnect", "--json"]);
            load.args(["--rooms", &rooms.to_string(), "--seconds", "900"]);
            if long_version().is_none() {
                load.args(["--players", "3"]);
            }
            let mut load = Process::spawn(load.stdout(Stdio::piped()).stderr(Stdio::piped()));
            let mut line = String::new();
            BufReader::new(load.child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
            assert!(line.contains("in play"), "{line}");
            load
        };
        let loads: Vec<_> = games.iter().map(start).collect();
        let settle = || std::thread::sleep(Duration::from_secs(long_version().map_or(2, |_| 20)));
        settle();
        upset(&mut self.nodes);
        settle();
        let report = |(mut load, game): (Process, &&str)| {
            load.signal("INT");
            let report: Value =
                serde_json::from_reader(load.child.stdout.as_mut().unwrap()).unwrap();
            eprintln!("{game}: {report}");
            let complaint = std::io::read_to_string(load.child.stderr.as_mut().unwrap()).unwrap();
            assert!(load.exit_status().success(), "{game}: {complaint}");
            report
        };
        loads.into_iter().zip(games).map(report).collect()
    }
}

fn long_version() -> Option<usize> {
    std::env::var("SHINDIG_TEST_ROOMS").ok().map(|rooms| rooms.parse().unwrap())
}

/// Gives nothing if another test took the port first.
fn start_nginx(folder: &TempDir, nodes: &[Server; 3]) -> Option<(SocketAddr, Process)> {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let site =
        include_str!("../../../nginx.conf").replace("listen 80", &format!("listen {address}"));
    let site = (1..).zip(nodes).fold(site, |site, (number, node)| {
        site.replace(&format!("10.0.0.{number}:8080"), &node.address.to_string())
    });
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let scratch = scratch.map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; error_log stderr crit; \
         events {{ worker_connections 8192; }} http {{ access_log off; {scratch}\n{site} }}"
    );
    std::fs::write(folder.path().join("nginx.conf"), config).unwrap();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let mut nginx = Command::new("nginx");
    nginx.arg("-p").arg(folder.path()).args(["-c", "nginx.conf", "-e", "stderr"]);
    let mut nginx = Process::spawn(&mut nginx);
    let is_up = eventually("nginx to listen or stop", || match nginx.child.try_wait().unwrap() {
        Some(_) => Some(false),
        None => {
            folder.path().join("nginx.pid").exists().then(|| TcpStream::connect(address).is_ok())
        }
    });
    is_up.then_some((address, nginx))
}

fn assert_all_resumed(reports: &[Value]) {
    for report in reports {
        assert!(report["reconnects"].as_u64() > Some(0), "nobody was dropped: {report}");
        assert_eq!((&report["matchesLost"], &report["errors"]), (&0.into(), &0.into()), "{report}");
    }
}

#[test]
#[ignore = "needs PostgreSQL and nginx"]
fn every_party_resumes_when_a_node_is_killed_on_postgres() {
    assert_all_resumed(&Site::start().play(&FORGIVING, |nodes| nodes[0].kill()));
}

#[test]
#[ignore = "needs PostgreSQL and nginx"]
fn a_rolling_restart_loses_no_match_on_postgres() {
    let games: Vec<_> = FORGIVING.into_iter().chain(long_version().map(|_| "token-race")).collect();
    let restart = |node: &mut Server| {
        node.signal("TERM");
        assert!(node.exit_status().success());
        node.restart();
        std::thread::sleep(Duration::from_secs(2));
    };
    assert_all_resumed(&Site::start().play(&games, |nodes| nodes.iter_mut().for_each(restart)));
}
