//! The operator's commands, and databases that a server must refuse.

use std::fs;

use serde_json::Value;
use shindig_harness::{Options, Scratch, Server, execute, shindig};

use crate::history::{end_match, get};
use crate::seats::in_a_match;

/// What a command printed if it succeeded, or else what it complained of.
pub fn run(database: &str, arguments: &[&str]) -> Result<String, String> {
    let mut command = shindig();
    let output = command
        .args(arguments)
        .args(["--database", database])
        .env("SHINDIG_LISTEN", "127.0.0.1:0")
        .output()
        .unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    if output.status.success() { Ok(out) } else { Err(errors) }
}

#[track_caller]
pub fn assert_refused(database: &str, arguments: &[&str], why: &str) {
    let complaint = run(database, arguments).unwrap_err();
    assert!(complaint.contains(why), "{complaint}");
}

#[test]
fn a_running_server_can_be_backed_up_and_pruned_but_not_restored_or_doubled() {
    let server = Server::start();
    let backup = Scratch::sqlite();
    let copy = Scratch::sqlite();
    let live = &*server.database;
    let backup = &*backup.database;
    let [mut ana, _bo, _cy] = in_a_match(&server, "ranking-file");
    let path = format!("matches/{}", end_match(&mut ana));
    run(live, &["admin", "backup", backup]).unwrap();
    assert_refused(live, &["admin", "backup", backup], "exists already");
    assert_refused(live, &["admin", "restore", backup, "--replace"], "a server is using it");
    assert_refused(live, &["serve"], "a server is using it");

    let pruned = run(live, &["admin", "prune", "--keep-journals-mb", "0", "--json"]).unwrap();
    assert_eq!(pruned.parse::<Value>().unwrap()["journals"], 1);
    assert_eq!(get(&server, &ana.cookie, &path).json()["journal"], "incomplete");
    assert_eq!(get(&server, &ana.cookie, &format!("{path}/journal")).status, 410);

    run(&copy.database, &["admin", "restore", backup]).unwrap();
    assert_refused(&copy.database, &["admin", "restore", backup], "--replace");
    let restored =
        Server::start_with(Options { database: Some(&copy.database), ..Options::default() });
    assert_eq!(get(&restored, &ana.cookie, &path).json()["journal"], "complete");
    ana.address = restored.address;
    ana.connect().unwrap();
}

#[test]
fn a_damaged_or_newer_database_is_refused_and_left_untouched() {
    let mut server = Server::start();
    in_a_match(&server, "ranking-file");
    assert!(server.terminate().success());
    let sound = fs::read(&server.database).unwrap();
    execute(&server.database, "UPDATE shindig_migrations SET version = 9999 WHERE version = 1");
    let mut overwritten = sound.clone();
    overwritten[sound.len() / 2..].fill(0xab);
    for (bytes, why) in [
        (fs::read(&server.database).unwrap(), "newer version"),
        (overwritten, "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (b"Milk, eggs, bread.\n".to_vec(), "not a database"),
    ] {
        let bad = Scratch::sqlite();
        let target = Scratch::sqlite();
        fs::write(&bad.database, &bytes).unwrap();
        assert_refused(&bad.database, &["serve"], why);
        assert_refused(&bad.database, &["admin", "prune"], why);
        assert_refused(&target.database, &["admin", "restore", &bad.database], why);
        assert!(fs::read(&bad.database).unwrap() == bytes, "{why}: the file was changed");
    }
}

#[test]
fn a_mistaken_file_is_neither_made_nor_restored_from() {
    let missing = Scratch::sqlite();
    let empty = Scratch::sqlite();
    let target = Scratch::sqlite();
    assert_refused(&missing.database, &["admin", "backup", &target.database], "no database at");
    assert!(!fs::exists(&missing.database).unwrap());
    fs::write(&empty.database, "").unwrap();
    assert_refused(
        &target.database,
        &["admin", "restore", &empty.database, "--replace"],
        "not a backup",
    );
}

#[test]
fn no_password_is_printed() {
    let hangs_up = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://ana:hunter2@{}/party", hangs_up.local_addr().unwrap());
    std::thread::spawn(move || hangs_up.accept());
    let help = shindig().arg("--help").env("SHINDIG_DATABASE", &url).output().unwrap().stdout;
    let mistyped = url.replace("postgres", "postgress");
    for text in [
        String::from_utf8(help).unwrap(),
        run(&url, &["serve"]).unwrap_err(),
        run(&mistyped, &["serve"]).unwrap_err(),
    ] {
        assert!(text.contains("postgres://") && !text.contains("hunter2"), "{text}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_database_is_a_private_file_in_the_data_directory() {
    use std::os::unix::fs::PermissionsExt;
    let home = tempfile::tempdir().unwrap();
    let backup = Server::start();
    let mut restore = shindig();
    restore.args(["admin", "restore", &backup.database]).env("XDG_DATA_HOME", home.path());
    assert!(restore.output().unwrap().status.success());
    let file = home.path().join("shindig/shindig.db");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
