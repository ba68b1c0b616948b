//! A room's stored form.

use shindig_hub::RoomState;

/// A stored room is this, a space, and its state as JSON.
const FORMAT: &str = "1";

/// It is written in `scratch` first, or it would wait for storage in twice the room that it needs.
pub(super) fn encode(state: &RoomState, scratch: &mut Vec<u8>) -> String {
    scratch.clear();
    serde_json::to_writer(&mut *scratch, state).expect("a room is JSON");
    [FORMAT, " ", str::from_utf8(scratch).expect("JSON is UTF-8")].concat()
}

pub(crate) fn decode(text: &str) -> Result<RoomState, String> {
    match text.split_once(' ') {
        Some((FORMAT, json)) => serde_json::from_str(json).map_err(|error| error.to_string()),
        _ => Err(format!("it is not in room format {FORMAT}")),
    }
}
