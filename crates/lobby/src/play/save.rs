//! Storing a match, and bringing it back.

use serde_json::value::RawValue;
use shindig_core::{Act, AnyMatch, End, ErrorCode, Rejection};

use super::guard::{GAME_ERROR, guard};
use super::tail::Wakes;
use super::{Play, SavedPlay};
use crate::{Archive, JournalChunk, MatchRecord, Outbox, Participant, RoomCode, Services};

/// An action game has a checkpoint every second, and to read it back for each would cost more than its ticks.
const SAVES_PER_READ_BACK: u64 = 10;

const INTERRUPTED: Rejection = ErrorCode::Interrupted.fixed("The server stopped during the match.");
const LINES_LOST: Rejection =
    ErrorCode::CorruptSave.fixed("The end of the match's journal is missing from storage.");

impl Play {
    /// # Errors
    /// Why the match cannot go on, as a code fit for its results.
    pub(crate) fn restore(
        saved: &SavedPlay,
        is_saved: bool,
        services: &Services,
        archive: &dyn Archive,
    ) -> Result<Self, Rejection> {
        let SavedPlay { meta, state, tail } = saved;
        if !is_saved {
            return Err(INTERRUPTED);
        }
        let missing = ErrorCode::RulesChanged.fixed("The game or its pack is no longer here.");
        let edition = archive.edition(&meta.edition).ok_or(missing)?;
        let state = state.as_ref().ok_or(GAME_ERROR)?.get();
        let saved_bytes = saved.saved_journal_bytes();
        let journal = || meta.journal_to(saved_bytes, archive);
        let mut game = guard(|| edition.game.recover(state, &journal))??;
        if !game.is_over() && !game.info().resumes_after_crash {
            return Err(INTERRUPTED);
        }
        if let Some(tail) = tail {
            let lines = meta.journal_from(saved_bytes, archive).ok_or(LINES_LOST)?;
            guard(|| tail.replay(&mut *game, &lines))??;
        }
        Ok(Self::assemble(meta.clone(), edition, game, is_saved, services))
    }

    /// Moves the new journal lines to the outbox, and returns the match as it stands after them.
    /// If it cannot be saved, it is over from now on.
    pub(crate) fn save(&mut self, outbox: &mut Outbox) -> SavedPlay {
        let state = if self.is_saved { self.save_state(outbox).ok() } else { None };
        self.flush_journal(outbox);
        self.wakes = Wakes::default();
        self.lines_since_save = 0;
        SavedPlay { meta: self.meta.clone(), state, tail: None }
    }

    fn save_state(&mut self, outbox: &mut Outbox) -> Result<Box<RawValue>, Rejection> {
        self.read_back_in_turn(outbox)?;
        self.stop_unless(outbox, |game| game.try_save())
    }

    pub(super) fn read_back_in_turn(&mut self, outbox: &mut Outbox) -> Result<(), Rejection> {
        let is_due = self.saves.is_multiple_of(SAVES_PER_READ_BACK);
        self.saves += 1;
        if is_due { self.check_save(outbox) } else { Ok(()) }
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
        self.meta.record(room, participants, self.table.game().now(), log)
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
        self.lines_since_save += text.lines().count();
        let offset = self.meta.journal_bytes;
        // One byte over marks it incomplete. More would count against other journals' room on disk.
        let most = self.journal_limit.saturating_add(1);
        self.meta.journal_bytes = most.min(offset + text.len() as u64);
        if !text.is_empty() && self.meta.journal_bytes <= self.journal_limit {
            outbox.records.journal.push(JournalChunk { match_id: self.id().clone(), offset, text });
        }
    }
}
