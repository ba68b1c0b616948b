//! A player's word to the operator about their rival.

use serde::{Deserialize, Serialize};
use shindig_core::Rejection;
use shindig_lobby::{MatchId, PlayerId};

use crate::seats::NOT_A_MEMBER;
use crate::{Account, Duel, DuelCode};

/// What a rival can be reported for. There is no free text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Complaint {
    /// Their play does not look like a person's.
    Cheating,
    /// They drop or leave to spoil rounds.
    Disrupting,
    /// The operator should ask.
    Other,
}

/// A report. Storing the same one twice keeps one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Who made it.
    pub by: Account,
    /// Whom it is about.
    pub about: Account,
    /// What for.
    pub complaint: Complaint,
    /// The round that was running, or else the last that they played.
    pub round: Option<MatchId>,
}

impl Duel {
    /// A report about whoever holds the other seat, or last did.
    ///
    /// # Errors
    /// `NOT_A_MEMBER` or `NOBODY_TO_REPORT`.
    pub fn report(&self, by: &PlayerId, complaint: Complaint) -> Result<Report, Rejection> {
        const ALONE: Rejection = DuelCode::NobodyToReport.fixed("Nobody has joined you yet.");
        let reporter = self.accounts().find(|account| account.id == *by).ok_or(NOT_A_MEMBER)?;
        let rival = self.accounts().chain(&self.state.departed).find(|account| account.id != *by);
        let round = self.running_round().or(self.state.results.last().map(|result| &result.id));
        let by = reporter.clone();
        let about = rival.ok_or(ALONE)?.clone();
        Ok(Report { by, about, complaint, round: round.cloned() })
    }
}
