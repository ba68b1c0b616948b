//! The roster, which the engine keeps so that games need not.

use serde::{Deserialize, Serialize};

use crate::{ErrorCode, GameInfo, Rejection, Role, Seat, Team, To};

/// A change in whether a player is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Presence {
    /// A latecomer took a new seat. A journal spells this `{"join": name}`.
    #[serde(skip_deserializing)]
    Join,
    /// The connection dropped; the seat is held.
    Disconnect,
    /// The player is back.
    Reconnect,
    /// The player has gone, and for good unless the game
    /// [allows a return](crate::GameInfo::allows_return).
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Status {
    Connected,
    Away,
    Left,
}

/// What a seat keeps for the whole match.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Part {
    pub team: Option<Team>,
    pub role: Option<Role>,
}

impl Part {
    fn is_empty(&self) -> bool {
        self.team.is_none() && self.role.is_none()
    }
}

/// An empty part is left out, so it adds nothing to a save or a checksum.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Player(String, Status, #[serde(default, skip_serializing_if = "Part::is_empty")] Part);

/// The names, connection states, teams and roles of a match's players, by seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Players(Vec<Player>);

impl Players {
    /// How many seats have been taken, those of players who left included.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Every seat in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.count())
    }

    /// The seats whose players are connected.
    pub fn connected(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|&seat| self.is_connected(seat))
    }

    /// The seats whose players have not left, whether or not they are connected.
    pub fn remaining(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|&seat| !self.has_left(seat))
    }

    /// The name of the player in `seat`, which must exist.
    pub fn name(&self, seat: Seat) -> &str {
        &self.0[seat.index()].0
    }

    /// Every name in seat order.
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|Player(name, ..)| name.clone()).collect()
    }

    /// Whether the player is here now.
    pub fn is_connected(&self, seat: Seat) -> bool {
        self.status(seat) == Some(Status::Connected)
    }

    /// Whether the player has gone for good.
    pub fn has_left(&self, seat: Seat) -> bool {
        self.status(seat) == Some(Status::Left)
    }

    /// The seat's team. Every seat has one if the game has [teams](GameInfo::teams).
    pub fn team(&self, seat: Seat) -> Option<Team> {
        self.part(seat).team
    }

    /// The seat's role. Every seat has one if the game has [roles](GameInfo::roles).
    pub fn role(&self, seat: Seat) -> Option<Role> {
        self.part(seat).role
    }

    /// Every seat of a team, to address an event to.
    pub fn teammates(&self, team: Team) -> To {
        let seats = self.seats().filter(|&seat| self.team(seat) == Some(team));
        seats.fold(To::NOBODY, |all, seat| all | To::seat(seat))
    }

    fn status(&self, seat: Seat) -> Option<Status> {
        self.0.get(seat.index()).map(|&Player(_, status, _)| status)
    }

    fn part(&self, seat: Seat) -> Part {
        self.0.get(seat.index()).map(|&Player(.., part)| part).unwrap_or_default()
    }

    /// What `given` lacks and the game asks for is the smallest team, and the first role.
    pub(crate) fn add(&mut self, name: String, given: Part, info: &GameInfo) -> Seat {
        let team = given.team.or_else(|| self.smallest_team(info.teams.len()));
        let role = given.role.or_else(|| Role::all(info.roles.len()).next());
        self.0.push(Player(name, Status::Connected, Part { team, role }));
        Seat(self.count() as u8 - 1)
    }

    /// Those who have left do not count. A tie goes to the first.
    fn smallest_team(&self, teams: usize) -> Option<Team> {
        let size = |team| self.remaining().filter(|&seat| self.team(seat) == Some(team)).count();
        Team::all(teams).min_by_key(|&team| size(team))
    }

    /// Gives back a seat that was left.
    pub(crate) fn readmit(&mut self, seat: Seat) {
        self.0[seat.index()].1 = Status::Connected;
    }

    pub(crate) fn check_can_act(&self, seat: Seat) -> Result<(), Rejection> {
        match self.status(seat) {
            Some(Status::Connected) => Ok(()),
            Some(Status::Away) => Err(ErrorCode::Disconnected.because("Reconnect before playing.")),
            Some(Status::Left) => Err(ErrorCode::Left.because("That player has left the match.")),
            None => Err(ErrorCode::NoSuchSeat.because(format!("There is no seat {}.", seat.0))),
        }
    }

    pub(crate) fn change(&mut self, seat: Seat, change: Presence) -> Result<(), Rejection> {
        let next = match (self.status(seat), change) {
            (Some(Status::Connected), Presence::Disconnect) => Status::Away,
            (Some(Status::Away), Presence::Reconnect) => Status::Connected,
            (Some(Status::Connected | Status::Away), Presence::Leave) => Status::Left,
            (Some(Status::Connected | Status::Away), _) => {
                return Err(ErrorCode::NoChange.because("That player is already in that state."));
            }
            (Some(Status::Left) | None, _) => return self.check_can_act(seat),
        };
        self.0[seat.index()].1 = next;
        Ok(())
    }
}
