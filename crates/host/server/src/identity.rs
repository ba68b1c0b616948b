//! Who is asking, and whether their page may ask.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::header::{CACHE_CONTROL, COOKIE, HOST, ORIGIN, SET_COOKIE};
use axum::http::{HeaderMap, HeaderValue, StatusCode, request::Parts};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};
use cookie::{Cookie, CookieBuilder, SameSite, time::Duration};
use sha2::{Digest, Sha256};
use shindig_core::{ErrorCode, Rejection};
use shindig_lobby::PlayerId;

use crate::address::Address;
use crate::{ApiError, Config, random_seed};

const GUEST_COOKIE: &str = "shindig_guest";

pub(crate) const SIGNED_OUT: Rejection = ErrorCode::NotSignedIn.fixed("Sign in first.");

/// The player behind a request, on a router that went through
/// [`Server::identified`](crate::Server::identified).
#[derive(Clone, Debug)]
pub struct Caller(pub PlayerId);

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        Ok(parts.extensions.get::<Self>().cloned().ok_or(SIGNED_OUT)?)
    }
}

#[derive(Clone)]
pub(crate) struct Renewal;

/// Part of a response, which then gives a guest's cookie its whole life again.
pub(crate) const RENEW_COOKIE: Extension<Renewal> = Extension(Renewal);

/// A page asks for this before its first socket, since a browser may drop a cookie that comes
/// with an upgrade, and after a failed one, to learn whether the server is back.
pub(crate) async fn greet() -> impl IntoResponse {
    (StatusCode::NO_CONTENT, RENEW_COOKIE, ())
}

pub(crate) fn identified(router: Router, config: &Config) -> Router {
    router.route_layer(from_fn_with_state(Arc::new(config.clone()), identify))
}

async fn identify(
    State(config): State<Arc<Config>>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let (mut parts, body) = request.into_parts();
    check_origin(&parts.headers, &config.allowed_origins)?;
    Address::see_past(config.proxies, &mut parts);
    let guest = config.authenticate.is_none().then(|| Guest::of(&parts.headers));
    let player = match &config.authenticate {
        Some(authenticate) => authenticate(&parts),
        None => guest.as_ref().map(Guest::id),
    };
    if let Some(player) = player {
        parts.extensions.insert(Caller(player));
    }
    let mut response = next.run(Request::from_parts(parts, body)).await;
    let is_renewal = response.extensions().get::<Renewal>().is_some();
    let cookie = guest.filter(|guest| guest.is_new || is_renewal).and_then(Guest::cookie);
    let headers = response.headers_mut();
    // A cache would give one guest's cookie to the next.
    if cookie.is_some() || !headers.contains_key(CACHE_CONTROL) {
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    if let Some(cookie) = cookie {
        headers.append(SET_COOKIE, cookie);
    }
    Ok(response)
}

/// Someone who is known only by the secret in their cookie.
struct Guest {
    secret: String,
    is_new: bool,
    is_secure: bool,
}

impl Guest {
    fn of(headers: &HeaderMap) -> Self {
        let held = read_cookie(headers, GUEST_COOKIE).find(|held| held.len() == 64);
        let is_new = held.is_none();
        let secret = held.unwrap_or_else(|| hex::encode(random_seed().0));
        Self { secret, is_new, is_secure: is_secure(headers) }
    }

    /// A hash, so that the server stores nothing to steal.
    fn id(&self) -> PlayerId {
        hex::encode(&Sha256::digest(&self.secret)[..16]).into()
    }

    fn cookie(self) -> Option<HeaderValue> {
        let cookie = lasting_cookie(GUEST_COOKIE, &self.secret).secure(self.is_secure).path("/");
        cookie.to_string().parse().ok()
    }
}

/// The values of a request's cookies of one name.
pub(crate) fn read_cookie(headers: &HeaderMap, name: &str) -> impl Iterator<Item = String> {
    let lines = headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let cookies = lines.flat_map(Cookie::split_parse).flatten();
    cookies.filter(move |one| one.name() == name).map(|one| one.value().into())
}

/// A lasting cookie that no script can read, in answer to a request with these headers.
pub(crate) fn private_cookie<'a>(
    name: &'a str,
    value: &'a str,
    headers: &HeaderMap,
) -> CookieBuilder<'a> {
    lasting_cookie(name, value).secure(is_secure(headers))
}

fn lasting_cookie<'a>(name: &'a str, value: &'a str) -> CookieBuilder<'a> {
    let longest_allowed = Duration::days(400);
    Cookie::build((name, value)).http_only(true).same_site(SameSite::Lax).max_age(longest_allowed)
}

fn is_secure(headers: &HeaderMap) -> bool {
    text(headers, "x-forwarded-proto") == Some("https")
}

/// Browsers let any page open a socket to any server, and say which page in `Origin`.
fn check_origin(headers: &HeaderMap, allowed: &[String]) -> Result<(), Rejection> {
    let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().unwrap_or_default();
    let is_own = origin.split_once("://").is_some_and(|(_, page_host)| {
        let hosts = [text(headers, HOST.as_str()), text(headers, "x-forwarded-host")];
        hosts.into_iter().flatten().any(|host| host.eq_ignore_ascii_case(page_host))
    });
    if is_own || allowed.iter().any(|allowed| allowed == origin) {
        return Ok(());
    }
    let message = "This page is from another site. A proxy must pass the Host header on.";
    Err(ErrorCode::WrongOrigin.fixed(message))
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
