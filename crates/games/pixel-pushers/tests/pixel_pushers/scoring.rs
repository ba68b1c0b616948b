//! Points, awards, who sees the counts, and the log.

use serde_json::json;
use shindig_core::{End, Millis, Seat, Viewer};

use crate::arena::{Arena, GOAL, players};

/// Three levels: seat 0 pushes most in a slow one, seat 1 in a fast one, and the last is lost.
fn whole_match() -> Arena {
    let waypoints = json!({ "waypoints": [{ "x": 400, "y": 100, "order": 1 }] });
    let mut arena = Arena::playing(players(4).set("activeDuration", 45), waypoints);
    arena.steer(3, 0.0, 1.0);
    for pushers in [&[0, 0, 0, 0, 1][..], &[1, 1, 2]] {
        pushers.iter().for_each(|&seat| arena.push_once(seat));
        arena.roll_to([400.0, 100.0]);
        arena.roll_to(GOAL);
        arena.wait(6000);
    }
    arena.put(3, [20.0, 380.0]);
    arena.wait(14_000);
    let magnet = arena.seen().warning.unwrap().target_seat;
    arena.wait(2000);
    arena.step_right(magnet.0);
    arena.put_ball([340.0, 160.0], [0.0; 2]);
    assert_eq!(arena.magnet(), Some(magnet));
    arena.wait(100_000);
    arena
}

#[test]
fn a_goal_pays_everyone_for_the_level_and_the_time_left_and_the_mvp_more() {
    let mut arena = Arena::open(3);
    [1, 1, 2].into_iter().for_each(|seat| arena.push_once(seat));
    arena.advance(Millis(13_466));
    arena.roll_to(GOAL);
    // 79.5 s are left.
    assert_eq!(arena.scores(), [200 + 238, 200 + 238 + 75, 200 + 238]);
    let result = arena.seen().result.unwrap();
    assert_eq!((result.time_ms, result.mvp_seats), (Millis(10_500), vec![Seat(1)]));
}

#[test]
fn players_who_tie_for_most_pushes_share_the_mvp() {
    let mut arena = Arena::open(3);
    [0, 2].into_iter().for_each(|seat| arena.push_once(seat));
    arena.roll_to(GOAL);
    assert_eq!(arena.seen().result.unwrap().mvp_seats, [Seat(0), Seat(2)]);
}

#[test]
fn only_the_spectator_sees_push_counts_before_the_end() {
    let mut arena = Arena::open(2);
    arena.push_once(0);
    let others = [Viewer::Player(Seat(0)), Viewer::Audience];
    assert_eq!(arena.pushes(), [1, 0]);
    assert!(others.iter().all(|&viewer| arena.view(viewer).stats.is_none()));
    arena.wait(1_000_000);
    assert!(others.iter().all(|&viewer| arena.view(viewer).stats.unwrap()[0].total_pushes == 1));
}

#[test]
fn push_counts_add_up_over_levels() {
    assert_eq!(whole_match().pushes(), [4, 3, 1, 0]);
}

#[test]
fn each_award_goes_to_whoever_did_the_thing() {
    let arena = whole_match();
    let awards = arena.results().awards;
    let awards: Vec<_> = awards.iter().map(|award| json!([award.title, award.seats])).collect();
    let expected = json!([
        ["Heavy Hitter", [0]],
        ["Gravity Master", [arena.logged("polarity_flip")[0]["targetSeat"]]],
        ["Goal Scorer", [2]],
        ["Speed Demon", [1]],
        ["Wall Flower", [3]],
    ]);
    assert_eq!(json!(awards), expected);
}

#[test]
fn an_idle_team_gets_no_awards() {
    let mut arena = Arena::open(2);
    arena.wait(1_000_000);
    assert_eq!(arena.results().awards, []);
}

#[test]
fn the_log_tells_the_story_of_the_match() {
    let arena = whole_match();
    let log = arena.log();
    let kinds: Vec<_> = log.actions.iter().map(|action| &*action.kind).collect();
    let cleared = ["level_start", "waypoint_hit", "level_complete"];
    let lost = ["level_start", "polarity_flip", "polarity_flip", "level_failed", "game_complete"];
    assert_eq!(kinds, [&cleared[..], &cleared, &lost].concat());
    assert_eq!(log.initial_state["levelSequence"], json!(["open", "open", "open"]));
    assert_eq!(log.initial_state["initialPolarity"], json!(["push", "push", "push", "push"]));
    assert_eq!(arena.logged("waypoint_hit")[1]["seat"], 2);
    let end = &arena.logged("game_complete")[0];
    assert_eq!(json!([end["levelsCleared"], end["mvpSeat"]]), json!([2, 0]));
}

#[test]
fn the_digest_counts_levels_cleared_and_flips() {
    let digest = whole_match().log().digest;
    assert_eq!(digest.summary, "2 of 3 levels cleared");
    assert_eq!(digest.facts, vec![json!({ "blocksScored": 2, "polarityToggles": 2 }); 4]);
    assert_eq!(digest.search[0], "Open Field");
}

#[test]
fn a_match_ended_early_keeps_its_scores_and_closes_its_log() {
    let mut arena = Arena::open(2);
    arena.roll_to(GOAL);
    arena.end(Millis(4000), End::Early).unwrap();
    assert_eq!(arena.results().rankings[0].score, 469);
    assert_eq!(arena.logged("game_complete").len(), 1);
    assert_eq!(arena.log().digest.summary, "1 of 3 levels cleared before it was stopped");
}

#[test]
fn a_team_that_clears_every_level_wins_together() {
    for (goals, winners) in [(1, 0), (2, 3)] {
        let mut arena = Arena::playing(players(3).set("totalLevels", 2), json!({}));
        for _ in 0..goals {
            arena.roll_to(GOAL);
            arena.wait(6000);
        }
        arena.wait(1_000_000);
        assert_eq!(arena.results().winners().len(), winners);
    }
}

#[test]
fn nobody_in_an_idle_team_wins_though_a_magnet_stands_near_the_ball() {
    let starts = json!([{ "x": 360, "y": 230 }, { "x": 360, "y": 170 }]);
    let mut arena = Arena::playing(players(2), json!({ "playerStartPositions": starts }));
    arena.wait(1_000_000);
    assert_ne!(arena.ball().position.to_array(), [300.0, 200.0]);
    assert_eq!((arena.scores(), arena.results().winners()), (vec![0, 0], vec![]));
}
