//! Signed claims, which let the service check sessions and runs that it does not remember.

use hmac::{Hmac, KeyInit, Mac};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use shindig_core::{Millis, Seed};

use super::PlayerId;

const TAG_BYTES: usize = 16;

#[derive(Serialize, Deserialize)]
pub(super) struct SessionClaims {
    pub player: PlayerId,
    pub game_id: String,
    pub rules_version: String,
    pub issued_at: Millis,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RunClaims {
    pub player: PlayerId,
    pub game_id: String,
    pub rules_version: String,
    pub run_id: String,
    pub seed: u32,
    pub issued_at: Millis,
}

/// Makes and checks credentials. Each kind of claim needs a signer with its own key.
pub(super) struct Signer(Hmac<Sha256>);

impl Signer {
    pub fn new(key: Seed) -> Self {
        Self(Hmac::new_from_slice(&key.0).expect("HMAC takes a key of any length"))
    }

    pub fn sign(&self, claims: &impl Serialize) -> String {
        let mut bytes = postcard::to_extend(claims, Vec::new()).expect("claims are plain data");
        let tag = self.0.clone().chain_update(&bytes).finalize().into_bytes();
        bytes.extend_from_slice(&tag[..TAG_BYTES]);
        hex::encode(bytes)
    }

    pub fn verify<T: DeserializeOwned>(&self, credential: &str) -> Option<T> {
        let bytes = hex::decode(credential).ok()?;
        let (claims, tag) = bytes.split_last_chunk::<TAG_BYTES>()?;
        self.0.clone().chain_update(claims).verify_truncated_left(tag).ok()?;
        postcard::from_bytes(claims).ok()
    }
}
