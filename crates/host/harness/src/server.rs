//! A server with a database, which can be killed and started again.

use std::fs::File;
use std::net::SocketAddr;
use std::process::{Command, ExitStatus};

use serde_json::Value;
use tempfile::TempDir;

use crate::process::{Process, shindig};
use crate::wait::{TIMEOUT, eventually};

/// How to start `shindig serve`.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// A path or URL, in place of a temporary file.
    pub database: Option<&'a str>,
    /// More arguments for `serve`.
    pub args: &'a [&'a str],
    /// More environment variables.
    pub env: &'a [(&'a str, &'a str)],
}

/// A server on a free loopback port. Dropping it ends the process.
pub struct Server {
    /// Where it listens, before and after a restart.
    pub address: SocketAddr,
    /// The path or URL of its database, which a restart reads again.
    pub database: String,
    command: Command,
    process: Process,
    _folder: TempDir,
}

/// An HTTP response.
#[derive(Debug)]
pub struct Reply {
    /// Such as 200.
    pub status: u16,
    /// Its headers.
    pub headers: ureq::http::HeaderMap,
    /// Its body.
    pub text: String,
}

impl Reply {
    /// Its body, which must be JSON.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

impl Server {
    /// `shindig serve`, on a temporary SQLite file.
    pub fn start() -> Self {
        Self::start_with(Options::default())
    }

    /// `shindig serve`, with these options.
    pub fn start_with(options: Options) -> Self {
        Self::run(serve(options), options.database)
    }

    /// The same, with its log in a file.
    pub fn start_logging_to(log: File, options: Options) -> Self {
        let mut command = serve(options);
        command.stderr(log);
        Self::run(command, options.database)
    }

    /// Any program that reads SHINDIG_LISTEN and SHINDIG_DATABASE, and prints its `http://` address
    /// when it is ready. With no `database`, it gets a temporary SQLite file.
    pub fn run(mut command: Command, database: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("shindig.db").display().to_string();
        let database = database.map_or(file, String::from);
        command.env("SHINDIG_LISTEN", "127.0.0.1:0").env("SHINDIG_DATABASE", &database);
        let (process, address) = Process::serve(&mut command).expect("the server starts");
        Self { address, database, command, process, _folder: folder }
    }

    /// Starts it again on the same port and database, killing it first if it is running.
    pub fn restart(&mut self) {
        self.kill();
        self.command.env("SHINDIG_LISTEN", self.address.to_string());
        self.command.env("SHINDIG_DATABASE", &self.database);
        // Another test's client may hold the port for a moment.
        self.process = eventually("a restart", || Process::serve(&mut self.command)).0;
    }

    /// The URL of `path`, which starts with a slash.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// The next address that it printed after its own, such as that of its metrics.
    pub fn next_address(&self) -> SocketAddr {
        self.process.next_address().expect("the server prints another address")
    }

    /// Its process id.
    pub fn pid(&self) -> u32 {
        self.process.pid()
    }

    /// Ends it without warning, as `kill -9` does.
    pub fn kill(&mut self) {
        self.process.kill();
    }

    /// Sends a signal, such as `STOP` or `CONT`.
    pub fn signal(&self, name: &str) {
        self.process.signal(name);
    }

    /// Sends SIGTERM and waits for it to exit.
    pub fn terminate(&mut self) -> ExitStatus {
        self.signal("TERM");
        self.exit_status()
    }

    /// Waits for it to exit.
    pub fn exit_status(&mut self) -> ExitStatus {
        self.process.exit_status()
    }

    /// Makes one HTTP request, on a connection of its own.
    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Reply {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent: ureq::Agent = config.timeout_global(Some(TIMEOUT)).build().into();
        let request = ureq::http::Request::builder().method(method).uri(self.url(path));
        let request = headers.iter().fold(request, |all, &(name, value)| all.header(name, value));
        let (head, mut body) = agent.run(request.body(body).unwrap()).unwrap().into_parts();
        let text = body.read_to_string().unwrap();
        Reply { status: head.status.as_u16(), headers: head.headers, text }
    }

    /// Opens a party and gives its code.
    pub fn create_room(&self) -> String {
        let reply = self.request("POST", "/api/rooms", &[], b"");
        assert_eq!(reply.status, 200, "{}", reply.text);
        reply.json()["code"].as_str().unwrap().into()
    }
}

/// What `shindig serve` says as it refuses to start on a database. It must refuse.
#[track_caller]
pub fn refusal_to_serve(database: &str) -> String {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut command = serve(Options::default());
    command.args(["--listen", "127.0.0.1:0", "--database", database]);
    let served = Process::serve(command.stderr(log.reopen().unwrap()));
    assert!(served.is_none(), "it serves {database}");
    std::fs::read_to_string(log.path()).unwrap()
}

fn serve(options: Options) -> Command {
    let mut command = shindig();
    command.arg("serve").args(options.args).envs(options.env.iter().copied());
    command
}
