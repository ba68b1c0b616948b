//! JSON of a game's own types.

use serde::Serialize;

/// Serialises a game's value, which fails only on a fault in the game, such as a tuple as a key.
pub(crate) fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("a game's types serialise as JSON");
}

/// As [`write`], to new text.
pub(crate) fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a game's types serialise as JSON")
}

/// A parser's complaint without its position, which misleads when a fragment was parsed.
pub(crate) fn reason(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(&*text, |(reason, _)| reason).to_owned()
}

/// As [`write`], to text that is known to be JSON.
pub(crate) fn raw(value: &(impl Serialize + ?Sized)) -> Box<serde_json::value::RawValue> {
    serde_json::value::to_raw_value(value).expect("a game's types serialise as JSON")
}
