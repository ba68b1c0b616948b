//! A URL means what it means to `psql`, or is refused.

use std::fs;

use shindig_harness::{Options, Server};

use super::instance::{Home, Instance};
use crate::admin::{assert_refused, run};
use crate::history::{end_match, get};
use crate::seats::in_a_match;

#[test]
#[ignore = "needs PostgreSQL"]
fn a_certificate_is_checked_whenever_psql_checks_it() {
    let home = Home::new();
    let make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1";
    for name in ["ours", "theirs"] {
        home.run(&format!("{make} -subj /CN={name} -keyout {name}.key -out {name}.crt"));
    }
    home.run(&format!(
        "{make} -subj /CN=db.test -keyout db.key -out db.crt -CA ours.crt -CAkey ours.key \
         -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:db.test"
    ));
    fs::write(home.path("hba"), "hostssl all all 127.0.0.1/32 trust\n").unwrap();
    let [ours, theirs, hba] = ["ours.crt", "theirs.crt", "hba"].map(|name| home.path(name));
    let tls = "-c ssl=on -c ssl_cert_file=../db.crt -c ssl_key_file=../db.key";
    let server = Instance::primary_with(home, &format!("{tls} -c hba_file={hba}"));

    for (parameters, connects) in [
        (format!("&sslmode=require&sslrootcert={theirs}"), false),
        (format!("&sslmode=require&sslrootcert={ours}"), true),
        (format!("&sslmode=verify-ca&sslrootcert={theirs}"), false),
        (format!("&sslmode=verify-full&sslrootcert={ours}"), false),
        (format!("&ssl=true&sslrootcert={theirs}"), false),
        ("&sslmode=verify-full&sslrootcert=system".into(), false),
        ("&sslmode=require&target_session_attrs=read-write&connect_timeout=9".into(), true),
        ("&sslmode=allow".into(), true),
        ("&sslmode=disable".into(), false),
    ] {
        assert_eq!(server.psql(&parameters, "SELECT 1").is_some(), connects, "psql: {parameters}");
        let outcome = run(&format!("{}{parameters}", server.url), &["admin", "prune"]);
        assert_eq!(outcome.is_ok(), connects, "{parameters}: {outcome:?}");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn what_cannot_be_honoured_is_refused_by_name_and_hints_are_let_through() {
    let server = Instance::primary();
    for (name, value) in [
        ("channel_binding", "require"),
        ("target_session_attrs", "prefer-standby"),
        ("gssencmode", "require"),
        ("sslpassword", "hunter2"),
        ("sslcrl", "revoked.pem"),
        ("require_auth", "scram-sha-256"),
        ("sslmod", "require"),
    ] {
        let url = format!("{}&{name}={value}", server.url);
        assert_refused(&url, &["admin", "prune"], &format!("`{name}`"));
        assert!(!run(&url, &["admin", "prune"]).unwrap_err().contains(value));
    }
    let hints = "channel_binding=prefer&keepalives=1&supa=base-pooler.x&schema=public";
    run(&format!("{}&{hints}", server.url), &["admin", "prune"]).unwrap();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_works_through_pgbouncer_as_it_comes() {
    let primary = Instance::primary();
    let pooler = primary.pgbouncer();
    let mut server =
        Server::start_with(Options { database: Some(&pooler.url), ..Options::default() });
    let [mut ana, _bo, _cy] = in_a_match(&server, "ranking-file");
    let path = format!("matches/{}", end_match(&mut ana));
    let backup = shindig_harness::Scratch::sqlite();
    run(&pooler.url, &["admin", "backup", &backup.database]).unwrap();
    let restore = ["admin", "restore", &backup.database, "--replace"];
    assert_refused(&pooler.url, &restore, "a server is using it");
    server.restart();
    assert_eq!(get(&server, &ana.cookie, &path).json()["journal"], "complete");
    ana.connect().unwrap();
}
