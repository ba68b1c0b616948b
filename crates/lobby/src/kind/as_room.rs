//! Makes every kind a [`Room`].

use serde::de::DeserializeOwned;
use shindig_core::{ErrorCode, InputKind, Millis, Rejection, Viewer};

use super::editing::edit;
use super::hooks::{RoomKind, advance, settle};
use super::save::save;
use crate::{
    JournalChunk, MatchId, MatchPermit, MemberId, Outbox, Play, PlayerId, Records, Room, RoomEdit,
    RoomKey, SavedRoom,
};

const NOT_PLAYING: Rejection = ErrorCode::NotPlaying.fixed("You have no seat in a match.");

impl<K: RoomKind> Room for K {
    fn admit(&mut self, now: Millis, player: &PlayerId, join: &str) -> Result<MemberId, Rejection> {
        self.join(now, player, parse(join, ErrorCode::InvalidJoin)?)
    }

    fn dropped(&mut self, now: Millis, member: MemberId) {
        advance(self, now);
        if self.core_mut().connected.remove(&member) {
            self.on_connection(now, member, false);
            settle(self, now);
        }
    }

    fn command(&mut self, now: Millis, member: MemberId, json: &str) -> Result<(), Rejection> {
        self.run(now, member, parse(json, ErrorCode::InvalidCommand)?)
    }

    fn input(&mut self, now: Millis, member: MemberId, json: &str) -> Result<InputKind, Rejection> {
        advance(self, now);
        self.check_input(member, json)?;
        let seat = self.viewer(member).seat().ok_or(NOT_PLAYING)?;
        let core = self.core_mut();
        let verdict = core.input(now, seat, json);
        if verdict.is_ok() {
            core.activity.last_action = now;
        }
        if core.has_unrecorded_result() {
            settle(self, now);
        }
        verdict
    }

    fn advance(&mut self, now: Millis) {
        advance(self, now);
    }

    fn deadline(&self) -> Option<Millis> {
        self.core().deadline()
    }

    fn knows(&self, player: &PlayerId) -> bool {
        !self.core().is_closed() && self.is_returning(player)
    }

    fn keys(&self) -> Vec<RoomKey> {
        self.players().cloned().map(RoomKey::Player).chain(self.tags().map(RoomKey::tag)).collect()
    }

    fn silence_limit(&self) -> Option<Millis> {
        self.connection_timeout()
    }

    fn set_match_permit(&mut self, permit: MatchPermit) {
        if !K::INFO.is_private {
            self.core_mut().permit = permit;
        }
    }

    fn public_view(&self) -> String {
        serde_json::to_string(&self.room_view()).expect("a view is JSON")
    }

    fn private_view(&self, member: MemberId) -> String {
        serde_json::to_string(&self.member_view(member)).expect("a view is JSON")
    }

    fn viewer(&self, member: MemberId) -> Viewer {
        self.viewer_of(member)
    }

    fn play(&self) -> Option<&Play> {
        self.core().play()
    }

    fn outbox(&mut self) -> &mut Outbox {
        &mut self.core_mut().outbox
    }

    fn checkpoint(&mut self) -> (SavedRoom, Records) {
        let saved = save(self);
        (saved, std::mem::take(&mut self.outbox().records))
    }

    fn edit(&mut self) -> Option<(RoomEdit, Vec<JournalChunk>)> {
        edit(self)
    }

    fn stored(&mut self, id: &MatchId) {
        self.on_stored(id);
        self.core_mut().mark_changed();
    }
}

/// Reads JSON from a client, refusing it with `code` if it has the wrong shape.
fn parse<T: DeserializeOwned>(json: &str, code: ErrorCode) -> Result<T, Rejection> {
    serde_json::from_str(json).map_err(|error| code.because(format!("Malformed: {error}.")))
}
