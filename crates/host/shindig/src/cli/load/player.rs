//! One bot on one real socket.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use mio::{Registry, Token};
use serde_json::{Value, json};
use shindig_core::{AnyBot, AnyGame, Millis, Output, Rejection, Rng, Seat, To, Viewer};
use shindig_protocol::{Mirror, ServerMessage};
use shindig_server::random_seed;
use tungstenite::Message;

use super::line::Line;
use super::report::Tally;
use super::scorer::Scorer;

/// Goodbyes after which it is worth trying again.
const PASSING: [&str; 2] = ["TIMED_OUT", "UNAVAILABLE"];

/// A longer gap is a pause between levels or rounds, as the frames' own times show.
const LONGEST_FRAME_INTERVAL: Millis = Millis(200);

/// What every player does.
pub(super) struct Script {
    pub game: Arc<dyn AnyGame>,
    pub players: usize,
    /// How often to send the heading, if not whenever it changes.
    pub repeat: Option<Duration>,
    pub reconnects: bool,
}

pub(super) struct Player {
    line: Line,
    /// When it was cut off, until it is back and the match has gone on.
    away_since: Option<Instant>,
    /// Each room's first player keeps count of its matches.
    scorer: Option<Scorer>,
    mirror: Box<Mirror>,
    seq: u32,
    /// The room's time at some instant.
    clock: (Instant, Millis),
    phase: Value,
    match_id: Value,
    bot: Option<(Seat, Box<dyn AnyBot>)>,
    think_at: Option<Instant>,
    heading: Option<String>,
    repeat_at: Option<Instant>,
    last_frame: Option<(Instant, Millis)>,
    /// One input at a time is followed until it is answered.
    timed: Option<(u32, Instant)>,
}

impl Player {
    pub fn connect(
        url: &str,
        number: usize,
        script: &Script,
        registry: &Registry,
        token: Token,
    ) -> Result<Self> {
        let role = if number <= script.players { "player" } else { "audience" };
        let join = json!({ "name": format!("Load {number}"), "role": role });
        let line = Line::open(url, &join, registry, token)?;
        // Real players do not send in step with each other.
        let now = Instant::now();
        let offset = Rng::new(random_seed()).unit();
        Ok(Self {
            line,
            away_since: None,
            scorer: (number == 1).then(Scorer::default),
            mirror: Box::default(),
            seq: 0,
            clock: (now, Millis::ZERO),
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
        !self.match_id.is_null() || !self.mirror.view.is_null()
    }

    pub fn is_due(&self, now: Instant) -> bool {
        [self.think_at, self.repeat_at].into_iter().flatten().any(|due| due <= now)
    }

    pub fn is_away(&self) -> bool {
        self.away_since.is_some()
    }

    pub fn read(&mut self, script: &Script, tally: &mut Tally) {
        let read = self.try_read(script, tally);
        self.note(read, script, tally);
    }

    pub fn act(&mut self, now: Instant, script: &Script, tally: &mut Tally) {
        let acted = self.try_act(now, script, tally);
        self.note(acted, script, tally);
    }

    pub fn tend(&mut self, now: Instant, registry: &Registry, script: &Script, tally: &mut Tally) {
        let tended = self.line.tend(now, registry);
        self.note(tended, script, tally);
    }

    fn note(&mut self, outcome: Result<()>, script: &Script, tally: &mut Tally) {
        let Err(why) = outcome else { return };
        (self.mirror, self.phase, self.bot, self.heading) = Default::default();
        (self.think_at, self.last_frame, self.timed) = Default::default();
        let is_passing =
            why.downcast_ref().is_none_or(|bye: &Rejection| PASSING.contains(&&*bye.code));
        let comes_back = script.reconnects && is_passing && self.line.is_open();
        match if comes_back { self.line.redial() } else { Err(why) } {
            Ok(since) => _ = self.away_since.get_or_insert(since),
            Err(why) => {
                tally.fail(&why);
                self.line.close();
                self.repeat_at = None;
                self.away_since = None;
            }
        }
    }

    fn try_read(&mut self, script: &Script, tally: &mut Tally) -> Result<()> {
        while let Some(message) = self.line.read()? {
            match message {
                Message::Binary(bytes) => self.on_frame(&bytes, tally)?,
                Message::Text(text) => {
                    tally.messages += 1;
                    tally.message_bytes += text.len() as u64;
                    let message = self.mirror.text(text.as_bytes())?;
                    self.on_message(message, script, tally)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn on_frame(&mut self, bytes: &[u8], tally: &mut Tally) -> Result<()> {
        let received = self.mirror.binary(bytes)?;
        let now = Instant::now();
        tally.frames += 1;
        tally.frame_bytes += bytes.len() as u64;
        let at = self.mirror.frame.at;
        match self.last_frame.replace((now, at)) {
            Some((then, before)) if before < at && at - before <= LONGEST_FRAME_INTERVAL => {
                tally.frame_gap.record(now - then);
                self.answered(
                    self.seq.saturating_sub((self.seq as u8).wrapping_sub(received).into()),
                    tally,
                );
            }
            _ => self.timed = None,
        }
        if let Some((_, bot)) = &mut self.bot {
            bot.see(Output::Frame(&self.mirror.frame));
            self.think_at = Some(now);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: ServerMessage,
        script: &Script,
        tally: &mut Tally,
    ) -> Result<()> {
        if let Some(why) = message.bye {
            bail!(why);
        }
        if let Some(now) = message.now {
            self.clock = (Instant::now(), now);
            self.line.send(r#"{"ping":0}"#.into())?;
        }
        if message.room.is_some() {
            self.follow_the_room(script, tally)?;
        }
        if let Some((seat, bot)) = &mut self.bot {
            if message.view.is_some() || message.room.is_some() {
                bot.see(Output::View(Viewer::Player(*seat), &self.mirror.view.to_string().into()));
            }
            for event in message.events.iter().flatten() {
                bot.see(Output::Event(To::ALL, event.get()));
            }
        }
        if let Some(refusal) = message.refused {
            tally.refused += 1;
            self.timed.take_if(|(seq, _)| Some(*seq) == refusal.seq);
        }
        self.answered(message.ack.unwrap_or_default(), tally);
        Ok(())
    }

    /// Seats a bot for each match; the host also hurries the room from one match to the next.
    fn follow_the_room(&mut self, script: &Script, tally: &mut Tally) -> Result<()> {
        let Mirror { room, you, .. } = &*self.mirror;
        self.scorer.iter_mut().for_each(|scorer| scorer.follow(room, tally));
        if let Some(since) = self.away_since.take_if(|_| room["match"]["paused"].is_null()) {
            tally.resumption.record(since.elapsed());
        }
        let seat = you["seat"].as_u64().map(|seat| Seat(seat as u8));
        match seat.filter(|_| room["phase"] == "PLAYING") {
            Some(seat) if room["match"]["id"] != self.match_id || self.bot.is_none() => {
                let bot = script.game.bot(Millis::ZERO, seat, Rng::new(random_seed()));
                self.bot = bot.map(|bot| (seat, bot));
                self.think_at = Some(Instant::now());
                self.match_id = room["match"]["id"].clone();
            }
            Some(_) => {}
            None => (self.bot, self.heading) = (None, None),
        }
        let members = room["members"].as_array().into_iter().flatten();
        let here = members.filter(|one| one["connected"] == true && one["role"] == "player");
        let is_full = here.count() >= script.players;
        let phase =
            if is_full && room["host"] == you["member"] { &room["phase"] } else { &Value::Null };
        if *phase == self.phase {
            return Ok(());
        }
        self.phase = phase.clone();
        match self.phase.as_str() {
            Some("WAITING" | "ROUND_RESULTS") => {
                self.request(
                    "command",
                    &json!({ "type": "pickGame", "game": script.game.info().id }).to_string(),
                )?;
                self.request("command", r#"{"type":"start"}"#)
            }
            Some("INSTRUCTIONS" | "COUNTDOWN") => self.request("command", r#"{"type":"skip"}"#),
            _ => Ok(()),
        }
    }

    fn try_act(&mut self, now: Instant, script: &Script, tally: &mut Tally) -> Result<()> {
        if let (Some(_), Some((_, bot))) = (self.think_at.take_if(|due| *due <= now), &mut self.bot)
        {
            let origin =
                Millis(self.mirror.room["match"]["clock"]["origin"].as_u64().unwrap_or_default());
            let at = self.clock.1 + Millis((now - self.clock.0).as_millis() as u64) - origin;
            // A bot that has just been shown a frame thinks at that frame's time.
            let at = if self.mirror.frame.values.is_empty() { at } else { self.mirror.frame.at };
            let input = bot.deadline().filter(|&due| due <= at).and_then(|_| bot.act(at));
            self.think_at = bot.deadline().map(|due| now + Duration::from_millis((due - at).0));
            match input {
                Some(input) if script.repeat.is_some() && script.game.is_heading(&input) => {
                    self.heading = Some(input)
                }
                Some(input) => self.input(now, &input, tally)?,
                None => {}
            }
        }
        if let Some((due, interval)) = self.repeat_at.filter(|&due| due <= now).zip(script.repeat) {
            self.repeat_at = Some((due + interval).max(now));
            self.heading.clone().map(|heading| self.input(now, &heading, tally)).transpose()?;
        }
        Ok(())
    }

    fn input(&mut self, now: Instant, json: &str, tally: &mut Tally) -> Result<()> {
        tally.inputs += 1;
        self.timed.get_or_insert((self.seq + 1, now));
        self.request("input", json)
    }

    fn answered(&mut self, up_to: u32, tally: &mut Tally) {
        if let Some((_, sent)) = self.timed.take_if(|(seq, _)| *seq <= up_to) {
            tally.input_latency.record(sent.elapsed());
        }
    }

    fn request(&mut self, kind: &str, json: &str) -> Result<()> {
        self.seq += 1;
        self.line.send(format!(r#"{{"seq":{},"{kind}":{json}}}"#, self.seq))
    }
}
