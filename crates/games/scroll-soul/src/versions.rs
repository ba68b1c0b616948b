//! The rules versions in which something changed.

/// The end stays on show before the results.
pub(crate) const LAST_LOOK_SINCE: u32 = 2;
/// A brush with the lava counts once the player has climbed clear.
pub(crate) const CLIMBING_CLEAR_SINCE: u32 = 2;
