//! A server on a core of its own, and what it costs.

use std::ffi::OsStr;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use shindig_harness::{Process, shindig_path};
use ureq::config::ConfigBuilder;
use ureq::typestate::AgentScope;

/// Servers run on this core.
pub const SERVER_CORE: &str = "0";
/// Whatever loads them runs on this one.
pub const LOAD_CORE: &str = "1";

/// Longer than joining and a level's preview, and time for V8 to compile.
pub const WARM_UP: Duration = Duration::from_secs(5);

/// Where the other engines' programs are.
pub const PEERS_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers");

/// One of the peers' scripts, on the server's core.
pub fn node(script: &str) -> Command {
    let mut command = pinned(SERVER_CORE, "node");
    command.arg(format!("{PEERS_FOLDER}/{script}")).env("NODE_ENV", "production");
    command
}

/// A command that stays on one core.
pub fn pinned(core: &str, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", core]).arg(program);
    command
}

/// A running server, which is killed when this is dropped.
pub struct Server {
    pub process: Process,
    /// Such as `http://127.0.0.1:4000`.
    pub url: String,
    pub http: ureq::Agent,
}

impl Server {
    /// `shindig serve` on a database, with default settings but for the address limits.
    pub fn shindig(database: impl AsRef<OsStr>) -> Result<Self> {
        Self::product(shindig_path(), database)
    }

    /// The same for any program that is built on `App`.
    pub fn product(program: impl AsRef<OsStr>, database: impl AsRef<OsStr>) -> Result<Self> {
        let arguments = ["serve", "--listen", "127.0.0.1:0", "--no-address-limits"];
        Self::start(pinned(SERVER_CORE, program).args(arguments).env("SHINDIG_DATABASE", database))
    }

    /// Starts a program, and waits for it to print its address.
    pub fn start(command: &mut Command) -> Result<Self> {
        let served = Process::serve(command);
        let (process, address) =
            served.with_context(|| format!("{command:?} printed no address"))?;
        let http = Self::http_config().build().into();
        Ok(Self { process, url: format!("http://{address}"), http })
    }

    /// For an HTTP client that goes straight to loopback, whatever proxy the environment names.
    pub fn http_config() -> ConfigBuilder<AgentScope> {
        ureq::Agent::config_builder().proxy(None)
    }

    /// Posts an empty object, and reads the answer.
    pub fn post(&self, path: &str) -> Result<Value> {
        let request =
            self.http.post(format!("{}{path}", self.url)).content_type("application/json");
        Ok(serde_json::from_reader(request.send("{}")?.into_body().into_reader())?)
    }

    /// `shindig load --json`, aimed at it.
    pub fn load(&self, game: &str, rooms: u32, seconds: u64) -> Result<Command> {
        let mut command = pinned(LOAD_CORE, shindig_path());
        command.args(["load", &self.url, "--json", "--game", game]).stdout(Stdio::piped());
        command.args(["--rooms", &rooms.to_string(), "--seconds", &seconds.to_string()]);
        Ok(command)
    }

    /// The share of a core that it uses under [`Self::load`] with more options, and the report.
    pub fn share_under_load(
        &self,
        game: &str,
        rooms: u32,
        seconds: u64,
        options: &[&str],
    ) -> Result<(f64, Value)> {
        let length = Duration::from_secs(seconds);
        let warm_up = WARM_UP.min(length);
        let load = self.load(game, rooms, (warm_up + length).as_secs())?.args(options).spawn()?;
        std::thread::sleep(warm_up);
        let before = self.cpu()?;
        std::thread::sleep(length);
        let share = (self.cpu()? - before).div_duration_f64(length);
        let output = load.wait_with_output()?;
        ensure!(output.status.success(), "the load failed");
        Ok((share, serde_json::from_slice(&output.stdout)?))
    }

    /// The CPU time of all its threads so far, in user and kernel mode.
    pub fn cpu(&self) -> Result<Duration> {
        // The kernel gives these in hundredths of a second, after the command's name.
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.pid()))?;
        let fields = stat.rsplit_once(") ").context("the process has no status")?.1.split(' ');
        let ticks = fields.skip(11).take(2).map(str::parse::<u64>).sum::<Result<u64, _>>()?;
        Ok(Duration::from_millis(ticks * 10))
    }

    /// How many sockets it has open, of any kind.
    pub fn sockets(&self) -> Result<u64> {
        let files = fs::read_dir(format!("/proc/{}/fd", self.process.pid()))?;
        let targets = files.filter_map(|file| fs::read_link(file.ok()?.path()).ok());
        Ok(targets.filter(|target| target.to_string_lossy().starts_with("socket:")).count() as u64)
    }

    /// Its resident memory.
    pub fn memory_kib(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.pid()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        Ok(line.context("the process has ended")?.trim_end_matches("kB").trim().parse()?)
    }
}
