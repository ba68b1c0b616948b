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

/// Declares an enum of codes, so that a misspelt one does not compile.
///
/// ```
/// shindig_core::codes! {
///     /// Why a bid is refused.
///     pub enum BidCode {
///         /// Someone has bid as much.
///         TooLow = "TOO_LOW",
///     }
/// }
///
/// let why = BidCode::TooLow.because(format!("Bid more than {}.", 12));
/// assert_eq!(why.code, "TOO_LOW");
/// assert!(why.code == BidCode::TooLow);
/// assert_eq!(BidCode::parse(&why.code), Some(BidCode::TooLow));
/// assert_eq!(BidCode::parse("TOO_HIGH"), None);
/// ```
#[macro_export]
macro_rules! codes {
    (
        $(#[$about:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$about_one:meta])* $variant:ident = $text:literal),* $(,)?
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$about_one])* $variant),*
        }

        impl $name {
            /// The code as it is sent and stored.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text),*
                }
            }

            /// The code that is spelt so, if it is one of these.
            pub fn parse(text: &str) -> ::std::option::Option<Self> {
                match text {
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// A refusal that can be a constant.
            pub const fn fixed(self, message: &'static str) -> $crate::Rejection {
                $crate::Rejection::fixed(self.as_str(), message)
            }

            /// A refusal with any message.
            pub fn because(
                self,
                message: impl Into<::std::borrow::Cow<'static, str>>,
            ) -> $crate::Rejection {
                $crate::Rejection::new(self.as_str(), message)
            }
        }

        impl PartialEq<$name> for ::std::borrow::Cow<'_, str> {
            fn eq(&self, code: &$name) -> bool {
                self == code.as_str()
            }
        }
    };
}
