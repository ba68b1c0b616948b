//! Refusals as HTTP responses.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use shindig_core::{ErrorCode, Rejection};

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
        let status = status_of(&self.0);
        // The extension is for layers, such as the metrics.
        (status, Extension(self.0.clone()), Json(self.0)).into_response()
    }
}

fn status_of(why: &Rejection) -> StatusCode {
    match ErrorCode::parse(&why.code) {
        Some(ErrorCode::NotSignedIn) => StatusCode::UNAUTHORIZED,
        Some(ErrorCode::NotHost | ErrorCode::WrongOrigin | ErrorCode::Forbidden) => {
            StatusCode::FORBIDDEN
        }
        Some(ErrorCode::RoomNotFound | ErrorCode::UnknownGame | ErrorCode::NotFound) => {
            StatusCode::NOT_FOUND
        }
        Some(ErrorCode::JournalIncomplete) => StatusCode::GONE,
        Some(ErrorCode::RulesChanged | ErrorCode::CannotReplay) => StatusCode::CONFLICT,
        Some(ErrorCode::TimedOut) => StatusCode::REQUEST_TIMEOUT,
        Some(ErrorCode::TooLarge) => StatusCode::PAYLOAD_TOO_LARGE,
        Some(ErrorCode::RateLimited) => StatusCode::TOO_MANY_REQUESTS,
        Some(ErrorCode::ServerFull | ErrorCode::Unavailable) => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::BAD_REQUEST,
    }
}
