//! Servers in temporary folders, on free loopback ports. Dropping one stops it.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use shindig_harness::{eventually, signal};
use tempfile::TempDir;

/// The servers refuse to run as root.
const NOBODY: u32 = 65534;

/// A folder, and the user whose programs run in it.
pub struct Home {
    folder: TempDir,
    user: Option<u32>,
}

impl Home {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let user = (folder.path().metadata().unwrap().uid() == 0).then_some(NOBODY);
        chown(folder.path(), user, user).unwrap();
        Self { folder, user }
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// `line` is a program and its arguments, with spaces between them.
    fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(find(words.next().unwrap()));
        command.args(words).current_dir(self.folder.path()).stdin(Stdio::null());
        // `psql` looks for certificates there.
        command.env("HOME", self.folder.path());
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    pub fn run(&self, line: &str) {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

/// Debian keeps these programs off the path.
fn find(program: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let newest = versions.map(|version| version.path().join("bin")).max();
    let mut places = newest.into_iter().chain([Path::new("/usr/sbin").into()]);
    places
        .find_map(|place| Some(place.join(program)).filter(|it| it.exists()))
        .unwrap_or(program.into())
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

pub struct Instance {
    pub url: String,
    pub home: Home,
    port: u16,
    child: Child,
    /// The signal that ends it and its children at once.
    quit: &'static str,
}

impl Instance {
    pub fn primary() -> Self {
        Self::primary_with(Home::new(), "")
    }

    /// With more arguments for `postgres`.
    pub fn primary_with(home: Home, arguments: &str) -> Self {
        home.run("initdb -D data -U shindig -A trust -E UTF8 --locale C --no-sync");
        Self::postgres(home, arguments)
    }

    pub fn standby(&self) -> Self {
        let home = Home::new();
        home.run(&format!("pg_basebackup -d {} -D data -R -c fast --no-sync", self.url));
        let standby = Self::postgres(home, "");
        self.wait_until("EXISTS (SELECT FROM pg_stat_replication WHERE state = 'streaming')");
        standby
    }

    /// Everything but where it listens and whom it lets in is as it comes.
    pub fn pgbouncer(&self) -> Self {
        let home = Home::new();
        let port = free_port();
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = trust\nauth_file = users\n",
            self.port
        );
        fs::write(home.path("pgbouncer.ini"), settings).unwrap();
        fs::write(home.path("users"), "\"shindig\" \"\"\n").unwrap();
        Self::start(home, port, "pgbouncer pgbouncer.ini", "TERM")
    }

    fn postgres(home: Home, arguments: &str) -> Self {
        let port = free_port();
        let line = format!(
            "postgres -D data -h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync=off \
             -c shared_buffers=16MB {arguments}"
        );
        Self::start(home, port, &line, "QUIT")
    }

    fn start(home: Home, port: u16, line: &str, quit: &'static str) -> Self {
        let log = fs::File::create(home.path("log")).unwrap();
        let child = home.command(line).stderr(log).spawn().unwrap();
        let url = format!("postgres://shindig@127.0.0.1:{port}/postgres?application_name=test");
        let mut instance = Self { url, home, port, child, quit };
        eventually("the server to listen", || {
            let log = fs::read_to_string(instance.home.path("log")).unwrap();
            assert!(instance.child.try_wait().unwrap().is_none(), "{line}: {log}");
            TcpStream::connect(("127.0.0.1", port)).ok()
        });
        instance.wait_until("TRUE");
        instance
    }

    /// What `psql` prints, if it succeeds.
    pub fn psql(&self, more_of_the_url: &str, sql: &str) -> Option<String> {
        let mut psql = self.home.command(&format!("psql -XAt {}{more_of_the_url} -c", self.url));
        let output = psql.arg(sql).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    #[track_caller]
    pub fn ask(&self, sql: &str) -> String {
        self.psql("", sql).expect(sql)
    }

    #[track_caller]
    pub fn wait_until(&self, condition: &str) {
        let ask = format!("SELECT {condition}");
        eventually(condition, || self.psql("", &ask).filter(|answer| answer == "t"));
    }

    /// Waits until this standby has all that the primary has now.
    pub fn catch_up_with(&self, primary: &Self) {
        let position = primary.ask("SELECT pg_current_wal_lsn()");
        self.wait_until(&format!("pg_last_wal_replay_lsn() >= '{position}'"));
    }

    pub fn promote(&self) {
        assert_eq!(self.ask("SELECT pg_promote()"), "t");
    }

    /// It applies to the sessions that are open too.
    pub fn make_read_only(&self) {
        self.ask("ALTER SYSTEM SET default_transaction_read_only = on");
        self.ask("SELECT pg_reload_conf()");
        self.wait_until("current_setting('transaction_read_only') = 'on'");
    }

    /// A clean stop, in which it sends its standby everything.
    pub fn stop(&mut self) {
        self.end("INT");
    }

    fn end(&mut self, name: &str) {
        if self.child.try_wait().unwrap().is_none() {
            signal(self.child.id(), name);
            self.child.wait().unwrap();
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.end(self.quit);
    }
}
