//! Who plays, who watches, and how to address them.

use std::array;
use std::ops::{BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

/// A player's place in one match, from 0. Seats are never reused or renumbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Seat(pub u8);

impl Seat {
    /// The most seats that a game can have.
    pub const LIMIT: u8 = 250;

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
pub struct To([u64; 4]);

/// A set has a bit for each seat, and then these. Every seat that cannot exist has the first, which
/// is never set.
const NO_SEAT_BIT: u8 = Seat::LIMIT;
const AUDIENCE_BIT: u8 = Seat::LIMIT + 1;
const SPECTATOR_BIT: u8 = Seat::LIMIT + 2;

impl To {
    /// No one.
    pub const NOBODY: Self = Self([0; 4]);
    /// Every seat.
    pub const PLAYERS: Self = Self([!0, !0, !0, mask(NO_SEAT_BIT) - 1]);
    /// [`Viewer::Audience`].
    pub const AUDIENCE: Self = Self([0, 0, 0, mask(AUDIENCE_BIT)]);
    /// [`Viewer::Spectator`].
    pub const SPECTATOR: Self = Self([0, 0, 0, mask(SPECTATOR_BIT)]);
    /// Every player and watcher.
    pub const ALL: Self =
        Self([!0, !0, !0, Self::PLAYERS.0[3] | Self::AUDIENCE.0[3] | Self::SPECTATOR.0[3]]);

    /// One player alone.
    #[inline]
    pub fn seat(seat: Seat) -> Self {
        let own = |index| u64::from(index == word(seat.0)) * mask(seat.0);
        Self(array::from_fn(|index| own(index) & Self::PLAYERS.0[index]))
    }

    /// The other players and the spectator. Not the audience, whose screen `seat` can see.
    #[inline]
    pub fn hidden_from(seat: Seat) -> Self {
        Self::ALL.without(Self::AUDIENCE | Self::seat(seat))
    }

    /// This set less `others`.
    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & !others.0[index]))
    }

    /// Whether `viewer` is in the set.
    #[inline]
    pub fn contains(self, viewer: Viewer) -> bool {
        let bit = match viewer {
            Viewer::Player(seat) => seat.0.min(NO_SEAT_BIT),
            Viewer::Audience => AUDIENCE_BIT,
            Viewer::Spectator => SPECTATOR_BIT,
        };
        self.0[word(bit)] & mask(bit) != 0
    }

    /// Whether the two sets share a viewer.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let shared = |index: usize| self.0[index] & other.0[index];
        shared(0) | shared(1) | shared(2) | shared(3) != 0
    }

    /// The members of the set in a match of `seats` players.
    #[inline]
    pub fn viewers(self, seats: usize) -> impl Iterator<Item = Viewer> {
        let everyone = Seat::all(seats).map(Viewer::Player);
        everyone.chain([Viewer::Audience, Viewer::Spectator]).filter(move |&one| self.contains(one))
    }
}

/// Which of a set's words holds a bit.
const fn word(bit: u8) -> usize {
    bit as usize / 64
}

/// The bit within that word.
const fn mask(bit: u8) -> u64 {
    1 << (bit % 64)
}

impl From<Viewer> for To {
    #[inline]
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

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl BitOrAssign for To {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
