//! A match in a room: its clock, its journal, and a guard against a game that panics.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shindig_core::{
    Act, AnyMatch, Digest, End, Feed, GameInfo, GameLog, Header, InputKind, Millis, Outcome,
    Output, Players, Presence, Rejection, Results, Rng, Seat, Setup, Table, To,
};

use crate::{
    Edition, EditionId, JournalChunk, MatchId, MatchRecord, Outbox, Participant, RoomCode,
    Services, Shelf,
};

const GAME_ERROR: Rejection =
    Rejection::fixed("GAME_ERROR", "The game went wrong, so the match was stopped.");

pub(crate) const INTERRUPTED: Rejection =
    Rejection::fixed("INTERRUPTED", "The server stopped during the match.");

/// Turns room time into match time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MatchClock {
    /// While running, match time is room time less this.
    pub origin: Millis,
    /// While paused, match time is this.
    pub paused_at: Option<Millis>,
}

impl MatchClock {
    /// The match time at room time `now`.
    pub fn read(self, now: Millis) -> Millis {
        self.paused_at.unwrap_or(now - self.origin)
    }

    pub(crate) fn has_run(self) -> bool {
        self.paused_at != Some(Millis::ZERO)
    }

    /// The room time at which match time will be `at`, unless it is paused.
    pub fn when(self, at: Millis) -> Option<Millis> {
        self.paused_at.is_none().then(|| self.origin + at)
    }
}

/// What is known of a match without running its game.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Particulars {
    pub id: MatchId,
    edition: EditionId,
    header: Header,
    clock: MatchClock,
    journal_bytes: u64,
}

/// A [`Play`] in a saved room.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedPlay {
    pub particulars: Particulars,
    state: Option<Box<RawValue>>,
}

/// A match that a room is running, or has just finished.
pub struct Play {
    particulars: Particulars,
    edition: Edition,
    table: Table,
    journal_limit: u64,
    /// Kept after each call, so that the game is only ever asked under the guard.
    next_due: Option<Millis>,
    panicked: Cell<bool>,
}

impl Play {
    /// The match's id.
    pub fn id(&self) -> &MatchId {
        &self.particulars.id
    }

    /// The match's clock.
    pub fn clock(&self) -> MatchClock {
        self.particulars.clock
    }

    /// What each viewer sees.
    pub fn feed(&self) -> &Feed {
        self.table.feed()
    }

    /// The game's description.
    pub fn info(&self) -> &GameInfo {
        self.edition.game.info()
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.panicked.get() || self.table.game().is_over()
    }

    /// Whether `json` is a well-formed heading of this game.
    pub fn is_heading(&self, json: &str) -> bool {
        guard(|| self.edition.game.is_heading(json)).unwrap_or(false)
    }

    /// Starts a match whose time zero is room time `origin`. The seed is drawn here.
    pub(crate) fn start(
        origin: Millis,
        edition: Edition,
        setup: Setup,
        services: &Services,
        outbox: &mut Outbox,
    ) -> Result<Self, Rejection> {
        services.check_accepting_matches(edition.game.info().resumes_after_crash)?;
        let setup = Setup { seed: services.seed(), ..setup };
        let particulars = Particulars {
            id: MatchId::random(services.seed()),
            edition: edition.id.clone(),
            header: Header::new(edition.game.info(), setup.clone()),
            clock: MatchClock { origin, paused_at: None },
            journal_bytes: 0,
        };
        let game = guard(|| edition.game.start(setup))??;
        outbox.records.editions.push(edition.clone());
        Ok(Self::assemble(particulars, edition, game, services))
    }

    /// # Errors
    /// Why the match cannot go on, as a code fit for its results.
    pub(crate) fn restore(
        saved: &SavedPlay,
        services: &Services,
        shelf: Shelf,
    ) -> Result<Self, Rejection> {
        let missing = Rejection::fixed("RULES_CHANGED", "The game or its pack is no longer here.");
        let edition = shelf(&saved.particulars.edition).ok_or(missing)?;
        let game = guard(|| edition.game.restore(saved.state.as_ref().ok_or(GAME_ERROR)?.get()))??;
        if !game.is_over() && !game.info().resumes_after_crash {
            return Err(INTERRUPTED);
        }
        Ok(Self::assemble(saved.particulars.clone(), edition, game, services))
    }

    fn assemble(
        particulars: Particulars,
        edition: Edition,
        game: Box<dyn AnyMatch>,
        services: &Services,
    ) -> Self {
        let (next_due, journal_limit) = (Some(game.now()), services.limits.journal_bytes);
        let table = Table::new(game, To::NOBODY);
        Self { particulars, edition, table, journal_limit, next_due, panicked: false.into() }
    }

    pub(crate) fn players(&self) -> &Players {
        self.table.game().players()
    }

    /// Asks the game something, unless it has panicked or now does.
    pub(crate) fn ask<T>(&self, question: impl FnOnce(&dyn AnyMatch) -> T) -> Option<T> {
        let answer = (!self.panicked.get()).then(|| guard(|| question(self.table.game())))?;
        self.panicked.set(answer.is_err());
        answer.ok()
    }

    /// In room time.
    pub(crate) fn deadline(&self) -> Option<Millis> {
        self.clock().when(self.next_due?)
    }

    pub(crate) fn set_paused(&mut self, now: Millis, paused: bool) {
        let clock = &mut self.particulars.clock;
        match (clock.paused_at, paused) {
            (None, true) => clock.paused_at = Some(clock.read(now)),
            (Some(at), false) => *clock = MatchClock { origin: now - at, paused_at: None },
            _ => {}
        }
    }

    pub(crate) fn advance(&mut self, now: Millis, outbox: &mut Outbox) {
        // A panic shows in `is_over`.
        let _ = self.drive(now, outbox, |_, _| Ok(()));
    }

    /// Does something to the match at room time `now`.
    pub(crate) fn act<T>(
        &mut self,
        now: Millis,
        outbox: &mut Outbox,
        act: impl FnOnce(&mut dyn AnyMatch, Millis) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        self.drive(now, outbox, |table, at| act(table.game_mut(), at))
    }

    pub(crate) fn input(
        &mut self,
        now: Millis,
        seat: Seat,
        json: &str,
        outbox: &mut Outbox,
    ) -> Result<InputKind, Rejection> {
        // A key released during a pause must still count, or the player runs off when it ends.
        if self.clock().paused_at.is_some() && !self.is_heading(json) {
            return Err(Rejection::fixed("PAUSED", "The match is paused."));
        }
        self.attempt(now, outbox, Act::Input(seat, json), |game, at| {
            game.input_json(at, seat, json)
        })
    }

    pub(crate) fn presence(
        &mut self,
        now: Millis,
        seat: Seat,
        change: Presence,
        outbox: &mut Outbox,
    ) -> Result<(), Rejection> {
        self.attempt(now, outbox, Act::Presence(seat, change), |game, at| {
            game.presence(at, seat, change)
        })
    }

    pub(crate) fn join(
        &mut self,
        now: Millis,
        name: &str,
        outbox: &mut Outbox,
    ) -> Result<Seat, Rejection> {
        self.attempt(now, outbox, Act::Join(name.into()), |game, at| game.join(at, name))
    }

    pub(crate) fn watch(&mut self, now: Millis, viewers: To, outbox: &mut Outbox) {
        self.table.watch(viewers);
        self.advance(now, outbox);
    }

    /// Gives a seat to a bot, or takes it back.
    pub(crate) fn set_bot(
        &mut self,
        now: Millis,
        seat: Seat,
        rng: Option<Rng>,
        outbox: &mut Outbox,
    ) {
        let game = self.edition.game.clone();
        let _ = self.drive(now, outbox, |table, at| {
            table.set_bot(seat, rng.and_then(|rng| game.bot(at, seat, rng)));
            Ok(())
        });
    }

    /// Moves the new journal lines to the outbox, and returns the match as it stands after them.
    pub(crate) fn save(&mut self, outbox: &mut Outbox) -> SavedPlay {
        self.flush_journal(outbox);
        let state = self.ask(|game| game.save_raw());
        SavedPlay { particulars: self.particulars.clone(), state }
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
        let log = self.ask(|game| game.log()).ok_or(GAME_ERROR);
        self.particulars.record(room, participants, self.table.game().now(), log)
    }

    fn flush_journal(&mut self, outbox: &mut Outbox) {
        let lines = self.table.game_mut().take_journal();
        self.write_journal(lines, outbox);
    }

    fn write_journal(&mut self, text: String, outbox: &mut Outbox) {
        let offset = self.particulars.journal_bytes;
        // One byte over marks it incomplete. More would count against other journals' room on disk.
        let most = self.journal_limit.saturating_add(1);
        self.particulars.journal_bytes = most.min(offset + text.len() as u64);
        if !text.is_empty() && self.particulars.journal_bytes <= self.journal_limit {
            outbox.records.journal.push(JournalChunk { match_id: self.id().clone(), offset, text });
        }
    }

    /// As [`Self::act`]. The match records only what it accepts, and a bug report needs what it
    /// choked on, so a panic adds the line of what was `tried`.
    fn attempt<T>(
        &mut self,
        now: Millis,
        outbox: &mut Outbox,
        tried: Act<&str>,
        act: impl FnOnce(&mut dyn AnyMatch, Millis) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        let was_sound = !self.panicked.get();
        let verdict = self.act(now, outbox, act);
        if was_sound && self.panicked.get() {
            self.flush_journal(outbox);
            self.write_journal(tried.to_line(self.clock().read(now)), outbox);
        }
        verdict
    }

    fn drive<T>(
        &mut self,
        now: Millis,
        outbox: &mut Outbox,
        act: impl FnOnce(&mut Table, Millis) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        if self.panicked.get() {
            self.next_due = None;
            return Err(GAME_ERROR);
        }
        let (at, table) = (self.clock().read(now), &mut self.table);
        let mut send = |_, output: Output| match output {
            Output::View(..) => outbox.views_changed = true,
            Output::Event(to, json) => outbox.events.push((to, json.into())),
            Output::Frame(_) => outbox.frame_changed = true,
        };
        let is_behind = self.next_due.is_some_and(|due| due <= at);
        let outcome = guard(|| {
            if is_behind {
                table.advance(at, &mut send);
            }
            let result = act(table, at);
            table.advance(at, &mut send);
            (result, table.deadline())
        });
        self.panicked.set(outcome.is_err());
        self.next_due = outcome.as_ref().ok().and_then(|&(_, due)| due);
        outcome?.0
    }
}

impl Particulars {
    /// With no log, the match is recorded as aborted for that reason.
    pub fn record(
        &self,
        room: RoomCode,
        participants: Vec<Participant>,
        duration_ms: Millis,
        log: Result<GameLog, Rejection>,
    ) -> MatchRecord {
        let Self { id, edition, header, journal_bytes, .. } = self.clone();
        let log = log.unwrap_or_else(|why| GameLog {
            game: header.game.clone(),
            rules_version: header.rules_version.unwrap_or_default(),
            players: participants.iter().map(|one| one.name.clone()).collect(),
            settings: header.settings.clone(),
            initial_state: serde_json::Value::Null,
            actions: Vec::new(),
            final_results: Results {
                outcome: Outcome::Aborted,
                reason: Some(why.code.into()),
                duration_ms,
                ..Results::default()
            },
            digest: Digest { summary: why.message.into(), ..Digest::default() },
        });
        MatchRecord { id, room, edition, participants, header, journal_bytes, log, unranked: false }
    }

    /// The record of a saved match that cannot go on. Its journal is ended too, or a replay would
    /// play on past the crash.
    pub fn abandon(
        mut self,
        now: Millis,
        room: RoomCode,
        participants: Vec<Participant>,
        why: Rejection,
        outbox: &mut Outbox,
    ) -> MatchRecord {
        let (at, offset) = (self.clock.read(now), self.journal_bytes);
        let text = Act::End(End::Aborted).to_line(at);
        self.journal_bytes += text.len() as u64;
        outbox.records.journal.push(JournalChunk { match_id: self.id.clone(), offset, text });
        self.record(room, participants, at, Err(why))
    }
}

/// A game that panicked is never called again, so its half-changed state is never seen.
fn guard<T>(call: impl FnOnce() -> T) -> Result<T, Rejection> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|_| GAME_ERROR)
}
