//! Seeded randomness whose results never change between releases or platforms.

use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::{Rng as _, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

/// The 32 bytes that decide everything random in a match. Written as a number or 64 hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub [u8; 32]);

/// The text was not a seed.
#[derive(Debug, thiserror::Error)]
#[error("a seed is a whole number from 0 to 2^64 - 1, or 64 hex digits")]
pub struct SeedError;

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[24..].copy_from_slice(&number.to_be_bytes());
        Self(bytes)
    }
}

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        match text.len() {
            64 => hex::FromHex::from_hex(text).map(Self).map_err(|_| SeedError),
            _ => text.parse::<u64>().map(Self::from).map_err(|_| SeedError),
        }
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(self.0))
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) => text.parse(),
            other => other.as_u64().map(Self::from).ok_or(SeedError),
        }
        .map_err(D::Error::custom)
    }
}

/// A random generator that can be kept in a game's state.
///
/// Draw through the methods here: golden tests pin them, whereas `rand`'s ranges and shuffles
/// have changed between its releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: impl Into<Seed>) -> Self {
        Self(ChaCha8Rng::from_seed(seed.into().0))
    }

    /// A separate generator for one purpose. It depends on the seed and the name alone, so
    /// draws made for one purpose cannot shift, or give away, those made for another.
    pub fn stream(&self, purpose: &str) -> Self {
        let mut parent = ChaCha8Rng::from_seed(self.0.get_seed());
        parent.set_stream(xxh3_64(purpose.as_bytes()));
        Self::new(Self(parent).seed())
    }

    /// 32 random bytes.
    pub fn seed(&mut self) -> Seed {
        let mut seed = Seed::default();
        self.0.fill_bytes(&mut seed.0);
        seed
    }

    /// A whole number from 0 to `bound - 1`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        // With 64 bits drawn for 32, the bias is under 2^-32 and no retry loop is needed.
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// A whole number in `range`, ends included.
    pub fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        low.wrapping_add_unsigned(self.below(high.abs_diff(low).saturating_add(1)))
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.unit()) < probability
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

impl Serialize for Rng {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (Seed(self.0.get_seed()), self.0.get_word_pos() as u64).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rng {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (seed, position) = <(Seed, u64)>::deserialize(deserializer)?;
        let mut rng = Self::new(seed);
        rng.0.set_word_pos(position.into());
        Ok(rng)
    }
}
