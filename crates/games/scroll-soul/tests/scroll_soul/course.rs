use shindig_core::{Setup, Viewer};
use shindig_physics::platformer::Platform as _;
use shindig_scroll_soul::{Course, Kind, Platform, STAGE, Settings};

use crate::play::{ANA, BO, Play};

/// Everything above the floor, to 15,000 pixels up.
fn platforms(seed: u32) -> Vec<Platform> {
    let mut course = Course::new(seed, &Settings::default());
    course.extend_to(-15_000.0);
    course.between(f32::MIN, 399.0).1.to_vec()
}

fn of_kind(kind: Kind) -> Vec<Platform> {
    let found: Vec<_> = platforms(1).into_iter().filter(|one| one.kind() == kind).collect();
    assert!(found.len() > 20);
    found
}

#[test]
fn tiers_keep_to_their_sizes_and_never_overlap() {
    for platforms in (0..50).map(platforms) {
        let mut below = 400;
        for tier in platforms.chunk_by(|a, b| a.y == b.y) {
            assert!((1..=3).contains(&tier.len()) && (60..=90).contains(&(below - tier[0].y)));
            assert!(tier.iter().all(|one| (60..=120).contains(&one.width)));
            assert!(tier[tier.len() - 1].least_width >= 30);
            let mut extents: Vec<_> = tier.iter().map(Platform::extent).collect();
            extents.sort();
            assert!(extents[0].0 >= 20 && extents[tier.len() - 1].1 <= 380);
            assert!(extents.windows(2).all(|pair| pair[0].1 < pair[1].0));
            below = tier[0].y;
        }
    }
}

#[test]
fn later_tiers_have_fewer_and_trickier_platforms() {
    let all: Vec<_> = (0..200).map(platforms).collect();
    // At the default speeds the view's top edge is at -1125 after 30 s and -2700 after 60 s.
    let stages =
        [(-1124..400, [80, 15, 5]), (-2699..-1125, [50, 30, 20]), (-15_000..-2700, [30, 35, 35])];
    let mut crowding = Vec::new();
    for (heights, percents) in stages {
        let stage: Vec<_> = all.iter().flatten().filter(|one| heights.contains(&one.y)).collect();
        for (kind, percent) in
            [Kind::Static, Kind::Moving, Kind::Shrinking].into_iter().zip(percents)
        {
            let found = stage.iter().filter(|one| one.kind() == kind).count() * 100 / stage.len();
            assert!(found.abs_diff(percent) <= 4, "{found}% are {kind:?} in {heights:?}");
        }
        crowding.push(stage.len() * 100 / stage.chunk_by(|a, b| a.y == b.y).count());
    }
    assert!(crowding[0] > crowding[1] && crowding[1] > crowding[2], "{crowding:?}");
}

#[test]
fn a_moving_platform_goes_to_and_fro_by_its_documented_formula() {
    for one in of_kind(Kind::Moving) {
        let x = one.x as f32;
        let sway = one.sway as f32;
        for tick in 0..400 {
            assert_eq!(one.centre(tick), x + (1.5 * tick as f32 % (2.0 * sway) - sway).abs());
        }
        assert_eq!((one.centre(0), one.centre(1)), (x + sway, x + sway - 1.5));
    }
}

#[test]
fn a_shrinking_platform_loses_six_pixels_a_second_until_gone_or_30_wide() {
    let shrinking = of_kind(Kind::Shrinking);
    for one in &shrinking {
        let widths = [0, one.shrinks_at, one.shrinks_at + 30].map(|tick| one.width(tick) as i32);
        assert_eq!(widths, [one.width, one.width, one.width - 6]);
    }
    let mut last: Vec<_> = shrinking.iter().map(|one| one.width(100_000) as i32).collect();
    last.sort();
    last.dedup();
    assert_eq!(last, [0, 30]);
}

#[test]
fn a_platform_starts_to_shrink_as_it_enters_the_view() {
    let mut play = Play::of(2);
    play.run_safely(2000);
    let ahead = |one: &Platform| one.kind() == Kind::Shrinking && one.shrinks_at > play.tick;
    let next = play.platforms(ANA).into_iter().find(ahead).unwrap();
    play.run_safely(next.shrinks_at - play.tick);
    assert!((play.viewport_y() - next.y as f32).abs() < 5.0);
}

#[test]
fn the_course_is_the_logged_seeds_whatever_the_players_and_ads_do() {
    let mut busy = Play::of(8);
    busy.place(ANA, 0.0, -5000.0);
    busy.run(2);
    let mut quiet = Play::new(Setup::numbered(7, 2).set("enableAds", false));
    let seed = quiet.game.log().initial_state["obstacleLayoutSeed"].as_u64().unwrap();
    let expected = platforms(seed as u32);
    for play in [&mut busy, &mut quiet] {
        play.run_safely(900);
        let seen = play.view(Viewer::Audience).platforms;
        assert!(seen.len() > 10 && seen.iter().all(|(&id, one)| expected[id as usize - 1] == *one));
    }
    assert_ne!(Play::new(Setup::numbered(8, 2)).platforms(ANA), Play::of(2).platforms(ANA));
}

#[test]
fn culling_keeps_what_is_above_the_line_under_the_same_ids() {
    let mut course = Course::new(3, &Settings::default());
    course.extend_to(-2000.0);
    let whole = course.clone();
    course.cull_below(-1000.0);
    assert_eq!(course.between(f32::MIN, -1000.0), whole.between(f32::MIN, -1000.0));
    assert_eq!(course.between(-999.0, f32::MAX).1.len(), 1);
    assert_eq!(serde_json::from_value::<Course>(serde_json::json!(course)).unwrap(), course);
}

#[test]
fn a_view_holds_the_platforms_around_its_screen_and_no_others() {
    let mut play = Play::of(2);
    for _ in 0..100 {
        play.run_safely(14);
        let top = STAGE.camera_y(play.viewport_y(), play.feet(ANA)[1]) as i32;
        let platforms = play.platforms(ANA);
        let lowest = platforms[0].y;
        let highest = platforms[platforms.len() - 1].y;
        assert!((top - 400..top - 100).contains(&highest));
        assert!(lowest == 400 || (top + 510..=top + 800).contains(&lowest));
    }
}

#[test]
fn there_are_platforms_around_a_player_far_above_the_view() {
    let mut play = Play::of(2);
    play.place(ANA, 200.0, -9000.0);
    play.run(2);
    assert!(play.platforms(ANA).iter().any(|one| one.y < -9300));
    assert!(play.platforms(BO).iter().all(|one| one.y > -400));
    assert_eq!(play.view(Viewer::Audience).platforms, play.view(Viewer::Player(BO)).platforms);
}
