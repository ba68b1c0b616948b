//! Starting, stopping and recording rounds.

use shindig_core::{End, Millis, Rejection, Seat, Setup, To};
use shindig_lobby::{MatchId, MatchRecord, Play, RoomKind, SavedRoom};

use crate::{Account, Duel, DuelResult, ResultStatus};

/// How many results a room shows. Storage has them all.
const RESULTS_KEPT: usize = 5;

impl Duel {
    /// The round that is running.
    pub fn running_round(&self) -> Option<&MatchId> {
        self.core.play().filter(|_| self.core.is_playing()).map(Play::id)
    }

    /// The round that was running in a saved room, if it is a duel, and who was playing it.
    pub fn round_in(saved: &SavedRoom) -> Option<(MatchId, [Account; 2])> {
        let (state, round) = saved.peek::<Self>().ok()?;
        round.zip(state.playing)
    }

    /// Stops a round on the operator's word, if it is the one that is running.
    pub fn abort(&mut self, now: Millis, round: &MatchId) {
        // It is refused if the round is over, so that it has only one ending.
        let _ = self.change(now, |duel| {
            if duel.running_round() != Some(round) {
                return Err(Rejection::WRONG_PHASE);
            }
            duel.core.end_match(now, End::Aborted)
        });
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

    pub(crate) fn update_result(&mut self, round: &MatchId, update: fn(&mut DuelResult)) {
        if let Some(result) = self.state.results.iter_mut().find(|one| one.id == *round) {
            update(result);
            self.core.mark_changed();
        }
    }

    pub(crate) fn set_ready(
        &mut self,
        now: Millis,
        seat: Seat,
        ready: bool,
    ) -> Result<(), Rejection> {
        if self.core.is_playing() {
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
        let accounts = [0, 1].map(|seat| self.state.holders[seat].account.clone());
        let players = accounts.iter().map(|account| account.label.clone()).collect();
        self.core.start_match(now, &self.state.game, Setup { players, ..Setup::default() })?;
        self.core.watch(now, To::PLAYERS);
        self.state.playing = Some(accounts);
        self.state.holders.iter_mut().for_each(|holder| holder.ready = false);
        Ok(())
    }

    pub(crate) fn show_result(&mut self, record: &MatchRecord) {
        let results = &mut self.state.results;
        results.push(DuelResult::unconfirmed(record));
        results.drain(..results.len().saturating_sub(RESULTS_KEPT));
    }
}
