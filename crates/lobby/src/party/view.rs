//! What a party shows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Results, Seat, SettingValues, shared_ranks};

use super::flow::Phase;
use super::member::Member;
use super::{ChatLine, Party, PauseReason, Role};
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
    /// `None` only while there is no person in the room.
    pub host: Option<MemberId>,
    /// Whether newcomers are kept out.
    pub locked: bool,
    /// Players, bots and watchers, in the order they joined.
    pub members: Vec<MemberView>,
    /// The id of the chosen game.
    pub game: String,
    /// Its settings.
    pub settings: SettingValues,
    /// The size of the room's own pack for it, if there is one.
    pub own_pack_entries: Option<usize>,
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
    /// Has read the instructions.
    pub ready: bool,
    /// Sees every secret of the match.
    pub spectator: bool,
    pub score: i32,
    pub wins: u32,
    /// Among the players, by score.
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
    pub results: Results,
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
    /// The game that they voted for.
    pub vote: Option<String>,
    /// Whether they may chat now.
    pub may_chat: bool,
    /// Whether the match is in a host's pause that they may end.
    #[serde(default)]
    pub may_resume: bool,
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
        let lineup = state
            .phase
            .ends_at()
            .filter(|_| about_to_play)
            .and_then(|starts_at| self.lineup(starts_at, self.edition().ok()?).ok());
        PartyView {
            code: state.code,
            phase,
            ends_at: state.phase.ends_at(),
            host: state.host,
            locked: state.locked,
            members: self.member_views(),
            game: state.game.clone(),
            settings: self.settings(),
            own_pack_entries: self.packs.get(&state.game).map(|own| own.game.pack().entries),
            candidates: candidates.iter().map(tally).collect(),
            lineup: lineup.iter().flatten().map(|member| member.id).collect(),
            play: self.play.as_ref().map(|play| MatchView {
                id: play.id().clone(),
                game: play.info().id.into(),
                clock: play.clock(),
                paused: self.pause_reason().filter(|_| !play.is_over()),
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
            vote: self.state.members.get(member).ok().and_then(|one| one.vote.clone()),
            may_chat: self.may_chat(member),
            may_resume: self.may_resume(member),
        }
    }

    fn member_views(&self) -> Vec<MemberView> {
        let members = &self.state.members;
        let scores: Vec<_> = members.players().map(|member| member.record.score).collect();
        let mut ranks = shared_ranks(&scores).into_iter();
        let view = |member: &Member| MemberView {
            id: member.id,
            name: member.name.clone(),
            role: member.role,
            bot: member.is_bot(),
            connected: member.is_here(),
            ready: member.ready,
            spectator: self.state.seating.is_spectator(member),
            score: member.record.score,
            wins: member.record.wins,
            rank: if member.role == Role::Player { ranks.next() } else { None },
        };
        members.iter().filter(|member| member.role != Role::Screen).map(view).collect()
    }
}
