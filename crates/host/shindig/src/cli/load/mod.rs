//! `shindig load`.

mod player;
mod report;
mod scorer;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use mio::{Events, Poll, Token};
use shindig_core::Registry;
use shindig_lobby::RoomCode;

use self::player::{Player, Script};
use self::report::Tally;
use super::output;
use super::signals::watch_for_stop;

/// The generator naps instead of waiting on its sockets, so the server never pays to wake it.
const NAP: Duration = Duration::from_millis(1);

/// How long the first matches may take to begin once everyone has connected.
const START_TIMEOUT: Duration = Duration::from_secs(30);

/// How long after the end it waits for players who are coming back.
const RESUME_TIMEOUT: Duration = Duration::from_secs(90);

/// Have bots play match after match on a running server, and report how it held up
#[derive(clap::Args)]
#[command(after_help = "Example, against `shindig serve --no-address-limits`:\n  \
                        shindig load http://127.0.0.1:8080 --game pixel-pushers --rooms 200")]
pub(super) struct Load {
    /// The server's address
    url: String,
    /// The game's id; see `shindig games`
    #[arg(long)]
    game: String,
    /// How many rooms
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    rooms: u32,
    /// Players in each room [default: 8, or the nearest number that the game allows]
    #[arg(long, value_name = "P")]
    players: Option<u8>,
    /// People in each room's audience
    #[arg(long, value_name = "W", default_value_t = 0)]
    watchers: u8,
    /// How long to measure, once every room is playing
    #[arg(long, value_name = "S", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// Send each player's heading this often, changed or not
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    input_hz: Option<u32>,
    /// Have players come back after a drop, as the page does, and time how long play stops
    #[arg(long)]
    reconnect: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

/// All the players, on one thread.
struct Crowd {
    poll: Poll,
    events: Events,
    players: Vec<Player>,
    tally: Tally,
}

impl Load {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let game = registry.get(&self.game)?;
        let min = game.info().min_players;
        let max = game.info().max_players;
        let players = self.players.unwrap_or(8.clamp(min, max));
        ensure!((min..=max).contains(&players), "{} needs {min} to {max} players", self.game);
        ensure!(game.listing().has_bot, "{} has no bot", self.game);
        rlimit::increase_nofile_limit(u64::MAX)?;
        let repeat = self.input_hz.map(|hz| Duration::from_secs(1) / hz);
        let script = Script {
            game: game.clone(),
            players: players.into(),
            repeat,
            reconnects: self.reconnect,
        };

        let began = Instant::now();
        let mut crowd = self.gather(&script)?;
        let connected = Instant::now();
        while !crowd.players.iter().all(Player::has_played) {
            crowd.ensure_all_are_in()?;
            ensure!(connected.elapsed() < START_TIMEOUT, "not every room began to play");
            crowd.step(&script)?;
        }
        let start_up = began.elapsed();

        crowd.tally = Tally::default();
        let stop = watch_for_stop()?;
        if self.reconnect {
            eprintln!("Every room is in play, so servers can be stopped now.");
        }
        let progress = bar("playing", self.seconds);
        let measuring = Instant::now();
        let is_time = || stop.is_finished() || measuring.elapsed().as_secs() >= self.seconds;
        let mut on_time = Duration::ZERO;
        while !is_time() || crowd.players.iter().any(Player::is_away) {
            let overtime = measuring.elapsed().saturating_sub(on_time);
            ensure!(overtime < RESUME_TIMEOUT, "not every match went on after a drop");
            on_time = if is_time() { on_time } else { measuring.elapsed() };
            crowd.step(&script)?;
            progress.set_position(measuring.elapsed().as_secs());
        }
        progress.finish_and_clear();
        let report =
            crowd.tally.report(self.rooms, [players, self.watchers], start_up, measuring.elapsed());
        report.print(&mut output::stdout(), self.json)?;
        ensure!(crowd.tally.errors == 0, "a connection failed: {}", crowd.tally.first_error);
        Ok(())
    }

    fn gather(&self, script: &Script) -> Result<Crowd> {
        let poll = Poll::new()?;
        let registry = Arc::new(poll.registry().try_clone()?);
        let events = Events::with_capacity(4096);
        let mut crowd = Crowd { poll, events, players: Vec::new(), tally: Tally::default() };
        let base = self.url.trim_end_matches('/').replacen("ws://", "http://", 1);
        let base = if base.contains("://") { base } else { format!("http://{base}") };
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let http: ureq::Agent = config.timeout_global(Some(Duration::from_secs(10))).build().into();
        let progress = bar("connecting", self.rooms.into());
        for _ in 0..self.rooms {
            let response = http.post(format!("{base}/api/rooms")).send_empty();
            let body = response
                .with_context(|| format!("cannot reach {base}"))?
                .into_body()
                .read_to_string()?;
            let reply: serde_json::Value = serde_json::from_str(&body).unwrap_or_default();
            let code = reply["code"]
                .as_str()
                .and_then(|code| code.parse::<RoomCode>().ok())
                .with_context(|| {
                    format!(
                        "no room was made; does the server have --no-address-limits? It said: {}",
                        output::printable(&body)
                    )
                })?;
            let url = format!("{}/api/rooms/{code}/socket", base.replacen("http", "ws", 1));
            for number in 1..=script.players + usize::from(self.watchers) {
                let token = Token(crowd.players.len());
                crowd.players.push(Player::connect(&url, number, script, registry.clone(), token)?);
            }
            crowd.turn(script)?;
            crowd.ensure_all_are_in()?;
            progress.inc(1);
        }
        progress.finish_and_clear();
        Ok(crowd)
    }
}

impl Crowd {
    fn ensure_all_are_in(&self) -> Result<()> {
        ensure!(self.tally.errors == 0, "a player was turned away: {}", self.tally.first_error);
        Ok(())
    }

    fn step(&mut self, script: &Script) -> Result<()> {
        let began = Instant::now();
        self.turn(script)?;
        self.tally.busy += began.elapsed();
        std::thread::sleep(NAP.saturating_sub(began.elapsed()));
        Ok(())
    }

    fn turn(&mut self, script: &Script) -> Result<()> {
        self.poll.poll(&mut self.events, Some(Duration::ZERO))?;
        for event in &self.events {
            self.players[event.token().0].read(script, &mut self.tally);
        }
        let now = Instant::now();
        for player in self.players.iter_mut().filter(|player| player.is_due(now)) {
            player.act(now, script, &mut self.tally);
        }
        Ok(())
    }
}

/// It draws nothing unless standard error is a terminal.
fn bar(label: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:>10} {wide_bar} {pos}/{len}");
    ProgressBar::new(length).with_style(style.expect("the template is valid")).with_message(label)
}
