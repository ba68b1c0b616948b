//! Refusals as HTTP responses.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use shindig_core::Rejection;

use crate::storage::{STORAGE_AWAY, StorageError};

/// A [`Rejection`] as a JSON body, with the status that its code calls for.
#[derive(Debug)]
pub struct ApiError(pub Rejection);

impl From<Rejection> for ApiError {
    fn from(rejection: Rejection) -> Self {
        Self(rejection)
    }
}

impl From<StorageError> for ApiError {
    fn from(error: StorageError) -> Self {
        tracing::warn!(%error, "a request could not use storage");
        Self(STORAGE_AWAY)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = match &*self.0.code {
            "NOT_SIGNED_IN" | "SESSION_EXPIRED" | "UNKNOWN_KEY" | "NO_ACCOUNTS" => {
                StatusCode::UNAUTHORIZED
            }
            "NOT_HOST" | "WRONG_ORIGIN" | "FORBIDDEN" | "ACCOUNT_REVOKED" => StatusCode::FORBIDDEN,
            "ROOM_NOT_FOUND" | "UNKNOWN_GAME" | "NOT_FOUND" => StatusCode::NOT_FOUND,
            "ALREADY_SEATED" | "DUEL_FULL" => StatusCode::CONFLICT,
            "JOURNAL_INCOMPLETE" => StatusCode::GONE,
            "RULES_CHANGED" | "CANNOT_REPLAY" => StatusCode::CONFLICT,
            "TIMED_OUT" => StatusCode::REQUEST_TIMEOUT,
            "TOO_LARGE" => StatusCode::PAYLOAD_TOO_LARGE,
            "RATE_LIMITED" => StatusCode::TOO_MANY_REQUESTS,
            "SERVER_FULL" | "UNAVAILABLE" => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        // The extension is for the metrics.
        (status, Extension(self.0.clone()), Json(self.0)).into_response()
    }
}
