//! The roster, which the engine keeps so that games need not.

use serde::{Deserialize, Serialize};

use crate::{ErrorCode, Rejection, Seat};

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

/// The names and connection states of a match's players, by seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Players(Vec<(String, Status)>);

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
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    /// Whether the player is here now.
    pub fn is_connected(&self, seat: Seat) -> bool {
        self.status(seat) == Some(Status::Connected)
    }

    /// Whether the player has gone for good.
    pub fn has_left(&self, seat: Seat) -> bool {
        self.status(seat) == Some(Status::Left)
    }

    fn status(&self, seat: Seat) -> Option<Status> {
        self.0.get(seat.index()).map(|&(_, status)| status)
    }

    pub(crate) fn add(&mut self, name: String) -> Seat {
        self.0.push((name, Status::Connected));
        Seat(self.count() as u8 - 1)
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
