//! Points and awards.

use serde::Deserialize;
use serde_json::{Value, json};
use shindig_core::{Seat, Setup};

use crate::room::{DOWN, Room, UP, each};

#[test]
fn the_worked_rounds_score_as_listed() {
    #[derive(Deserialize)]
    struct Worked {
        case: String,
        rankings: Vec<Vec<u8>>,
        points: Value,
    }
    let rounds: Vec<Worked> = serde_json::from_str(include_str!("ranking-rounds.json")).unwrap();
    assert_eq!(rounds.len(), 10);
    for Worked { case, rankings, points } in rounds {
        let setup = Setup::numbered(1, rankings.len()).set("itemsPerCategory", rankings[0].len());
        let results = Room::with(setup).play(&rankings);
        assert_eq!(each(&results["playerResults"], "roundScore"), points, "{case}");
    }
}

#[test]
fn results_show_the_means_the_distances_and_the_badges() {
    let results = Room::ranking(4).play(&[UP, UP, UP, DOWN]);
    let players = &results["playerResults"];
    assert_eq!(results["averageRanking"], json!([2.0, 2.5, 3.0, 3.5, 4.0]));
    assert_eq!(each(players, "distance"), json!([3.0, 3.0, 3.0, 9.0]));
    assert_eq!(each(players, "isExactMatch"), json!([true, true, true, false]));
    assert_eq!(each(players, "isClosest"), json!([true, true, true, false]));
    assert_eq!(results["mostConsensus"], json!({ "seat": 0, "name": "Player 1" }));
    assert_eq!(results["mostUnique"], json!({ "seat": 3, "name": "Player 4" }));
}

#[test]
fn closeness_falls_evenly_with_distance() {
    for (rankings, distance, points) in [([UP, UP], 0.0, 200), ([UP, DOWN], 6.0, 100)] {
        let mut room = Room::ranking(4);
        assert_eq!(room.play(&rankings.repeat(2))["playerResults"][1]["distance"], distance);
        assert_eq!(room.0.results().of(Seat(1)).unwrap().breakdown["closeness"], points);
    }
}

#[test]
fn the_group_order_goes_by_mean_place_and_ties_keep_the_rounds_order() {
    let results = Room::ranking(4).play(&[[5, 1, 2, 4, 3], [4, 1, 2, 5, 3]].repeat(2));
    let items = &results["category"]["items"];
    assert_eq!(
        each(&results["consensusOrder"], "item"),
        json!([1, 2, 4, 0, 3].map(|at| &items[at]))
    );
    assert_eq!(each(&results["consensusOrder"], "place"), json!([1, 2, 3, 4, 4]));
}

#[test]
fn equal_distances_give_no_badges() {
    let results = Room::ranking(4).play(&[UP, UP, DOWN, DOWN]);
    assert_eq!(each(&results["playerResults"], "roundScore"), json!([200, 200, 100, 100]));
    assert!(results["mostConsensus"].is_null() && results["mostUnique"].is_null());
}

#[test]
fn without_the_bonus_an_outlier_is_named_but_not_paid() {
    let mut room = Room::with(Setup::numbered(1, 3).set("enableOutlierBonus", false));
    let outlier = &room.play(&[UP, UP, DOWN])["playerResults"][2];
    assert_eq!(json!([outlier["roundScore"], outlier["isOutlier"]]), json!([67, true]));
    assert!(room.0.log().actions.iter().all(|action| action.kind != "outlier_awarded"));
}

#[test]
fn a_scored_round_is_announced_with_the_new_totals() {
    let mut room = Room::ranking(3);
    room.play(&[UP; 3]);
    room.play(&[UP, UP, DOWN]);
    let events = room.events();
    let [.., results, update] = &events[..] else { panic!("too few events") };
    assert_eq!(json!([results["type"], results["mostUnique"]]), json!(["RF_ROUND_RESULTS", 2]));
    assert_eq!(update["type"], "RF_SCORE_UPDATE");
    assert_eq!(
        update["scores"][2],
        json!({ "seat": 2, "totalScore": 392, "roundScoreChange": 92 })
    );
}

fn two_rounds() -> Room {
    let mut room = Room::with(Setup::numbered(1, 4).set("totalRounds", 2));
    room.play(&[UP, UP, UP, DOWN]);
    room.play(&[UP, UP, &[2, 1, 3, 5, 4], UP]);
    room.reach("GAME_OVER");
    room
}

#[test]
fn the_awards_go_to_those_who_earned_them() {
    let awards = json!(two_rounds().0.results().awards);
    let titles = ["Basic", "Trendsetter", "Mind Meld", "Consistent", "Hot Take"];
    assert_eq!(each(&awards, "title"), json!(titles));
    assert_eq!(each(&awards, "seats"), json!([[0, 1], [2, 3], [0, 1], [2], [3]]));
}

#[test]
fn consistency_takes_two_rounds() {
    let mut room = Room::ranking(3);
    room.0.join(room.0.now(), "Di").unwrap();
    room.play(&[UP, UP, DOWN]);
    room.play(&[UP; 4]);
    let awards = room.0.results().awards;
    let consistent = awards.iter().find(|award| award.title == "Consistent").unwrap();
    assert_eq!(json!(consistent.seats), json!([0, 1]));
}

#[test]
fn the_last_screen_ranks_everyone() {
    let rankings = &two_rounds().screen(0)["finalRankings"];
    assert_eq!(each(rankings, "rank"), json!([1, 1, 3, 4]));
    let last = json!({
        "seat": 3, "name": "Player 4", "rank": 4, "totalScore": 358,
        "averageDistance": 5.0, "exactMatches": 1, "outlierRounds": 1,
    });
    assert_eq!(rankings[3], last);
}
