//! Rooms of Pixel Pushers over real sockets, with the same players for every server.

mod contender;
mod crowd;
pub mod floor;
pub mod party;
pub mod wire;

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tungstenite::protocol::frame::coding::{Data, OpCode};

pub use self::contender::Contender;
pub use self::crowd::Crowd;
use crate::process::WARM_UP;

const PLAYERS: usize = 8;
pub const INPUTS_PER_SECOND: u32 = 15;
const UPDATES_PER_SECOND: u32 = 15;
pub const TEXT: OpCode = OpCode::Data(Data::Text);
const BINARY: OpCode = OpCode::Data(Data::Binary);

/// Rooms open over at least this long, so that their timers are out of step.
const OPENING: Duration = Duration::from_millis(500);

/// One run. Rates are for one player, a second.
pub struct Measure {
    pub cpu_micros_per_room_second: f64,
    pub kib_per_room: f64,
    pub payload_bytes: f64,
    pub inputs: f64,
    pub updates: f64,
    pub p99_gap_ms: f64,
    /// Near 1, the players are the bottleneck and not the server.
    pub crowd_busy: f64,
}

impl Measure {
    /// Whether the server was given the whole workload, and did it. Node's timers run a little slow.
    pub fn kept_up(&self) -> bool {
        self.inputs >= 0.95 * f64::from(INPUTS_PER_SECOND)
            && self.updates >= 0.9 * f64::from(UPDATES_PER_SECOND)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { cpu_micros_per_room_second: cpu, kib_per_room, payload_bytes, .. } = self;
        let Self { inputs, updates, p99_gap_ms, crowd_busy, .. } = self;
        write!(f, "{cpu:.0} µs a room-second, {kib_per_room:.0} KiB a room, ")?;
        write!(f, "{payload_bytes:.0} B/s, {inputs:.1} inputs/s, {updates:.1} updates/s, ")?;
        write!(f, "p99 gap {p99_gap_ms:.0} ms, crowd {:.0} % busy", crowd_busy * 100.0)
    }
}

/// Starts a fresh server, fills it and measures it for `length`.
pub fn measure(contender: Contender, rooms: usize, length: Duration) -> Result<Measure> {
    let folder = tempfile::tempdir()?;
    let server = contender.start(rooms, folder.path())?;
    let idle_kib = server.memory_kib()?;
    let mut crowd = Crowd::new(contender)?;
    for room in 0..rooms {
        contender.open_room(&server)?.into_iter().try_for_each(|one| crowd.add(one))?;
        // Rooms that are open already must show that they are alive, but need not load the server.
        if room % 100 == 99 {
            crowd.start_steering();
            crowd.play(Duration::from_millis(70))?;
            crowd.stop_steering();
        }
        crowd.play(OPENING / rooms as u32)?;
    }
    crowd.start_steering();
    crowd.play(WARM_UP)?;
    let cpu_before = server.cpu()?;
    let counts = crowd.play(length)?;
    ensure!(counts.refusals == 0, "{} inputs were refused", counts.refusals);
    let room_seconds = rooms as f64 * length.as_secs_f64();
    let rate = |count: u64| count as f64 / room_seconds / PLAYERS as f64;
    let measure = Measure {
        cpu_micros_per_room_second: (server.cpu()? - cpu_before).as_micros() as f64 / room_seconds,
        kib_per_room: server.memory_kib()?.saturating_sub(idle_kib) as f64 / rooms as f64,
        payload_bytes: rate(counts.payload_bytes),
        inputs: rate(counts.inputs),
        updates: rate(counts.gaps.len()),
        p99_gap_ms: counts.gaps.value_at_quantile(0.99) as f64 / 1000.0,
        crowd_busy: counts.busy.div_duration_f64(length),
    };
    eprintln!("{contender:?}, {rooms} rooms: {measure}");
    // The server goes first, or it would complain of every socket that closes.
    drop(server);
    Ok(measure)
}

fn text<'a>(reply: &'a Value, key: &str) -> Result<&'a str> {
    reply[key].as_str().with_context(|| format!("no {key} in {reply}"))
}
