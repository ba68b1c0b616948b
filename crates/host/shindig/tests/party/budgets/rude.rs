//! One address makes every kind of request as often as it may, beside 8 rooms of Pixel Pushers.
//!
//! With `--nocapture` it prints the server's memory and disk as it goes, and the others' gaps
//! between frames. SHINDIG_TEST_RUDE_SECONDS says for how long, and SHINDIG_MAX_DISK_MB is passed on.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use rlimit::Resource;
use shindig_harness::eventually;
use tungstenite::Message;

use super::downloads::ask;
use super::*;
use crate::history::end_match;
use crate::operations::metric;
use crate::siege::status_kib;

const MEMORY_CAP: u64 = 1 << 30;
const MOST_ROOMS: usize = 249;
const SOCKETS_A_ROOM: usize = 4;
/// A socket may send 250 tokens a second. Each turn spends up to 12, in one write.
const TURN: Duration = Duration::from_millis(50);

struct Guest<'a> {
    server: &'a Server,
    is_done: AtomicBool,
    members: Mutex<Vec<Member>>,
    /// Each room's code, and its host's cookie.
    rooms: Mutex<Vec<(String, String)>>,
}

impl Guest<'_> {
    /// Calls `step` with a rising number, at most once in `interval_ms`, until the test is done.
    fn repeat(&self, interval_ms: u64, mut step: impl FnMut(usize)) {
        for number in (0..).take_while(|_| !self.is_done.load(Relaxed)) {
            let began = Instant::now();
            step(number);
            sleep(Duration::from_millis(interval_ms).saturating_sub(began.elapsed()));
        }
    }

    fn open_rooms(&self) {
        self.repeat(20, |_| {
            let reply = RUDE.open_room(self.server);
            if reply.status != 200 {
                // Uploads share this allowance.
                return sleep(Duration::from_millis(2100));
            }
            let reply = reply.json();
            let code = reply["code"].as_str().unwrap();
            let members = [(); SOCKETS_A_ROOM].map(|()| RUDE.visitor(self.server, code));
            self.rooms.lock().unwrap().push((code.into(), members[0].cookie.clone()));
            self.members.lock().unwrap().extend(members);
        });
    }

    fn upload_packs(&self) {
        let packs = [pack_of_long_ids(2000), pack_of_aliases(3000), pack_of_aliases(200)];
        self.repeat(1500, |number| {
            let rooms = self.rooms.lock().unwrap().clone();
            let Some((code, cookie)) = rooms.get(number % rooms.len().max(1)) else { return };
            if number > 2 && rooms.len() < MOST_ROOMS && !number.is_multiple_of(10) {
                return;
            }
            // Once its savings are spent, it can afford only the small one.
            let pack = &packs[number.min(2)];
            let head = format!(
                "PUT /api/rooms/{code}/packs/identity-crisis HTTP/1.1\r\nConnection: close\r\n\
                 X-Forwarded-For: {}\r\nCookie: {cookie}\r\nContent-Length: {}\r\n\r\n{pack}",
                RUDE.0,
                pack.len()
            );
            let tcp = crate::siege::raw::send(self.server.address, head.as_bytes()).unwrap();
            crate::siege::raw::status(&tcp);
        });
    }

    /// Keeps every socket open and talking, and has some reconnect.
    fn talk(&self) {
        let mut members = Vec::new();
        self.repeat(TURN.as_millis() as u64, |turn| {
            members.append(&mut self.members.lock().unwrap());
            let mut dials = 0..if turn < 40 { 10 } else { 2 };
            let count = members.len();
            for (number, member) in members.iter_mut().enumerate() {
                member.socket.take_if(|_| turn % 2 == 0 && number == turn * 7 % count);
                if member.socket.is_none() && dials.next().is_some() {
                    dial(member);
                }
                say(member, number, turn);
            }
        });
    }

    /// Asks for each of `paths` in turn, and reads no answer.
    fn hoard(&self, interval_ms: u64, cookie: &str, paths: &[String]) {
        let mut unread = VecDeque::new();
        self.repeat(interval_ms, |number| {
            unread.push_back(ask(self.server, RUDE, cookie, &paths[number % paths.len()]));
            unread.drain(..unread.len().saturating_sub(500));
        });
    }

    fn post_scores(&self) {
        let post = |path: &str, cookie: &str, mut body: Value| {
            body["protocolVersion"] = json!(1);
            let path = format!("/api/room/{path}");
            RUDE.request(self.server, "POST", &path, cookie, body.to_string().as_bytes()).json()
        };
        self.repeat(15, |number| {
            let cookie = crate::client::new_cookie();
            let version = number.to_string();
            let hello =
                json!({ "type": "session", "gameId": "powder-day", "rulesVersion": version });
            let session = post("session", &cookie, hello)["session"].take();
            let start = json!({ "type": "start", "session": session, "runId": "1", "seed": 7 });
            let run = post("runs/start", &cookie, start)["credential"].take();
            let finish =
                json!({ "type": "finish", "credential": run, "score": number, "durationTicks": 9 });
            post("runs/finish", &cookie, finish);
        });
    }
}

fn dial(member: &mut Member) {
    member.dial();
    member.socket.as_ref().unwrap().get_ref().set_nonblocking(true).unwrap();
}

/// Hosts play Pixel Pushers with bots, or flick through matches. The rest steer and chat.
fn say(member: &mut Member, number: usize, turn: usize) {
    let is_long_match = (number / SOCKETS_A_ROOM).is_multiple_of(2);
    let game = if is_long_match { "pixel-pushers" } else { "identity-crisis" };
    let command = match (number % SOCKETS_A_ROOM, turn % 6) {
        (0, 0) => json!({ "type": "pickGame", "game": game }),
        (0, 1) => json!({ "type": "start" }),
        (0, 2 | 3) => json!({ "type": "skip" }),
        (0, 4) if !is_long_match => json!({ "type": "endMatch" }),
        (0, _) => json!({ "type": "addBot" }),
        (_, 0) => json!({ "type": "chat", "text": "雷".repeat(200) }),
        _ => json!({ "type": "ready" }),
    };
    let Some(socket) = &mut member.socket else { return };
    let Some(is_playing) = drain(socket.get_mut()) else { return member.socket = None };
    let mut messages = vec![json!({ "seq": turn * 3 + 1, "command": command })];
    for step in 0..2 {
        let heading = json!({ "type": "PP_MOVE", "dx": step, "dy": 1 });
        let input = json!({ "seq": turn * 3 + 2 + step, "input": heading });
        messages.push(if is_playing { input } else { json!({ "ping": 0 }) });
    }
    for message in messages {
        drop(socket.write(Message::text(message.to_string())));
    }
    drop(socket.flush());
}

/// Reads all that has come, and says whether a frame was among it. `None` if the socket has closed.
fn drain(tcp: &mut TcpStream) -> Option<bool> {
    const BINARY: u8 = 0x82;
    let mut bytes = Vec::new();
    tcp.read_to_end(&mut bytes).err().filter(|error| error.kind() == ErrorKind::WouldBlock)?;
    Some(bytes.contains(&BINARY))
}

fn report(server: &Server, metrics: &str, began: Instant) {
    let value = |name| metric(metrics, name);
    eprintln!(
        "{:>4} s: {} MiB resident, {:.1} MiB of the memory budget, {:.1} MB of disk, \
         {} rooms, {} sockets, {} results",
        began.elapsed().as_secs(),
        status_kib(server, "VmRSS:") >> 10,
        value("memory_bytes") / f64::from(1 << 20),
        value("disk_bytes") / 1e6,
        value("rooms"),
        value("connections"),
        value("results_total"),
    );
}

#[test]
fn one_address_that_loops_every_request_costs_the_others_no_match() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let seconds = std::env::var("SHINDIG_TEST_RUDE_SECONDS").map_or(5, |it| it.parse().unwrap());
    let disk = std::env::var("SHINDIG_MAX_DISK_MB").unwrap_or("20000".into());
    let server =
        &behind_a_proxy(&[("SHINDIG_METRICS", "127.0.0.1:0"), ("SHINDIG_MAX_DISK_MB", &disk)]);
    let metrics = format!("http://{}/metrics", server.next_address());
    let cap = Some((MEMORY_CAP, MEMORY_CAP));
    rlimit::prlimit(server.pid() as i32, Resource::DATA, cap, None).unwrap();

    let mut host = RUDE.host(server);
    assert_eq!(RUDE.upload(server, &host, &pack_of_long_ids(3700)).status, 200);
    host.connect().unwrap();
    host.start_match("identity-crisis", json!({}));
    let played = format!("/api/matches/{}", end_match(&mut host));
    let downloads = ["/journal", "/replay/0"].map(|part| format!("{played}{part}"));
    let queries = [&played, "/api/matches?search=a", "/api/leaderboard"].map(String::from);
    let pages = ["/", "/api/games", "/shared/room-client.js"].map(String::from);

    let (is_done, members, rooms) = Default::default();
    let guest = &Guest { server, is_done, members, rooms };
    let began = Instant::now();
    let others = thread::scope(|scope| {
        let others = scope.spawn(|| eight_rooms(server, 0, seconds));
        // They are playing when it begins.
        while !others.is_finished() && metric(&metrics, "connections") < 64.0 {
            sleep(TURN);
        }
        scope.spawn(|| guest.open_rooms());
        scope.spawn(|| guest.upload_packs());
        scope.spawn(|| guest.talk());
        scope.spawn(|| guest.post_scores());
        scope.spawn(|| guest.hoard(50, &host.cookie, &downloads));
        scope.spawn(|| guest.hoard(20, &host.cookie, &queries));
        scope.spawn(|| guest.hoard(6, "", &pages));
        scope.spawn(|| {
            let every = (seconds as usize / 20).max(1);
            guest.repeat(1000, |second| {
                if second.is_multiple_of(every) {
                    report(server, &metrics, began);
                }
            })
        });
        let others = others.join();
        guest.is_done.store(true, Relaxed);
        others.unwrap()
    });
    let peak = status_kib(server, "VmHWM:") >> 10;
    eprintln!("at most {peak} MiB resident; the others: {others}");
    assert_eq!((&others["errors"], &others["matchesLost"]), (&json!(0), &json!(0)));
    eventually("a new room", || (POLITE.open_room(server).status == 200).then_some(()));
    let mut newcomer = POLITE.host(server);
    newcomer.start_match("ranking-file", json!({}));
    end_match(&mut newcomer);
}
