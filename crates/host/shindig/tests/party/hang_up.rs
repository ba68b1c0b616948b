//! The terminal that the server was started in closes.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;
use shindig_harness::{Process, Server, eventually, shindig_path};

use crate::client::Member;

/// A server whose output nobody reads any more.
struct Orphan(Process);

impl Orphan {
    /// Takes the place of `server`, on its port and database. `launcher` sets what SIGHUP does.
    fn replacing(server: &mut Server, launcher: &[&str]) -> Self {
        server.kill();
        let mut command = Command::new(launcher[0]);
        command.args(&launcher[1..]).arg(shindig_path());
        command.args(["serve", "--listen", &server.address.to_string()]);
        command.env("SHINDIG_DATABASE", &server.database).env("SHINDIG_LOG_LEVEL", "debug");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Another test's client may hold the port for a moment.
        eventually("the server to start", || {
            let mut orphan = Self(Process::spawn(&mut command));
            drop(orphan.0.child.stderr.take());
            let mut lines = BufReader::new(orphan.0.child.stdout.take().unwrap()).lines();
            lines.any(|line| line.unwrap().contains("--lan")).then_some(orphan)
        })
    }

    fn exits_cleanly_on(&mut self, name: &str) {
        self.0.signal(name);
        let status = self.0.exit_status();
        assert!(status.success(), "{status}");
    }
}

#[test]
fn a_hang_up_saves_and_stops_though_nothing_can_be_printed() {
    let mut server = Server::start();
    let mut orphan = Orphan::replacing(&mut server, &["env", "--default-signal=HUP"]);
    let mut ana = Member::join(&server, &server.create_room(), "Ana");
    ana.send("command", json!({ "type": "chat", "text": "last words" }));
    ana.sync();
    orphan.exits_cleanly_on("HUP");
    server.restart();
    let mut tab = ana.new_tab();
    tab.connect().unwrap();
    assert!(tab.room["chat"].to_string().contains("last words"));
}

#[test]
fn under_nohup_a_hang_up_is_ignored() {
    let mut server = Server::start();
    let mut orphan = Orphan::replacing(&mut server, &["nohup"]);
    orphan.0.signal("HUP");
    let mut ana = Member::join(&server, &server.create_room(), "Ana");
    ana.command(json!({ "type": "chat", "text": "still here" })).unwrap();
    orphan.exits_cleanly_on("TERM");
}
