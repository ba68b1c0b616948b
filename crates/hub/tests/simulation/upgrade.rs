//! Starting the server on what an earlier one stored, perhaps as a newer release.

use shindig_lobby::{Archive, Edition, EditionId, JournalChunk, MatchId};

use crate::pot;
use crate::sabotage::Sabotage;
use crate::tally::{count, count_many, trace};
use crate::world::World;

/// A field that every saved match must have.
const FIELD: &str = r#""ledger":"#;

impl World {
    /// Call it while the server is down.
    pub fn upgrade(&mut self) {
        let release = self.server.release;
        if release < pot::NEWEST {
            self.server.release += 1 + self.rng.below(pot::NEWEST - release);
        }
        trace!(self, "release {release} is replaced by release {}", self.server.release);
        self.checks.upgraded(self.server.release);
        // The real games have one release each. This stands for a change in their shape.
        for json in self.store.rooms.values_mut().filter(|_| self.rng.chance(0.5)) {
            count_many("upgrades: saves made unreadable", json.contains(FIELD).into());
            *json = json.replacen(FIELD, r#""older":"#, 1);
        }
    }
}

impl Archive for World {
    fn edition(&self, id: &EditionId) -> Option<Edition> {
        let own = self.server.services.edition(&id.game).ok()?;
        if own.id == *id {
            return Some(own.clone());
        }
        let uploaded = own.game.with_pack(self.store.packs.get(id)?).unwrap();
        Some(Edition { id: id.clone(), game: uploaded.pack })
    }

    fn journal(&self, id: &MatchId) -> Vec<JournalChunk> {
        count("upgrades: journals replayed forward");
        let is_lost = self.sabotage == Some(Sabotage::LoseJournals);
        self.store.journals.get(id).filter(|_| !is_lost).cloned().unwrap_or_default()
    }

    fn journal_from(&self, id: &MatchId, offset: u64) -> Vec<JournalChunk> {
        count("recovery: lines after a snapshot replayed");
        let chunks = self.store.journals.get(id).into_iter().flatten();
        chunks.filter(|chunk| offset <= chunk.offset).cloned().collect()
    }
}
