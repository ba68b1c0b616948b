//! Finds the field of a game's state that does not survive being saved.
//!
//! The state and its copy are compared in postcard, which tells apart what JSON does not: a NaN
//! and `None`, or `Some(None)` and `None`. Paths are tracked only once something has failed.

use std::fmt::Display;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_path_to_error::{Path, deserialize, serialize};

use crate::checksum::Append;
use crate::long_list::set_aside;
use crate::{AnyList, ErrorCode, Rejection, json};

/// Gives every path a root, and the state the depth that it has in a save.
#[derive(Serialize, Deserialize)]
struct Root<G> {
    state: G,
}

pub(super) fn check<G: Serialize + DeserializeOwned>(game: &G) -> Result<(), Rejection> {
    let (outline, lists) = set_aside(|| compare_with_copy(game));
    if outline.is_ok() && lists.iter().all(AnyList::reads_back) {
        return Ok(());
    }
    // Only the whole state has the path of an item in a long list.
    compare_with_copy(game)
}

fn compare_with_copy<G: Serialize + DeserializeOwned>(game: &G) -> Result<(), Rejection> {
    let text = serde_json::to_string(&Root { state: game });
    let text = text.map_err(|error| unwritable(game, &error))?;
    let copy: Root<G> =
        serde_json::from_str(&text).map_err(|error| unreadable::<G>(&text, &error))?;
    let mut wanted = Vec::with_capacity(text.len());
    postcard::serialize_with_flavor(&copy, Append(&mut wanted)).map_err(|_| no_checksum(game))?;
    postcard::serialize_with_flavor(game, Expect(&wanted)).map_err(|_| altered(game, &wanted))
}

pub(super) fn unwritable(game: &impl Serialize, error: &serde_json::Error) -> Rejection {
    let failure = serialize(&Root { state: game }, serde_json::value::Serializer).err();
    let problem = format!("cannot be written as JSON ({})", json::reason(error));
    let advice = "A map's keys must be text or numbers; use a list of pairs.";
    fault(failure.as_ref().map(|failure| failure.path()), problem, advice)
}

fn unreadable<G: DeserializeOwned>(text: &str, error: &serde_json::Error) -> Rejection {
    let failure = deserialize::<_, Root<G>>(&mut serde_json::Deserializer::from_str(text)).err();
    let problem = format!("cannot be read back ({})", json::reason(error));
    let advice = "JSON writes a NaN or an infinity as null.";
    fault(failure.as_ref().map(|failure| failure.path()), problem, advice)
}

fn no_checksum(game: &impl Serialize) -> Rejection {
    let path = failing_path(game, Append(&mut Vec::new()));
    fault(path.as_ref(), "cannot be checksummed", "Do without #[serde(flatten)].")
}

fn altered(game: &impl Serialize, wanted: &[u8]) -> Rejection {
    let advice = "A NaN, an infinity or a None inside an Option does that, and so does a HashMap.";
    fault(failing_path(game, Expect(wanted)).as_ref(), "reads back as something else", advice)
}

fn failing_path(game: &impl Serialize, output: impl Flavor) -> Option<Path> {
    let failure = serialize(&Root { state: game }, &mut postcard::Serializer { output }).err()?;
    Some(failure.path().clone())
}

fn fault(path: Option<&Path>, problem: impl Display, advice: &str) -> Rejection {
    let path = path.map_or_else(|| "state".into(), Path::to_string);
    // A key that is not text has no name.
    let field = path.trim_end_matches(".?");
    ErrorCode::GameError.because(format!("The game cannot be saved: `{field}` {problem}. {advice}"))
}

/// Stops postcard at the first byte that is not the one expected.
struct Expect<'a>(&'a [u8]);

const DIFFERS: postcard::Error = postcard::Error::SerializeBufferFull;

impl Flavor for Expect<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0 = self.0.strip_prefix(bytes).ok_or(DIFFERS)?;
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        self.0.is_empty().then_some(()).ok_or(DIFFERS)
    }
}
