//! Connected clients who each send a batch a second, a heartbeat every 10 s and a score every 30 s.
//!
//! Every score beats the last, so the boards never rest and snapshots come as often as they can.

use std::collections::VecDeque;
use std::os::fd::AsRawFd;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hdrhistogram::Histogram;
use mio::{Events, Interest, Poll, Token, unix::SourceFd};
use shindig_room_client::Code;
use shindig_room_client::wire::{ClientMessage, SOCKET_PATH, ServerMessage};

use super::player::{Player, cookie, http};
use crate::process::Server;
use crate::rooms::{TEXT, wire::Socket};

/// Requests share these connections, as they would behind a proxy.
const POSTERS: usize = 32;
const NAP: Duration = Duration::from_micros(500);

struct Client {
    player: Player,
    socket: Socket,
    unanswered: VecDeque<Instant>,
}

#[derive(Default)]
struct Counts {
    sent: u64,
    stale: u64,
    scores: u64,
    /// Snapshots received, and how many different texts they had.
    snapshots: u64,
    texts: u64,
    /// From a batch to its answer, in microseconds.
    waits: Vec<u64>,
}

struct Crowd {
    clients: Vec<Client>,
    poll: Poll,
    events: Events,
    /// The last few snapshots. One that has been seen need not be parsed.
    recent: VecDeque<Vec<u8>>,
    epoch: u64,
    turn: u64,
    posters: Vec<mpsc::Sender<(Player, u64)>>,
    restarted: mpsc::Receiver<Result<Player>>,
}

pub fn measure(count: usize, seconds: u64, quick: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let server = Server::shindig(folder.path().join("room.db"))?;
    let idle_kib = server.memory_kib()?;
    let mut crowd = Crowd::new(&server.url)?;
    let mut post = http(&server.url);
    for number in 0..count {
        crowd.add(&server.url, Player::join(number, &mut post)?)?;
    }
    crowd.play(2)?;
    let cpu_before = server.cpu()?;
    let Counts { sent, stale, scores, snapshots, texts, waits } = crowd.play(seconds)?;
    let share = (server.cpu()? - cpu_before).as_secs_f64() / seconds as f64;
    let kib = server.memory_kib()?.saturating_sub(idle_kib) as f64 / count as f64;

    let mut histogram = Histogram::<u64>::new(3)?;
    waits.iter().try_for_each(|&wait| histogram.record(wait))?;
    let [p50, p99, most] = [0.5, 0.99, 1.0].map(|q| histogram.value_at_quantile(q) / 1000);
    let answered = waits.len();
    let bytes = crowd.recent.front().map_or(0, Vec::len);
    println!("{count} clients, {seconds} s: {:.0} % of a core, {kib:.1} KiB each", share * 100.0);
    println!("{sent} batches sent, {answered} answered ({stale} as of an old epoch)");
    println!("answered in {p50} ms at p50, {p99} ms at p99, {most} ms at most");
    println!("{scores} scores committed");
    println!("{snapshots} snapshots received: {texts} different texts, the last of {bytes} bytes");
    if quick {
        return crowd.hear_every_answer();
    }
    let due = count as f64 * seconds as f64;
    ensure!(answered as f64 >= 0.95 * due, "{due} batches were due");
    Ok(())
}

impl Crowd {
    fn new(url: &str) -> Result<Self> {
        let (done, restarted) = mpsc::channel();
        let poster = |_| {
            let ((poster, jobs), done, url) = (mpsc::channel(), done.clone(), url.to_owned());
            thread::spawn(move || {
                let mut post = http(&url);
                jobs.iter().try_for_each(|(mut player, score): (Player, u64)| {
                    done.send(player.play_again(score, &mut post).map(|()| player)).ok()
                })
            });
            poster
        };
        Ok(Self {
            clients: Vec::new(),
            poll: Poll::new()?,
            events: Events::with_capacity(256),
            recent: VecDeque::new(),
            epoch: 0,
            turn: 0,
            posters: (0..POSTERS).map(poster).collect(),
            restarted,
        })
    }

    fn add(&mut self, url: &str, player: Player) -> Result<()> {
        let header = format!("Cookie: {}\r\n", cookie(player.number));
        let mut socket = Socket::connect_with(url, SOCKET_PATH, &header)?;
        socket.send(TEXT, player.hello().as_bytes())?;
        socket.tcp.set_nonblocking(true)?;
        let source = &mut SourceFd(&socket.tcp.as_raw_fd());
        self.poll.registry().register(source, Token(player.number), Interest::READABLE)?;
        self.clients.push(Client { player, socket, unanswered: VecDeque::new() });
        self.read(&mut Counts::default()).map(drop)
    }

    fn play(&mut self, seconds: u64) -> Result<Counts> {
        let began = Instant::now();
        let mut counts = Counts::default();
        while began.elapsed().as_secs() < seconds {
            let due = (began.elapsed().as_secs_f64() * self.clients.len() as f64) as u64;
            for _ in counts.sent..due {
                self.take_turn()?;
                counts.sent += 1;
            }
            for player in self.restarted.try_iter() {
                let player = player?;
                self.clients[player.number].player.clone_from(&player);
                counts.scores += 1;
            }
            if !self.read(&mut counts)? {
                thread::sleep(NAP);
            }
        }
        Ok(counts)
    }

    /// What a run can show on a machine that is too busy to keep up.
    fn hear_every_answer(&mut self) -> Result<()> {
        let began = Instant::now();
        self.take_turn()?;
        while self.clients.iter().any(|client| !client.unanswered.is_empty()) {
            ensure!(began.elapsed().as_secs() < 60, "a batch was never answered");
            self.read(&mut Counts::default())?;
            thread::sleep(NAP);
        }
        Ok(())
    }

    fn take_turn(&mut self) -> Result<()> {
        let count = self.clients.len() as u64;
        let second = self.turn / count;
        let number = self.turn % count;
        let Client { player, socket, unanswered } = &mut self.clients[number as usize];
        socket.send(TEXT, player.batch(second, self.epoch).as_bytes())?;
        unanswered.push_back(Instant::now());
        if (second + number).is_multiple_of(10) {
            socket.send(TEXT, ClientMessage::Heartbeat.encode().as_bytes())?;
        }
        if (second + number / 3).is_multiple_of(30) {
            self.posters[number as usize % POSTERS].send((player.clone(), self.turn))?;
        }
        self.turn += 1;
        Ok(())
    }

    /// Says whether there may be more to read.
    fn read(&mut self, counts: &mut Counts) -> Result<bool> {
        self.poll.poll(&mut self.events, Some(Duration::ZERO))?;
        let mut buffer = [0; 8 << 10];
        let mut surprise = None;
        for event in &self.events {
            let Client { socket, unanswered, .. } = &mut self.clients[event.token().0];
            socket.read(&mut buffer, |_, payload| {
                if self.recent.iter().any(|text| text == payload) {
                    return counts.snapshots += 1;
                }
                match ServerMessage::decode(&String::from_utf8_lossy(payload)) {
                    Some(ServerMessage::Snapshot { snapshot }) => {
                        self.epoch = self.epoch.max(snapshot.progress_epoch);
                        self.recent.push_front(payload.to_vec());
                        self.recent.truncate(8);
                        counts.snapshots += 1;
                        return counts.texts += 1;
                    }
                    Some(ServerMessage::Acknowledged { .. }) => {}
                    Some(ServerMessage::Error { code: Code::StaleEpoch, .. }) => counts.stale += 1,
                    other => surprise = Some(other),
                }
                counts
                    .waits
                    .extend(unanswered.pop_front().map(|at| at.elapsed().as_micros() as u64));
            })?;
        }
        ensure!(surprise.is_none(), "the server said {surprise:?}");
        Ok(self.events.iter().count() == self.events.capacity())
    }
}
