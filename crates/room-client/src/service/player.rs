//! Who is calling.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const PLACES: [&str; 32] = [
    "Alpine", "Amber", "Aspen", "Autumn", "Birch", "Breezy", "Canyon", "Cedar", "Cloudy", "Copper",
    "Creek", "Dawn", "Frosty", "Glacier", "Granite", "Juniper", "Lunar", "Maple", "Meadow", "Mesa",
    "Misty", "Pine", "Prairie", "Quartz", "Ridge", "River", "Silver", "Snowy", "Spruce", "Summit",
    "Sunny", "Willow",
];

const ANIMALS: [&str; 32] = [
    "Badger", "Bison", "Bobcat", "Chipmunk", "Condor", "Coyote", "Crane", "Deer", "Eagle", "Elk",
    "Falcon", "Finch", "Fox", "Gecko", "Hare", "Hawk", "Heron", "Ibex", "Jay", "Lark", "Lynx",
    "Magpie", "Marmot", "Moose", "Osprey", "Otter", "Owl", "Pika", "Raven", "Robin", "Trout",
    "Wren",
];

/// A player's identity, written as 32 hex digits. It is never shown to other players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(#[serde(with = "hex")] pub [u8; 16]);

/// The text was not an identity.
#[derive(Debug, thiserror::Error)]
#[error("a player's identity is 32 hex digits")]
pub struct PlayerIdError;

impl FromStr for PlayerId {
    type Err = PlayerIdError;

    fn from_str(text: &str) -> Result<Self, PlayerIdError> {
        hex::FromHex::from_hex(text).map(Self).map_err(|_| PlayerIdError)
    }
}

impl PlayerId {
    /// The name on the boards, such as "Misty Marmot 204". It never changes.
    pub fn nickname(self) -> String {
        let hash = xxh3_64(&self.0);
        let place = PLACES[(hash % 32) as usize];
        let animal = ANIMALS[(hash / 32 % 32) as usize];
        format!("{place} {animal} {}", 100 + hash / 1024 % 900)
    }

    pub(super) fn tag(self) -> String {
        format!("{:016x}", xxh3_64(&self.0))
    }
}
