//! One bot on one real socket.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use mio::{Registry, Token};
use serde_json::{Value, json, value::RawValue};
use shindig_core::{AnyBot, AnyGame, ErrorCode, Millis, Output, Rejection, Rng, Seat, To, Viewer};
use shindig_driver::{Client, Connection, Event, RequestId};
use shindig_server::random_seed;

use super::report::Tally;
use super::scorer::Scorer;

/// A longer gap is a pause between levels or rounds, as the frames' own times show.
const LONGEST_FRAME_INTERVAL: Millis = Millis(200);

/// A player who will not come back waits longer than the page does, so a slow server is measured.
const ONLY_SOCKET_TIMEOUT: Millis = Millis::seconds(30);

/// What every player does.
pub(super) struct Script {
    pub game: Arc<dyn AnyGame>,
    pub players: usize,
    /// How often to send the heading, if not whenever it changes.
    pub repeat: Option<Duration>,
    pub reconnects: bool,
}

/// An input that is followed until a frame or an answer covers it.
struct Timed {
    seq: u32,
    /// A heading has none.
    request: Option<RequestId>,
    sent_at: Instant,
}

pub(super) struct Player {
    connection: Box<Connection>,
    /// When there is something to do even if nothing comes.
    due_at: Option<Instant>,
    heard_at: Instant,
    /// When it was cut off, until it is back and the match has gone on.
    away_since: Option<Instant>,
    /// Each room's first player keeps count of its matches.
    scorer: Option<Scorer>,
    phase: Value,
    match_id: Value,
    bot: Option<(Seat, Box<dyn AnyBot>)>,
    think_at: Option<Instant>,
    heading: Option<Box<RawValue>>,
    repeat_at: Option<Instant>,
    last_frame: Option<(Instant, Millis)>,
    timed: Option<Timed>,
}

impl Player {
    pub fn connect(
        url: &str,
        number: usize,
        script: &Script,
        registry: Arc<Registry>,
        token: Token,
    ) -> Result<Self> {
        let role = if number <= script.players { "player" } else { "audience" };
        let join = json!({ "name": format!("Load {number}"), "role": role });
        let mut connection = Box::new(Connection::new(url, join, registry, token)?);
        if !script.reconnects {
            connection.act(|client, _| client.set_timeout(ONLY_SOCKET_TIMEOUT));
        }
        // Real players do not send in step with each other.
        let now = Instant::now();
        let offset = Rng::new(random_seed()).unit();
        Ok(Self {
            connection,
            due_at: Some(now),
            heard_at: now,
            away_since: None,
            scorer: (number == 1).then(Scorer::default),
            phase: Value::Null,
            match_id: Value::Null,
            bot: None,
            think_at: None,
            heading: None,
            repeat_at: script.repeat.map(|interval| now + interval.mul_f32(offset)),
            last_frame: None,
            timed: None,
        })
    }

    pub fn has_played(&self) -> bool {
        !self.match_id.is_null() || !self.connection.view().is_null()
    }

    pub fn is_due(&self, now: Instant) -> bool {
        self.due_at.is_some_and(|due| due <= now)
    }

    pub fn is_away(&self) -> bool {
        self.away_since.is_some()
    }

    /// Takes in whatever has come.
    pub fn read(&mut self, script: &Script, tally: &mut Tally) {
        let before = self.connection.traffic();
        while let Some(event) = self.connection.poll() {
            self.handle(event, script, tally);
        }
        let after = self.connection.traffic();
        if after != before {
            self.heard_at = Instant::now();
            tally.count_traffic(before, after);
        }
        self.schedule();
    }

    /// Does whatever is due.
    pub fn act(&mut self, now: Instant, script: &Script, tally: &mut Tally) {
        if self.connection.wake_at().is_some_and(|due| due <= now) {
            self.read(script, tally);
        }
        if self.think_at.take_if(|due| *due <= now).is_some() {
            self.think(now, script, tally);
        }
        if let Some((due, interval)) = self.repeat_at.filter(|&due| due <= now).zip(script.repeat) {
            self.repeat_at = Some((due + interval).max(now));
            if let Some(heading) = self.heading.clone() {
                self.steer(&heading, tally);
            }
        }
        self.schedule();
    }

    fn schedule(&mut self) {
        let deadlines = [self.connection.wake_at(), self.think_at, self.repeat_at];
        self.due_at = deadlines.into_iter().flatten().min();
    }

    fn handle(&mut self, event: Event, script: &Script, tally: &mut Tally) {
        match event {
            Event::Frame { received } => self.on_frame(received, tally),
            Event::Changed { room, view, .. } if room || view => {
                if room {
                    self.follow_the_room(script, tally);
                }
                if let Some((seat, bot)) = &mut self.bot {
                    let view = self.connection.view().to_string().into();
                    bot.see(Output::View(Viewer::Player(*seat), &view));
                }
            }
            Event::Game(event) => {
                if let Some((_, bot)) = &mut self.bot {
                    bot.see(Output::Event(To::ALL, event.get()));
                }
            }
            Event::Answered(id, answer) => {
                let timed = self.timed.take_if(|timed| timed.request == Some(id));
                match (answer, timed) {
                    (Ok(()), Some(timed)) => tally.input_latency.record(timed.sent_at.elapsed()),
                    (Ok(()), None) => {}
                    (Err(_), _) => tally.refused += 1,
                }
            }
            Event::Refused(refusal) => {
                tally.refused += 1;
                self.timed.take_if(|timed| Some(timed.seq) == refusal.seq);
            }
            Event::Offline(why) if script.reconnects => self.on_drop(&why),
            Event::Offline(why) => self.connection.act(|client, _| client.close(why)),
            Event::Closed(why) => {
                tally.fail(&why);
                self.on_drop(&why);
                self.repeat_at = None;
                self.away_since = None;
            }
            _ => {}
        }
    }

    fn on_drop(&mut self, why: &Rejection) {
        let since = if why.code == ErrorCode::TimedOut { self.heard_at } else { Instant::now() };
        self.away_since.get_or_insert(since);
        self.bot = None;
        self.heading = None;
        self.last_frame = None;
        self.timed = None;
    }

    fn on_frame(&mut self, received: u32, tally: &mut Tally) {
        let now = Instant::now();
        let at = self.connection.frame().at;
        match self.last_frame.replace((now, at)) {
            Some((then, before)) if before < at && at - before <= LONGEST_FRAME_INTERVAL => {
                tally.frame_gap.record(now - then);
                if let Some(timed) = self.timed.take_if(|timed| timed.seq <= received) {
                    tally.input_latency.record(now - timed.sent_at);
                }
            }
            _ => self.timed = None,
        }
        if let Some((_, bot)) = &mut self.bot {
            bot.see(Output::Frame(self.connection.frame()));
            self.think_at = Some(now);
        }
    }

    /// Seats a bot for each match.
    fn follow_the_room(&mut self, script: &Script, tally: &mut Tally) {
        let room = self.connection.room();
        self.scorer.iter_mut().for_each(|scorer| scorer.follow(room, tally));
        if let Some(since) = self.away_since.take_if(|_| room["match"]["paused"].is_null()) {
            tally.resumption.record(since.elapsed());
        }
        let seat = self.connection.you()["seat"].as_u64().map(|seat| Seat(seat as u8));
        match seat.filter(|_| room["phase"] == "PLAYING") {
            Some(seat) if room["match"]["id"] != self.match_id || self.bot.is_none() => {
                let bot = script.game.bot(Millis::ZERO, seat, Rng::new(random_seed()));
                self.bot = bot.map(|bot| (seat, bot));
                self.think_at = Some(Instant::now());
                self.match_id = room["match"]["id"].clone();
            }
            Some(_) => {}
            None => {
                self.bot = None;
                self.heading = None;
            }
        }
        self.host(script);
    }

    /// The host hurries the room from one match to the next.
    fn host(&mut self, script: &Script) {
        let room = self.connection.room();
        let members = room["members"].as_array().into_iter().flatten();
        let here = members.filter(|one| one["connected"] == true && one["role"] == "player");
        let is_full = here.count() >= script.players;
        let is_host = room["host"] == self.connection.you()["member"];
        let phase = if is_full && is_host { &room["phase"] } else { &Value::Null };
        if *phase == self.phase {
            return;
        }
        self.phase = phase.clone();
        let mut command = |json| _ = self.connection.act(|client, now| client.command(now, json));
        match self.phase.as_str() {
            Some("WAITING" | "ROUND_RESULTS") => {
                command(json!({ "type": "pickGame", "game": script.game.info().id }));
                command(json!({ "type": "start" }));
            }
            Some("INSTRUCTIONS" | "COUNTDOWN") => command(json!({ "type": "skip" })),
            _ => {}
        }
    }

    fn think(&mut self, now: Instant, script: &Script, tally: &mut Tally) {
        let Some((_, bot)) = &mut self.bot else { return };
        // A bot that has just been shown a frame thinks at that frame's time.
        let frame = self.connection.frame();
        let at = match frame.values.is_empty() {
            true => self.connection.match_time(self.connection.now()),
            false => frame.at,
        };
        let input = bot.deadline().filter(|&due| due <= at).and_then(|_| bot.act(at));
        self.think_at = bot.deadline().map(|due| now + Duration::from_millis((due - at).0));
        let Some(input) = input else { return };
        let input = RawValue::from_string(input).expect("a bot's input is JSON");
        if !script.game.is_heading(input.get()) {
            self.input(tally, |client, now| Some(client.send(now, &input)));
        } else if script.repeat.is_some() {
            self.heading = Some(input);
        } else {
            self.steer(&input, tally);
        }
    }

    /// Sends a heading, changed or not.
    fn steer(&mut self, heading: &RawValue, tally: &mut Tally) {
        self.input(tally, |client, now| {
            let before = client.seq();
            client.steer(now, heading);
            if client.seq() == before {
                client.repeat_heading(now);
            }
            None
        });
    }

    fn input(
        &mut self,
        tally: &mut Tally,
        send: impl FnOnce(&mut Client, Millis) -> Option<RequestId>,
    ) {
        let sent_at = Instant::now();
        let request = self.connection.act(send);
        tally.inputs += 1;
        self.timed.get_or_insert(Timed { seq: self.connection.seq(), request, sent_at });
    }
}
