//! One bot on a blocking socket, from ready to a recorded result.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json, value::RawValue};
use shindig_core::{AnyGame, Frame, Millis, Output, Rng, Seat, Viewer};
use shindig_driver::{Driver, Endpoint, Event};

const WHOLE_ROUND: u32 = 1200;

/// What every player does.
pub struct Plan {
    pub game: Arc<dyn AnyGame>,
    pub proxy: SocketAddr,
    /// Short of a whole round, they stop here.
    pub ticks: u32,
    /// How many have yet to drop and come back. Until then nobody stops, which would end a round.
    pub yet_to_return: AtomicUsize,
}

impl Plan {
    fn stops_at(&self, frame: &Frame) -> bool {
        let is_due = frame.values.first().is_some_and(|&tick| tick as u32 >= self.ticks);
        is_due && self.ticks < WHOLE_ROUND && self.yet_to_return.load(SeqCst) == 0
    }
}

/// What gets one player into their seat.
pub struct Ticket {
    pub room: String,
    pub cookie: String,
}

/// What one player met.
#[derive(Default)]
pub struct Timings {
    pub latencies: Vec<Duration>,
    pub resync: Option<Duration>,
    pub recording: Option<Duration>,
}

pub fn invitation(server: SocketAddr, host: &Ticket) -> Result<Value> {
    Ok(join(server, host)?.you()["invitation"].clone())
}

pub fn play(plan: &Plan, ticket: &Ticket, seed: u64) -> Result<Timings> {
    let mut driver = join(plan.proxy, ticket)?;
    let mut rng = Rng::new(seed);
    let seat = Seat(driver.you()["seat"].as_u64().context("no seat")? as u8);
    let drop_at = plan.ticks / 10 + rng.below(plan.ticks / 2);
    let mut bot = plan.game.bot(Millis::ZERO, seat, rng).context("the game has no bot")?;
    let mut timings = Timings::default();
    // One input at a time is followed until a frame has it.
    let mut timed = None::<(u32, Instant)>;
    driver.act(|client, now| client.command(now, json!({ "type": "ready", "ready": true })));
    while driver.room()["phase"] != "RESULTS" {
        let event = next_event(&mut driver)?;
        if plan.stops_at(driver.frame()) {
            return Ok(timings);
        }
        if matches!(event, Event::Changed { view: true, .. }) && !driver.view().is_null() {
            bot.see(Output::View(Viewer::Player(seat), &driver.view().to_string().into()));
            // An input that a pause holds up says nothing about the network.
            timed.take_if(|_| driver.view()["phase"] != "ACTIVE");
        }
        let Event::Frame { received } = event else { continue };
        let answered = timed.take_if(|(seq, _)| *seq <= received);
        timings.latencies.extend(answered.map(|(_, sent_at)| sent_at.elapsed()));
        bot.see(Output::Frame(driver.frame()));
        if driver.frame().values[0] as u32 >= drop_at && timings.resync.is_none() {
            let began = Instant::now();
            driver.act(|client, now| client.reconnect(now));
            while !matches!(next_event(&mut driver)?, Event::Frame { .. }) {}
            timings.resync = Some(began.elapsed());
            timed = None;
            plan.yet_to_return.fetch_sub(1, SeqCst);
        } else if let Some(heading) = bot.act(driver.frame().at) {
            let seq = driver.seq() + 1;
            let sent_at = Instant::now();
            driver.steer(RawValue::from_string(heading)?);
            timed = timed.or((driver.seq() == seq).then_some((seq, sent_at)));
        }
    }
    let ended = Instant::now();
    let result = &driver.room()["results"][0];
    ensure!(result["outcome"] == "completed", "the round was aborted: {}", result["reason"]);
    let recorded = driver.wait_until(|client| client.room()["results"][0]["status"] == "recorded");
    recorded.context("the result was not recorded")?;
    Ok(Timings { recording: Some(ended.elapsed()), ..timings })
}

fn join(address: SocketAddr, Ticket { room, cookie }: &Ticket) -> Result<Driver> {
    let url = format!("ws://{address}/duel/api/rooms/{room}/socket");
    Ok(Driver::join(Endpoint { cookie: cookie.clone(), ..url.into() }, json!({}))?)
}

/// A drop that was not planned is a failure.
fn next_event(driver: &mut Driver) -> Result<Event> {
    match driver.next_event(driver.timeout)?.context("the server went quiet")? {
        Event::Offline(why) => bail!(why),
        event => Ok(event),
    }
}
