//! A room's own packs, and what its host is told of them.

use shindig_core::{PackNote, Past, Rejection, Setup};

use super::Party;
use crate::play::guard;
use crate::{Edition, MemberId};

impl Party {
    /// The room's own pack for a game, if it has one.
    pub fn pack(&self, game: &str) -> Option<&Edition> {
        self.core.pack(game)
    }

    /// Gives the room its own pack for a game, from the next match on. The caller checks that
    /// the host asked for it.
    pub fn set_pack(&mut self, edition: Edition) {
        self.core.set_pack(edition);
    }

    /// What the game has to say of the room's own pack, for the present settings and players.
    pub fn pack_notes(&self, game: &str) -> Vec<PackNote> {
        let Some(Edition { game: own, .. }) = self.pack(game) else { return Vec::new() };
        let players = self.state.members.iter().filter(|member| member.is_available());
        let players = players.count().min(own.info().max_players.into());
        guard(|| own.review_pack(&self.plan(game, players))).unwrap_or_default()
    }

    /// The notes name entries, so only the host gets them, and only between matches.
    pub(super) fn pack_notes_for(&self, member: MemberId) -> Vec<PackNote> {
        let is_choosing = self.state.host == Some(member) && self.core.play().is_none();
        if is_choosing { self.pack_notes(&self.state.game) } else { Vec::new() }
    }

    /// How many entries the host has given for the chosen game.
    pub(super) fn own_pack_entries(&self) -> Option<usize> {
        let pack = self.pack(&self.state.game)?.game.pack();
        Some(pack.added.unwrap_or(pack.entries))
    }

    pub(super) fn keeps_built_in(&self) -> bool {
        self.pack(&self.state.game).is_some_and(|own| own.game.pack().added.is_some())
    }

    /// Deals a match and throws it away, so that a pack that will not do is refused before
    /// everyone has read the instructions.
    pub(super) fn try_dealing(&self, edition: &Edition, players: usize) -> Result<(), Rejection> {
        if !edition.game.listing().has_content {
            return Ok(());
        }
        let setup = self.plan(&edition.id.game, players);
        // A panic is left for the real start to report.
        guard(|| edition.game.start(setup).map(drop)).unwrap_or(Ok(()))
    }

    fn plan(&self, game: &str, players: usize) -> Setup {
        let settings = if game == self.state.game {
            self.settings()
        } else {
            self.state.settings.get(game).cloned().unwrap_or_default()
        };
        let past = Past { party_round: self.state.matches_played, ..Past::default() };
        Setup { settings, past, ..Setup::numbered(0, players) }
    }
}
