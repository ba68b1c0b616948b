//! A match keeps the rules with which it began, whichever releases carry it on. That its journal
//! replays under the newest is for `results` to see.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use shindig_core::Replay;
use shindig_lobby::{MatchId, MatchRecord};

use crate::games::program;
use crate::pot;
use crate::store::Write;
use crate::tally::{count, count_many};

pub struct Upgrades {
    /// The one that is installed.
    pub release: u32,
    /// The release that began each match.
    began_in: BTreeMap<MatchId, u32>,
}

impl Default for Upgrades {
    fn default() -> Self {
        Self { release: 1, began_in: BTreeMap::new() }
    }
}

impl Upgrades {
    pub fn stored(&mut self, write: &Write) {
        if let Some(id) = write.play.as_ref().filter(|id| !self.began_in.contains_key(id)) {
            self.began_in.insert(id.clone(), self.release);
        }
    }

    pub fn settle(&self, record: &MatchRecord, journal: &str) {
        let MatchRecord { id, edition, log, .. } = record;
        let reason = log.final_results.reason.as_deref().unwrap_or_default();
        let was_given_up = ["RULES_CHANGED", "CORRUPT_SAVE", "GAME_ERROR"].contains(&reason);
        assert!(!was_given_up, "upgrades: {id} ended with {reason}");
        if edition.game != pot::ID {
            return;
        }
        let began_in = self.began_in.get(id).copied().unwrap_or(self.release);
        assert_eq!(log.rules_version, began_in, "upgrades: {id} is recorded under other rules");
        let replayed = Replay::verify(program(began_in), &without_checksums(journal));
        let replayed = replayed.unwrap_or_else(|why| panic!("upgrades: {id}: {why}")).results();
        assert_eq!(json!(replayed), json!(log.final_results), "upgrades: {id} changed its rules");
        if began_in < self.release && reason.is_empty() {
            count("upgrades: matches finished under older rules");
            let was_reshaped = (began_in + 1..=self.release).contains(&pot::RESHAPED_IN);
            count_many("upgrades: matches finished in a new shape", was_reshaped.into());
        }
    }
}

/// Those of a later release cover a shape that an earlier one does not know.
fn without_checksums(journal: &str) -> String {
    let has_act = |line: &&str| !line.parse::<Value>().unwrap()["checksum"].is_string();
    journal.lines().filter(has_act).flat_map(|line| [line, "\n"]).collect()
}
