//! Starting, stopping and recording rounds.

use shindig_core::{End, Millis, Presence, Rejection, Seat, Setup, To};

use super::{Account, Duel, DuelResult, ResultStatus};
use crate::{MatchId, MatchRecord, Participant, Play, Room};

/// How many results a room shows. Storage has them all.
const RESULTS_KEPT: usize = 5;

/// Rounds begin up to this long after both are ready, so that rooms do not tick in step.
const STAGGER_MS: u32 = 50;

impl Duel {
    /// The round that is running.
    pub fn running_round(&self) -> Option<&MatchId> {
        self.play.as_ref().filter(|_| self.is_playing()).map(Play::id)
    }

    /// Stops a round on the operator's word, if it is the one that is running.
    pub fn abort(&mut self, now: Millis, round: &MatchId) {
        self.advance(now);
        if self.running_round() == Some(round) {
            self.abort_round(now);
            self.upkeep(now);
        }
    }

    /// The rounds that are stored, but not known to be on the board.
    pub fn awaiting_board(&self) -> impl Iterator<Item = &MatchId> {
        let results = self.state.results.iter();
        results.filter(|one| one.status == ResultStatus::LeaderboardPending).map(|one| &one.id)
    }

    /// A stored round's scores have been committed to the board.
    pub fn projected(&mut self, round: &MatchId) {
        self.update_result(round, DuelResult::mark_projected);
    }

    pub(super) fn update_result(&mut self, round: &MatchId, update: fn(&mut DuelResult)) {
        if let Some(result) = self.state.results.iter_mut().find(|one| one.id == *round) {
            update(result);
            self.outbox.room_changed = true;
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.state.playing.is_some()
    }

    pub(super) fn set_ready(
        &mut self,
        now: Millis,
        seat: Seat,
        ready: bool,
    ) -> Result<(), Rejection> {
        if self.is_playing() {
            return Err(Rejection::WRONG_PHASE);
        }
        let rival = self.state.holders.get(1 - seat.index());
        if ready && rival.is_some_and(|rival| rival.ready) {
            return self.start_round(now);
        }
        self.state.holders[seat.index()].ready = ready;
        Ok(())
    }

    fn start_round(&mut self, now: Millis) -> Result<(), Rejection> {
        // Whatever the game, a duel's round is never resumed.
        self.services.check_accepting_matches(false)?;
        let accounts = [0, 1].map(|seat| self.state.holders[seat].account.clone());
        let players = accounts.iter().map(|account| account.label.clone()).collect();
        let edition = self.services.edition(&self.state.game)?.clone();
        let origin = now + Millis(self.state.code.spread(STAGGER_MS).into());
        let setup = Setup { players, ..Setup::default() };
        let mut play = Play::start(origin, edition, setup, &self.services, &mut self.outbox)?;
        play.watch(now, To::PLAYERS, &mut self.outbox);
        self.play = Some(play);
        self.state.playing = Some(accounts);
        self.state.holders.iter_mut().for_each(|holder| holder.ready = false);
        Ok(())
    }

    pub(super) fn tell_the_round(&mut self, now: Millis, seat: Seat, change: Presence) {
        if let Some(play) = &mut self.play {
            // Refused if the round is over.
            let _ = play.presence(now, seat, change, &mut self.outbox);
        }
    }

    pub(super) fn abort_round(&mut self, now: Millis) {
        if let Some(play) = &mut self.play {
            // Refused if the round is over, so that it has only one ending.
            let _ = play.act(now, &mut self.outbox, |game, at| game.end(at, End::Aborted));
        }
        self.record_a_finished_round();
    }

    pub(super) fn round_has_just_ended(&self) -> bool {
        self.is_playing() && self.play.as_ref().is_some_and(Play::is_over)
    }

    pub(super) fn record_a_finished_round(&mut self) {
        let Some(play) = self.play.as_mut().filter(|play| play.is_over()) else { return };
        if let Some(accounts) = self.state.playing.take() {
            let record = play.record(self.state.code, participants(accounts), &mut self.outbox);
            self.submit(record);
        }
    }

    pub(super) fn submit(&mut self, record: MatchRecord) {
        let results = &mut self.state.results;
        results.push(DuelResult::unconfirmed(&record));
        results.drain(..results.len().saturating_sub(RESULTS_KEPT));
        self.outbox.records.finished.push(MatchRecord { unranked: true, ..record });
    }
}

pub(super) fn participants(accounts: [Account; 2]) -> Vec<Participant> {
    accounts
        .map(|Account { id, label }| Participant {
            player: Some(id),
            name: label,
            ..Participant::default()
        })
        .into()
}
