//! Who plays, who watches, and how to address them.

use std::ops::{BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

/// A player's place in one match, from 0. Seats are never reused or renumbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Seat(pub u8);

impl Seat {
    /// The most seats that a game can have.
    pub const LIMIT: u8 = 62;

    /// The seat as an index into a list with one entry a player.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The first `count` seats.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..Self::LIMIT).take(count).map(Self)
    }
}

/// Whose eyes a view is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Viewer {
    /// The owner of a seat.
    Player(Seat),
    /// The big screen and ordinary watchers, who may see only what every player may know.
    Audience,
    /// A trusted watcher, who sees everything.
    Spectator,
}

impl Viewer {
    /// The viewer's seat, if they play.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Player(seat) => Some(seat),
            Self::Audience | Self::Spectator => None,
        }
    }

    /// Whether this viewer may see what only `seat` should know.
    pub fn sees_secrets_of(self, seat: Seat) -> bool {
        self == Self::Player(seat) || self == Self::Spectator
    }

    /// The viewer as an index into a list with one entry a viewer.
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Audience => 0,
            Self::Spectator => 1,
            Self::Player(seat) => Self::count(seat.index()),
        }
    }

    /// How many viewers a match with so many seats has.
    pub(crate) fn count(seats: usize) -> usize {
        2 + seats
    }
}

/// A set of viewers. Join sets with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct To(u64);

impl To {
    /// No one.
    pub const NOBODY: Self = Self(0);
    /// Every seat.
    pub const PLAYERS: Self = Self((1 << Seat::LIMIT) - 1);
    /// [`Viewer::Audience`].
    pub const AUDIENCE: Self = Self(1 << Seat::LIMIT);
    /// [`Viewer::Spectator`].
    pub const SPECTATOR: Self = Self(2 << Seat::LIMIT);
    /// Every player and watcher.
    pub const ALL: Self = Self(u64::MAX);

    /// One player alone.
    pub fn seat(seat: Seat) -> Self {
        if seat.0 < Seat::LIMIT { Self(1 << seat.0) } else { Self::NOBODY }
    }

    /// The other players and the spectator. Not the audience, whose screen `seat` can see.
    pub fn hidden_from(seat: Seat) -> Self {
        Self::ALL.without(Self::AUDIENCE | Self::seat(seat))
    }

    /// This set less `others`.
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Whether `viewer` is in the set.
    pub fn contains(self, viewer: Viewer) -> bool {
        self.overlaps(viewer.into())
    }

    /// Whether the two sets share a viewer.
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The members of the set in a match of `seats` players.
    pub fn viewers(self, seats: usize) -> impl Iterator<Item = Viewer> {
        let everyone = Seat::all(seats).map(Viewer::Player);
        everyone.chain([Viewer::Audience, Viewer::Spectator]).filter(move |&one| self.contains(one))
    }
}

impl From<Viewer> for To {
    fn from(viewer: Viewer) -> Self {
        match viewer {
            Viewer::Player(seat) => Self::seat(seat),
            Viewer::Audience => Self::AUDIENCE,
            Viewer::Spectator => Self::SPECTATOR,
        }
    }
}

impl BitOr for To {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for To {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
