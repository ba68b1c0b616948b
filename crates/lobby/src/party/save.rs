//! Saving a party, and bringing it back after a restart.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, Millis, Rejection};

use super::flow::Phase;
use super::{Party, State};
use crate::play::SavedPlay;
use crate::room::parse;
use crate::{Archive, EditionId, Play, SavedRoom, Services};

#[derive(Serialize, Deserialize)]
struct Saved<S> {
    state: S,
    packs: Vec<EditionId>,
    play: Option<SavedPlay>,
}

impl Party {
    pub(super) fn save(&mut self) -> SavedRoom {
        let play = self.play.as_mut().map(|play| play.save(&mut self.outbox));
        if let Some(now) = self.play.as_ref().map(Play::driven_at)
            && self.match_has_just_ended()
        {
            // It could not be saved. Its record goes into this checkpoint, and the room hears at once.
            self.upkeep(now);
            self.next_upkeep.0 = Some(now);
        }
        let packs = self.packs.values().map(|edition| edition.id.clone()).collect();
        let saved = Saved { state: &self.state, packs, play };
        SavedRoom::Party(serde_json::value::to_raw_value(&saved).expect("a party is JSON"))
    }

    pub(crate) fn restore(
        now: Millis,
        json: &str,
        services: Arc<Services>,
        archive: &dyn Archive,
    ) -> Result<Self, Rejection> {
        let Saved::<State> { mut state, packs, play } = parse(json, ErrorCode::CorruptSave)?;
        for member in state.members.iter_mut().filter(|member| !member.is_bot()) {
            member.away_since.get_or_insert(now);
        }
        for id in Vec::from_iter(state.members.iter().map(|member| member.id)) {
            state.members.settle_character(id);
        }
        // A match's record is committed with the first save that mentions it, or before.
        if let Some(last) = &mut state.last {
            last.stored = true;
            // The first release stored neither of these.
            last.winners = last.results.winners();
            for seat in &mut last.seats {
                let own = state.members.get(seat.member).ok().and_then(|member| member.character);
                seat.character = own.unwrap_or(seat.character);
            }
        }
        state.seating.recovering_until = Some(now + services.limits.recovery_wait);
        let mut party = Self::assemble(state, services);
        let editions = packs.iter().filter_map(|id| archive.edition(id));
        party.packs = editions.map(|one| (one.id.game.clone(), one)).collect();
        if let Some(saved) = play {
            match Play::restore(&saved, &party.services, archive) {
                Ok(play) => party.play = Some(play),
                Err(why) if party.state.phase == Phase::Playing => {
                    let code = party.state.code;
                    let participants = party.state.seating.participants();
                    let record =
                        saved.particulars.abandon(now, code, participants, why, &mut party.outbox);
                    party.show_results(now, record);
                }
                Err(_) => {}
            }
        }
        party.upkeep(now);
        Ok(party)
    }
}
