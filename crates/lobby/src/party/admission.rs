//! Coming into a party and going out of it.

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Rejection};

use super::{Party, Role};
use crate::{MemberId, PlayerId, Room, name};

/// How many barred or screen-showing browsers a room remembers.
const REMEMBERED: usize = 256;

const BOT_NAMES: [&str; 16] = [
    "Widget", "Gizmo", "Sprocket", "Bolt", "Dynamo", "Rivet", "Tinker", "Cog", "Flywheel", "Nut",
    "Piston", "Lever", "Magneto", "Axle", "Hinge", "Zipper",
];

pub(super) const KICKED: Rejection =
    Rejection::fixed("KICKED", "The host removed you from the room.");
const NO_PLACE: Rejection = Rejection::fixed("ROOM_FULL", "Every player's place is taken.");

/// What a visitor asks for. A member who comes back keeps their name and role.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Join {
    /// Needed the first time, except for a screen.
    pub name: Option<String>,
    /// A player is put in the audience if the room is full.
    pub role: Role,
}

impl Join {
    /// Asks to play under `name`.
    pub fn player(name: &str) -> Self {
        Self { name: Some(name.into()), role: Role::Player }
    }
}

impl Party {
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
        self.advance(now);
        self.outbox.closed.clone().map_or(Ok(()), Err)?;
        if self.state.barred.contains(player) {
            return Err(KICKED);
        }
        let known = self.state.members.of_player(player).filter(|_| join.role != Role::Screen);
        let id = match known.map(|member| member.id) {
            Some(id) => id,
            None => self.enrol(now, player, join)?,
        };
        self.state.members.get_mut(id)?.away_since = None;
        self.upkeep(now);
        Ok(id)
    }

    fn enrol(
        &mut self,
        now: Millis,
        player: &PlayerId,
        Join { name, role }: Join,
    ) -> Result<MemberId, Rejection> {
        if self.state.locked && !(role == Role::Screen && self.knows(player)) {
            return Err(Rejection::fixed("ROOM_LOCKED", "The host has locked this room."));
        }
        let role = if role == Role::Player && !self.has_place() { Role::Audience } else { role };
        if role == Role::Screen {
            if self.state.members.with_role(role).count() >= self.services.limits.screens {
                return Err(Rejection::fixed("ROOM_FULL", "This room is on too many screens."));
            }
            remember(&mut self.state.screens_seen, player);
            return Ok(self.state.members.add(None, String::new(), role));
        }
        let typed = name.ok_or(Rejection::fixed("NAME_NEEDED", "Choose a name to join with."))?;
        let name = self.free_name(&typed, None)?;
        if role == Role::Audience {
            self.make_room_in_audience(now)?;
        }
        self.state.activity.last_action = now;
        Ok(self.state.members.add(Some(player.clone()), name, role))
    }

    /// Watchers have no points to keep, so one who is long gone gives way to a newcomer.
    fn make_room_in_audience(&mut self, now: Millis) -> Result<(), Rejection> {
        let (limits, audience) =
            (&self.services.limits, || self.state.members.with_role(Role::Audience));
        if audience().count() < limits.audience {
            return Ok(());
        }
        let longest_away = audience().filter_map(|one| Some((one.away_since?, one.id))).min();
        let full = Rejection::fixed("ROOM_FULL", "This room is full, and so is its audience.");
        let (_, gone) =
            longest_away.filter(|&(since, _)| since + limits.seat_hold <= now).ok_or(full)?;
        self.remove(gone, Rejection::fixed("LEFT", "You were away too long."));
        Ok(())
    }

    pub(super) fn add_bot(&mut self) -> Result<(), Rejection> {
        if !self.has_place() {
            return Err(NO_PLACE);
        }
        let is_free = |name: &&str| self.state.members.iter().all(|member| member.name != *name);
        let name = self.free_name(BOT_NAMES.into_iter().find(is_free).unwrap_or("Bot"), None)?;
        self.state.members.add(None, name, Role::Player);
        Ok(())
    }

    pub(super) fn rename(&mut self, id: MemberId, typed: &str) -> Result<(), Rejection> {
        let name = self.free_name(typed, Some(id))?;
        self.state.members.get_mut(id)?.name = name;
        Ok(())
    }

    pub(super) fn promote(&mut self, id: MemberId) -> Result<(), Rejection> {
        let has_place = self.has_place();
        let member = self.state.members.get_mut(id)?;
        match member.role {
            Role::Audience if has_place => member.role = Role::Player,
            Role::Audience => return Err(NO_PLACE),
            _ => return Err(Rejection::fixed("NOT_WATCHING", "Only a watcher can be seated.")),
        }
        Ok(())
    }

    pub(super) fn kick(&mut self, id: MemberId) -> Result<(), Rejection> {
        if self.state.host == Some(id) {
            return Err(Rejection::fixed("IS_HOST", "The host can leave, but not be removed."));
        }
        if let Some(player) = &self.state.members.get(id)?.player {
            remember(&mut self.state.barred, player);
        }
        self.remove(id, KICKED);
        Ok(())
    }

    /// For someone who lost their cookie: `to` takes over the name, points and seat of `from`.
    pub(super) fn give_back(&mut self, from: MemberId, to: MemberId) -> Result<(), Rejection> {
        let (old, new) = (self.state.members.get(from)?.clone(), self.state.members.get(to)?);
        let is_dropped_player = old.role == Role::Player && !old.is_here();
        if !is_dropped_player || !new.is_person() || from == to {
            let message = "A place can only pass from a player who has dropped to another person.";
            return Err(Rejection::fixed("CANNOT_GIVE_BACK", message));
        }
        self.state.seating.transfer(from, new)?;
        self.remove(
            from,
            Rejection::fixed("REPLACED", "The host gave your place to another device."),
        );
        let new = self.state.members.get_mut(to)?;
        (new.name, new.role) = (old.name, old.role);
        new.record.add(old.record);
        Ok(())
    }

    /// The upkeep that follows tells the match and finds a new host.
    pub(super) fn remove(&mut self, id: MemberId, why: Rejection) {
        self.state.members.remove(id);
        self.state.seating.give_up(id);
        self.outbox.removed.push((id, why));
    }

    fn has_place(&self) -> bool {
        self.state.members.players().count() < self.services.limits.players
    }

    pub(super) fn free_name(
        &self,
        typed: &str,
        owner: Option<MemberId>,
    ) -> Result<String, Rejection> {
        let limit = self.services.limits.name_length;
        let others = self.state.members.iter().filter(|member| Some(member.id) != owner);
        Ok(name::distinct(name::clean(typed, limit)?, others.map(|member| &*member.name), limit))
    }
}

fn remember(list: &mut Vec<PlayerId>, player: &PlayerId) {
    list.retain(|known| known != player);
    list.push(player.clone());
    list.drain(..list.len().saturating_sub(REMEMBERED));
}
