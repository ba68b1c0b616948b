//! One party, whose guests do at random whatever guests can.

use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use shindig_driver::{Driver, Endpoint, Event};

use super::shared::Shared;
use crate::rooms::wire::Socket;

const MAX_GUESTS: usize = 10;

struct Guest {
    cookie: String,
    role: &'static str,
    driver: Option<Driver>,
}

impl Guest {
    fn new(shared: &mut Shared, role: &'static str) -> Self {
        let cookie = format!("shindig_guest={}", hex::encode(shared.rng.seed().0));
        Self { cookie, role, driver: None }
    }

    fn join(&mut self, shared: &Shared, code: &str) -> Result<()> {
        let url = format!("{}/api/rooms/{code}/socket", shared.url.replacen("http", "ws", 1));
        let endpoint = Endpoint { cookie: self.cookie.clone(), ..url.into() };
        self.driver = Some(Driver::join(endpoint, json!({ "name": "Guest", "role": self.role }))?);
        Ok(())
    }

    fn command(&mut self, command: Value) {
        if let Some(driver) = &mut self.driver {
            driver.act(|client, now| client.command(now, command));
        }
    }

    /// Reads what has come, and says whether the room has changed with a match in play.
    fn listen(&mut self) -> bool {
        let mut is_playing = false;
        while let Some(driver) = &mut self.driver {
            match driver.next_event(Duration::ZERO) {
                Ok(Some(Event::Changed { room: true, .. })) => {
                    is_playing |= driver.room()["phase"] == "PLAYING";
                }
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(_) => self.driver = None,
            }
        }
        is_playing
    }
}

pub struct Party {
    code: String,
    game: String,
    /// The host is first, and stays to the end.
    guests: Vec<Guest>,
    /// They hold a socket and say nothing, until the server gives up on them.
    lurkers: Vec<Socket>,
    steps_left: u32,
}

impl Party {
    pub fn arrive(shared: &mut Shared) -> Result<Self> {
        let reply = shared.http.post(format!("{}/api/rooms", shared.url)).send_empty()?;
        let reply: Value = serde_json::from_reader(reply.into_body().into_reader())?;
        let code = reply["code"].as_str().context("no room was made")?.to_owned();
        let mut party = Self {
            code,
            game: String::new(),
            guests: Vec::new(),
            lurkers: Vec::new(),
            steps_left: 0,
        };
        *shared.counts.entry("rooms made").or_default() += 1;
        // The rest are never entered.
        if shared.rng.chance(0.8) {
            party.steps_left = 20 + shared.rng.below(200);
            (0..2).try_for_each(|_| party.admit(shared, "player"))?;
            (0..2).for_each(|_| party.guests[0].command(json!({ "type": "addBot" })));
            party.play(shared);
        }
        Ok(party)
    }

    pub fn stays(&self) -> bool {
        self.steps_left > 0
    }

    pub fn step(&mut self, shared: &mut Shared) -> Result<()> {
        let Some(steps_left) = self.steps_left.checked_sub(1) else { return Ok(()) };
        self.steps_left = steps_left;
        if self.guests.iter_mut().map(Guest::listen).collect::<Vec<_>>()[0] {
            shared.played.insert(self.game.clone());
        }
        if let Some(deed) = self.act(shared)? {
            *shared.counts.entry(deed).or_default() += 1;
        }
        Ok(())
    }

    fn act(&mut self, shared: &mut Shared) -> Result<Option<&'static str>> {
        let index = shared.rng.below(self.guests.len() as u32) as usize;
        let has_places = self.guests.len() < MAX_GUESTS;
        let guest = &mut self.guests[index];
        Ok(Some(match shared.rng.below(120) {
            0..6 if index > 0 && guest.driver.take().is_some() => "drops",
            6..16 => guest.join(shared, &self.code).map(|()| "returns")?,
            16..19 if index > 0 && guest.driver.is_some() => {
                self.guests.remove(index).command(json!({ "type": "leave" }));
                "departures"
            }
            19..21 if has_places => self.admit(shared, "player").map(|()| "latecomers")?,
            21..23 if has_places => self.admit(shared, "audience").map(|()| "watchers")?,
            23 if has_places => self.admit(shared, "screen").map(|()| "screens")?,
            24..30 => {
                let path = format!("/api/rooms/{}/socket", self.code);
                let visitor = Socket::connect(&shared.url, &path)?;
                self.lurkers.extend(shared.rng.chance(0.5).then_some(visitor));
                "abandoned joins"
            }
            30..36 if guest.driver.is_some() => {
                guest.command(json!({ "type": "chat", "text": "Is it my turn?" }));
                "chat lines"
            }
            36 => {
                let ending = if shared.rng.chance(0.5) { "endMatch" } else { "abort" };
                self.guests[0].command(json!({ "type": ending }));
                self.play(shared);
                "changes of game"
            }
            37 => self.upload(shared).map(|()| "uploads")?,
            _ => return Ok(None),
        }))
    }

    fn admit(&mut self, shared: &mut Shared, role: &'static str) -> Result<()> {
        let mut guest = Guest::new(shared, role);
        guest.join(shared, &self.code)?;
        self.guests.push(guest);
        Ok(())
    }

    fn play(&mut self, shared: &mut Shared) {
        self.game = shared.rng.pick(&shared.games).cloned().unwrap_or_default();
        self.guests[0].command(json!({ "type": "pickGame", "game": self.game }));
        for command in ["start", "skip", "skip"] {
            self.guests[0].command(json!({ "type": command }));
        }
    }

    /// No two packs are the same, so none can be shared.
    fn upload(&self, shared: &mut Shared) -> Result<()> {
        let url = format!("{}/api/rooms/{}/packs/ranking-file?extend=true", shared.url, self.code);
        let sheet = format!("Name,Items\nList {},a;b;c;d;e\n", shared.rng.below(u32::MAX));
        shared.http.put(url).header("cookie", &self.guests[0].cookie).send(sheet)?;
        Ok(())
    }
}
