//! Signing in with a key, and knowing a browser again by its cookie.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::{HeaderMap, HeaderValue, request::Parts};
use shindig_core::{Rejection, Rng};
use shindig_duel::{Account, DuelCode, Secret, SecretHash, Session};
use tokio::time::timeout;

use super::service::{DuelService, with_timeout};
use crate::address::Address;
use crate::identity::{SIGNED_OUT, private_cookie, read_cookie};
use crate::{ApiError, random_seed};

/// It is given no path, so a browser sends it to the duel's endpoints alone, under any prefix.
const COOKIE: &str = "shindig_duel";

const UNKNOWN_KEY: Rejection =
    DuelCode::UnknownKey.fixed("No account has that key. Check it, or ask the operator.");

/// A player who is coming back to a paused round cannot wait long for storage.
const LOOK_UP_TIMEOUT: Duration = Duration::from_secs(1);

const SESSIONS_CACHED: usize = 20_000;

/// The account behind a request.
pub(super) struct SignedIn(pub Account);

impl FromRequestParts<Arc<DuelService>> for SignedIn {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        service: &Arc<DuelService>,
    ) -> Result<Self, ApiError> {
        let token = token(&parts.headers).ok_or(SIGNED_OUT)?;
        let session = service.session(&token).await?.ok_or(SIGNED_OUT)?;
        Ok(Self(session.check(service.server.clock().date())?))
    }
}

impl DuelService {
    /// Starts a session, and gives its cookie.
    pub(super) async fn sign_in(
        &self,
        key: &Secret,
        address: Address,
        headers: &HeaderMap,
    ) -> Result<(Account, HeaderValue), ApiError> {
        let clock = self.server.clock();
        let storage = &self.config.storage;
        self.server.0.wrong_codes.check_guess(clock.now(), address, true)?;
        let tester =
            with_timeout(storage.tester_with_key(&key.hash())).await?.ok_or(UNKNOWN_KEY)?;
        let session = tester.sign_in(clock.date())?;
        let token = Secret::key(&mut Rng::new(random_seed()));
        with_timeout(storage.add_session(&token.hash(), &session)).await?;
        Ok((session.account, cookie(token.reveal(), headers)))
    }

    /// Ends the request's session, if it has one, with its socket. It gives an empty cookie.
    pub(super) async fn sign_out(&self, headers: &HeaderMap) -> Result<HeaderValue, ApiError> {
        if let Some(token) = token(headers) {
            with_timeout(self.config.storage.end_session(&token)).await?;
            self.session_cache().remove(&token);
            self.hang_up(token).await?;
        }
        Ok(cookie("", headers))
    }

    /// Play never waits for storage, so its last answer stands while it gives none.
    async fn session(&self, token: &SecretHash) -> Result<Option<Session>, ApiError> {
        let known = self.session_cache().get(token).cloned();
        let look_up = self.config.storage.session(token);
        let session = match known {
            Some(known) => match timeout(LOOK_UP_TIMEOUT, look_up).await {
                Ok(Ok(session)) => session,
                _ => return Ok(Some(known)),
            },
            None => with_timeout(look_up).await?,
        };
        let mut known = self.session_cache();
        known.remove(token);
        known.extend(session.clone().map(|session| (token.clone(), session)));
        if known.len() > SESSIONS_CACHED {
            known.pop_first();
        }
        Ok(session)
    }
}

pub(super) fn token(headers: &HeaderMap) -> Option<SecretHash> {
    read_cookie(headers, COOKIE)
        .find(|text| !text.is_empty())
        .map(|text| Secret::from(&*text).hash())
}

fn cookie(value: &str, headers: &HeaderMap) -> HeaderValue {
    let cookie = private_cookie(COOKIE, value, headers).to_string();
    cookie.parse().expect("a secret is letters, digits and dashes")
}
