//! A URL as libpq means it. sqlx would pass over whatever it does not know.

use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use crate::error::{Error, Result};

/// What sqlx acts on, besides the root certificate.
const PASSED_ON: &[&str] = &[
    "application_name",
    "dbname",
    "host",
    "hostaddr",
    "options",
    "password",
    "port",
    "ssl-cert",
    "ssl-key",
    "ssl-mode",
    "sslcert",
    "sslkey",
    "sslmode",
    "statement-cache-capacity",
    "user",
];

const ROOT_CERTIFICATE: &[&str] = &["sslrootcert", "ssl-root-cert", "ssl-ca"];

/// Tuning that the store does for itself, and the hints that providers add for other clients.
const HARMLESS: &[&str] = &[
    "client_encoding",
    "connect_timeout",
    "connection_limit",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "pgbouncer",
    "pool",
    "pool_timeout",
    "sslcompression",
    "supa",
    "tcp_user_timeout",
    "uselibpqcompat",
    "workaround",
];

/// The values that ask for no more than the store does anyway.
const ALREADY_SO: &[(&str, &[&str])] = &[
    ("channel_binding", &["disable", "prefer"]),
    ("gssencmode", &["disable", "prefer"]),
    ("schema", &["public"]),
    ("ssl_min_protocol_version", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("sslcertmode", &["allow"]),
    ("sslnegotiation", &["postgres"]),
    ("sslsni", &["1"]),
    ("target_session_attrs", &["any", "primary", "read-write"]),
];

pub(crate) fn options(text: &str) -> Result<PgConnectOptions> {
    let given: Url = text.parse().map_err(|_| Error::BadLocation)?;
    let mut url = given.clone();
    url.set_query(None);
    let mut root = std::env::var("PGSSLROOTCERT").unwrap_or_default();
    for (name, value) in given.query_pairs() {
        let (name, value) = match (&*name, &*value) {
            ("ssl", "true") => ("sslmode", "require"),
            pair => pair,
        };
        let is_root = ROOT_CERTIFICATE.contains(&name);
        if is_root {
            root = value.into();
        }
        if is_root || PASSED_ON.contains(&name) || name.starts_with("options[") {
            url.query_pairs_mut().append_pair(name, value);
        } else if !can_be_left_out(name, value) {
            return Err(refusal(name, value));
        }
    }
    let options = PgConnectOptions::from_url(&url).map_err(|_| Error::BadLocation)?;
    // PgBouncer refuses `extra_float_digits`, and numbers travel in binary anyway.
    Ok(with_root(options, &root).extra_float_digits(None).disable_statement_logging())
}

fn with_root(options: PgConnectOptions, root: &str) -> PgConnectOptions {
    match (options.get_ssl_mode(), root) {
        // Anyone can get a certificate from a public authority, so only its name proves anything.
        (_, "system") => options.ssl_mode(PgSslMode::VerifyFull).ssl_root_cert_from_pem(Vec::new()),
        // To sqlx it means never to use TLS, even with a server that insists.
        (PgSslMode::Allow, _) => options.ssl_mode(PgSslMode::Prefer),
        (PgSslMode::Require, root) if !root.is_empty() => options.ssl_mode(PgSslMode::VerifyCa),
        _ => options,
    }
}

fn can_be_left_out(name: &str, value: &str) -> bool {
    let is_so = |(known, values): &(&str, &[&str])| *known == name && values.contains(&value);
    HARMLESS.contains(&name) || ALREADY_SO.iter().any(is_so)
}

fn refusal(name: &str, value: &str) -> Error {
    // What does not look like a parameter may be the rest of a password that was not escaped.
    let is_a_name =
        name.chars().all(|letter| letter.is_ascii_alphabetic() || "_-".contains(letter));
    match name {
        _ if !is_a_name || value.is_empty() || value.contains('@') => Error::BadLocation,
        "channel_binding" => Error::ChannelBinding,
        _ => Error::Parameter(name.into()),
    }
}
