//! The duel as a kind of room.

use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Presence, Rejection, Viewer};
use shindig_lobby::{
    KindInfo, MatchId, MatchRecord, MemberId, Participant, Placement, PlayerId, RoomCode, RoomCore,
    RoomKind, Services,
};

use crate::seats::NOT_A_MEMBER;
use crate::state::State;
use crate::{Account, Duel, DuelResult, SecretHash};

/// What a player in a duel can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum DuelCommand {
    /// Says whether they want a round. It starts once both do.
    Ready {
        /// `false` takes it back.
        ready: bool,
    },
    /// Replaces the invitation, so that the old one no longer works.
    NewInvitation,
    /// Gives up the seat, which aborts a running round.
    Leave,
}

impl Duel {
    /// A room at room time zero for rounds of `game`, with `opener` in its first seat.
    pub fn new(
        code: RoomCode,
        services: Arc<Services>,
        game: &str,
        opener: &Account,
        request_id: &str,
    ) -> Self {
        let state = State {
            game: game.into(),
            opened_by: (opener.id.clone(), request_id.into()),
            holders: Vec::new(),
            members_ever: 0,
            invitation: None,
            playing: None,
            results: Vec::new(),
            departed: None,
            departure: None,
        };
        let core = RoomCore::new(Self::INFO, code, services);
        let mut duel = Self { core, state, invitation: None };
        duel.invite();
        duel.seat(Millis::ZERO, opener);
        duel
    }
}

impl RoomKind for Duel {
    const INFO: KindInfo = KindInfo {
        // An account has one seat among all duels, which only a node that has them all can ensure.
        placement: Placement::OneNode,
        resumes_matches: false,
        is_private: true,
        ..KindInfo::new("duel")
    };
    type State = State;
    type Join = IgnoredAny;
    type Command = DuelCommand;

    fn restore(core: RoomCore, mut state: State, _: Millis) -> Self {
        // A round's record is committed with the first save that mentions it, or before.
        state.results.iter_mut().for_each(DuelResult::mark_stored);
        Self { core, state, invitation: None }
    }

    fn core(&self) -> &RoomCore {
        &self.core
    }

    fn core_mut(&mut self) -> &mut RoomCore {
        &mut self.core
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn on_join(
        &mut self,
        _: Millis,
        player: &PlayerId,
        _: IgnoredAny,
    ) -> Result<MemberId, Rejection> {
        let seat = self.seat_for(player).ok_or_else(|| self.refusal_of_a_stranger())?;
        let holder = &mut self.state.holders[seat.index()];
        holder.session.clone_from(&holder.dialling);
        Ok(holder.member)
    }

    /// It is not called when a live connection is replaced, so that costs no pause.
    fn on_connection(&mut self, now: Millis, member: MemberId, is_connected: bool) {
        let Some(seat) = self.seat_of(member) else { return };
        self.state.holders[seat.index()].ready = false;
        let change = if is_connected { Presence::Reconnect } else { Presence::Disconnect };
        // It is refused if no round is running.
        let _ = self.core.presence(now, seat, change);
    }

    fn on_command(
        &mut self,
        now: Millis,
        member: MemberId,
        command: DuelCommand,
    ) -> Result<(), Rejection> {
        let seat = self.seat_of(member).ok_or(NOT_A_MEMBER)?;
        match command {
            DuelCommand::Ready { ready } => self.set_ready(now, seat, ready)?,
            DuelCommand::NewInvitation if self.is_full() => return Err(Rejection::WRONG_PHASE),
            DuelCommand::NewInvitation => self.invite(),
            DuelCommand::Leave => self.leave(now, seat),
        }
        Ok(())
    }

    fn check_input(&self, _: MemberId, _: &str) -> Result<(), Rejection> {
        self.core.is_playing().then_some(()).ok_or(Rejection::WRONG_PHASE)
    }

    fn on_result(&mut self, _: Millis, record: &MatchRecord) {
        self.state.playing = None;
        self.show_result(record);
    }

    fn on_stored(&mut self, id: &MatchId) {
        self.update_result(id, DuelResult::mark_stored);
    }

    fn update(&mut self, now: Millis) -> Option<Millis> {
        if !self.is_full() {
            self.core.clear_match();
        }
        if self.state.holders.is_empty() {
            self.core.close(now);
        }
        None
    }

    fn room_view(&self) -> impl Serialize {
        self.view()
    }

    fn member_view(&self, member: MemberId) -> impl Serialize {
        self.you(member)
    }

    fn viewer_of(&self, member: MemberId) -> Viewer {
        self.seat_of(member).map_or(Viewer::Audience, Viewer::Player)
    }

    fn participants(&self) -> Vec<Participant> {
        let participant =
            |account: &Account| Participant::person(account.id.clone(), &account.label);
        self.state.playing.iter().flatten().map(participant).collect()
    }

    fn players(&self) -> impl Iterator<Item = &PlayerId> {
        self.accounts().map(|account| &account.id)
    }

    /// The hashes of its invitation, and of the sessions that may be playing in it.
    fn tags(&self) -> impl Iterator<Item = &str> {
        let holders = self.state.holders.iter();
        let sessions = holders.flat_map(|holder| [&holder.session, &holder.dialling]);
        sessions.chain([&self.state.invitation]).flatten().map(SecretHash::as_str)
    }

    fn connection_timeout(&self) -> Option<Millis> {
        Some(self.core.services().limits.duel_silence)
    }
}
