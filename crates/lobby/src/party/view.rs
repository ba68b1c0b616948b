//! What a party shows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, PackNote, Results, Seat, SettingValues};

use super::{OutsiderView, Role};
use crate::{MatchClock, MatchId, MemberId, RoomCode};

/// Where the evening has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs)]
#[non_exhaustive]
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
    /// Each player's team and role in the next match, if the chosen game has any.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub parts: BTreeMap<MemberId, PartView>,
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
    /// Which character is theirs, from 0 to 255. No two players share one.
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

/// One player's team and role in the next match, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PartView {
    /// The team on which they have a place. From the instructions on, all who will play have one.
    pub team: Option<String>,
    /// The team that was chosen for them, which may have no place yet.
    pub wanted: Option<String>,
    /// It was the host who chose it.
    pub assigned: bool,
    /// Their role. A bot that has not been given one has none until the instructions.
    pub role: Option<String>,
}

/// What the members of one team have said to each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct TeamChatView {
    /// The team's name.
    pub team: String,
    /// The newest messages, by a rising number.
    pub lines: BTreeMap<u32, ChatLine>,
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
    /// Their team's chat, while they have a seat in a match that has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team_chat: Option<TeamChatView>,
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

/// One message, exactly as typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ChatLine {
    /// The sender's name, or `None` for an announcement by the room.
    pub from: Option<String>,
    /// The message.
    pub text: String,
}

/// Why match time has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PauseReason {
    /// The server restarted, and the players are not all back.
    Recovering,
    /// The match has a roster, and not everyone on it has arrived.
    Gathering,
    /// No person is connected.
    Deserted,
    /// The host said so.
    Host,
    /// Too few players are connected.
    TooFew,
}

/// What a match with too few players is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Waiting {
    /// The players who have dropped.
    pub seats: Vec<Seat>,
    /// When the wait ends, in room time.
    pub until: Millis,
    /// What happens then.
    pub then: Remedy,
}

/// What becomes of a match whose players stay away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Remedy {
    /// Bots play as many of their seats as the game needs.
    StandIn,
    /// It ends early.
    End,
}
