//! A match in a room: its clock, its journal, and a guard against a game that goes wrong.

mod clock;
mod guard;
mod meta;
mod save;
mod tail;
mod view;

use std::cell::OnceCell;

use shindig_core::{
    Act, AnyMatch, Document, Feed, GameInfo, Header, InputKind, Millis, Output, Players, Presence,
    Rejection, Rng, Seat, Setup, Table, To,
};

pub use clock::MatchClock;
pub(crate) use guard::guard;
pub(crate) use meta::{MatchMeta, SavedPlay};
pub(crate) use tail::Progress;
pub use view::PlayView;

use self::tail::Wakes;
use crate::{Edition, MatchId, Outbox, Services};

/// A match that a room is running, or has just finished. A [`RoomCore`](crate::RoomCore) drives it.
pub struct Play {
    meta: MatchMeta,
    edition: Edition,
    table: Table,
    journal_limit: u64,
    /// Its room saves its state, to carry on after a restart.
    is_saved: bool,
    /// Kept after each call, so that the game is only ever asked under the guard.
    next_due: Option<Millis>,
    /// The room time of the last call.
    driven_at: Millis,
    /// How many times this process has saved it, or noted its progress after a wake.
    saves: u64,
    wakes: Wakes,
    lines_since_save: usize,
    /// Why the game is never called again: it panicked, or its state cannot be saved.
    fault: OnceCell<Rejection>,
}

impl Play {
    /// The match's id.
    pub fn id(&self) -> &MatchId {
        &self.meta.id
    }

    /// The match's clock.
    pub fn clock(&self) -> MatchClock {
        self.meta.clock
    }

    /// What each viewer sees.
    pub fn feed(&self) -> &Feed {
        self.table.feed()
    }

    /// The game's description.
    pub fn info(&self) -> &GameInfo {
        self.edition.game.info()
    }

    /// The version of the rules with which the match began.
    pub fn rules_version(&self) -> u32 {
        self.table.game().rules_version()
    }

    /// What a room's view says of it.
    pub fn view(&self) -> PlayView {
        PlayView {
            id: self.id().clone(),
            game: self.info().id.into(),
            rules_version: self.rules_version(),
            clock: self.clock(),
        }
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.fault.get().is_some() || self.table.game().is_over()
    }

    /// Whether it would go on after a restart. Both its game and its room must allow that.
    pub fn can_resume(&self) -> bool {
        self.is_saved && self.info().resumes_after_crash
    }

    /// Who is in the match, as the game knows them.
    pub fn players(&self) -> &Players {
        self.table.game().players()
    }

    /// Asks the game something, unless it has gone wrong or now panics.
    pub fn ask<T>(&self, question: impl FnOnce(&dyn AnyMatch) -> T) -> Option<T> {
        self.try_ask(question).ok()
    }

    /// The room time at which the game next wakes by itself, unless the match is paused or over.
    pub fn next_tick(&self) -> Option<Millis> {
        self.clock().when(self.ask(|game| game.deadline())??)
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
        is_saved: bool,
        services: &Services,
        outbox: &mut Outbox,
    ) -> Result<Self, Rejection> {
        let setup = Setup { seed: services.seed(), ..setup };
        let meta = MatchMeta {
            id: MatchId::random(services.seed()),
            edition: edition.id.clone(),
            header: Header::new(edition.game.info(), setup.clone()),
            clock: MatchClock { origin, paused_at: None },
            journal_bytes: 0,
        };
        let game = guard(|| edition.game.start(setup))??;
        outbox.records.editions.push(edition.clone());
        let mut play = Self::assemble(meta, edition, game, is_saved, services);
        // It is then over at once, and leaves a record that says why.
        let _ = play.check_save(outbox);
        Ok(play)
    }

    fn assemble(
        meta: MatchMeta,
        edition: Edition,
        game: Box<dyn AnyMatch>,
        is_saved: bool,
        services: &Services,
    ) -> Self {
        Self {
            meta,
            edition,
            journal_limit: services.limits.journal_bytes,
            is_saved,
            next_due: Some(game.now()),
            table: Table::new(game, To::ALL),
            driven_at: Millis::ZERO,
            saves: 0,
            wakes: Wakes::default(),
            lines_since_save: 0,
            fault: OnceCell::new(),
        }
    }

    fn try_ask<T>(&self, question: impl FnOnce(&dyn AnyMatch) -> T) -> Result<T, Rejection> {
        self.soundness()?;
        guard(|| question(self.table.game()))
            .map_err(|panic| self.fault.get_or_init(|| panic).clone())
    }

    fn soundness(&self) -> Result<(), Rejection> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    pub(crate) fn driven_at(&self) -> Millis {
        self.driven_at
    }

    /// In room time.
    pub(crate) fn deadline(&self) -> Option<Millis> {
        self.clock().when(self.next_due?)
    }

    pub(crate) fn set_paused(&mut self, now: Millis, paused: bool) {
        let clock = &mut self.meta.clock;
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
        let kind = self.attempt(now, outbox, Act::Input(seat, json), |game, at| {
            game.input_json(at, seat, json)
        })?;
        if kind == InputKind::Action {
            self.check_save(outbox)?;
        }
        Ok(kind)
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

    /// As [`Self::act`]. The match records only what it accepts, and a bug report needs what it
    /// choked on, so a panic adds the line of what was `tried`.
    fn attempt<T>(
        &mut self,
        now: Millis,
        outbox: &mut Outbox,
        tried: Act<&str>,
        act: impl FnOnce(&mut dyn AnyMatch, Millis) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        let was_sound = self.fault.get().is_none();
        let verdict = self.act(now, outbox, act);
        if was_sound && self.fault.get().is_some() {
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
        self.driven_at = self.driven_at.max(now);
        self.soundness().inspect_err(|_| self.next_due = None)?;
        let at = self.clock().read(now);
        let table = &mut self.table;
        let mut send = |_, output: Output<Document>| match output {
            Output::View(..) => outbox.views_changed = true,
            Output::Event(to, json) => outbox.events.push((to, json.into())),
            Output::Frame(_) => outbox.frame_changed = true,
        };
        let is_behind = self.next_due.is_some_and(|due| due <= at);
        self.wakes.since_save += usize::from(is_behind);
        let outcome = guard(|| {
            if is_behind {
                table.advance_documents(at, &mut send);
            }
            let result = act(table, at);
            table.advance_documents(at, &mut send);
            (result, table.deadline())
        });
        self.next_due = outcome.as_ref().ok().and_then(|&(_, due)| due);
        outcome.map_err(|panic| self.fault.get_or_init(|| panic).clone())?.0
    }
}
