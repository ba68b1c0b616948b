//! What people are called on the leaderboards. A name that was typed for a party is not public.

use std::collections::BTreeMap;

use serde::Serialize;
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_lobby::PlayerId;

use super::queue::read;
use crate::pseudonym::pseudonym;
use crate::{ApiError, Board, Period, PublicName, Server, Standing, StorageError};

const NOT_ON_A_BOARD: Rejection =
    ErrorCode::NotFound.fixed("You are on no leaderboard yet. Play a match to its end first.");
const NOT_THEIR_NAME: Rejection = ErrorCode::InvalidName
    .fixed("You can show only the name that you last played under. Reload the page.");

/// The caller's own names.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct OwnName {
    /// The name that others see, if it is not the nickname.
    pub shown: Option<String>,
    /// The generated one, which never changes.
    pub nickname: String,
    /// The name that they last played under, which is the one that they can show.
    pub latest: String,
}

/// Some players' choices.
pub(super) struct Names {
    chosen: BTreeMap<PlayerId, PublicName>,
    /// With a host's own accounts, only those who have signed in can read a board.
    are_guests: bool,
}

impl Names {
    pub fn new(server: &Server, chosen: BTreeMap<PlayerId, PublicName>) -> Self {
        Self { chosen, are_guests: server.config().authenticate.is_none() }
    }

    /// What anyone may see.
    pub fn of(&self, standing: &Standing) -> String {
        self.shown(standing).unwrap_or_else(|| pseudonym(&standing.player).nickname())
    }

    /// What only its own player may see.
    pub fn own(&self, standing: Standing) -> OwnName {
        OwnName {
            shown: self.shown(&standing),
            nickname: pseudonym(&standing.player).nickname(),
            latest: standing.name,
        }
    }

    fn shown(&self, standing: &Standing) -> Option<String> {
        match self.chosen.get(&standing.player) {
            Some(PublicName::Shown(name)) => Some(name.clone()),
            Some(PublicName::Nickname) => None,
            None => (!self.are_guests).then(|| standing.name.clone()),
        }
    }
}

impl Server {
    /// A name must be spelt out, so that nobody publishes another than their page offered.
    pub(super) async fn choose_name(
        &self,
        player: &PlayerId,
        choice: PublicName,
    ) -> Result<OwnName, ApiError> {
        let standing = read(overall(self, player)).await?.ok_or(NOT_ON_A_BOARD)?;
        if matches!(&choice, PublicName::Shown(name) if *name != standing.name) {
            return Err(NOT_THEIR_NAME.into());
        }
        read(self.storage().set_public_name(player, &choice)).await?;
        Ok(Names::new(self, [(player.clone(), choice)].into()).own(standing))
    }
}

/// A player's figures over all games and all time, which have their latest name.
pub(super) async fn overall(
    server: &Server,
    player: &PlayerId,
) -> Result<Option<Standing>, StorageError> {
    server.storage().standing(&Board::new(None, Period::All, Millis::ZERO), player).await
}
