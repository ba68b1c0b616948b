//! The party as a kind of room.

use std::sync::Arc;

use serde::Serialize;
use shindig_core::{ErrorCode, Millis, Rejection, Viewer};

use super::state::State;
use super::{Command, Join, Party};
use crate::{
    KindInfo, MatchId, MatchRecord, MemberId, Participant, PlayerId, Room, RoomCode, RoomCore,
    RoomKind, Services,
};

impl Party {
    /// An empty room at room time zero. The first player to join is its host.
    pub fn new(code: RoomCode, services: Arc<Services>) -> Self {
        Self::empty(RoomCore::new(Self::INFO, code, services))
    }

    /// Lets a visitor in, or a member back in.
    ///
    /// # Errors
    /// `ROOM_CLOSED`, `KICKED`, `ROOM_LOCKED`, `NAME_NEEDED`, `INVALID_NAME` or `ROOM_FULL`.
    pub fn join(
        &mut self,
        now: Millis,
        player: &PlayerId,
        join: Join,
    ) -> Result<MemberId, Rejection> {
        RoomKind::join(self, now, player, join)
    }

    /// Runs a member's command.
    ///
    /// # Errors
    /// If it is not theirs to give, or not now. Nothing has then changed.
    pub fn run(
        &mut self,
        now: Millis,
        sender: MemberId,
        command: Command,
    ) -> Result<(), Rejection> {
        RoomKind::run(self, now, sender, command)
    }

    fn empty(core: RoomCore) -> Self {
        let game = core.services().registry.iter().next().map_or("", |game| game.info().id).into();
        let mut party = Self { core, state: State { game, ..State::default() } };
        party.advance(Millis::ZERO);
        party
    }
}

impl RoomKind for Party {
    const INFO: KindInfo = KindInfo::new("party");
    type State = State;
    type Join = Join;
    type Command = Command;

    fn open(core: RoomCore) -> Result<Self, Rejection> {
        Ok(Self::empty(core))
    }

    fn restore(core: RoomCore, mut state: State, now: Millis) -> Self {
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
        state.seating.recovering_until = Some(now + core.services().limits.recovery_wait);
        Self { core, state }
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
        now: Millis,
        player: &PlayerId,
        join: Join,
    ) -> Result<MemberId, Rejection> {
        self.let_in(now, player, join)
    }

    /// The update that follows decides when the match is told.
    fn on_connection(&mut self, now: Millis, member: MemberId, is_connected: bool) {
        if let Ok(member) = self.state.members.get_mut(member) {
            member.away_since = (!is_connected).then_some(now);
        }
    }

    fn on_command(
        &mut self,
        now: Millis,
        sender: MemberId,
        command: Command,
    ) -> Result<(), Rejection> {
        self.check_command(sender, &command)?;
        self.perform(now, sender, command)
    }

    fn check_input(&self, member: MemberId, json: &str) -> Result<(), Rejection> {
        let is_held = self.holds_actions() && self.state.seating.seat_of(member).is_some();
        // A key released during a pause must still count, or the player runs off when it ends.
        if is_held && self.core.play().is_some_and(|play| !play.is_heading(json)) {
            return Err(ErrorCode::Paused.fixed("The match is paused."));
        }
        Ok(())
    }

    fn on_result(&mut self, now: Millis, record: &MatchRecord) {
        self.remember_content(&record.edition.game);
        self.show_results(now, record);
    }

    fn on_stored(&mut self, id: &MatchId) {
        if let Some(last) = self.state.last.as_mut().filter(|last| last.id == *id) {
            last.stored = true;
        }
    }

    fn update(&mut self, now: Millis) -> Option<Millis> {
        self.update_all(now)
    }

    fn room_view(&self) -> impl Serialize {
        self.view()
    }

    fn member_view(&self, member: MemberId) -> impl Serialize {
        self.you(member)
    }

    fn viewer_of(&self, member: MemberId) -> Viewer {
        let member = self.state.members.get(member);
        member.map_or(Viewer::Audience, |member| self.state.seating.viewer(member))
    }

    fn participants(&self) -> Vec<Participant> {
        self.state.seating.participants()
    }

    fn players(&self) -> impl Iterator<Item = &PlayerId> {
        self.state.members.iter().filter_map(|member| member.player.as_ref())
    }

    fn is_returning(&self, player: &PlayerId) -> bool {
        let members = &self.state.members;
        let is_member = members.of_player(player).is_some() || members.outside.has_left(player);
        is_member || self.state.screens_seen.contains(player)
    }

    fn empty_wait(&self) -> Millis {
        let limits = self.limits();
        if self.state.members.has_anyone_joined() { limits.empty_wait } else { limits.unused_wait }
    }
}
