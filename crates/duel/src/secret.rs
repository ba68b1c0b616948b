//! Keys, sessions and invitations: text that proves something, and is stored only as a hash.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use shindig_core::Rng;

/// Five bits a character, with nothing that looks like something else.
const ALPHABET: &[u8] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

/// Groups of four characters, as in `7KQM-2XHD-W9RA`. It hides itself from `Debug`, and so from logs.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Secret(String);

/// What is kept of a [`Secret`]. Secrets are random, so a fast hash with no salt is enough.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SecretHash(String);

impl Secret {
    /// 120 bits, for an account's key or a session. `rng` must have an unpredictable seed.
    pub fn key(rng: &mut Rng) -> Self {
        Self::draw(6, rng)
    }

    /// 60 bits: short enough to read out, and worth nothing without an account.
    pub(crate) fn invitation(rng: &mut Rng) -> Self {
        Self::draw(3, rng)
    }

    /// The text, for its owner.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// The same whatever the case, spaces, dashes or quotes that it was pasted with.
    pub fn hash(&self) -> SecretHash {
        let plain: Vec<_> = self.0.bytes().filter(u8::is_ascii_alphanumeric).collect();
        SecretHash(hex::encode(Sha256::digest(plain.to_ascii_uppercase())))
    }

    fn draw(groups: usize, rng: &mut Rng) -> Self {
        let mut character = |()| char::from(ALPHABET[rng.below(ALPHABET.len() as u32) as usize]);
        let groups = (0..groups).map(|_| String::from_iter([(); 4].map(&mut character)));
        Self(groups.collect::<Vec<_>>().join("-"))
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

impl SecretHash {
    /// 64 hex digits.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
