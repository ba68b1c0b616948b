//! Follows each of a room's matches to its result.

use serde_json::Value;

use super::report::Tally;

#[derive(Default)]
pub(super) struct Scorer {
    /// The match that has been seen to start, and not yet to end.
    running: Option<Value>,
}

impl Scorer {
    pub fn follow(&mut self, room: &Value, tally: &mut Tally) {
        let current = (room["phase"] == "PLAYING").then(|| &room["match"]["id"]);
        if let Some(ended) = self.running.take_if(|running| Some(&*running) != current) {
            let last = &room["last"];
            let is_whole = last["id"] == ended && last["results"]["outcome"] == "completed";
            *(if is_whole { &mut tally.matches } else { &mut tally.matches_lost }) += 1;
        }
        self.running = current.cloned();
    }
}
