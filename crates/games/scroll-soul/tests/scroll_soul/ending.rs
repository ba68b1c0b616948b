use serde_json::json;
use shindig_core::{End, Millis, Seat, Setup, To, Viewer};
use shindig_physics::platformer::Platform as _;
use shindig_scroll_soul::{Event, Kind, Phase};

use crate::play::{ANA, BO, CY, FLOOR_Y, Play};

/// Each seat's elimination rank and score.
fn outcome(play: &Play) -> Vec<(u32, i32)> {
    let mut rankings = play.view(Viewer::Audience).final_rankings;
    rankings.sort_by_key(|ranking| ranking.seat);
    rankings.iter().map(|ranking| (ranking.elimination_rank, ranking.total_score)).collect()
}

#[test]
fn the_lava_takes_idle_players_together_after_five_seconds_and_nobody_wins() {
    let mut play = Play::of(2);
    play.run(300);
    assert_eq!(play.game.now(), Millis(3000 + 5133 + 3000));
    assert_eq!(outcome(&play), [(1, 125), (1, 125)]);
    assert_eq!((play.view(Viewer::Audience).winner, play.game.results().awards), (None, vec![]));
}

#[test]
fn a_death_is_announced_and_play_goes_on_while_two_live() {
    let mut play = Play::of(3);
    play.run(29);
    play.burn(&[BO]);
    let died =
        Event::PlayerEliminated { seat: BO, survival_time_ms: Millis(1000), remaining_players: 2 };
    assert_eq!(play.events(), [(To::ALL, died)]);
    assert_eq!(play.view(Viewer::Audience).phase, Phase::Active);
}

#[test]
fn the_sole_survivor_ranks_first_and_is_paid_the_bonus_once() {
    let mut play = Play::of(3);
    play.run(29);
    play.burn(&[BO]);
    play.run(44);
    play.burn(&[ANA]);
    assert_eq!(outcome(&play), [(2, 112), (3, 105), (1, 262)]);
    assert_eq!(play.award("Soul Survivor"), [CY]);
    let view = play.view(Viewer::Audience);
    assert!(view.phase == Phase::GameOver && view.players.iter().all(|one| one.ad_stats.is_some()));
    let final_rankings = view.final_rankings;
    let total_survival_time_ms = Millis(2500);
    let over = Event::GameOver { final_rankings, total_survival_time_ms, winner: Some(CY) };
    assert_eq!(play.events().pop(), Some((To::ALL, over)));
}

#[test]
fn the_loser_of_two_has_three_seconds_to_see_that_they_died() {
    let mut play = Play::of(2);
    play.burn(&[BO]);
    let view = play.view(Viewer::Player(BO));
    assert_eq!((view.phase, view.players[1].is_alive), (Phase::GameOver, false));
    let scores = outcome(&play);
    play.run(89);
    assert!(!play.game.is_over());
    play.run(1);
    assert_eq!((play.game.results().winners(), outcome(&play)), (vec![ANA], scores));
    assert!(play.game.is_over());
}

#[test]
fn an_early_end_while_the_end_is_on_show_closes_the_log_only_once() {
    let mut play = Play::of(2);
    play.burn(&[BO]);
    play.game.end(play.game.now(), End::Early).unwrap();
    assert_eq!(play.logged("game_complete").len(), 1);
}

#[test]
fn the_last_view_and_frame_have_the_final_scores_under_every_version() {
    for version in [1, 2] {
        let mut play = Play::new(Setup { rules_version: Some(version), ..Setup::numbered(7, 2) });
        let (id, ad) = play.next_ad();
        play.click(ad.target_seat, &id, ad.real_close_button.centre()).unwrap();
        play.burn(&[ad.target_seat]);
        let view = play.view(Viewer::Audience);
        let rankings = play.game.results().rankings;
        assert_eq!(rankings[1].breakdown["adsClosed"], view.points_per_ad);
        for ranking in &rankings {
            assert_eq!(view.players[ranking.seat.index()].score, Some(ranking.score));
        }
        assert_eq!(play.frame.world::<4>().unwrap()[3], rankings[0].score as f32);
    }
}

#[test]
fn those_who_reach_the_limit_share_first_place_without_the_bonus() {
    let mut play = Play::new(Setup::numbered(7, 3).set("maxSurvival", 60));
    play.burn(&[ANA]);
    play.run_safely(1800);
    assert_eq!(outcome(&play), [(3, 100), (1, 400), (1, 400)]);
    assert_eq!(play.award("Soul Survivor"), [BO, CY]);
}

#[test]
fn rankings_go_by_score_and_not_by_survival() {
    let mut play = Play::of(3);
    let (id, ad) = play.next_ad();
    let closer = ad.target_seat;
    let other = Seat((ad.target_seat.0 + 1) % 3);
    play.click(closer, &id, ad.real_close_button.centre()).unwrap();
    play.burn(&[closer]);
    play.run_safely(30);
    play.burn(&[other]);
    let rankings = play.view(Viewer::Audience).final_rankings;
    assert_eq!((rankings[1].seat, rankings[1].rank, rankings[1].elimination_rank), (closer, 2, 3));
}

#[test]
fn an_early_end_keeps_the_scores_and_closes_the_log() {
    let mut play = Play::of(2);
    play.run(60);
    play.game.end(play.game.now(), End::Early).unwrap();
    assert_eq!(outcome(&play), [(1, 110), (1, 110)]);
    assert_eq!(play.logged("game_complete")[0]["finalSurvivalTime"], 2000);
    assert_eq!(play.game.log().digest.summary, "Distance: 0px — Stopped before the end");
}

#[test]
fn terminal_velocity_goes_to_the_highest_point_ever_reached() {
    let mut play = Play::of(2);
    play.steer(BO, 0.0, true);
    play.run(60);
    assert_eq!(play.award("Terminal Velocity"), [BO]);
    assert_eq!(play.game.log().digest.summary, "Distance: 95px — Platformer survival");
}

#[test]
fn lava_lover_does_not_go_to_one_who_stands_or_hops_until_they_burn() {
    let mut play = Play::of(3);
    for _ in 0..12 {
        play.steer(BO, 0.0, true);
        play.place(BO, 10.0, FLOOR_Y);
        play.run(12);
    }
    play.run(300);
    assert!(play.game.is_over());
    assert_eq!(play.award("Lava Lover"), []);
}

#[test]
fn lava_lover_goes_to_the_closest_brush_from_which_a_player_climbed_clear() {
    let lover_if_ana_lands_at = |gap: f32| {
        let mut play = Play::of(3);
        // The floor is 160 above the lava, which comes a pixel nearer in each tick.
        for (seat, gap) in [(ANA, 5.0), (BO, 30.0)] {
            play.place(seat, 10.0, play.lava_y() - gap);
        }
        play.run(1);
        play.place(BO, 10.0, FLOOR_Y - 1.0);
        while play.lava_y() - FLOOR_Y > gap {
            play.place(ANA, 10.0, FLOOR_Y - 200.0);
            play.run(2);
        }
        play.place(ANA, 10.0, FLOOR_Y - 1.0);
        play.run(300);
        play.award("Lava Lover")
    };
    assert_eq!([55.0, 80.0].map(lover_if_ana_lands_at), [[BO], [ANA]]);
}

#[test]
fn under_the_first_rules_lava_lover_needs_the_brush_to_be_outlived_by_two_seconds() {
    let lover_if_ana_dies_after = |ticks| {
        let mut play = Play::new(Setup { rules_version: Some(1), ..Setup::numbered(7, 3) });
        for (seat, gap) in [(ANA, 5.0), (BO, 30.0)] {
            play.place(seat, 0.0, play.lava_y() - gap);
        }
        play.run(1);
        play.run_safely(ticks);
        play.burn(&[ANA]);
        play.run_safely(90);
        play.award("Lava Lover")
    };
    assert_eq!([59, 60].map(lover_if_ana_dies_after), [[BO], [ANA]]);
}

#[test]
fn history_counts_pixels_distinct_platforms_and_the_longest_rising_run() {
    let mut play = Play::of(2);
    let mut stairs = play.platforms(ANA);
    stairs.retain(|one| one.kind() == Kind::Static);
    stairs.dedup_by_key(|one| one.y);
    for step in [1, 2, 3, 1, 2, 0] {
        play.place(ANA, stairs[step].centre(0), stairs[step].top() - 1.0);
        play.run(4);
    }
    let facts = play.game.log().digest.facts;
    let distance = FLOOR_Y as i32 - stairs[3].y + 1;
    assert_eq!(
        facts[0],
        json!({ "distanceTraveled": distance, "platformsCollected": 3, "combos": 3 })
    );
    assert_eq!(facts[1], json!({ "distanceTraveled": 0, "platformsCollected": 0, "combos": 0 }));
}

#[test]
fn the_log_tells_the_story_of_eight_players() {
    let mut play = Play::of(8);
    for seat in [5, 2, 7, 0, 1, 6, 3] {
        play.run_safely(299);
        play.burn(&[Seat(seat)]);
    }
    let column =
        |kind, key| json!(play.logged(kind).iter().map(|one| &one[key]).collect::<Vec<_>>());
    assert_eq!(column("player_eliminated", "seat"), json!([5, 2, 7, 0, 1, 6, 3]));
    assert_eq!(column("player_eliminated", "placement"), json!([8, 7, 6, 5, 4, 3, 2]));
    assert_eq!(column("speed_milestone", "newSpeed"), json!([1.5, 2.0]));
    assert_eq!(column("speed_milestone", "elapsed"), json!([30_000, 60_000]));
    let samples = play.logged("height_sample");
    assert_eq!((samples.len(), &samples[0]["lavaHeight"]), (15, &json!(-160)));
    assert!(samples[3]["heights"][5].is_null() && samples[3]["heights"][4].is_number());
    let complete = &play.logged("game_complete")[0];
    assert_eq!(complete["winnerSeat"], 4);
    assert_eq!(
        complete["eliminationOrder"][1],
        json!({ "seat": 2, "survivalTime": 20_000, "cause": "lava" })
    );
    let log = play.game.log();
    assert_eq!(log.final_results.data["adsSpawned"], play.logged("ad_spawned").len());
    assert_eq!(
        (&log.initial_state["playerCount"], &log.initial_state["initialScrollSpeed"]),
        (&json!(8), &json!(1.0))
    );
}
