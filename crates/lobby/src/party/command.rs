//! What members can ask of a party.

use serde::{Deserialize, Serialize};
use shindig_core::{End, ErrorCode, Millis, Rejection, SettingValues, resolve_settings};

use super::phase::Phase;
use super::{Party, Role};
use crate::{MemberId, PartyCode};

/// A member's request. Those from `PickGame` on are for the host alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Command {
    /// Says something to the room.
    Chat { text: String },
    /// Says something to one's team, in a game that has team chat.
    TeamChat { text: String },
    /// Asks for a place on one of the chosen game's teams. With none, any team will do.
    ChooseTeam { team: Option<String> },
    /// Takes one of the chosen game's roles.
    ChooseRole { role: String },
    /// Changes one's name, between matches.
    Rename { name: String },
    /// Casts or changes one's vote.
    Vote { game: String },
    /// Has read the instructions.
    Ready,
    /// Leaves the room. Someone who joins again from the same browser is the same member.
    Leave,

    /// Chooses the next game.
    PickGame { game: String },
    /// Lets the players choose it.
    CallVote,
    /// Changes some of the chosen game's settings.
    SetSettings { settings: SettingValues },
    /// Goes back to the built-in pack for the chosen game.
    ResetPack,
    /// Puts a player on a team, even a full one. With none, they may choose for themselves again.
    AssignTeam { member: MemberId, team: Option<String> },
    /// Gives a player a role, which they may change.
    AssignRole { member: MemberId, role: String },
    /// Deals everyone to even teams at random.
    ShuffleTeams,
    /// Moves on to the instructions.
    Start,
    /// Ends the current wait. After the final standings, it begins a new party.
    Skip,
    /// Stops or restarts match time. Restarting it also ends the wait after a server restart.
    /// Others may restart it too, once the host who stopped it has gone.
    Pause { paused: bool },
    /// Ends the match with the scores as they stand.
    EndMatch,
    /// Calls off the match, or the run-up to it, with no scores.
    Abort,
    /// Adds a bot.
    AddBot,
    /// Adds this many bots, or as many as there are places for.
    AddBots { count: u8 },
    /// Removes every bot.
    RemoveBots,
    /// Removes a bot, or bars a person from the room, whether or not they are still in it.
    Kick { member: MemberId },
    /// Lets someone who was barred join again.
    LiftBar { member: MemberId },
    /// Makes someone else the host.
    HandOver { member: MemberId },
    /// Keeps newcomers out, or lets them in again.
    Lock { locked: bool },
    /// Makes a watcher a player.
    Seat { member: MemberId },
    /// Shows every secret of the running match to someone who is not in it.
    NameSpectator { member: MemberId },
    /// Has a bot play for a dropped player until they return. Any player may ask for one while
    /// the match is waiting for that player.
    StandIn { member: MemberId },
    /// Gives a dropped member's name, points and seat to the new device that they came back on.
    GiveBack { from: MemberId, to: MemberId },
    /// Shows the final standings.
    EndParty,
}

impl Command {
    /// Whether it is one of the host's powers.
    pub fn needs_host(&self) -> bool {
        use Command as C;
        let is_chat = matches!(self, C::Chat { .. } | C::TeamChat { .. });
        let is_choice =
            matches!(self, C::ChooseTeam { .. } | C::ChooseRole { .. } | C::Vote { .. });
        !(is_chat || is_choice || matches!(self, C::Rename { .. } | C::Ready | C::Leave))
    }
}

impl Phase {
    fn allows(&self, command: &Command) -> bool {
        use Command as C;
        let between_matches =
            matches!(self, Self::Waiting | Self::GameSettings { .. } | Self::RoundResults { .. });
        match command {
            C::Chat { .. } | C::Leave | C::AddBot | C::Kick { .. } | C::HandOver { .. } => true,
            C::AddBots { .. } | C::RemoveBots => true,
            C::Lock { .. } | C::Seat { .. } | C::GiveBack { .. } | C::LiftBar { .. } => true,
            C::PickGame { .. } | C::SetSettings { .. } | C::ResetPack => between_matches,
            C::CallVote | C::Start | C::EndParty => between_matches,
            C::ChooseTeam { .. } | C::AssignTeam { .. } | C::ShuffleTeams => between_matches,
            // The instructions may be where someone learns what the roles are.
            C::ChooseRole { .. } | C::AssignRole { .. } => {
                between_matches || matches!(self, Self::Instructions { .. })
            }
            C::TeamChat { .. } => true,
            C::Vote { .. } => matches!(self, Self::Voting { .. }),
            C::Ready => matches!(self, Self::Instructions { .. }),
            C::Rename { .. } => *self != Self::Playing,
            C::Skip => !matches!(self, Self::Waiting | Self::Playing),
            C::Abort => {
                !matches!(self, Self::Waiting | Self::RoundResults { .. } | Self::FinalStandings)
            }
            C::Pause { .. } | C::EndMatch | C::NameSpectator { .. } | C::StandIn { .. } => {
                *self == Self::Playing
            }
        }
    }
}

impl Party {
    pub(super) fn check_command(
        &self,
        sender: MemberId,
        command: &Command,
    ) -> Result<(), Rejection> {
        if self.state.members.get(sender)?.role == Role::Screen {
            return Err(PartyCode::ScreenOnly.fixed("A big screen only shows the room."));
        }
        if !self.may_give(sender, command) {
            return Err(ErrorCode::NotHost.fixed("Only the host can do that."));
        }
        if !self.state.phase.allows(command) {
            return Err(Rejection::WRONG_PHASE);
        }
        Ok(())
    }

    fn may_give(&self, sender: MemberId, command: &Command) -> bool {
        let is_granted = match *command {
            Command::Pause { paused: false } => self.may_resume(sender),
            Command::StandIn { member } => self.may_ask_for_stand_in(sender, member),
            _ => !command.needs_host(),
        };
        is_granted || self.state.host == Some(sender)
    }

    pub(super) fn perform(
        &mut self,
        now: Millis,
        sender: MemberId,
        command: Command,
    ) -> Result<(), Rejection> {
        match command {
            Command::Chat { text } => self.say(now, sender, text)?,
            Command::TeamChat { text } => self.say_to_team(now, sender, text)?,
            Command::ChooseTeam { team } => self.choose_team(sender, team)?,
            Command::ChooseRole { role } => self.set_game_role(sender, role)?,
            Command::AssignTeam { member, team } => self.assign_team(member, team)?,
            Command::AssignRole { member, role } => self.set_game_role(member, role)?,
            Command::ShuffleTeams => self.shuffle_teams()?,
            Command::Rename { name } => self.rename(sender, &name)?,
            Command::Vote { game } => self.vote(sender, game)?,
            Command::Ready => self.state.members.get_mut(sender)?.ready = true,
            Command::Leave => {
                self.remove_but_remember(sender, ErrorCode::Left.fixed("You left the room."))
            }
            Command::PickGame { game } => {
                self.state.game = self.core.services().edition(&game)?.id.game.clone()
            }
            Command::CallVote => self.call_vote(now)?,
            Command::SetSettings { settings } => self.change_settings(settings)?,
            Command::ResetPack => self.core.reset_pack(&self.state.game),
            Command::Start => self.show_instructions(now)?,
            Command::Skip => self.next_phase(now),
            Command::Pause { paused } => self.set_paused(sender, paused),
            Command::EndMatch => self.core.end_match(now, End::Early)?,
            Command::Abort if self.state.phase == Phase::Playing => {
                self.core.end_match(now, End::Aborted)?
            }
            Command::Abort => self.enter(Phase::Waiting),
            Command::AddBot => self.add_bots(1)?,
            Command::AddBots { count } => self.add_bots(count)?,
            Command::RemoveBots => self.remove_bots()?,
            Command::Kick { member } => self.kick(member)?,
            Command::LiftBar { member } => self.lift_bar(member)?,
            Command::HandOver { member } => self.hand_over(member)?,
            Command::Lock { locked } => self.state.locked = locked,
            Command::Seat { member } => self.promote(member)?,
            Command::NameSpectator { member } => self.name_spectator(member)?,
            Command::StandIn { member } => self.stand_in(member)?,
            Command::GiveBack { from, to } => self.give_back(from, to)?,
            Command::EndParty => self.enter(Phase::FinalStandings),
        }
        Ok(())
    }

    /// The chosen game's settings, with the defaults filled in.
    pub(super) fn settings(&self) -> SettingValues {
        let schema =
            self.edition().map(|one| one.game.listing().settings_schema).unwrap_or_default();
        let chosen = self.state.settings.get(&self.state.game);
        // Settings saved under an older version of the game may no longer fit it.
        let chosen = chosen.and_then(|chosen| resolve_settings(&schema, chosen).ok());
        chosen.unwrap_or_else(|| schema.into_iter().map(|one| (one.key, one.default)).collect())
    }

    fn change_settings(&mut self, changes: SettingValues) -> Result<(), Rejection> {
        let mut settings = self.settings();
        settings.extend(changes);
        let settings =
            resolve_settings(&self.edition()?.game.listing().settings_schema, &settings)?;
        self.state.settings.insert(self.state.game.clone(), settings);
        Ok(())
    }
}
