//! The party: one room, many games, a host and running standings.

mod absence;
mod admission;
mod chat;
mod codes;
mod command;
mod flow;
mod give_back;
mod host;
mod member;
mod outside;
mod packs;
mod pause;
mod places;
mod roster;
mod save;
mod seating;
mod too_few;
mod upkeep;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, InputKind, Millis, Rejection, SettingValues, Viewer};

pub use admission::Join;
pub use chat::ChatLine;
pub use codes::PartyCode;
pub use command::Command;
pub use member::Role;
pub use outside::{OutsideReason, OutsiderView};
pub use pause::PauseReason;
pub use roster::Roster;
pub use too_few::{Remedy, Waiting};
pub use view::{
    Candidate, LastMatch, MatchView, MemberView, PartyPhase, PartyView, PartyYou, Plays, SeatView,
};

use self::{chat::Chat, flow::Phase, member::Members, seating::Seating};
use crate::room::parse;
use crate::timing::{Activity, NextUpkeep};
use crate::{
    Edition, MatchId, MatchPermit, MemberId, Outbox, Play, PlayerId, Records, Room, RoomCode,
    SavedRoom, Services,
};

/// A party room. Drive it through [`Self::join`], [`Self::run`] and the [`Room`] trait.
pub struct Party {
    state: State,
    /// Present from the start of a match until its results leave the screen.
    play: Option<Play>,
    /// The room's own packs, by game.
    packs: BTreeMap<String, Edition>,
    services: Arc<Services>,
    match_permit: MatchPermit,
    outbox: Outbox,
    next_upkeep: NextUpkeep,
}

/// All of a party that is plain data.
#[derive(Serialize, Deserialize)]
struct State {
    code: RoomCode,
    phase: Phase,
    members: Members,
    /// Whoever has the host's powers now.
    host: Option<MemberId>,
    /// The real host, while someone stands in for them.
    #[serde(default)]
    absent_host: Option<MemberId>,
    locked: bool,
    /// The room is for one match, and has no host; see [`Party::for_roster`].
    #[serde(default)]
    has_roster: bool,
    barred: Vec<PlayerId>,
    /// Browsers that have shown the big screen, and may again while the room is locked.
    screens_seen: Vec<PlayerId>,
    game: String,
    settings: BTreeMap<String, SettingValues>,
    /// Content ids used in each game, oldest first.
    recent: BTreeMap<String, Vec<String>>,
    matches_played: u32,
    seating: Seating,
    last: Option<LastMatch>,
    chat: Chat,
    #[serde(flatten)]
    activity: Activity,
}

impl Party {
    /// An empty room at room time zero. The first player to join is its host.
    pub fn new(code: RoomCode, services: Arc<Services>) -> Self {
        let state = State {
            code,
            phase: Phase::Waiting,
            members: Members::default(),
            host: None,
            absent_host: None,
            locked: false,
            has_roster: false,
            barred: Vec::new(),
            screens_seen: Vec::new(),
            game: services.registry.iter().next().map_or("", |game| game.info().id).into(),
            settings: BTreeMap::new(),
            recent: BTreeMap::new(),
            matches_played: 0,
            seating: Seating::default(),
            last: None,
            chat: Chat::default(),
            activity: Activity::default(),
        };
        let mut party = Self::assemble(state, services);
        party.upkeep(Millis::ZERO);
        party
    }

    /// Whether `player` is the host.
    pub fn is_host(&self, player: &PlayerId) -> bool {
        self.state.members.of_player(player).is_some_and(|one| Some(one.id) == self.state.host)
    }

    /// Gives the room its own pack for a game, from the next match on. The caller checks that
    /// the host asked for it.
    pub fn set_pack(&mut self, edition: Edition) {
        self.outbox.records.editions.push(edition.clone());
        self.outbox.room_changed = true;
        self.packs.insert(edition.id.game.clone(), edition);
    }

    fn assemble(state: State, services: Arc<Services>) -> Self {
        let match_permit = Box::new(|| Ok(()));
        Self {
            state,
            play: Default::default(),
            packs: Default::default(),
            services,
            match_permit,
            outbox: Default::default(),
            next_upkeep: Default::default(),
        }
    }

    fn edition(&self) -> Result<&Edition, Rejection> {
        let game = &self.state.game;
        self.packs.get(game).map_or_else(|| self.services.edition(game), Ok)
    }
}

impl Room for Party {
    fn admit(&mut self, now: Millis, player: &PlayerId, join: &str) -> Result<MemberId, Rejection> {
        self.join(now, player, parse(join, ErrorCode::InvalidJoin)?)
    }

    fn dropped(&mut self, now: Millis, member: MemberId) {
        self.advance(now);
        if let Ok(member) = self.state.members.get_mut(member) {
            member.away_since.get_or_insert(now);
            self.upkeep(now);
        }
    }

    fn command(&mut self, now: Millis, member: MemberId, json: &str) -> Result<(), Rejection> {
        self.run(now, member, parse(json, ErrorCode::InvalidCommand)?)
    }

    fn input(&mut self, now: Millis, member: MemberId, json: &str) -> Result<InputKind, Rejection> {
        const NOT_PLAYING: Rejection = ErrorCode::NotPlaying.fixed("You have no seat in a match.");
        self.advance(now);
        let is_held = self.holds_actions();
        let (play, seat) =
            self.play.as_mut().zip(self.state.seating.seat_of(member)).ok_or(NOT_PLAYING)?;
        // A key released during a pause must still count, or the player runs off when it ends.
        if is_held && !play.is_heading(json) {
            return Err(ErrorCode::Paused.fixed("The match is paused."));
        }
        let verdict = play.input(now, seat, json, &mut self.outbox);
        if verdict.is_ok() {
            self.state.activity.last_action = now;
        }
        if self.match_has_just_ended() {
            self.upkeep(now);
        }
        verdict
    }

    fn advance(&mut self, now: Millis) {
        while let Some(due) = self.next_upkeep.reach(now, &mut self.play, &mut self.outbox) {
            self.upkeep(due);
        }
    }

    fn deadline(&self) -> Option<Millis> {
        self.next_upkeep.deadline(&self.play)
    }

    fn knows(&self, player: &PlayerId) -> bool {
        let members = &self.state.members;
        let is_member = members.of_player(player).is_some() || members.outside.has_left(player);
        is_member || self.state.screens_seen.contains(player)
    }

    fn set_match_permit(&mut self, permit: MatchPermit) {
        self.match_permit = permit;
    }

    fn public_view(&self) -> String {
        serde_json::to_string(&self.view()).expect("a view is JSON")
    }

    fn private_view(&self, member: MemberId) -> String {
        serde_json::to_string(&self.you(member)).expect("a view is JSON")
    }

    fn viewer(&self, member: MemberId) -> Viewer {
        self.state
            .members
            .get(member)
            .map_or(Viewer::Audience, |one| self.state.seating.viewer(one))
    }

    fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    fn outbox(&mut self) -> &mut Outbox {
        &mut self.outbox
    }

    fn checkpoint(&mut self) -> (SavedRoom, Records) {
        (self.save(), std::mem::take(&mut self.outbox.records))
    }

    fn stored(&mut self, id: &MatchId) {
        if let Some(last) = self.state.last.as_mut().filter(|last| last.id == *id) {
            last.stored = true;
            self.outbox.room_changed = true;
        }
    }
}
