//! Made-up matches.

use serde_json::{Value, json};
use shindig_core::{Millis, Registry, Results};
use shindig_lobby::{Edition, JournalChunk, MatchId, RoomCode};
use shindig_ranking_file::RankingFile;
use shindig_server::{Batch, Edit, FinishedMatch, Storage};

pub const DAY: u64 = 24 * 60 * 60 * 1000;
/// The first instant of Monday 1 February 2027.
pub const MONDAY: u64 = 20_850 * DAY;

pub fn edition() -> Edition {
    Edition::new(Registry::new().with::<RankingFile>().get("ranking-file").unwrap().clone())
}

pub fn code() -> RoomCode {
    "KQ7M2X".parse().unwrap()
}

pub fn id(text: &str) -> MatchId {
    MatchId(text.into())
}

pub fn edit(number: u64, text: &str) -> (RoomCode, Edit) {
    (code(), Edit { number, text: text.into() })
}

pub fn chunk(match_id: &str, offset: u64, text: &str) -> JournalChunk {
    JournalChunk { match_id: id(match_id), offset, text: text.into() }
}

/// A player's id is their name in lower case, and `Bot` has none.
pub fn played(id: &str, game: &str, at: u64, scores: &[(&str, i32)]) -> FinishedMatch {
    let names: Vec<_> = scores.iter().map(|&(name, _)| name).collect();
    let seat = |name: &&str| json!({ "name": name, "player": (*name != "Bot").then(|| name.to_lowercase()) });
    let results = Results::by_score(scores.iter().map(|&(_, score)| score));
    let record = json!({
        "id": id,
        "room": code(),
        "edition": { "game": game, "pack": "a hash" },
        "participants": names.iter().map(seat).collect::<Value>(),
        "header": { "game": game, "seed": 7, "players": names },
        "journalBytes": 0,
        "log": {
            "game": game, "rulesVersion": 1, "players": names, "settings": {}, "initialState": null,
            "actions": [], "finalResults": results,
            "digest": { "summary": "A match", "search": [], "facts": [] },
        },
    });
    FinishedMatch {
        finished_at: Millis(at),
        record: serde_json::from_str(&record.to_string()).unwrap(),
    }
}

pub fn ended_early(mut finished: FinishedMatch) -> FinishedMatch {
    finished.record.log.final_results.reason = Some("ENDED_EARLY".into());
    finished
}

pub async fn store_all(storage: &dyn Storage, finished: impl IntoIterator<Item = FinishedMatch>) {
    let batch = Batch { finished: finished.into_iter().collect(), ..Batch::default() };
    storage.commit(&batch).await.unwrap();
}
