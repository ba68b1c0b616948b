//! Phases, inputs and settings.

use serde_json::json;
use shindig_core::{Game, Millis, Settings as _, Setup, Viewer};
use shindig_ranking_file::{RankingFile, Settings};

use crate::room::{DOWN, Room, UP, each};

fn phase_ends(setup: Setup) -> Vec<(String, u64)> {
    let mut room = Room::with(setup);
    let mut ends = Vec::new();
    while let Some(Millis(end)) = room.0.deadline() {
        assert_eq!(room.screen(0)["endsAt"], end);
        assert_eq!(room.screen(0)["phaseDuration"], end - room.0.now().0);
        ends.push((room.phase(), end / 1000));
        room.next_phase();
    }
    assert_eq!(room.phase(), "GAME_OVER");
    ends
}

#[test]
fn an_idle_match_runs_four_rounds_of_five_phases() {
    let ends = phase_ends(Setup::numbered(1, 3));
    let first = [
        ("CATEGORY_REVEAL", 3),
        ("RANKING", 48),
        ("LOCK_IN", 51),
        ("RESULTS_REVEAL", 59),
        ("TRANSITION", 61),
    ];
    assert_eq!(ends[..5], first.map(|(phase, end)| (phase.to_owned(), end)));
    assert_eq!((ends.len(), ends[19].1), (20, 244));
}

#[test]
fn the_host_sets_the_rounds_and_their_length() {
    let ends = phase_ends(Setup::numbered(1, 3).set("totalRounds", 6).set("rankingDuration", 60));
    assert_eq!((ends.len(), ends[1].1), (30, 63));
}

#[test]
fn the_registry_lists_four_settings() {
    let schema = json!(Settings::schema());
    let keys = ["totalRounds", "rankingDuration", "itemsPerCategory", "enableOutlierBonus"];
    assert_eq!(each(&schema, "key"), json!(keys));
    assert_eq!(each(&schema, "default"), json!([4, 45, 5, true]));
    assert_eq!(each(&schema, "min"), json!([2, 20, 3, null]));
    assert_eq!(each(&schema, "max"), json!([6, 90, 7, null]));
    assert_eq!(each(&schema, "step"), json!([1, 5, 1, null]));
}

#[test]
fn the_registry_describes_the_game() {
    let info = json!(RankingFile::INFO);
    let expected = json!({
        "id": "ranking-file", "displayName": "Ranking File", "category": "social",
        "icon": "list-ordered", "minPlayers": 3, "maxPlayers": 16, "supportsTeams": false,
        "estimatedDurationSeconds": 120, "instructionDurationSeconds": 15,
        "joinInProgressPolicy": "join_next_subround",
        "tags": ["social", "opinion", "competitive", "light"],
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&info[key], value));
}

#[test]
fn a_round_has_as_many_items_as_the_host_asks_for() {
    for items in 3..=7_u8 {
        let mut room = Room::with(Setup::numbered(1, 3).set("itemsPerCategory", items));
        let results = room.play(&vec![Vec::from_iter(1..=items); 3]);
        assert_eq!(results["category"]["items"].as_array().unwrap().len(), usize::from(items));
    }
}

#[test]
fn a_match_opens_with_its_category_and_no_points() {
    let mut room = Room::with(Setup::numbered(1, 5));
    let view = room.screen(0);
    let reveal = room.events().remove(0);
    assert_eq!(each(&view["scores"], "totalScore"), json!([0, 0, 0, 0, 0]));
    let expected = json!({
        "type": "RF_CATEGORY_REVEAL", "round": 1, "totalRounds": 4,
        "category": view["category"], "rankingDurationSeconds": 45,
    });
    assert_eq!(reveal, expected);
    assert_eq!(room.submit(0, UP), "WRONG_PHASE");
}

#[test]
fn a_ranking_must_use_each_place_once() {
    let mut room = Room::ranking(3);
    let bad =
        json!([[1, 1, 3, 4, 5], [1, 2, 3, 4], [0, 1, 2, 3, 4], [1, 2, 3, 4, 6], [1.5], "12345"]);
    for kind in ["RF_UPDATE_RANKING", "RF_SUBMIT_RANKING"] {
        for ranking in bad.as_array().unwrap() {
            assert_eq!(room.send(0, json!({ "type": kind, "ranking": ranking })), "INVALID_INPUT");
        }
    }
    assert_eq!(room.submit(0, &[5, 3, 1, 2, 4]), "OK");
}

#[test]
fn locking_in_announces_only_a_count_and_is_final() {
    let mut room = Room::ranking(3);
    room.events();
    room.submit(1, UP);
    assert_eq!(
        room.events(),
        [json!({ "type": "RF_SUBMISSION_COUNT", "submitted": 1, "total": 3 })]
    );
    assert_eq!([room.submit(1, DOWN), room.update(1, DOWN)], ["ALREADY_SUBMITTED"; 2]);
}

#[test]
fn an_update_is_silent() {
    let mut room = Room::ranking(3);
    let _ = room.events();
    let before = room.screen(1);
    assert_eq!(room.update(0, DOWN), "OK");
    assert_eq!((room.events(), room.screen(1)), (vec![], before));
    assert_eq!(room.screen(0)["myRanking"], json!(DOWN));
}

#[test]
fn the_last_submission_starts_the_lock_in() {
    let mut room = Room::ranking(3);
    (0..3).for_each(|seat| assert_eq!(room.submit(seat, UP), "OK"));
    assert_eq!((room.phase(), room.0.deadline()), ("LOCK_IN".into(), Some(Millis(6000))));
    assert_eq!(
        room.events().pop(),
        Some(json!({ "type": "RF_LOCK_IN_PHASE", "lockInSeconds": 3 }))
    );
}

#[test]
fn at_the_timeout_the_order_on_each_screen_counts() {
    let mut room = Room::ranking(3);
    let dealt = room.screen(2)["myRanking"].clone();
    room.update(0, UP);
    room.reach("LOCK_IN");
    assert_eq!([room.update(0, DOWN), room.submit(1, UP)], ["OK"; 2]);
    assert_eq!(each(&room.results()["playerResults"], "ranking"), json!([DOWN, UP, dealt]));
}

#[test]
fn idle_players_are_dealt_different_orders() {
    let room = Room::ranking(3);
    assert_ne!(room.screen(0)["myRanking"], room.screen(1)["myRanking"]);
}

#[test]
fn a_new_round_clears_the_submissions() {
    let mut room = Room::ranking(3);
    room.play(&[UP; 3]);
    room.reach("RANKING");
    let view = room.screen(0);
    assert_eq!(
        json!([view["round"], view["hasSubmitted"], view["submittedCount"]]),
        json!([2, false, 0])
    );
}

#[test]
fn only_the_spectator_sees_live_rankings_and_who_has_submitted() {
    let mut room = Room::ranking(3);
    room.update(0, UP);
    room.submit(1, DOWN);
    let all = &room.view(Viewer::Spectator)["allRankings"];
    assert_eq!(json!([all[0]["ranking"], all[1]["ranking"]]), json!([UP, DOWN]));
    assert_eq!(each(all, "hasSubmitted"), json!([false, true, false]));
    assert_eq!(room.screen(2).get("allRankings"), None);
    assert_eq!(room.view(Viewer::Audience).get("allRankings"), None);
}
