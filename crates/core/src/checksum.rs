//! A fingerprint that is the same on every platform.

use std::fmt;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::long_list::set_aside;

/// The xxh3 hash of a value's postcard encoding, in which each [long list](crate::LongList) is
/// represented by a running hash of its items. Written as 16 hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(#[serde(with = "hex")] [u8; 8]);

impl Checksum {
    /// The checksum of `value`.
    pub fn of(value: &impl Serialize) -> Self {
        let mut bytes = Vec::new();
        let ((), lists) = set_aside(|| Self::default().encode_before(value, &mut bytes));
        bytes.extend(lists.iter().flat_map(|list| list.hash().to_be_bytes()));
        Self::of_bytes(&bytes)
    }

    /// The checksum of everything that `self` covers followed by the whole of `value`.
    pub(crate) fn then(self, value: &impl Serialize, scratch: &mut Vec<u8>) -> Self {
        self.encode_before(value, scratch);
        Self::of_bytes(scratch)
    }

    fn encode_before(self, value: &impl Serialize, out: &mut Vec<u8>) {
        out.clear();
        out.extend(self.0);
        postcard::serialize_with_flavor(value, Append(out))
            .expect("a game's state and inputs do not use #[serde(flatten)]");
    }

    fn of_bytes(bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes).to_be_bytes())
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// Lets postcard write into a buffer that is used again.
pub(crate) struct Append<'a>(pub &'a mut Vec<u8>);

impl Flavor for Append<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
