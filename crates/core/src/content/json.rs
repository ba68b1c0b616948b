//! Reads a pack written as a JSON array.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::pack::{Candidate, Sieve, check_count};
use super::{Content, Flaw, PackError};

/// A sheet may start with a bracket too, in a title such as `[Draft]`. A comment above JSON is
/// passed over here so that the JSON parser is the one to complain of it.
pub(super) fn is_json(text: &str) -> bool {
    let is_comment = |line: &str| line.is_empty() || line.starts_with(['/', '#']);
    let text = text.lines().map(str::trim).find(|line| !is_comment(line)).unwrap_or_default();
    text.starts_with('{')
        || text.strip_prefix('[').is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}

pub(super) fn read<C: Content>(text: &str, sieve: &mut Sieve<C>) -> Result<(), PackError> {
    let entries: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| {
        PackError::Unreadable(format!("the pack is not a JSON array of entries: {error}"))
    })?;
    check_count(entries.len())?;
    entries.iter().zip(1..).for_each(|(json, number)| sieve.add(candidate(json.get(), number)));
    Ok(())
}

fn candidate<C: Content>(json: &str, number: u32) -> Candidate<C> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }
    let place = match serde_json::from_str(json) {
        Ok(Named { id }) => format!("entry {number} ({})", id.escape_debug()),
        Err(_) => format!("entry {number}"),
    };
    let entry = entry(&mut serde_json::Deserializer::from_str(json));
    Candidate { place, sources: Vec::new(), entry }
}

pub(super) fn entry<'a, C: Content>(
    json: impl Deserializer<'a, Error = serde_json::Error>,
) -> Result<C, Flaw> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = error.path().to_string();
        let field = if path == "." { "as a whole".to_owned() } else { path };
        Flaw::new(field, crate::json::reason(error.inner()))
    })
}
