//! Kinds of field that many packs have.

use serde::{Deserialize, Serialize};

use super::Flaw;
use super::report::excerpt;

/// How hard an entry is. It is read in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", try_from = "String")]
#[allow(missing_docs)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl TryFrom<String> for Difficulty {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "easy" => Ok(Self::Easy),
            "medium" => Ok(Self::Medium),
            "hard" => Ok(Self::Hard),
            _ => Err(format!("must be easy, medium or hard, not {}", excerpt(&text))),
        }
    }
}

/// Makes `text` one line with single spaces, for [`Content::check`](super::Content::check).
///
/// # Errors
/// If it is then empty, longer than `max_chars` or unprintable.
pub fn tidy_text(field: &str, text: &mut String, max_chars: usize) -> Result<(), Flaw> {
    *text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let length = text.chars().count();
    let message = if length == 0 {
        "is empty".to_owned()
    } else if length > max_chars {
        format!("has {length} characters, and may have at most {max_chars}")
    } else if text.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        "has a character that cannot be shown".to_owned()
    } else {
        return Ok(());
    };
    Err(Flaw::new(field, message))
}

/// [`tidy_text`] for each of a list.
///
/// # Errors
/// If the list is longer than `max_count`, or one of its texts is bad.
pub fn tidy_list(
    field: &str,
    texts: &mut [String],
    max_count: usize,
    max_chars: usize,
) -> Result<(), Flaw> {
    if texts.len() > max_count {
        let message = format!("there are {}, and there may be at most {max_count}", texts.len());
        return Err(Flaw::new(field, message));
    }
    texts.iter_mut().enumerate().try_for_each(|(index, text)| {
        tidy_text(field, text, max_chars)
            .map_err(|flaw| Flaw::new(format!("{field}[{index}]"), flaw.message))
    })
}
