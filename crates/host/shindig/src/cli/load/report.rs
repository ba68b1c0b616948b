//! What a load run measured.

use std::io::{self, Write};
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;
use shindig_core::Rejection;
use shindig_driver::Traffic;

use crate::cli::output;

#[derive(Default)]
pub(super) struct Tally {
    pub frames: u64,
    pub messages: u64,
    pub frame_bytes: u64,
    pub message_bytes: u64,
    pub inputs: u64,
    pub refused: u64,
    pub matches: u64,
    pub matches_lost: u64,
    pub errors: u64,
    pub first_error: String,
    pub busy: Duration,
    pub frame_gap: Timings,
    pub input_latency: Timings,
    pub resumption: Timings,
}

pub(super) struct Timings(Histogram<u64>);

impl Default for Timings {
    fn default() -> Self {
        Self(Histogram::new(3).expect("three digits of precision are allowed"))
    }
}

impl Timings {
    pub fn record(&mut self, time: Duration) {
        self.0 += time.as_micros() as u64;
    }

    fn percentiles(&self) -> Option<Percentiles> {
        let at = |quantile| self.0.value_at_quantile(quantile) as f64 / 1000.0;
        (!self.0.is_empty()).then(|| Percentiles {
            p50: at(0.5),
            p95: at(0.95),
            p99: at(0.99),
            max: at(1.0),
        })
    }
}

#[derive(Serialize)]
struct Percentiles {
    p50: f64,
    p95: f64,
    p99: f64,
    max: f64,
}

/// Rates are for one person, a second.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Report {
    rooms: u32,
    players_per_room: u8,
    watchers_per_room: u8,
    seconds_to_start: f64,
    seconds: f64,
    matches_finished: u64,
    /// Those that were cut short, or vanished.
    matches_lost: u64,
    inputs_per_second: f64,
    frames_per_second: f64,
    messages_per_second: f64,
    bytes_per_second: f64,
    frame_bytes_per_second: f64,
    frame_gap_ms: Option<Percentiles>,
    /// Until the frame or acknowledgement that covers the input.
    input_latency_ms: Option<Percentiles>,
    reconnects: u64,
    /// From a drop until the player is back and the match goes on.
    resume_ms: Option<Percentiles>,
    refused: u64,
    errors: u64,
    /// Near 1, the generator is the bottleneck and the other figures mean little.
    generator_busy: f64,
}

impl Tally {
    /// Adds what one player has received between two readings.
    pub fn count_traffic(&mut self, before: Traffic, after: Traffic) {
        self.frames += after.frames - before.frames;
        self.frame_bytes += after.frame_bytes - before.frame_bytes;
        self.messages += after.messages - before.messages;
        self.message_bytes += after.message_bytes - before.message_bytes;
    }

    pub fn fail(&mut self, why: &Rejection) {
        self.errors += 1;
        if self.errors == 1 {
            self.first_error = output::printable(why);
        }
    }

    pub fn report(
        &self,
        rooms: u32,
        [players, watchers]: [u8; 2],
        start_up: Duration,
        measured: Duration,
    ) -> Report {
        let people = f64::from(rooms) * (f64::from(players) + f64::from(watchers));
        let rate = |count: u64| count as f64 / people / measured.as_secs_f64();
        Report {
            rooms,
            players_per_room: players,
            watchers_per_room: watchers,
            seconds_to_start: start_up.as_secs_f64(),
            seconds: measured.as_secs_f64(),
            matches_finished: self.matches,
            matches_lost: self.matches_lost,
            inputs_per_second: rate(self.inputs),
            frames_per_second: rate(self.frames),
            messages_per_second: rate(self.messages),
            bytes_per_second: rate(self.frame_bytes + self.message_bytes),
            frame_bytes_per_second: rate(self.frame_bytes),
            frame_gap_ms: self.frame_gap.percentiles(),
            input_latency_ms: self.input_latency.percentiles(),
            reconnects: self.resumption.0.len(),
            resume_ms: self.resumption.percentiles(),
            refused: self.refused,
            errors: self.errors,
            generator_busy: self.busy.div_duration_f64(measured),
        }
    }
}

impl Report {
    pub fn print(&self, out: &mut impl Write, json: bool) -> io::Result<()> {
        if json {
            output::json_line(out, self)?;
            return out.flush();
        }
        let Self { rooms, players_per_room, seconds_to_start, seconds, matches_finished, .. } =
            self;
        let noun = if *rooms == 1 { "room" } else { "rooms" };
        let audience = match self.watchers_per_room {
            0 => String::new(),
            watchers => format!(" and {watchers} watching"),
        };
        writeln!(
            out,
            "{rooms} {noun} of {players_per_room}{audience}, in play after {seconds_to_start:.1} s and measured for {seconds:.0} s"
        )?;
        let Self {
            inputs_per_second,
            frames_per_second,
            messages_per_second,
            bytes_per_second,
            ..
        } = self;
        writeln!(
            out,
            "each person, a second: {inputs_per_second:.1} inputs up; {frames_per_second:.1} frames, {messages_per_second:.1} messages and {bytes_per_second:.0} bytes down"
        )?;
        for (label, times) in [
            ("gap between frames", &self.frame_gap_ms),
            ("input to answer", &self.input_latency_ms),
            ("drop to play again", &self.resume_ms),
        ] {
            if let Some(Percentiles { p50, p95, p99, max }) = times {
                writeln!(
                    out,
                    "{label}: p50 {p50:.1} ms, p95 {p95:.1} ms, p99 {p99:.1} ms, max {max:.1} ms"
                )?;
            }
        }
        let refused = self.refused;
        let errors = self.errors;
        let busy = self.generator_busy * 100.0;
        let Self { matches_lost, reconnects, .. } = self;
        writeln!(
            out,
            "{matches_finished} matches finished and {matches_lost} lost, {refused} inputs refused, {reconnects} reconnects, {errors} connections failed; the generator was {busy:.0}% busy"
        )?;
        out.flush()
    }
}
