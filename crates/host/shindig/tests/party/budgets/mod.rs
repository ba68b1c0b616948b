//! One address stops at its share, everyone at the totals, and nobody else suffers for it.

mod connections;
mod downloads;
mod rude;
mod storing;

use serde_json::{Value, json};
use shindig_harness::{Options, Reply, Server, shindig};

use crate::client::Member;

const RUDE: Network = Network("192.0.2.1");
const POLITE: Network = Network("192.0.2.2");

fn behind_a_proxy(env: &[(&str, &str)]) -> Server {
    Server::start_with(Options { args: &["--proxies", "1"], env, database: None })
}

/// An address, as a proxy reports it.
#[derive(Clone, Copy)]
struct Network<'a>(&'a str);

impl Network<'_> {
    fn request(
        self,
        server: &Server,
        method: &str,
        path: &str,
        cookie: &str,
        body: &[u8],
    ) -> Reply {
        server.request(method, path, &[("x-forwarded-for", self.0), ("cookie", cookie)], body)
    }

    fn open_room(self, server: &Server) -> Reply {
        self.request(server, "POST", "/api/rooms", "", b"")
    }

    fn visitor(self, server: &Server, code: &str) -> Member {
        let mut member = Member::new(server, code, json!({ "name": "Ana" }));
        member.forwarded_for = Some(self.0.into());
        member
    }

    /// The host of a new room, with two bots.
    fn host(self, server: &Server) -> Member {
        let mut host =
            self.visitor(server, self.open_room(server).json()["code"].as_str().unwrap());
        host.connect().unwrap();
        for _ in 0..2 {
            host.command(json!({ "type": "addBot" })).unwrap();
        }
        host
    }

    fn upload(self, server: &Server, host: &Member, pack: &str) -> Reply {
        let path = format!("/api/rooms/{}/packs/identity-crisis", host.code);
        self.request(server, "PUT", &path, &host.cookie, pack.as_bytes())
    }
}

#[track_caller]
fn assert_refused(reply: &Reply, status: u16, code: &str) {
    assert_eq!((reply.status, &reply.json()["code"]), (status, &json!(code)), "{}", reply.text);
}

/// Identities with 50 short aliases each, which take twenty times their size in memory.
fn pack_of_aliases(entries: usize) -> String {
    let row = |number: usize| {
        let aliases: Vec<_> = (0..50).map(|alias| format!("{:x}", number * 50 + alias)).collect();
        format!("n{number},c,{}\n", aliases.join(";"))
    };
    (0..entries).fold("Name,Category,Aliases\n".into(), |pack, number| pack + &row(number))
}

fn pack_of_long_ids(entries: usize) -> String {
    let entry = |number| {
        let id = format!("{number:0300}");
        let name = format!("n{number}");
        json!({ "id": id, "name": name, "category": "c", "difficulty": "easy" })
    };
    Value::from_iter((0..entries).map(entry)).to_string()
}

/// The report of `shindig load` on 8 rooms of Pixel Pushers, from the loopback address.
fn eight_rooms(server: &Server, watchers: u32, seconds: u64) -> Value {
    let mut load = shindig();
    load.args(["load", &server.url(""), "--game", "pixel-pushers", "--rooms", "8", "--json"]);
    load.args(["--watchers", &watchers.to_string(), "--seconds", &seconds.to_string()]);
    let output = load.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn two_hundred_and_forty_phones_behind_one_address_join_eight_rooms_and_play() {
    let report = eight_rooms(&Server::start(), 22, 5);
    assert_eq!((&report["errors"], &report["matchesLost"]), (&json!(0), &json!(0)), "{report}");
    assert!(report["framesPerSecond"].as_f64().unwrap() > 0.0, "{report}");
}
