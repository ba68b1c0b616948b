//! Writes a running match's journal lines.

use serde::{Deserialize, Serialize};

use super::line::{Act, write_act, write_checksum};
use crate::{Checksum, Millis};

/// Often enough to place a divergence, and rarely enough to cost nothing.
const CHECKSUM_INTERVAL: Millis = Millis::seconds(5);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Recorder {
    /// Covers every act so far, so that an edit shows even if it changed nothing in play.
    history: Checksum,
    last_checksum_at: Millis,
    #[serde(skip)]
    lines: Vec<u8>,
    #[serde(skip)]
    scratch: Vec<u8>,
}

impl Recorder {
    pub fn history(&self) -> Checksum {
        self.history
    }

    /// `input_json` is how an input was spelled, if it came as text.
    pub fn write<I: Serialize>(&mut self, at: Millis, act: &Act<I>, input_json: Option<&str>) {
        self.history = self.history.then(&(at, act), &mut self.scratch);
        write_act(at, act, input_json, &mut self.lines);
    }

    pub fn checksum_is_due(&self, at: Millis) -> bool {
        at >= self.last_checksum_at + CHECKSUM_INTERVAL
    }

    pub fn write_checksum(&mut self, at: Millis, checksum: Checksum) {
        self.last_checksum_at = at;
        write_checksum(at, checksum, &mut self.lines);
    }

    pub fn take(&mut self) -> String {
        String::from_utf8(std::mem::take(&mut self.lines)).expect("JSON is UTF-8")
    }
}
