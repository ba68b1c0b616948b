//! Saving a room of any kind, and bringing it back after a restart.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use shindig_core::{ErrorCode, Millis, Rejection};

use super::RoomCore;
use super::activity::Activity;
use super::baseline::Baseline;
use super::hooks::{RoomKind, settle, submit};
use crate::play::{MatchMeta, SavedPlay};
use crate::{Archive, EditionId, MatchId, Play, RoomCode, SavedRoom, Services};

#[derive(Serialize, Deserialize)]
pub(super) struct Saved<S> {
    pub state: S,
    pub core: SavedCore,
    packs: Vec<EditionId>,
    pub play: Option<SavedPlay>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedCore {
    code: RoomCode,
    pub activity: Activity,
    is_playing: bool,
}

pub(super) fn save<K: RoomKind>(room: &mut K) -> SavedRoom {
    let mut play = save_play(room.core_mut());
    if let Some(now) = room.core().play().map(Play::driven_at)
        && room.core().has_unrecorded_result()
    {
        // It could not be saved. Its record goes into this checkpoint, and the room hears at once.
        settle(room, now);
        room.core_mut().next_update = Some(now);
        play = save_play(room.core_mut());
    }
    let RoomCore { code, activity, is_playing, ref packs, .. } = *room.core();
    let saved = Saved {
        state: state_json(room),
        core: SavedCore { code, activity, is_playing },
        packs: packs.values().map(|edition| edition.id.clone()).collect(),
        play,
    };
    let json = to_raw_value(&saved).expect("a room is JSON");
    room.core_mut().baseline = Some(Baseline::new(saved.state, room.core().outline()));
    SavedRoom::new(K::INFO.name, json)
}

pub(super) fn state_json(room: &impl RoomKind) -> Box<RawValue> {
    to_raw_value(room.state()).expect("a room's state is JSON")
}

pub(super) fn malformed(error: serde_json::Error) -> Rejection {
    ErrorCode::CorruptSave.because(format!("Malformed: {error}."))
}

fn save_play(core: &mut RoomCore) -> Option<SavedPlay> {
    core.play.as_mut().map(|play| play.save(&mut core.outbox))
}

impl SavedRoom {
    /// Brings the room back at the room time at which it was saved, with nobody connected. A match
    /// whose save will not do is [replayed forward](shindig_core::Match::recover), and one that
    /// cannot go on is recorded as aborted.
    ///
    /// # Errors
    /// `CORRUPT_SAVE`, also if it is not a `K`.
    pub fn restore<K: RoomKind>(
        &self,
        now: Millis,
        services: Arc<Services>,
        archive: &dyn Archive,
    ) -> Result<K, Rejection> {
        let Saved { state, core: saved, packs, play } = self.read::<K>()?;
        let mut core = RoomCore::new(K::INFO, saved.code, services);
        core.activity = saved.activity;
        core.is_playing = saved.is_playing && play.is_some();
        let editions = packs.iter().filter_map(|id| archive.edition(id));
        core.packs = editions.map(|edition| (edition.id.game.clone(), edition)).collect();
        let mut lost = None;
        if let Some(play) = play {
            match Play::restore(&play, K::INFO.resumes_matches, &core.services, archive) {
                Ok(play) => core.play = Some(play),
                Err(why) => lost = core.is_playing.then_some((play.meta, why)),
            }
        }
        let mut room = K::restore(core, state, now);
        if let Some((meta, why)) = lost {
            let participants = room.participants();
            let outbox = &mut room.core_mut().outbox;
            let record = meta.abandon(now, saved.code, participants, why, outbox);
            submit(&mut room, now, record);
        }
        settle(&mut room, now);
        Ok(room)
    }

    /// The room's own state and the match that it was playing, without restoring either.
    ///
    /// # Errors
    /// As [`Self::restore`].
    pub fn peek<K: RoomKind>(&self) -> Result<(K::State, Option<MatchId>), Rejection> {
        let Saved { state, core, play, .. } = self.read::<K>()?;
        Ok((state, play.filter(|_| core.is_playing).map(|play| play.meta.id)))
    }

    fn read<K: RoomKind>(&self) -> Result<Saved<K::State>, Rejection> {
        if self.kind() != K::INFO.name {
            let message = format!("The room is a {:?}, not a {:?}.", self.kind(), K::INFO.name);
            return Err(ErrorCode::CorruptSave.because(message));
        }
        read_any_layout(self.json()).map_err(malformed)
    }
}

/// Earlier releases had no `core`. They kept its fields in the state, and a match that would not
/// be resumed in `round`.
fn read_any_layout<'a, S: Deserialize<'a>>(json: &'a str) -> serde_json::Result<Saved<S>> {
    #[derive(Deserialize)]
    struct Layout<'a> {
        #[serde(borrow)]
        state: &'a RawValue,
        core: Option<SavedCore>,
        #[serde(default)]
        packs: Vec<EditionId>,
        play: Option<SavedPlay>,
        round: Option<MatchMeta>,
    }

    #[derive(Deserialize)]
    struct EarlierState {
        code: RoomCode,
        #[serde(default)]
        phase: Value,
        #[serde(flatten)]
        activity: Activity,
    }

    let Layout { state, core, packs, play, round } = serde_json::from_str(json)?;
    let core = match core {
        Some(core) => core,
        None => {
            let EarlierState { code, phase, activity } = serde_json::from_str(state.get())?;
            SavedCore { code, activity, is_playing: round.is_some() || phase == "Playing" }
        }
    };
    let play = play.or(round.map(|meta| SavedPlay { meta, state: None, tail: None }));
    Ok(Saved { state: serde_json::from_str(state.get())?, core, packs, play })
}
