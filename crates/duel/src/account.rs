//! The people whom the operator has let in.

use crate::DuelCode;
use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Rejection, Rng};
use shindig_lobby::PlayerId;

/// The refusal of an account that the operator has revoked.
pub const REVOKED: Rejection = DuelCode::AccountRevoked
    .fixed("The operator has revoked this account. Its recorded results are kept.");

const ID_PREFIX: &str = "duel:";

const COLOURS: [&str; 24] = [
    "Amber", "Azure", "Bronze", "Cedar", "Cobalt", "Copper", "Coral", "Crimson", "Ember", "Fern",
    "Hazel", "Indigo", "Ivory", "Jade", "Lemon", "Lilac", "Maple", "Mint", "Olive", "Plum", "Ruby",
    "Sage", "Silver", "Teal",
];

const ANIMALS: [&str; 24] = [
    "Badger", "Bison", "Crane", "Falcon", "Finch", "Gecko", "Hare", "Heron", "Ibis", "Koala",
    "Lark", "Lynx", "Marten", "Moose", "Newt", "Orca", "Otter", "Owl", "Panda", "Puffin", "Raven",
    "Robin", "Seal", "Wren",
];

/// Someone who may duel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// Who they are to rooms and stored matches. No client sees it.
    pub id: PlayerId,
    /// What others see, such as `Amber Otter 42`. Storage keeps it unique.
    pub label: String,
}

impl Account {
    /// A new account with a neutral label.
    pub fn draw(rng: &mut Rng) -> Self {
        let id = format!("{ID_PREFIX}{}", hex::encode(&rng.seed().0[..16])).into();
        let [colour, animal] = [COLOURS, ANIMALS].map(|words| words[rng.below(24) as usize]);
        Self { id, label: format!("{colour} {animal} {}", rng.between(10..=68)) }
    }

    pub(crate) fn is_id(player: &PlayerId) -> bool {
        player.as_str().starts_with(ID_PREFIX)
    }
}

/// An account, as storage has it now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tester {
    /// The account.
    pub account: Account,
    /// Whether the operator has revoked it.
    pub revoked: bool,
    /// Its score on the board.
    pub best: Option<i32>,
}

impl Tester {
    /// A session that starts at Unix time `now`.
    ///
    /// # Errors
    /// [`REVOKED`].
    pub fn sign_in(self, now: Millis) -> Result<Session, Rejection> {
        let Self { account, revoked, .. } = self;
        let session = Session { account, revoked, expires_at: now + Session::LIFETIME };
        session.clone().check(now).map(|_| session)
    }
}

/// One browser's sign-in, with its account as it is now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    /// Whose it is.
    pub account: Account,
    /// Whether the operator has revoked the account.
    pub revoked: bool,
    /// When it ends, in Unix time.
    pub expires_at: Millis,
}

impl Session {
    /// How long a sign-in lasts.
    pub const LIFETIME: Millis = Millis::seconds(30 * 24 * 60 * 60);

    /// How many an account may have; a further sign-in ends the oldest.
    pub const PER_ACCOUNT: usize = 8;

    /// The account, if it may act at Unix time `now`.
    ///
    /// # Errors
    /// [`REVOKED`] or `SESSION_EXPIRED`.
    pub fn check(self, now: Millis) -> Result<Account, Rejection> {
        if self.revoked {
            return Err(REVOKED);
        }
        if self.expires_at <= now {
            let message = "Your session has expired. Sign in again with your key.";
            return Err(DuelCode::SessionExpired.fixed(message));
        }
        Ok(self.account)
    }
}
