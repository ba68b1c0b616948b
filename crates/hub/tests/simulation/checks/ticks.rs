//! No input is dated before a frame that was sent before it was read, whatever tick it names. One
//! that names a tick within reach does not apply before it, unless a pause or a close comes between.

use std::collections::BTreeMap;

use shindig_core::Millis;
use shindig_protocol::ClientMessage;

use super::promises::labelled_input;
use super::{Request, Tap};
use crate::store::Write;
use crate::tally::count;

const MAX_LEAD: Millis = Millis(500);

/// What a match's clients have been sent.
#[derive(Clone, Copy, Default)]
struct Shown {
    frame_at: Millis,
    /// Rises with each sign of a pause, and each socket that closes.
    interruptions: u32,
}

/// An input, and how its match stood when the server last read it.
struct Read {
    tick: Option<Millis>,
    match_id: String,
    shown: Shown,
}

#[derive(Default)]
pub struct Ticks {
    /// By the match's id.
    shown: BTreeMap<String, Shown>,
    /// By serial number.
    inputs: BTreeMap<usize, Read>,
}

impl Ticks {
    pub fn read(&mut self, tap: &Tap, text: &str, request: Request) {
        let Some(id) = tap.match_id() else { return };
        let message = serde_json::from_str::<ClientMessage>(text).unwrap_or_default();
        let shown = self.shown.get(id).copied().unwrap_or_default();
        // A repeat is not applied again.
        let read = Read { tick: message.tick, match_id: id.into(), shown };
        self.inputs.entry(request.serial).or_insert(read);
        self.sent_room(tap);
    }

    pub fn sent_frame(&mut self, tap: &Tap) {
        if let Some(shown) = self.shown_to(tap) {
            shown.frame_at = shown.frame_at.max(tap.mirror.frame.at);
        }
    }

    pub fn sent_room(&mut self, tap: &Tap) {
        if tap.is_stalled || !tap.mirror.room["match"]["clock"]["pausedAt"].is_null() {
            self.interrupt(tap);
        }
    }

    pub fn interrupt(&mut self, tap: &Tap) {
        if let Some(shown) = self.shown_to(tap) {
            shown.interruptions += 1;
        }
    }

    /// The matches go back to their last saves.
    pub fn crashed(&mut self) {
        *self = Self::default();
    }

    pub fn stored(&mut self, write: &Write) {
        for chunk in &write.records.journal {
            let id = &chunk.match_id.0;
            let interruptions = self.shown.get(id).map_or(0, |shown| shown.interruptions);
            for line in chunk.text.lines() {
                let read = labelled_input(line).and_then(|(_, serial)| self.inputs.remove(&serial));
                if let Some(read) = read.filter(|read| read.match_id == *id) {
                    read.check(line, interruptions);
                }
            }
        }
    }

    fn shown_to(&mut self, tap: &Tap) -> Option<&mut Shown> {
        let id = tap.match_id()?;
        if !self.shown.contains_key(id) {
            self.shown.insert(id.into(), Shown::default());
        }
        self.shown.get_mut(id)
    }
}

impl Read {
    fn check(&self, line: &str, interruptions: u32) {
        let at = line.strip_prefix(r#"{"at":"#).and_then(|rest| rest.split(',').next());
        let at = Millis(at.unwrap().parse().unwrap());
        let seen = self.shown.frame_at;
        assert!(seen <= at, "ticks: {line} is dated before the frame of {seen:?}");
        count(match self.tick {
            None => "ticks: not named",
            Some(tick) if tick <= seen => "ticks: named too late",
            Some(tick) if seen + MAX_LEAD < tick => "ticks: named far ahead",
            Some(_) if interruptions != self.shown.interruptions => "ticks: named, and interrupted",
            Some(tick) => {
                assert!(tick <= at + Millis(1), "ticks: {line} came before its tick, {tick:?}");
                if tick == at + Millis(1) { "ticks: kept exactly" } else { "ticks: just missed" }
            }
        });
    }
}
