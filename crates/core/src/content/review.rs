//! What a host should know of their pack before a match.

use serde::{Deserialize, Serialize};

use super::report::excerpt;

/// How many entries a note names.
const NAMED: usize = 3;

/// Something for the host to know about their pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PackNote {
    /// A sentence or two.
    pub text: String,
    /// It matters only when a bot plays.
    pub for_bots: bool,
}

impl PackNote {
    /// A note about the whole pack.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), for_bots: false }
    }

    /// `text`, followed by the first few `names` and the number of the rest, if there are any.
    pub fn naming<'a>(text: &str, names: impl IntoIterator<Item = &'a String>) -> Option<Self> {
        let mut names = names.into_iter();
        let first: Vec<_> = names.by_ref().take(NAMED).map(|name| excerpt(name)).collect();
        let rest = match names.count() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        (!first.is_empty()).then(|| Self::new(format!("{text}: {}{rest}.", first.join(", "))))
    }

    /// Says that it matters only when a bot plays.
    pub fn for_bots(self) -> Self {
        Self { for_bots: true, ..self }
    }
}
