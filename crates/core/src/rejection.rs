//! Why something was refused.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A refusal: a stable code for programs and a sentence for people.
///
/// Its sender reads it, so it must not depend on anything that the sender may not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[error("{message} ({code})")]
pub struct Rejection {
    /// Upper snake case, such as `WRONG_PHASE`.
    pub code: Cow<'static, str>,
    /// What was wrong and, where it helps, what to do.
    pub message: Cow<'static, str>,
}

impl Rejection {
    /// The input is well formed, but not wanted now.
    pub const WRONG_PHASE: Self = Self::fixed("WRONG_PHASE", "That cannot be done right now.");

    /// A refusal that can be a constant.
    pub const fn fixed(code: &'static str, message: &'static str) -> Self {
        Self { code: Cow::Borrowed(code), message: Cow::Borrowed(message) }
    }

    /// A refusal with any message.
    pub fn new(code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { code: code.into(), message: message.into() }
    }

    /// `INVALID_INPUT`: the wrong shape, or a value out of range.
    pub fn invalid(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new("INVALID_INPUT", message)
    }
}
