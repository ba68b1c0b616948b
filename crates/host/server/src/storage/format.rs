//! A room's stored form: the number of its format, a space, its state as JSON, and any edits.

use shindig_hub::RoomState;

const WHOLE: &str = "1";
/// Edits may follow. A node that knows nothing of them must not take the state for the whole room.
const EDITED: &str = "2";

/// It is written in `scratch` first, or it would wait for storage in twice the room that it needs.
pub(super) fn encode(state: &RoomState, keeps_edits: bool, scratch: &mut Vec<u8>) -> String {
    scratch.clear();
    serde_json::to_writer(&mut *scratch, state).expect("a room is JSON");
    let format = if keeps_edits { EDITED } else { WHOLE };
    [format, " ", str::from_utf8(scratch).expect("JSON is UTF-8")].concat()
}

pub(crate) fn decode(text: &str) -> Result<RoomState, String> {
    let Some((WHOLE | EDITED, json)) = text.split_once(' ') else {
        return Err(format!("it is not in room format {WHOLE} or {EDITED}"));
    };
    let mut states = serde_json::Deserializer::from_str(json).into_iter::<RoomState>();
    let state = states.next().ok_or("it is empty")?.map_err(|error| error.to_string())?;
    state.edited(&json[states.byte_offset()..]).map_err(|why| why.to_string())
}
