//! Storing a match, and bringing it back.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shindig_core::{Act, AnyMatch, End, ErrorCode, Rejection};

use super::{GAME_ERROR, INTERRUPTED, Particulars, Play, guard};
use crate::{Archive, JournalChunk, MatchRecord, Outbox, Participant, RoomCode, Services};

/// An action game is saved every second, and reading each save back would cost more than its ticks.
const SAVES_PER_READ_BACK: u64 = 10;

/// A [`Play`] in a saved room.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedPlay {
    pub particulars: Particulars,
    /// None once the game has gone wrong.
    state: Option<Box<RawValue>>,
}

impl Play {
    /// # Errors
    /// Why the match cannot go on, as a code fit for its results.
    pub(crate) fn restore(
        SavedPlay { particulars, state }: &SavedPlay,
        services: &Services,
        archive: &dyn Archive,
    ) -> Result<Self, Rejection> {
        let missing = ErrorCode::RulesChanged.fixed("The game or its pack is no longer here.");
        let edition = archive.edition(&particulars.edition).ok_or(missing)?;
        let state = state.as_ref().ok_or(GAME_ERROR)?.get();
        let game = guard(|| edition.game.recover(state, &|| particulars.whole_journal(archive)))??;
        if !game.is_over() && !game.info().resumes_after_crash {
            return Err(INTERRUPTED);
        }
        Ok(Self::assemble(particulars.clone(), edition, game, services))
    }

    /// Moves the new journal lines to the outbox, and returns the match as it stands after them.
    /// If it cannot be saved, it is over from now on.
    pub(crate) fn save(&mut self, outbox: &mut Outbox) -> SavedPlay {
        let reads_back = self.saves.is_multiple_of(SAVES_PER_READ_BACK);
        self.saves += 1;
        let state = self.stop_unless(outbox, |game| {
            if reads_back {
                game.check_save()?;
            }
            game.try_save()
        });
        SavedPlay { particulars: self.particulars(outbox), state: state.ok() }
    }

    /// As [`Self::save`], for a match that will not be resumed.
    pub(crate) fn particulars(&mut self, outbox: &mut Outbox) -> Particulars {
        self.flush_journal(outbox);
        self.particulars.clone()
    }

    /// The record of a match that is over.
    pub(crate) fn record(
        &mut self,
        room: RoomCode,
        participants: Vec<Participant>,
        outbox: &mut Outbox,
    ) -> MatchRecord {
        self.flush_journal(outbox);
        let log = self.try_ask(|game| game.log());
        self.particulars.record(room, participants, self.table.game().now(), log)
    }

    /// Stops the match unless its state would survive a restart.
    pub(super) fn check_save(&mut self, outbox: &mut Outbox) -> Result<(), Rejection> {
        self.stop_unless(outbox, |game| game.check_save())
    }

    fn stop_unless<T>(
        &mut self,
        outbox: &mut Outbox,
        save: impl FnOnce(&dyn AnyMatch) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        self.try_ask(save)?.inspect_err(|fault| {
            if !self.is_over() {
                // Or a replay would play on.
                self.flush_journal(outbox);
                self.write_journal(Act::End(End::Aborted).to_line(self.table.game().now()), outbox);
                self.fault = fault.clone().into();
            }
        })
    }

    pub(super) fn flush_journal(&mut self, outbox: &mut Outbox) {
        let lines = self.table.game_mut().take_journal();
        self.write_journal(lines, outbox);
    }

    pub(super) fn write_journal(&mut self, text: String, outbox: &mut Outbox) {
        let offset = self.particulars.journal_bytes;
        // One byte over marks it incomplete. More would count against other journals' room on disk.
        let most = self.journal_limit.saturating_add(1);
        self.particulars.journal_bytes = most.min(offset + text.len() as u64);
        if !text.is_empty() && self.particulars.journal_bytes <= self.journal_limit {
            outbox.records.journal.push(JournalChunk { match_id: self.id().clone(), offset, text });
        }
    }
}
