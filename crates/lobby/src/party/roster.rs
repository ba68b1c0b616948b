//! A room for one match between players whom the host program has chosen.

use std::sync::Arc;

use shindig_core::{Millis, Rejection, SettingValues, resolve_settings};

use super::{Party, Role};
use crate::name::Names;
use crate::{MatchId, Participant, PartyCode, PlayerId, RoomCode, RoomKind, Services, clean_name};

/// A game, and who is to play it.
#[derive(Clone, Debug)]
pub struct Roster {
    /// The game's id.
    pub game: String,
    /// Who takes each seat.
    pub seats: Vec<Participant>,
    /// Settings that differ from the defaults.
    pub settings: SettingValues,
}

impl Roster {
    /// Nobody yet, with the default settings.
    pub fn new(game: &str) -> Self {
        Self { game: game.into(), seats: Vec::new(), settings: SettingValues::new() }
    }

    /// Gives the next seat to a person.
    pub fn player(mut self, id: impl Into<PlayerId>, name: &str) -> Self {
        self.seats.push(Participant::person(id.into(), name));
        self
    }

    /// Gives the next seat to a bot.
    pub fn bot(mut self, name: &str) -> Self {
        self.seats.push(Participant { name: name.into(), ..Participant::default() });
        self
    }

    /// Changes one setting.
    pub fn set(mut self, key: &str, value: impl Into<serde_json::Value>) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }
}

impl Party {
    /// A locked room with no host, whose one match is dealt at once and waits for its players.
    /// However that goes, the match is recorded under the id returned, and the room then closes.
    ///
    /// # Errors
    /// `UNKNOWN_GAME`, `INVALID_SETTING`, `INVALID_NAME`, `INVALID_ROSTER` or the game's refusal.
    pub fn for_roster(
        code: RoomCode,
        services: Arc<Services>,
        roster: &Roster,
    ) -> Result<(Self, MatchId), Rejection> {
        let invalid = |message: String| Err(PartyCode::InvalidRoster.because(message));
        let listing = services.edition(&roster.game)?.game.listing();
        let name = listing.info.display_name;
        let min = listing.info.min_players;
        let max = listing.info.max_players;
        if !(min.into()..=max.into()).contains(&roster.seats.len()) {
            return invalid(format!("{name} needs {min} to {max} players."));
        }
        if roster.seats.iter().all(|seat| seat.player.is_none()) {
            return invalid("A roster needs at least one person.".into());
        }
        let settings = resolve_settings(&listing.settings_schema, &roster.settings)?;
        let now = Millis::ZERO;
        let mut party = Self::new(code, services);
        let limit = party.limits().name_length;
        let mut names = Names::default();
        for Participant { player, name: typed, .. } in &roster.seats {
            match player {
                Some(player) if party.state.members.of_player(player).is_some() => {
                    return invalid(format!("{typed:?} is on the roster twice."));
                }
                None if !listing.has_bot => return invalid(format!("{name} has no bot.")),
                _ => {}
            }
            let name = names.take(&clean_name(typed, limit)?, limit);
            let id = party.state.members.add(player.clone(), name, Role::Player);
            party.state.members.get_mut(id)?.away_since = player.is_some().then_some(now);
        }
        party.state.settings.insert(roster.game.clone(), settings);
        party.state.game.clone_from(&roster.game);
        party.state.locked = true;
        party.state.has_roster = true;
        let id = party.change(now, |party| {
            let id = party.start_match(now)?;
            party.state.seating.recovering_until = Some(now + party.limits().roster_wait);
            Ok(id)
        })?;
        Ok((party, id))
    }
}
