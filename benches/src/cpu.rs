//! A server's CPU time to the nanosecond, for loads too light for [`Server::cpu`].

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::process::Server;

pub struct CpuClock {
    threads: PathBuf,
    /// By thread, so that the time of one which has ended still counts.
    ran_ns: BTreeMap<PathBuf, u64>,
}

impl CpuClock {
    pub fn of(server: &Server) -> Self {
        let threads = format!("/proc/{}/task", server.process.pid()).into();
        Self { threads, ran_ns: BTreeMap::new() }
    }

    /// The time of all its threads so far.
    pub fn read(&mut self) -> Result<Duration> {
        for thread in fs::read_dir(&self.threads)? {
            let path = thread?.path().join("schedstat");
            if let Some((ran, _)) = fs::read_to_string(&path).unwrap_or_default().split_once(' ') {
                self.ran_ns.insert(path, ran.parse()?);
            }
        }
        Ok(Duration::from_nanos(self.ran_ns.values().sum()))
    }
}
