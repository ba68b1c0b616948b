//! What a duel shows.

use serde::{Deserialize, Serialize};
use shindig_core::Seat;
use shindig_lobby::{MemberId, Play, PlayView};

use crate::state::Holder;
use crate::{Departure, Duel, DuelResult, Secret};

/// Where a duel has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum DuelPhase {
    /// No round has been played.
    Waiting,
    /// A round is running.
    Playing,
    /// A round has ended, and the next starts when both are ready.
    Results,
}

/// What both players see.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DuelView {
    /// The phase.
    pub phase: DuelPhase,
    /// One or two, by seat.
    pub players: Vec<Duellist>,
    /// The round that is running or has just ended.
    #[serde(rename = "match")]
    pub play: Option<PlayView>,
    /// The latest rounds, oldest first.
    pub results: Vec<DuelResult>,
    /// Why the other seat is empty, if someone has held it.
    #[serde(default)]
    pub departure: Option<Departure>,
}

/// The holder of a seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Duellist {
    pub label: String,
    pub connected: bool,
    pub ready: bool,
}

/// What one player alone is told.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DuelYou {
    /// Their place in [`DuelView::players`], and their seat in a round.
    pub seat: Option<Seat>,
    /// What admits a rival, while a seat is free. After a restart it still works, but cannot be
    /// shown again.
    pub invitation: Option<Secret>,
}

impl Duel {
    /// What both players see.
    pub fn view(&self) -> DuelView {
        let phase = match (self.core.is_playing(), self.state.results.is_empty()) {
            (true, _) => DuelPhase::Playing,
            (false, true) => DuelPhase::Waiting,
            (false, false) => DuelPhase::Results,
        };
        let player = |holder: &Holder| Duellist {
            label: holder.account.label.clone(),
            connected: self.core.is_connected(holder.member),
            ready: holder.ready,
        };
        DuelView {
            phase,
            players: self.state.holders.iter().map(player).collect(),
            play: self.core.play().map(Play::view),
            results: self.state.results.clone(),
            departure: self.state.departure.clone(),
        }
    }

    /// What one player alone is told.
    pub fn you(&self, member: MemberId) -> DuelYou {
        let seat = self.seat_of(member);
        DuelYou { seat, invitation: seat.and(self.invitation.clone()) }
    }
}
