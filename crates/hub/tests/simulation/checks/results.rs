//! Each match that the store has heard of gets one result, which is what clients are shown as
//! stored, and which its journal replays to under the newest release.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use shindig_core::{Outcome, Replay};
use shindig_lobby::{Edition, EditionId, MatchId, MatchRecord, RoomCode};

use crate::games::program;
use crate::pot;
use crate::store::{Store, Write};
use crate::tally::{count, count_many};

#[derive(Default)]
pub struct Results {
    /// Each room's last revision, and whether that closed it.
    rooms: BTreeMap<RoomCode, (u64, bool)>,
    packs: BTreeMap<EditionId, Edition>,
    /// The matches that have no result yet, each with its room and the server's life when it began.
    running: BTreeMap<MatchId, (RoomCode, u32)>,
    journals: BTreeMap<MatchId, String>,
    /// By the match's id.
    results: BTreeMap<String, Value>,
}

impl Results {
    /// Gives the new records, as they read back from their JSON, each with its whole journal.
    pub fn stored(&mut self, write: &Write, life: u32) -> Vec<(MatchRecord, String)> {
        let Write { code, revision, state, records, play, .. } = write;
        let before = self.rooms.insert(*code, (*revision, state.is_none())).unwrap_or_default();
        assert_eq!(before, (revision - 1, false), "results: room {code} was saved out of turn");
        self.packs.extend(records.editions.iter().map(|one| (one.id.clone(), one.clone())));
        if let Some(id) = play.as_ref().filter(|id| !self.results.contains_key(&id.0)) {
            self.running.entry(id.clone()).or_insert((*code, life));
        }
        for chunk in &records.journal {
            let id = &chunk.match_id;
            assert!(!self.results.contains_key(&id.0), "results: {id} played on past its result");
            let journal = self.journals.entry(id.clone()).or_default();
            assert_eq!(chunk.offset, journal.len() as u64, "results: the journal of {id} is torn");
            journal.push_str(&chunk.text);
        }
        let read_back = |record| serde_json::from_slice(&serde_json::to_vec(record).unwrap());
        let records: Vec<_> = records.finished.iter().map(|one| read_back(one).unwrap()).collect();
        records.iter().for_each(|record| self.record(record, life));
        records.into_iter().map(|record| self.with_journal(record)).collect()
    }

    pub fn shown(&self, room: &Value) {
        let stored = |shown: &Value| {
            count("results: shown as stored");
            let results = self.results.get(shown["id"].as_str().unwrap());
            results.unwrap_or_else(|| panic!("results: this is called stored, but is not: {shown}"))
        };
        let last = &room["last"];
        if last["stored"] == true {
            assert_eq!(last["results"], *stored(last), "results: a party shows another result");
        }
        let rounds = room["results"].as_array().into_iter().flatten();
        for round in rounds.filter(|round| round["status"] != "unconfirmed") {
            let results = stored(round);
            let scores_agree = results["rankings"].as_array().unwrap().iter().all(|ranking| {
                round["sides"][ranking["seat"].as_u64().unwrap() as usize]["score"]
                    == ranking["score"]
            });
            let agree = scores_agree && round["outcome"] == results["outcome"];
            assert!(agree, "results: a duel shows {round} for {results}");
        }
    }

    pub fn finish(&self, store: &Store) {
        for (id, &(room, _)) in &self.running {
            assert!(store.refuses_for_good(room), "ending: {id} has no result");
        }
    }

    fn record(&mut self, record: &MatchRecord, life: u32) {
        let id = &record.id;
        let game = &record.edition.game;
        let results = &record.log.final_results;
        let earlier = self.results.insert(id.0.clone(), json!(record.results()));
        assert!(earlier.is_none(), "results: {id} has a second result");
        let outlived = self.running.remove(id).is_some_and(|(_, began)| began < life);
        let outcome = json!(results.outcome);
        let reason = results.reason.as_ref().map_or(String::new(), |why| format!(", {why}"));
        count(&format!("matches: {game} {}{reason}", outcome.as_str().unwrap()));
        count_many("results: of a duel", record.unranked.into());
        let is_complete = results.outcome == Outcome::Completed;
        count_many("results: of a match that outlived a crash", (outlived && is_complete).into());
        count_many("results: with more than 4 seats", (record.participants.len() > 4).into());
    }

    fn with_journal(&mut self, record: MatchRecord) -> (MatchRecord, String) {
        let MatchRecord { id, header, journal_bytes, .. } = &record;
        let lines = self.journals.remove(id).unwrap_or_default();
        assert_eq!(lines.len() as u64, *journal_bytes, "results: the journal of {id} is short");
        let journal = header.to_line() + &lines;
        (record, journal)
    }

    pub fn replay(&self, record: &MatchRecord, journal: &str) {
        let MatchRecord { id, edition, log, .. } = record;
        let mut games = program(pot::NEWEST).clone();
        let packed = &self.packs[edition].game;
        if packed.pack().entries > 0 {
            games.insert(packed.clone());
        }
        let replayed = Replay::verify(&games, journal);
        let mut replayed = replayed.unwrap_or_else(|why| panic!("results: {id}: {why}")).log();
        let reason = &log.final_results.reason;
        if reason.as_deref() == Some("INTERRUPTED") {
            assert!(record.unranked, "results: {id} was interrupted, and is not a duel's");
            // The game was not there to write a log.
            replayed.final_results.reason.clone_from(reason);
            assert_eq!(
                replayed.final_results, log.final_results,
                "results: {id} replays otherwise"
            );
        } else {
            let [replayed, stored] =
                [&replayed, log].map(|log| serde_json::to_string(log).unwrap());
            assert_eq!(replayed, stored, "results: {id} replays otherwise");
        }
        count("results: replayed");
    }
}
