//! What a party shows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, PackNote, Results, Seat, SettingValues, shared_ranks};

use super::flow::Phase;
use super::member::Member;
use super::{ChatLine, OutsiderView, Party, PauseReason, Role, Waiting};
use crate::{MatchClock, MatchId, MemberId, RoomCode};

/// Where the evening has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs)]
pub enum PartyPhase {
    Waiting,
    Voting,
    GameSettings,
    Instructions,
    Countdown,
    Playing,
    RoundResults,
    FinalStandings,
}

/// What everyone in a party sees.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PartyView {
    /// The code to join by.
    pub code: RoomCode,
    /// The phase.
    pub phase: PartyPhase,
    /// When it ends by itself, in room time.
    pub ends_at: Option<Millis>,
    /// Whoever has the host's powers. `None` only while there is no person in the room.
    pub host: Option<MemberId>,
    /// The real host, while `host` only stands in for them.
    pub absent_host: Option<MemberId>,
    /// Whether newcomers are kept out.
    pub locked: bool,
    /// Players, bots and watchers, in the order they joined.
    pub members: Vec<MemberView>,
    /// Those who have left, are barred or are locked out.
    #[serde(default)]
    pub outside: Vec<OutsiderView>,
    /// The id of the chosen game.
    pub game: String,
    /// Its settings.
    pub settings: SettingValues,
    /// How many entries of their own the host has given it, if any.
    pub own_pack_entries: Option<usize>,
    /// Whether the built-in ones are kept too.
    #[serde(default)]
    pub keeps_built_in: bool,
    /// The games in the vote.
    pub candidates: Vec<Candidate>,
    /// Who is about to play, during the instructions and the countdown.
    pub lineup: Vec<MemberId>,
    /// The match, from its start until its results leave the screen.
    #[serde(rename = "match")]
    pub play: Option<MatchView>,
    /// The latest match to end.
    pub last: Option<LastMatch>,
    /// How many matches have counted.
    pub matches_played: u32,
    /// The newest chat messages and announcements, by a rising number.
    pub chat: BTreeMap<u32, ChatLine>,
}

/// One member, with their standing in the party.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct MemberView {
    pub id: MemberId,
    pub name: String,
    pub role: Role,
    pub bot: bool,
    pub connected: bool,
    /// Which character is theirs, from 0 to 15. No two players share one.
    #[serde(default)]
    pub character: u8,
    /// A player who could be dealt in now.
    #[serde(default)]
    pub available: bool,
    /// Has read the instructions.
    pub ready: bool,
    /// Sees every secret of the match.
    pub spectator: bool,
    pub score: i32,
    pub wins: u32,
    /// By score, among the players and those who have played.
    pub rank: Option<u32>,
}

/// A game in the vote.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Candidate {
    pub game: String,
    pub votes: usize,
}

/// The match on show.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct MatchView {
    pub id: MatchId,
    pub game: String,
    pub clock: MatchClock,
    pub paused: Option<PauseReason>,
    /// Whom it waits for, while it is paused for too few.
    pub waiting: Option<Waiting>,
    pub seats: Vec<SeatView>,
}

/// One seat of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SeatView {
    /// Its holder, who may since have left the room.
    pub member: MemberId,
    /// The name that the match knows them by.
    pub name: String,
    /// Their character.
    #[serde(default)]
    pub character: u8,
    /// A bot is playing for them.
    pub stand_in: bool,
    /// They have given the seat up.
    pub left: bool,
}

/// A match that has ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct LastMatch {
    pub id: MatchId,
    pub game: String,
    pub seats: Vec<SeatView>,
    /// The results that count, from which seats may be missing.
    pub results: Results,
    /// The seats that earned a win.
    #[serde(default)]
    pub winners: Vec<Seat>,
    /// Whether storage has committed it.
    pub stored: bool,
}

/// What one member of a party alone is told.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PartyYou {
    /// Which member they are.
    pub member: MemberId,
    /// Their seat in the match.
    pub seat: Option<Seat>,
    /// For the host, what the next match cannot use of their pack.
    #[serde(default)]
    pub pack_notes: Vec<PackNote>,
    /// The game that they voted for.
    pub vote: Option<String>,
    /// Whether they may chat now.
    pub may_chat: bool,
    /// Whether the match is in a host's pause that they may end.
    #[serde(default)]
    pub may_resume: bool,
    /// When they will next play.
    #[serde(default)]
    pub plays: Plays,
}

/// When a member will next play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Plays {
    /// They have a seat in the match.
    Now,
    /// They are a player with no seat.
    #[default]
    NextMatch,
    /// They are a watcher whom the host could seat.
    WhenSeated,
    /// They are a watcher, and every player's place is taken.
    WhenPlaceIsFree,
}

impl Party {
    /// What everyone sees.
    pub fn view(&self) -> PartyView {
        let state = &self.state;
        let (phase, candidates) = match &state.phase {
            Phase::Waiting => (PartyPhase::Waiting, &[][..]),
            Phase::Voting { candidates, .. } => (PartyPhase::Voting, &candidates[..]),
            Phase::GameSettings { .. } => (PartyPhase::GameSettings, &[][..]),
            Phase::Instructions { .. } => (PartyPhase::Instructions, &[][..]),
            Phase::Countdown { .. } => (PartyPhase::Countdown, &[][..]),
            Phase::Playing => (PartyPhase::Playing, &[][..]),
            Phase::RoundResults { .. } => (PartyPhase::RoundResults, &[][..]),
            Phase::FinalStandings => (PartyPhase::FinalStandings, &[][..]),
        };
        let tally = |game: &String| Candidate { game: game.clone(), votes: self.votes_for(game) };
        let about_to_play = matches!(phase, PartyPhase::Instructions | PartyPhase::Countdown);
        let edition = self.edition().ok().filter(|_| about_to_play);
        let lineup = edition.and_then(|edition| self.lineup(edition).ok());
        PartyView {
            code: state.code,
            phase,
            ends_at: state.phase.ends_at(),
            host: state.host,
            absent_host: state.absent_host,
            locked: state.locked,
            members: self.member_views(),
            outside: state.members.outside.view(),
            game: state.game.clone(),
            settings: self.settings(),
            own_pack_entries: self.own_pack_entries(),
            keeps_built_in: self.keeps_built_in(),
            candidates: candidates.iter().map(tally).collect(),
            lineup: lineup.iter().flatten().map(|member| member.id).collect(),
            play: self.play.as_ref().map(|play| MatchView {
                id: play.id().clone(),
                game: play.info().id.into(),
                clock: play.clock(),
                paused: self.pause_reason().filter(|_| !play.is_over()),
                waiting: state.seating.pause.waiting.clone().filter(|_| !play.is_over()),
                seats: state.seating.view(),
            }),
            last: state.last.clone(),
            matches_played: state.matches_played,
            chat: state.chat.clone(),
        }
    }

    /// What one member alone is told.
    pub fn you(&self, member: MemberId) -> PartyYou {
        PartyYou {
            member,
            seat: self.state.seating.seat_of(member),
            pack_notes: self.pack_notes_for(member),
            vote: self.state.members.get(member).ok().and_then(|one| one.vote.clone()),
            may_chat: self.may_chat(member),
            may_resume: self.may_resume(member),
            plays: self.plays(member),
        }
    }

    fn plays(&self, id: MemberId) -> Plays {
        match self.state.members.get(id).map(|member| member.role) {
            _ if self.state.seating.seat_of(id).is_some() => Plays::Now,
            Ok(Role::Player) => Plays::NextMatch,
            _ if self.could_seat_a_watcher() => Plays::WhenSeated,
            _ => Plays::WhenPlaceIsFree,
        }
    }

    fn member_views(&self) -> Vec<MemberView> {
        let members = &self.state.members;
        let is_ranked = |member: &Member| member.role == Role::Player || member.record.played > 0;
        let ranked = members.iter().filter(|member| is_ranked(member));
        let scores: Vec<_> = ranked.map(|member| member.record.score).collect();
        let mut ranks = shared_ranks(&scores).into_iter();
        let view = |member: &Member| MemberView {
            id: member.id,
            name: member.name.clone(),
            role: member.role,
            bot: member.is_bot(),
            connected: member.is_here(),
            character: member.character.unwrap_or_default(),
            available: member.is_available(),
            ready: member.ready,
            spectator: self.state.seating.is_spectator(member),
            score: member.record.score,
            wins: member.record.wins,
            rank: if is_ranked(member) { ranks.next() } else { None },
        };
        members.iter().filter(|member| member.role != Role::Screen).map(view).collect()
    }
}
