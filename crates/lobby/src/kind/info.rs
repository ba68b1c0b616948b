//! What a kind of room declares about itself.

use crate::Placement;

/// The name and policies of a kind of room. Start from [`Self::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindInfo {
    /// What its rooms are stored under, so it must never change.
    pub name: &'static str,
    /// Which of several nodes runs its rooms.
    pub placement: Placement,
    /// Whether a match goes on after a restart, if its game can. Otherwise it is recorded as
    /// interrupted.
    pub resumes_matches: bool,
    /// Only people whom the host has vetted can enter. Their matches stay off the public
    /// leaderboards, and do not count against the limits of an address.
    pub is_private: bool,
}

impl KindInfo {
    /// A public kind, which runs on any node and resumes its matches.
    ///
    /// # Panics
    /// Unless `name` is lower-case letters, digits and dashes, since it is part of a URL.
    pub const fn new(name: &'static str) -> Self {
        assert!(!name.is_empty(), "a kind of room needs a name");
        let mut rest = name.as_bytes();
        while let [byte, others @ ..] = rest {
            let is_allowed = matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
            assert!(is_allowed, "name a kind of room with lower-case letters, digits and dashes");
            rest = others;
        }
        Self { name, placement: Placement::AnyNode, resumes_matches: true, is_private: false }
    }
}
