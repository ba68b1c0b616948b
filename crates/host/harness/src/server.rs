//! Runs `shindig serve` as a process of its own.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// How long anything may take, on however busy a machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The binary, with none of the developer's own `SHINDIG_` settings. SHINDIG_BIN names
/// another, such as a release build for a long run.
pub fn shindig() -> Command {
    let other = std::env::var("SHINDIG_BIN");
    let mut command = Command::new(other.as_deref().unwrap_or(env!("CARGO_BIN_EXE_shindig")));
    for (key, _) in std::env::vars_os() {
        if key.to_string_lossy().starts_with("SHINDIG_") {
            command.env_remove(key);
        }
    }
    command
}

/// Polls until `probe` gives something.
#[track_caller]
pub fn eventually<T>(what: &str, probe: impl FnMut() -> Option<T>) -> T {
    within(PATIENCE, what, probe)
}

#[track_caller]
fn within<T>(patience: Duration, what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(began.elapsed() < patience, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

pub fn signal(pid: u32, name: &str) {
    let kill = format!("kill -s {name} {pid}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// How to start a server.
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
    pub address: SocketAddr,
    /// The path or URL of its database, which a restart reads again.
    pub database: String,
    command: Command,
    child: Child,
    printed: Mutex<mpsc::Receiver<SocketAddr>>,
    _folder: TempDir,
}

/// An HTTP response.
#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

impl Server {
    pub fn start() -> Self {
        Self::start_with(Options::default())
    }

    pub fn start_with(options: Options) -> Self {
        Self::start_logging_to(Stdio::inherit(), options)
    }

    pub fn start_logging_to(log: impl Into<Stdio>, options: Options) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("shindig.db").display().to_string();
        let database = options.database.map_or(file, String::from);
        let mut command = shindig();
        command.arg("serve").args(options.args).env("SHINDIG_DATABASE", &database);
        command.envs(options.env.iter().copied()).stdin(Stdio::null()).stdout(Stdio::piped());
        command.stderr(log);
        let (child, address, printed) =
            launch(&mut command, "127.0.0.1:0").expect("the server starts");
        Self { address, database, command, child, printed: Mutex::new(printed), _folder: folder }
    }

    /// The URL of `path`, which starts with a slash.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Ends it without warning, as `kill -9` does.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Sends a signal, such as `STOP` or `CONT`.
    pub fn signal(&self, name: &str) {
        signal(self.pid(), name);
    }

    /// Sends SIGTERM and waits for it to exit.
    pub fn terminate(&mut self) -> ExitStatus {
        self.signal("TERM");
        self.exit_status()
    }

    /// Waits for it to exit, which it may put off for two minutes.
    pub fn exit_status(&mut self) -> ExitStatus {
        within(3 * PATIENCE, "the server to exit", || self.child.try_wait().unwrap())
    }

    /// The next address that it printed after its own.
    pub fn next_address(&self) -> SocketAddr {
        self.printed.lock().unwrap().recv_timeout(PATIENCE).unwrap()
    }

    /// Starts it again on the same port and database, killing it first if it is running.
    pub fn restart(&mut self) {
        self.kill();
        self.command.env("SHINDIG_DATABASE", &self.database);
        // Another test's client may hold the port for a moment.
        let listen = self.address.to_string();
        self.child = eventually("a restart", || launch(&mut self.command, &listen)).0;
    }

    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Reply {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent: ureq::Agent = config.timeout_global(Some(PATIENCE)).build().into();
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

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Gives nothing if the server exits, or hangs, without printing its URL.
fn launch(
    command: &mut Command,
    listen: &str,
) -> Option<(Child, SocketAddr, mpsc::Receiver<SocketAddr>)> {
    let mut child = command.env("SHINDIG_LISTEN", listen).spawn().unwrap();
    let (output, (found, finding)) = (child.stdout.take().unwrap(), mpsc::channel());
    // It reads to the end, so that the server never writes to a closed pipe.
    thread::spawn(move || {
        let address = |line: String| line.split_once("http://")?.1.split('/').next()?.parse().ok();
        for address in BufReader::new(output).lines().map_while(Result::ok).filter_map(address) {
            let _ = found.send(address);
        }
    });
    if let Ok(address) = finding.recv_timeout(PATIENCE) {
        return Some((child, address, finding));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    None
}
