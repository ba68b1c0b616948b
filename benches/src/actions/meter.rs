//! Reads what a server has used, finely enough for one action.

use std::fs;
use std::ops::{AddAssign, Mul, Sub};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use shindig_harness::Proxy;

use crate::cpu::CpuClock;
use crate::process::Server;

/// Microseconds of CPU, bytes sent to all the viewers, and bytes written to files.
#[derive(Clone, Copy, Default)]
pub struct Cost(pub [f64; 3]);

impl Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] - other.0[part]))
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|part| self.0[part] + other.0[part]);
    }
}

impl Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|part| part * factor))
    }
}

pub struct Meter {
    /// The way to the server, which counts what it sends.
    pub proxy: Proxy,
    sent: Arc<AtomicUsize>,
    process: PathBuf,
    cpu: CpuClock,
    last: Cost,
}

impl Meter {
    pub fn on(server: &Server) -> Self {
        let sent = Arc::new(AtomicUsize::new(0));
        let counter = sent.clone();
        let proxy = Proxy::delaying(&server.url, move |packet| {
            if packet.is_from_server {
                counter.fetch_add(packet.bytes.len(), Ordering::Relaxed);
            }
            Duration::ZERO
        });
        let process = format!("/proc/{}", server.process.pid()).into();
        Self { proxy, sent, process, cpu: CpuClock::of(server), last: Cost::default() }
    }

    /// What has been used since the last call.
    pub fn lap(&mut self) -> Result<Cost> {
        let sent = self.sent.load(Ordering::Relaxed) as f64;
        let total = Cost([self.cpu.read()?.as_secs_f64() * 1e6, sent, self.written()?]);
        Ok(total - std::mem::replace(&mut self.last, total))
    }

    /// All that it passes to `write` and its kin. It uses `send` for its sockets, which is left out.
    fn written(&self) -> Result<f64> {
        let counts = fs::read_to_string(self.process.join("io"))?;
        let written = counts.lines().find_map(|line| line.strip_prefix("wchar: "));
        Ok(written.context("the kernel does not count writes")?.parse()?)
    }
}
