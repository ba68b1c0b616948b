//! The id that the leaderboards and the shared room both draw a nickname from.

use sha2::{Digest, Sha256};
use shindig_lobby::PlayerId;
use shindig_room_client::service::PlayerId as Pseudonym;

/// Who a player is in public. A host's own ids may be any text, such as an email address, so it is
/// a hash.
pub(crate) fn pseudonym(player: &PlayerId) -> Pseudonym {
    let hash = Sha256::digest(player.as_str());
    Pseudonym(*hash.first_chunk().expect("a hash has 32 bytes"))
}
