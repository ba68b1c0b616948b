//! Each team's own chat, which lasts from the start of a match until its results leave the screen.

use shindig_core::{Millis, Rejection, Team};

use super::chat::append;
use super::{Party, TeamChatView};
use crate::{MemberId, PartyCode};

/// Fewer than the room keeps, since these are drawn and held once for each member of the team.
const LINES_KEPT: usize = 20;

impl Party {
    pub(super) fn say_to_team(
        &mut self,
        now: Millis,
        sender: MemberId,
        text: String,
    ) -> Result<(), Rejection> {
        let refusal = PartyCode::NoTeamChat.fixed("You are not on a team that has a chat.");
        let team = self.chat_team(sender).ok_or(refusal)?;
        let line = self.accept_line(now, sender, text)?;
        let limits = &self.core.services().limits;
        // Each team has its own numbers and its own bound, so its lines tell nothing of another's.
        let chat = self.state.seating.team_chats.entry(team).or_default();
        append(chat, line, limits.chat_kept.min(LINES_KEPT), limits);
        Ok(())
    }

    pub(super) fn team_chat_for(&self, member: MemberId) -> Option<TeamChatView> {
        let team = self.chat_team(member)?;
        let name = *self.core.play()?.info().teams.get(team.index())?;
        let lines = self.state.seating.team_chats.get(&team).cloned().unwrap_or_default();
        Some(TeamChatView { team: name.into(), lines })
    }

    /// The team whose chat a member is in, for as long as they hold a seat on it.
    fn chat_team(&self, member: MemberId) -> Option<Team> {
        let play = self.core.play().filter(|play| play.info().team_chat)?;
        play.players().team(self.state.seating.seat_of(member)?)
    }
}
