//! The code that people type to find a room.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, Rejection, Rng};

/// New codes have no vowel, nor a digit that reads as one, so that they spell nothing.
const DRAWN_FROM: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ256789";

/// The first letter of the rooms that are kept on one node. No other code is drawn with it.
const ONE_NODE_INITIAL: u8 = b'Y';

/// What still reads as rude without its vowels.
const AVOIDED: [&str; 24] = [
    "69", "88", "BTCH", "CCK", "CNT", "DCK", "DMN", "FCK", "FGT", "FKN", "FVC", "FVK", "JZZ",
    "KKK", "NGG", "NGR", "PRN", "PSS", "SHT", "SLT", "SS", "TWT", "WTF", "XXX",
];

/// Which of several nodes runs a room. It is written into the room's code, so that nodes can share
/// out the rooms of one that has died without reading them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// The node that opened it, and then any other.
    AnyNode,
    /// The oldest node, which therefore sees all the rooms of the kind.
    OneNode,
}

/// Six characters of `A-Z` and `2-9`, without `I` and `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct RoomCode([u8; 6]);

impl RoomCode {
    /// A random code, for a room that any node may run.
    pub fn draw(rng: &mut Rng) -> Self {
        loop {
            let code =
                Self([(); 6].map(|()| DRAWN_FROM[rng.below(DRAWN_FROM.len() as u32) as usize]));
            let reading = code.as_str().replace('5', "S");
            if !AVOIDED.iter().any(|word| reading.contains(word)) {
                return code;
            }
        }
    }

    /// A random code that has this placement.
    pub fn draw_for(placement: Placement, rng: &mut Rng) -> Self {
        let mut code = Self::draw(rng);
        if placement == Placement::OneNode {
            code.0[0] = ONE_NODE_INITIAL;
        }
        code
    }

    /// Where the room with this code belongs.
    pub fn placement(self) -> Placement {
        if self.0[0] == ONE_NODE_INITIAL { Placement::OneNode } else { Placement::AnyNode }
    }

    /// The code as text.
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).expect("a code is ASCII")
    }

    /// A number below `count` that depends only on the code, for spreading rooms evenly.
    pub fn spread(self, count: u32) -> u32 {
        self.0.iter().fold(0, |sum: u32, &byte| sum.wrapping_mul(37).wrapping_add(byte.into()))
            % count
    }
}

/// Takes any case, with spaces or dashes.
impl FromStr for RoomCode {
    type Err = Rejection;

    fn from_str(text: &str) -> Result<Self, Rejection> {
        const MALFORMED: Rejection = ErrorCode::InvalidCode
            .fixed("A room code is six letters and digits, and never has I, O, 0 or 1.");
        let is_filler = |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}');
        let code = text.replace(is_filler, "").to_ascii_uppercase().into_bytes();
        let allowed =
            |byte: &u8| matches!(byte, b'A'..=b'H' | b'J'..=b'N' | b'P'..=b'Z' | b'2'..=b'9');
        <[u8; 6]>::try_from(code)
            .ok()
            .filter(|code| code.iter().all(allowed))
            .map(Self)
            .ok_or(MALFORMED)
    }
}

impl TryFrom<String> for RoomCode {
    type Error = Rejection;

    fn try_from(text: String) -> Result<Self, Rejection> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.as_str().into()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
