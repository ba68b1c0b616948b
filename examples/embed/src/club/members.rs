//! The club's own authentication: each member has a secret link, which leaves a cookie.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use cookie::{Cookie, SameSite};

pub const NAMES: [&str; 2] = ["Ana", "Bo"];

const COOKIE_NAME: &str = "club";
const UNKNOWN: (StatusCode, &str) = (StatusCode::UNAUTHORIZED, "Open your member's link first.");

/// Who sent a request. The club's routes and Shindig both read it from the extensions.
#[derive(Clone, Copy)]
pub struct Member {
    pub name: &'static str,
}

/// By secret.
#[derive(Clone)]
pub struct Members(Arc<HashMap<String, Member>>);

impl Members {
    pub fn new() -> Self {
        let enrol = |name| (hex::encode(shindig_server::random_seed().0), Member { name });
        Self(Arc::new(NAMES.map(enrol).into()))
    }

    pub fn print_links(&self, address: SocketAddr) {
        self.0.iter().for_each(|(secret, Member { name })| {
            println!("{name}: http://{address}/sign-in/{secret}");
        });
    }

    /// Keeps everyone but members out of `router`.
    pub fn guard(self, router: Router) -> Router {
        let door = Router::new().route("/sign-in/{secret}", get(sign_in)).with_state(self.clone());
        router.route_layer(from_fn_with_state(self, recognise)).merge(door)
    }
}

async fn sign_in(State(members): State<Members>, Path(secret): Path<String>) -> Response {
    if !members.0.contains_key(&secret) {
        return UNKNOWN.into_response();
    }
    let cookie =
        Cookie::build((COOKIE_NAME, secret)).path("/").http_only(true).same_site(SameSite::Lax);
    ([(SET_COOKIE, cookie.to_string())], Redirect::to("../")).into_response()
}

async fn recognise(State(members): State<Members>, mut request: Request, next: Next) -> Response {
    let header = request.headers().get(COOKIE).and_then(|header| header.to_str().ok());
    let member = Cookie::split_parse(header.unwrap_or_default())
        .flatten()
        .filter(|cookie| cookie.name() == COOKIE_NAME)
        .find_map(|cookie| members.0.get(cookie.value()).copied());
    let Some(member) = member else { return UNKNOWN.into_response() };
    request.extensions_mut().insert(member);
    next.run(request).await
}
