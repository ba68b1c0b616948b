//! A program that never outlives the test that started it.

use std::env;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, mpsc};
use std::thread;

use crate::wait::{TIMEOUT, within};

/// The `shindig` binary of this build. SHINDIG_BIN names another, such as an older release.
pub fn shindig_path() -> PathBuf {
    let named = env::var_os("SHINDIG_BIN").or_else(|| env::var_os("CARGO_BIN_EXE_shindig"));
    named.map_or_else(|| env::current_exe().unwrap().with_file_name("shindig"), PathBuf::from)
}

/// That binary, with none of the developer's own `SHINDIG_` settings.
pub fn shindig() -> Command {
    let mut command = Command::new(shindig_path());
    for (key, _) in env::vars_os() {
        if key.to_string_lossy().starts_with("SHINDIG_") {
            command.env_remove(key);
        }
    }
    command
}

/// Sends a signal, such as `TERM` or `STOP`.
pub fn signal(pid: u32, name: &str) {
    let kill = format!("kill -s {name} {pid}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// A running program. Dropping it kills it.
pub struct Process {
    /// For its pipes and its status.
    pub child: Child,
    addresses: Option<Mutex<mpsc::Receiver<SocketAddr>>>,
}

impl Process {
    /// Starts a program.
    #[track_caller]
    pub fn spawn(command: &mut Command) -> Self {
        match command.spawn() {
            Ok(child) => Self { child, addresses: None },
            Err(error) => panic!("cannot run {:?}: {error}", command.get_program()),
        }
    }

    /// Starts a server, and waits for the first address that it prints. Gives nothing if
    /// it exits, or hangs, without one.
    #[track_caller]
    pub fn serve(command: &mut Command) -> Option<(Self, SocketAddr)> {
        let mut process = Self::spawn(command.stdin(Stdio::null()).stdout(Stdio::piped()));
        let output = BufReader::new(process.child.stdout.take().unwrap());
        let (sender, addresses) = mpsc::channel();
        // It reads to the end, so that the server never writes to a closed pipe.
        thread::spawn(move || {
            for address in output.lines().map_while(Result::ok).filter_map(address_in) {
                _ = sender.send(address);
            }
        });
        process.addresses = Some(Mutex::new(addresses));
        let address = process.next_address()?;
        Some((process, address))
    }

    /// Waits for the next address that a server prints.
    pub fn next_address(&self) -> Option<SocketAddr> {
        self.addresses.as_ref()?.lock().unwrap().recv_timeout(TIMEOUT).ok()
    }

    /// Its process id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Sends it a signal.
    pub fn signal(&self, name: &str) {
        signal(self.pid(), name);
    }

    /// Ends it without warning, as `kill -9` does.
    pub fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    /// Waits for it to exit, which a server may put off for two minutes.
    #[track_caller]
    pub fn exit_status(&mut self) -> ExitStatus {
        within(3 * TIMEOUT, "a process to exit", || self.child.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn address_in(line: String) -> Option<SocketAddr> {
    let (_, rest) = line.split_once("http://").or(line.split_once("ws://"))?;
    rest.split(['/', ' ']).next()?.parse().ok()
}
