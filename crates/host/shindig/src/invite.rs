//! How phones find the server.

use std::net::SocketAddr;

use axum::extract::{Query, State};
use axum::http::Uri;
use axum::routing::get;
use axum::{Json, Router};
use qrcode::{Color, QrCode};
use serde::Deserialize;
use serde_json::{Value, json};
use shindig_core::Rejection;
use shindig_server::ApiError;

use crate::lan;

/// The address at which others on the network reach a server that listens on `listening`.
pub(crate) fn network_url(listening: SocketAddr) -> Option<String> {
    let ip = if listening.ip().is_unspecified() { lan::address()?.into() } else { listening.ip() };
    (!ip.is_loopback()).then(|| format!("http://{}/", SocketAddr::new(ip, listening.port())))
}

#[derive(Deserialize)]
struct Link {
    /// The link as the page knows it.
    url: String,
}

/// `GET /api/invite?url=` gives the link to show and the rows of its QR code.
pub(crate) fn router(network_url: Option<String>) -> Router {
    Router::new().route("/api/invite", get(invite)).with_state(network_url)
}

async fn invite(
    State(network_url): State<Option<String>>,
    Query(Link { url }): Query<Link>,
) -> Result<Json<Value>, ApiError> {
    let refuse = || Rejection::fixed("INVALID_URL", "That is not a link that fits in a QR code.");
    let uri: Uri = url.parse().map_err(|_| refuse())?;
    // A big screen opened on the server's own machine must not send phones to "localhost".
    let is_local = matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
    let moved = network_url.as_deref().filter(|_| is_local).map(|base| moved_to(base, &url, &uri));
    let url = moved.unwrap_or(url);
    let code = QrCode::new(&url).map_err(|_| refuse())?;
    let row = |row: &[Color]| row.iter().map(|module| module.select('1', '0')).collect::<String>();
    let rows: Vec<_> = code.to_colors().chunks(code.width()).map(row).collect();
    Ok(Json(json!({ "url": url, "rows": rows, "localOnly": is_local && network_url.is_none() })))
}

/// The same link at another address. A `Uri` drops the fragment, which holds the room's code.
fn moved_to(base: &str, url: &str, uri: &Uri) -> String {
    let rest = uri.path_and_query().map_or("/", |rest| rest.as_str());
    let fragment = url.find('#').map_or("", |start| &url[start..]);
    format!("{}{rest}{fragment}", base.trim_end_matches('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_that_is_moved_to_the_network_keeps_its_path_and_its_code() {
        let url = "http://localhost:8080/play/?a=1#KQ7M2X";
        let moved = moved_to("http://10.0.0.23:8080/", url, &url.parse().unwrap());
        assert_eq!(moved, "http://10.0.0.23:8080/play/?a=1#KQ7M2X");
    }
}
