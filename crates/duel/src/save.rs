//! Saving a duel, and bringing it back after a restart.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, Millis, Rejection};

use super::round::participants;
use super::{Account, Duel, DuelResult, State};
use crate::play::{INTERRUPTED, Particulars};
use crate::room::parse;
use crate::{MatchId, SavedRoom, Services};

/// A round is never resumed, so its state is left out.
#[derive(Serialize, Deserialize)]
struct Saved<S> {
    state: S,
    round: Option<Particulars>,
}

impl Duel {
    /// The round that was running in a saved room, if it is a duel, and who was playing it.
    pub fn round_in(saved: &SavedRoom) -> Option<(MatchId, [Account; 2])> {
        let SavedRoom::Duel(json) = saved else { return None };
        let Saved::<State> { state, round } = serde_json::from_str(json.get()).ok()?;
        Some((round?.id, state.playing?))
    }

    pub(super) fn save(&mut self) -> SavedRoom {
        let play = self.play.as_mut().filter(|_| self.state.playing.is_some());
        let round = play.map(|play| play.particulars(&mut self.outbox));
        let saved = Saved { state: &self.state, round };
        SavedRoom::Duel(serde_json::value::to_raw_value(&saved).expect("a duel is JSON"))
    }

    pub(crate) fn restore(
        now: Millis,
        json: &str,
        services: Arc<Services>,
    ) -> Result<Self, Rejection> {
        let Saved::<State> { mut state, round } = parse(json, ErrorCode::CorruptSave)?;
        // A round's record is committed with the first save that mentions it, or before.
        state.results.iter_mut().for_each(DuelResult::mark_stored);
        let mut duel = Self::assemble(state, services);
        if let Some((accounts, round)) = duel.state.playing.take().zip(round) {
            let code = duel.state.code;
            let participants = participants(accounts);
            let record = round.abandon(now, code, participants, INTERRUPTED, &mut duel.outbox);
            duel.submit(record);
        }
        duel.upkeep(now);
        Ok(duel)
    }
}
