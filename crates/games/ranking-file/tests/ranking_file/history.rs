//! The log and the digest.

use serde_json::{Value, json};
use shindig_core::{End, Game, GameLog, Setup};
use shindig_ranking_file::RankingFile;

use crate::room::{DOWN, PACK, Room, UP, each};

fn five_rounds() -> GameLog {
    let mut room = Room::with(Setup::numbered(1, 3).set("totalRounds", 5));
    (0..5).for_each(|_| drop(room.play(&[UP, UP, DOWN])));
    room.reach("GAME_OVER");
    room.0.log()
}

fn actions(log: &GameLog, kind: &str) -> Vec<Value> {
    log.actions.iter().filter(|action| action.kind == kind).map(|action| action.details()).collect()
}

#[test]
fn the_log_has_every_round_and_submission() {
    let log = five_rounds();
    let kinds =
        ["round_start", "ranking_submitted", "round_result", "outlier_awarded", "game_complete"];
    assert_eq!(kinds.map(|kind| actions(&log, kind).len()), [5, 15, 5, 5, 1]);
    let setup = ["categoryPack", "totalRounds", "itemsPerRound", "playerCount"];
    assert_eq!(
        json!(setup.map(|key| &log.initial_state[key])),
        json!([PACK.fingerprint(), 5, 5, 3])
    );
}

#[test]
fn the_log_tells_how_a_round_was_scored() {
    let log = five_rounds();
    let start = &actions(&log, "round_start")[0];
    let result = &actions(&log, "round_result")[0];
    assert_eq!(result["consensusRanking"], start["items"]);
    assert_eq!(result["consensusPlaces"], json!([1, 2, 3, 4, 5]));
    assert_eq!(each(&result["playerScores"], "distance"), json!([4.0, 4.0, 8.0]));
    assert_eq!(each(&result["playerScores"], "exactMatches"), json!([5, 5, 1]));
    assert_eq!(actions(&log, "ranking_submitted")[2]["submittedOrder"][0], start["items"][4]);
    let last = &actions(&log, "game_complete")[0]["finalStandings"][2];
    assert_eq!(
        *last,
        json!({ "seat": 2, "totalPoints": 460, "roundBreakdown": [92, 92, 92, 92, 92] })
    );
}

#[test]
fn a_match_is_found_by_its_categories_items_and_facts() {
    let log = five_rounds();
    let start = &actions(&log, "round_start")[0];
    let category = start["category"].as_str().unwrap();
    let item = start["items"][0].as_str().unwrap();
    assert!(log.digest.summary.starts_with(&format!("5 rounds — {category}, ")));
    assert!(
        log.digest.search.contains(&category.into()) && log.digest.search.contains(&item.into())
    );
    assert_eq!(
        log.digest.facts[2],
        json!({ "exactMatches": 0, "wasOutlier": true, "roundCount": 5 })
    );
    let filters = json!(RankingFile::INFO.history_filters);
    assert_eq!(each(&filters, "key"), json!(["exactMatches", "wasOutlier", "roundCount"]));
}

#[test]
fn an_early_end_keeps_the_scored_rounds_and_drops_the_open_one() {
    let mut room = Room::ranking(3);
    room.play(&[UP; 3]);
    room.reach("RANKING");
    room.submit(0, UP);
    room.0.end(room.0.now(), End::Early).unwrap();
    assert_eq!(each(&room.screen(0)["finalRankings"], "totalScore"), json!([300, 300, 300]));
    assert_eq!(actions(&room.0.log(), "game_complete").len(), 1);
    assert!(room.0.log().digest.summary.starts_with("Stopped after 1 of 4 rounds — "));
}
