//! Reads what a server has used, finely enough for one action.

use std::collections::BTreeMap;
use std::fs;
use std::ops::{AddAssign, Mul, Sub};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use shindig_harness::Proxy;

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
    /// By thread, so that the time of one which has ended still counts.
    cpu_ns: BTreeMap<PathBuf, f64>,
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
        Self { proxy, sent, process, cpu_ns: BTreeMap::new(), last: Cost::default() }
    }

    /// What has been used since the last call.
    pub fn lap(&mut self) -> Result<Cost> {
        let sent = self.sent.load(Ordering::Relaxed) as f64;
        let total = Cost([self.cpu_ns()? / 1000.0, sent, self.written()?]);
        Ok(total - std::mem::replace(&mut self.last, total))
    }

    fn cpu_ns(&mut self) -> Result<f64> {
        for thread in fs::read_dir(self.process.join("task"))? {
            let path = thread?.path().join("schedstat");
            if let Some((ran, _)) = fs::read_to_string(&path).unwrap_or_default().split_once(' ') {
                self.cpu_ns.insert(path, ran.parse()?);
            }
        }
        Ok(self.cpu_ns.values().sum())
    }

    /// All that it passes to `write` and its kin. It uses `send` for its sockets, which is left out.
    fn written(&self) -> Result<f64> {
        let counts = fs::read_to_string(self.process.join("io"))?;
        let written = counts.lines().find_map(|line| line.strip_prefix("wchar: "));
        Ok(written.context("the kernel does not count writes")?.parse()?)
    }
}
