//! What a match has done since it was last saved, which its journal alone keeps.

use serde::{Deserialize, Serialize};
use shindig_core::{AnyMatch, ErrorCode, Line, Millis, Rejection, To};

use super::meta::Tail;
use super::{MatchClock, Play, SavedPlay};
use crate::Outbox;

/// The most ticks and timers that a restore runs again, since nothing says how long one takes.
/// It is about a minute of an action game.
const MOST_WAKES: usize = 2000;
/// The most lines that it plays again. Each may clone the state, however few bytes it has.
const MOST_LINES: usize = 4000;

/// How far a match has got: its clock, the length of its journal, and the match time.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Progress(MatchClock, u64, Millis);

/// Counts the times that a match has woken by itself.
#[derive(Default)]
pub(super) struct Wakes {
    pub since_save: usize,
    reported: usize,
}

impl Play {
    /// Moves the new journal lines to the outbox, and says how far the match has got and how often
    /// it has woken since it was last asked. `None` if the journal cannot stand in for a save.
    pub(crate) fn progress(&mut self, outbox: &mut Outbox) -> Option<(Progress, usize)> {
        self.flush_journal(outbox);
        let Wakes { since_save, reported } = self.wakes;
        let is_cut_off = self.meta.journal_bytes > self.journal_limit && !self.is_over();
        if is_cut_off || since_save > MOST_WAKES || self.lines_since_save > MOST_LINES {
            return None;
        }
        self.wakes.reported = since_save;
        if self.is_saved && since_save > reported {
            self.read_back_in_turn(outbox).ok()?;
        }
        let progress = Progress(self.clock(), self.meta.journal_bytes, self.table.game().now());
        Some((progress, since_save - reported))
    }
}

impl SavedPlay {
    pub fn move_on(&mut self, Progress(clock, journal_bytes, until): Progress) {
        self.tail = Some(Tail { from: self.saved_journal_bytes(), until });
        self.meta.clock = clock;
        self.meta.journal_bytes = journal_bytes;
    }

    /// How much of the journal its state has taken in.
    pub(super) fn saved_journal_bytes(&self) -> u64 {
        self.tail.map_or(self.meta.journal_bytes, |tail| tail.from)
    }
}

impl Tail {
    /// Plays the tail's `lines` again. Their checksums are passed over: a game that has changed a
    /// little would have carried on from a save, and it has still taken every action.
    pub(super) fn replay(self, game: &mut dyn AnyMatch, lines: &str) -> Result<(), Rejection> {
        for text in lines.lines() {
            let Line { at, act, .. } = Line::parse(text).map_err(|why| {
                ErrorCode::CorruptSave.because(format!("The match's journal is damaged: {why}."))
            })?;
            act.map_or(Ok(()), |act| game.apply(at, &act)).map_err(refused)?;
        }
        game.advance(self.until);
        // All of it was sent and stored the first time.
        game.take_events_json(To::NOBODY, &mut |_, _| {});
        game.take_journal();
        Ok(())
    }
}

fn refused(why: Rejection) -> Rejection {
    ErrorCode::RulesChanged.because(format!(
        "The game now refuses, with {}, something that it had accepted. It has changed with no \
         new rules version, or it is not deterministic.",
        why.code
    ))
}
