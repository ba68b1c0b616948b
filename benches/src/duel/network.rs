//! A poor network on loopback. TCP turns a lost packet into a stall of all that follows it, so
//! stalls stand for loss. It also sees each frame leave the server, before any delay.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use hdrhistogram::Histogram;
use shindig_core::Rng;
use shindig_harness::{Packet, Proxy};
use shindig_protocol::Mirror;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};

pub const DELAY_MS: RangeInclusive<i32> = 30..=50;
pub const STALL_CHANCE: f64 = 0.01;
pub const STALL_MS: RangeInclusive<i32> = 200..=400;

pub struct Network {
    pub proxy: Proxy,
    traffic: Arc<Mutex<Traffic>>,
}

/// What went through.
#[derive(Clone)]
pub struct Traffic {
    /// To the server, and from it.
    pub bytes: [u64; 2],
    /// How much later than its connection's most punctual frame each one left, in microseconds:
    /// at least, and at most. It came between two looks, which a busy load core puts far apart.
    pub lateness: [Histogram<u64>; 2],
}

impl Network {
    pub fn to(url: &str) -> Result<Self> {
        let lateness = [Histogram::new(3)?, Histogram::new(3)?];
        let traffic = Arc::new(Mutex::new(Traffic { bytes: [0; 2], lateness }));
        let shared = traffic.clone();
        let mut readers = BTreeMap::<usize, FrameReader>::new();
        let mut rng = Rng::new(1);
        let began = Instant::now();
        let delay = move |Packet { connection, is_from_server, bytes, came }: Packet| {
            let mut traffic = shared.lock().unwrap();
            traffic.bytes[usize::from(is_from_server)] += bytes.len() as u64;
            if is_from_server {
                let between = [came.start - began, came.end - began];
                let reader = readers.entry(connection).or_default();
                reader.see(bytes, between, &mut traffic.lateness).expect("the frames can be read");
            }
            let stall = if rng.chance(STALL_CHANCE) { rng.between(STALL_MS) } else { 0 };
            Duration::from_millis((rng.between(DELAY_MS) + stall) as u64)
        };
        Ok(Self { proxy: Proxy::delaying(url, delay), traffic })
    }

    pub fn stop(self) -> Traffic {
        self.traffic.lock().unwrap().clone()
    }
}

/// Reads the server's frames as they pass, for their match time.
#[derive(Default)]
struct FrameReader {
    unread: Vec<u8>,
    is_upgraded: bool,
    mirror: Box<Mirror>,
    /// The least that the time of leaving has been ahead of match time.
    best_lead: Option<i64>,
}

impl FrameReader {
    fn see(
        &mut self,
        bytes: &[u8],
        between: [Duration; 2],
        lateness: &mut [Histogram<u64>; 2],
    ) -> Result<()> {
        self.unread.extend(bytes);
        if !self.is_upgraded {
            let end = self.unread.windows(4).position(|bytes| bytes == b"\r\n\r\n");
            let Some(end) = end else { return Ok(()) };
            self.unread.drain(..end + 4);
            self.is_upgraded = true;
        }
        loop {
            let mut rest = Cursor::new(&self.unread);
            let Some((header, length)) = FrameHeader::parse(&mut rest)? else { return Ok(()) };
            let payload = rest.position() as usize..(rest.position() + length) as usize;
            let Some(bytes) = self.unread.get(payload.clone()) else { return Ok(()) };
            if header.opcode == OpCode::Data(Data::Binary) {
                // The first is a snapshot of a tick that may be long past.
                let is_tick = !self.mirror.frame.values.is_empty();
                self.mirror.binary(bytes)?;
                let at = 1000 * self.mirror.frame.at.0 as i64;
                let leads = between.map(|time| time.as_micros() as i64 - at);
                if is_tick {
                    let best =
                        *self.best_lead.insert(self.best_lead.unwrap_or(i64::MAX).min(leads[1]));
                    for (bound, lead) in lateness.iter_mut().zip(leads) {
                        bound.record((lead - best).max(0) as u64)?;
                    }
                }
            }
            self.unread.drain(..payload.end);
        }
    }
}
